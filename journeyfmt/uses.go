package journeyfmt

import (
	"iter"
	"slices"
	"strings"
)

// Use is a `${name}` that stands outside single quotes. It is replaced if the name is declared when the step runs.
type Use struct {
	Name string `json:"name"`
	// Arg is the index in [Step.Args], and Offset that of the "$" in the argument's bytes.
	Arg    int `json:"arg"`
	Offset int `json:"offset"`
}

// String returns the use as a journey spells it.
func (u Use) String() string { return "${" + u.Name + "}" }

func (u Use) end() int { return u.Offset + len("${}") + len(u.Name) }

const maxNameLength = 64

// nameLength measures the variable's name that text begins with.
func nameLength(text string) int {
	for i, c := range []byte(text[:min(len(text), maxNameLength)]) {
		letter := c == '_' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
		if !letter && (i == 0 || c != '-' && (c < '0' || c > '9')) {
			return i
		}
	}
	return min(len(text), maxNameLength)
}

func isName(text string) bool { return text != "" && nameLength(text) == len(text) }

// spelledUses yields all that looks like a use in the argument numbered arg.
func spelledUses(arg int, text string) iter.Seq[Use] {
	return func(yield func(Use) bool) {
		for at := 0; ; at++ {
			skip := strings.Index(text[at:], "${")
			if skip < 0 {
				return
			}
			at += skip
			rest := text[at+len("${"):]
			if n := nameLength(rest); n > 0 && strings.HasPrefix(rest[n:], "}") && !yield(Use{rest[:n], arg, at}) {
				return
			}
		}
	}
}

// usesIn lists the uses of a line, leaving out what single quotes or a backslash protect.
func usesIn(line string, tokens []token) (uses []Use) {
	for i, t := range tokens {
		if !strings.Contains(t.text, "${") {
			continue
		}
		var protected []bool
		scanToken(line, t.start, func(text string, isProtected bool) {
			for range len(text) {
				protected = append(protected, isProtected)
			}
		})
		for use := range spelledUses(i, t.text) {
			if !slices.Contains(protected[use.Offset:use.end()], true) {
				uses = append(uses, use)
			}
		}
	}
	return uses
}

// allUses is usesIn for arguments whose quotes are gone.
func allUses(args []string) (uses []Use) {
	for i, arg := range args {
		uses = slices.AppendSeq(uses, spelledUses(i, arg))
	}
	return uses
}

// joinExactly is join for a line that will be parsed again: what only looks like a use stays protected.
func joinExactly(args []string, uses []Use) string {
	isUse := map[Use]bool{}
	for _, use := range uses {
		isUse[use] = true
	}
	spellPiece := spell
	if slices.Contains(args, "--escapes") {
		spellPiece = spellEscapes
	}
	spelled := make([]string, len(args))
	for i, arg := range args {
		var out strings.Builder
		from, hasUse := 0, false
		for use := range spelledUses(i, arg) {
			if isUse[use] {
				hasUse = true
				continue
			}
			if from < use.Offset {
				out.WriteString(spellPiece(arg[from:use.Offset]))
			}
			out.WriteString(`\$`)
			from = use.Offset + 1
		}
		if spelled[i] = out.String() + spellPiece(arg[from:]); from > 0 && !hasUse && !strings.Contains(arg, "'") {
			spelled[i] = "'" + arg + "'"
		}
	}
	return strings.Join(spelled, " ")
}

// spellEscapes leaves \n and \t as people write them, which double quotes permit.
func spellEscapes(arg string) string {
	return strings.NewReplacer(`\\n`, `\n`, `\\t`, `\t`, `\\`, `\\`).Replace(spell(arg))
}
