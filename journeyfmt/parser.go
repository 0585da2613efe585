package journeyfmt

import (
	"fmt"
	"slices"
	"strings"
)

// parser hands out the arguments of one line. It keeps the first problem and carries on with zero values, so that a
// command's parse function reads like its grammar; a second problem on a line mostly follows from the first.
type parser struct {
	tokens []token
	// rest holds the positional arguments not yet taken, and flags the flags not yet asked for.
	rest  []token
	flags []givenFlag
	// name and usage are those of the command being read.
	name, usage string
	problem     *problem

	acceptRefs bool
	// refs collects the arguments that were read as refs, and stable replaces those that it has a target for.
	refs   []token
	stable map[string]Target

	// usesAt holds each token's uses. variables is nil until the step runs.
	usesAt    map[token][]Use
	variables *Variables
	// expanded holds the start of each token that was read as a value, and undecided of those whose value is not known yet.
	expanded, undecided map[int]bool
	// added counts the bytes that variables have put into the line.
	added int
	// declared is what a let or an include declares, and as the value of --as.
	declared map[string]value
	as       string
	escapes  bool
	// shared says that the line has one of sharedFlags.
	shared bool
}

func newParser(tokens []token) *parser { return &parser{tokens: tokens, rest: tokens} }

func newStepParser(tokens []token, uses []Use) *parser {
	p := newParser(tokens)
	p.usesAt = map[token][]Use{}
	for _, use := range uses {
		p.usesAt[tokens[use.Arg]] = append(p.usesAt[tokens[use.Arg]], use)
	}
	return p
}

// parser returns one that reads the step's arguments again.
func (s Step) parser() *parser {
	_, tokens := layOut(s.Args)
	p := newStepParser(tokens, s.Uses)
	p.acceptRefs = true
	return p
}

// step reads the whole line.
func (p *parser) step(uses []Use) Step {
	command := p.command()
	return Step{Args: texts(p.tokens), Command: command, As: p.as, Uses: uses}
}

// begin steps over the words that name the command.
func (p *parser) begin(name, usage string) {
	p.rest = p.tokens[len(strings.Fields(name)):]
	p.expanded, p.undecided = map[int]bool{}, map[int]bool{}
	p.describe(name, usage)
}

func (p *parser) describe(name, usage string) {
	p.name, p.usage = name, strings.TrimSpace(name+" "+usage)
}

// fail leaves an argument with a variable to be judged when its value is known.
func (p *parser) fail(t token, format string, args ...any) {
	if p.problem == nil && !p.undecided[t.start] {
		p.problem = problemAt(t, format, args...)
	}
}

func (p *parser) more() bool { return p.problem == nil && len(p.rest) > 0 }

// nextIs reports whether the next positional argument is one of words.
func (p *parser) nextIs(words ...string) bool {
	return p.more() && slices.Contains(words, p.rest[0].text)
}

// next takes a positional argument; what names it if it is missing.
func (p *parser) next(what string) token {
	if len(p.rest) == 0 {
		p.fail(token{start: p.tokens[0].start, end: p.tokens[len(p.tokens)-1].end}, "%s needs %s; write: %s", p.name, what, p.usage)
		return token{}
	}
	t := p.rest[0]
	p.rest = p.rest[1:]
	return t
}

// finish refuses whatever the command did not take.
func (p *parser) finish() {
	if len(p.flags) > 0 {
		p.fail(p.flags[0].at, "%s does not apply here; write: %s", p.flags[0].at.text, p.usage)
	}
	if len(p.rest) == 0 {
		return
	}
	hint := ""
	if len(p.rest) < len(p.tokens)-len(strings.Fields(p.name)) && !strings.HasPrefix(p.rest[0].text, "-") {
		hint = ", with quotes round an argument that holds spaces"
	}
	p.fail(p.rest[0], "unexpected argument %s; write: %s%s", quoted(p.rest[0].text), p.usage, hint)
}

// written returns an argument that may not be a reference, as it is written.
func (p *parser) written(t token) string {
	if looksLikeReference(t.text) && p.problem == nil {
		p.problem = misplacedReference(t)
	}
	return t.text
}

// literal returns an argument that may be neither a reference nor captured text.
func (p *parser) literal(t token) string { return p.literalIn(t, place{}) }

// literalIn is literal for a place that may take captured text.
func (p *parser) literalIn(t token, kind place) string {
	p.written(t)
	return p.expand(t, kind).Literal
}

// filled returns a literal that may not be empty.
func (p *parser) filled(t token, what string) string { return p.filledIn(t, what, place{}) }

func (p *parser) filledIn(t token, what string, kind place) string {
	text := p.literalIn(t, kind)
	if text == "" {
		p.fail(t, "%s needs %s here, not an empty argument", p.name, what)
	}
	return text
}

func (p *parser) word(what string) string { return p.filled(p.next(what), what) }

func (p *parser) words(what string) []string {
	return oneOrMore(p, func() string { return p.word(what) })
}

// list splits a literal at its commas.
func (p *parser) list(t token, what string) []string {
	items := strings.Split(p.literal(t), ",")
	for i, item := range items {
		if items[i] = strings.TrimSpace(item); items[i] == "" {
			p.fail(t, "the list of %s has an empty item; write a,b with no spaces", what)
		}
	}
	return items
}

func oneOrMore[T any](p *parser, read func() T) []T {
	items := []T{read()}
	for p.more() {
		items = append(items, read())
	}
	return items
}

// choice returns an argument that must be one of the known words.
func choice[T ~string](p *parser, t token, what string, known ...T) T {
	if word := T(p.written(t)); slices.Contains(known, word) {
		return word
	}
	names := make([]string, len(known))
	for i, k := range known {
		names[i] = fmt.Sprint(k)
	}
	p.fail(t, "%s", unknown(what, t.text, names))
	return ""
}
