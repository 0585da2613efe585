package journeyfmt

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// token is one argument, with the bytes of the line that spell it.
type token struct {
	text       string
	start, end int
}

// Split cuts one line into its arguments, removing quotes and any comment. The error is an [Errors].
func Split(line string) ([]string, error) {
	if i := strings.IndexAny(line, "\r\n"); i >= 0 {
		return nil, Errors{{Message: "a command is one line, and this text holds a line break"}}
	}
	tokens, _, bad := tokenise(line, 0)
	if bad != nil {
		return nil, Errors{bad.locate("", 0, line)}
	}
	return texts(tokens), nil
}

// tokenise reads line from the byte offset i on. The comment keeps its "#".
func tokenise(line string, i int) (tokens []token, comment string, bad *problem) {
	for {
		rest := strings.TrimLeftFunc(line[i:], unicode.IsSpace)
		if rest == "" || startsComment(rest) {
			return tokens, strings.TrimRightFunc(rest, unicode.IsSpace), nil
		}
		t, bad := readToken(line, len(line)-len(rest))
		if bad != nil {
			return tokens, "", bad
		}
		tokens = append(tokens, t)
		i = t.end
	}
}

func startsComment(s string) bool {
	after, ok := strings.CutPrefix(s, "#")
	r, _ := utf8.DecodeRuneInString(after)
	return ok && (after == "" || unicode.IsSpace(r))
}

func readToken(line string, start int) (token, *problem) {
	var text strings.Builder
	end, bad := scanToken(line, start, func(piece string, _ bool) { text.WriteString(piece) })
	return token{text.String(), start, end}, bad
}

// scanToken hands each character of an argument to add, and says whether single quotes or a backslash protect it.
func scanToken(line string, start int, add func(text string, protected bool)) (end int, bad *problem) {
	var quote rune
	i, opened := start, 0
	for i < len(line) {
		r, size := utf8.DecodeRuneInString(line[i:])
		if quote == 0 && unicode.IsSpace(r) {
			break
		}
		after := line[i+size:]
		switch {
		case quote != 0 && r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote, opened = r, i
		case r == '\\' && quote == 0 && after == "":
			return 0, &problem{i, i + 1, `a line cannot end in a backslash; write \\ for the character itself`}
		case r == '\\' && (quote == 0 || quote == '"' && after != "" && (after[0] == '"' || after[0] == '\\')):
			_, escaped := utf8.DecodeRuneInString(after)
			add(after[:escaped], true)
			size += escaped
		default:
			add(line[i:i+size], quote == '\'')
		}
		i += size
	}
	if quote != 0 {
		q := string(quote)
		return 0, &problem{opened, len(line), "this " + q + ` is never closed; close it, or write \` + q + " for the character itself"}
	}
	return i, nil
}

func texts(tokens []token) []string {
	out := make([]string, len(tokens))
	for i, t := range tokens {
		out[i] = t.text
	}
	return out
}

var escaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// spell writes one argument in normalised form.
func spell(arg string) string {
	if arg == "" || arg == "#" || strings.ContainsAny(arg, `"'\`) || strings.ContainsFunc(arg, unicode.IsSpace) {
		return `"` + escaper.Replace(arg) + `"`
	}
	return arg
}

func join(args []string) string {
	line, _ := layOut(args)
	return line
}

// layOut writes args as a normalised line, and says where each one stands in it.
func layOut(args []string) (string, []token) {
	var line strings.Builder
	tokens := make([]token, len(args))
	for i, arg := range args {
		if i > 0 {
			line.WriteByte(' ')
		}
		start := line.Len()
		line.WriteString(spell(arg))
		tokens[i] = token{arg, start, line.Len()}
	}
	return line.String(), tokens
}
