package journeyfmt

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"
)

// Refs lists the refs that the step names, each once, as [Target.Value] holds them ("e3").
func (s Step) Refs() []string {
	p, _ := s.reparse(nil)
	var refs []string
	for _, t := range p.refs {
		if ref := strings.TrimPrefix(t.text, "@"); !slices.Contains(refs, ref) {
			refs = append(refs, ref)
		}
	}
	return refs
}

// TakesFind reports whether [Step.JourneyLine] can put a find form in the place of ref. It can for expect, and for
// what find has an action for, except drag. Anywhere else it needs a CSS selector without Nth.
func (s Step) TakesFind(ref string) bool {
	if !slices.Contains(s.Refs(), ref) {
		return false
	}
	_, err := s.JourneyLine(map[string]Target{ref: {By: ByTestID, Value: "any"}})
	return err == nil
}

// JourneyLine writes the step as one line of a journey, without a line end, with each ref replaced by its target in
// stable. The line is parsed again and compared, so it either means just what the step does or is refused.
func (s Step) JourneyLine(stable map[string]Target) (string, error) {
	p, want := s.reparse(stable)
	if p.problem != nil {
		return "", fmt.Errorf("the step cannot be saved: %s", visible(p.problem.message))
	}
	args, err := replaceRefs(p, want)
	if err != nil {
		return "", err
	}
	line := joinExactly(escapeLineBreaks(args, s.usesAmong(args)))
	if strings.ContainsFunc(line, breaksLine) {
		return "", errors.New("the step cannot be saved: an argument holds a control character, which a journey's line cannot")
	}
	j, err := Parse("", []byte(line))
	if errs, ok := errors.AsType[Errors](err); ok {
		return "", fmt.Errorf("the step cannot be saved, since its line would not parse: %s", errs[0].Message)
	}
	if err != nil || len(j.Steps) != 1 || !reflect.DeepEqual(j.Steps[0].Command, want) || j.Steps[0].As != p.as {
		return "", errors.New("the step cannot be saved: its line would be read as something else; name the element another way")
	}
	return line, nil
}

// usesAmong finds the step's uses in args, where refs have been replaced and arguments may have moved.
func (s Step) usesAmong(args []string) []Use {
	if slices.Equal(args, s.Args) {
		return s.Uses
	}
	return slices.DeleteFunc(allUses(args), func(found Use) bool {
		return !slices.ContainsFunc(s.Uses, func(use Use) bool { return s.Args[use.Arg] == args[found.Arg] && use.Offset == found.Offset })
	})
}

// escapeLineBreaks writes them as --escapes reads them, and moves the uses along.
func escapeLineBreaks(args []string, uses []Use) ([]string, []Use) {
	if !slices.ContainsFunc(args, func(arg string) bool { return strings.Contains(arg, "\n") }) {
		return args, uses
	}
	escaped, uses := slices.Clone(args), slices.Clone(uses)
	escape := strings.NewReplacer("\n", `\n`)
	if !slices.Contains(args, "--escapes") {
		escaped, escape = append(escaped, "--escapes"), strings.NewReplacer("\n", `\n`, `\`, `\\`)
	}
	for i, arg := range args {
		if strings.Contains(arg, "\n") {
			escaped[i] = escape.Replace(arg)
		}
	}
	for i, use := range uses {
		if arg := args[use.Arg]; strings.Contains(arg, "\n") {
			uses[i].Offset = len(escape.Replace(arg[:use.Offset]))
		}
	}
	return escaped, uses
}

func breaksLine(r rune) bool {
	return r != '\t' && unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp)
}

// reparse reads the step's arguments again, because only the grammar knows which "@e3" is a ref and which is text.
func (s Step) reparse(stable map[string]Target) (*parser, Command) {
	p := s.parser()
	if p.stable = stable; len(p.tokens) == 0 {
		p.fail(token{}, "it has no arguments")
		return p, nil
	}
	return p, p.command()
}

func replaceRefs(p *parser, command Command) ([]string, error) {
	var args []string
	for _, t := range p.tokens {
		if !slices.Contains(p.refs, t) {
			args = append(args, t.text)
			continue
		}
		target, ok := p.stable[strings.TrimPrefix(t.text, "@")]
		if !ok {
			return nil, fmt.Errorf("the step cannot be saved: %s has no stable target", clip(t.text, 20))
		}
		if strings.Contains(target.Value+target.Name+target.HasText, "${") {
			return nil, errors.New("the step cannot be saved: its element's name could be taken for a variable")
		}
		if _, isExpect := command.(Expect); target.needsFind() && !isExpect {
			if action := findAction(p.name); action != "" {
				locator, flags := target.args()
				others := slices.DeleteFunc(slices.Clone(p.tokens[len(strings.Fields(p.name)):]), func(other token) bool { return other == t })
				return slices.Concat(locator, []string{action}, texts(others), flags), nil
			}
			return nil, fmt.Errorf("the step cannot be saved: %s takes only a CSS selector, not a find form", p.name)
		}
		locator, flags := target.args()
		args = slices.Concat(args, locator, flags)
	}
	return args, nil
}

// findArgs spells a command as agent-browser's find line, action included. It returns nil if that has no such form.
func findArgs(command Command) []string {
	var target Target
	var action []string
	switch c := command.(type) {
	case Act:
		if c.Action == ActionClick || c.Action == ActionCheck || c.Action == ActionHover {
			target, action = c.Target, []string{string(c.Action)}
		}
	case Fill:
		target, action = c.Target, []string{"fill", c.Text.String()}
	case Get:
		if c.Property == PropertyText {
			target, action = c.Target, []string{"text"}
		}
	}
	if action == nil || !target.needsFind() {
		return nil
	}
	locator, flags := target.args()
	return slices.Concat(locator, action, flags)
}
