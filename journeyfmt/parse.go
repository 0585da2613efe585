package journeyfmt

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/jr-runner/jr/policy"
)

// Parse reads a journey, and no file that it includes: see [Load]. The name is used only in messages and as
// [Journey.Source]. The error is an [Errors].
func Parse(name string, src []byte) (*Journey, error) {
	lines, err := decode(name, src)
	if err != nil {
		return nil, err
	}
	return parseLines(name, lines)
}

// parseSteps is [Parse] for a file of steps, which has neither directives nor a finally block.
func parseSteps(name string, src []byte) (*Journey, error) {
	lines, err := decode(name, src)
	if err != nil {
		return nil, err
	}
	return (&fileParser{journey: Journey{Source: name}, lines: lines, isSteps: true}).parse()
}

// fileParser holds what one line of a file needs to know of the lines before it.
type fileParser struct {
	journey Journey
	lines   []string
	// number is the line being read, from 1.
	number      int
	headerEnded bool
	isSteps     bool
	// finallyLine is that of the finally block, once it has begun.
	finallyLine int
	// open holds the blocks not yet ended. It has more than one only after an error, so that each end finds its feature.
	open         []openBlock
	tooManyHosts bool
	errors       Errors
}

func parseLines(name string, lines []string) (*Journey, error) {
	return (&fileParser{journey: Journey{Source: name}, lines: lines}).parse()
}

func (f *fileParser) parse() (*Journey, error) {
	for i, line := range f.lines {
		if len(f.errors) > MaxErrors {
			f.open = nil // Their end may be in the part that is not read.
			break
		}
		f.number = i + 1
		f.parseLine(line)
	}
	for _, b := range f.open {
		f.number = b.Line
		f.report(problemAt(b.keyword, `this %s block is never closed; add "end" after its last step`, b.keyword.text))
	}
	if len(f.errors) == 0 {
		return &f.journey, nil
	}
	slices.SortStableFunc(f.errors, func(a, b *Error) int { return cmp.Compare(a.Line, b.Line) })
	if len(f.errors) > MaxErrors {
		more := &Error{File: f.journey.Source, Message: fmt.Sprintf("more problems follow; only the first %d are shown", MaxErrors)}
		f.errors = append(f.errors[:MaxErrors], more)
	}
	return nil, f.errors
}

func (f *fileParser) report(bad *problem) {
	if bad != nil && len(f.errors) <= MaxErrors {
		f.errors = append(f.errors, bad.locate(f.journey.Source, f.number, f.lines[f.number-1]))
	}
}

func (f *fileParser) parseLine(line string) {
	start, isDirective := directiveStart(line)
	tokens, _, bad := tokenise(line, start)
	if mask, _, ok := maskTokens(line, start); ok && isDirective {
		tokens, bad = mask, nil
	}
	switch {
	case bad != nil:
		f.report(bad)
	case len(tokens) == 0:
	case isDirective:
		f.parseDirective(tokens)
	case tokens[0].text == "allow":
		f.parseAllow(tokens)
	case tokens[0].text == "feature":
		f.parseFeature(tokens)
	case tokens[0].text == "finally":
		f.parseFinally(tokens)
	case tokens[0].text == "end":
		f.parseEnd(tokens)
	default:
		f.parseStep(tokens, usesIn(line, tokens))
	}
}

func (f *fileParser) parseStep(tokens []token, uses []Use) {
	f.headerEnded = true
	p := newStepParser(tokens, uses)
	f.refuseAfterFinally(p)
	step := p.step(uses)
	step.Line, step.Block, step.Finally = f.number, f.openFeature(), f.finallyLine > 0
	f.report(p.problem)
	f.journey.Steps = append(f.journey.Steps, step)
}

func (f *fileParser) parseAllow(tokens []token) {
	if len(tokens) == 1 {
		f.report(problemAt(tokens[0], "allow needs a host; write: allow PATTERN…"))
	}
	if len(tokens) > MaxAllowPatterns+1 {
		f.report(tooManyPatterns(tokens[MaxAllowPatterns+1]))
		return
	}
	for _, t := range tokens[1:] {
		switch err := policy.CheckAllowLine(t.text); {
		case looksLikeReference(t.text):
			f.report(misplacedReference(t))
		case err != nil:
			f.report(problemAt(t, "%v", err))
		case f.tooManyHosts || slices.Contains(f.journey.Allow, t.text):
		case len(f.journey.Allow) == MaxAllowPatterns:
			f.tooManyHosts = true
			f.report(tooManyPatterns(t))
		default:
			f.journey.Allow = append(f.journey.Allow, t.text)
		}
	}
}

func tooManyPatterns(t token) *problem {
	return problemAt(t, "a journey may allow at most %d patterns; cover subdomains with one such as *.example.com", MaxAllowPatterns)
}
