package journeyfmt

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A part is a stretch of a value. It is captured if a page supplied it.
type part struct {
	text     string
	captured bool
}

// value is what a variable holds: parts, or a reference, or nothing because its step did not run.
type value struct {
	parts   []part
	env     string
	missing bool
}

func (v value) String() string {
	var text strings.Builder
	for _, p := range v.parts {
		text.WriteString(p.text)
	}
	return text.String()
}

// Variables holds the variables of one attempt at one journey. One goroutine at a time uses it.
type Variables struct {
	// HoldsSecret reports whether captured text holds a secret. It may be nil.
	HoldsSecret func(text string) bool

	given  map[string]string
	values map[string]value
	// includes are those that the running step is inside, the outermost first.
	includes []includeFrame
	unique   string
	// uniqueValues holds the name of each value that let made from ${unique}.
	uniqueValues map[string]string
}

type includeFrame struct {
	inclusion *Inclusion
	arguments map[string]value
}

// NewVariables starts with the operator's values, which have passed [CheckVariables], and a new ${unique}.
func NewVariables(given map[string]string) *Variables {
	v := &Variables{given: given, values: map[string]value{}, unique: newUnique()}
	for name, text := range given {
		v.values[name] = value{parts: []part{{text: text}}}
	}
	return v
}

// CheckVariables judges the values that an operator gives to every journey.
func CheckVariables(given map[string]string) error {
	if len(given) > MaxVariables {
		return fmt.Errorf("there are more than %d variables; remove some", MaxVariables)
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		switch text := given[name]; {
		case nameFault(name) != "":
			return errors.New(nameFault(name))
		case len(text) > MaxValueSize:
			return errors.New(tooLong(name))
		case looksLikeReference(text):
			return fmt.Errorf("the value of %s is plain text, and cannot be a $env: reference; write let %[1]s $env:NAME in the journey", name)
		}
	}
	return nil
}

func nameFault(name string) string {
	switch {
	case name == uniqueName:
		return "${unique} is built in; choose another name"
	case !isName(name):
		return fmt.Sprintf("%s is not a variable's name; use up to %d letters, digits, _ and -, starting with a letter", quoted(name), maxNameLength)
	}
	return ""
}

func tooLong(what string) string {
	return fmt.Sprintf("the value of %s is longer than the limit of %d KiB; use a shorter one", what, MaxValueSize>>10)
}

// Resolve returns the step with the variables' values in its Command, and declares what a let or an include declares.
// Args stay as they were written, so that no page text gets into the step's name. The error quotes no captured text.
func (v *Variables) Resolve(step Step) (Step, error) {
	v.enter(step.From)
	_, isLet := step.Command.(Let)
	include, isInclude := step.Command.(Include)
	if len(step.Uses) == 0 && !isLet && !isInclude {
		return step, nil
	}
	p := step.parser()
	p.variables = v
	command := p.command()
	if p.problem != nil {
		v.Skip(step)
		return step, errors.New(visible(p.problem.message))
	}
	switch c := command.(type) {
	case Include:
		v.includes = append(v.includes, includeFrame{include.Loaded, p.declared})
		return step, nil
	case Let:
		if _, isGiven := v.given[c.Name]; isGiven && !v.isArgument(c.Name) {
			return step, nil
		}
		v.noteUnique(c.Name, p.declared[c.Name])
		return step, v.set(c.Name, p.declared[c.Name])
	}
	step.Command = command
	return step, nil
}

// Capture gives a variable the text that a step with --as has read.
func (v *Variables) Capture(name, text string) error {
	if len(text) > MaxValueSize {
		return errors.New(tooLong(name))
	}
	return v.set(name, value{parts: []part{{text, true}}})
}

// Skip is for a step that did not run, or failed. What it would have declared has no value, so a later use of it fails.
func (v *Variables) Skip(step Step) {
	v.enter(step.From)
	name := step.As
	if let, ok := step.Command.(Let); ok {
		name = let.Name
	}
	if _, declared := v.get(name); name != "" && !declared {
		// Past the limit, the steps that do run have failed already.
		_ = v.set(name, value{missing: true})
	}
}

// enter drops the arguments of the includes that have ended.
func (v *Variables) enter(from *Inclusion) {
	v.includes = slices.DeleteFunc(v.includes, func(f includeFrame) bool { return !from.within(f.inclusion) })
}

// scopeOf returns the innermost include's arguments that have the name, or else the journey's variables.
func (v *Variables) scopeOf(name string) (scope map[string]value, isArgument bool) {
	for _, frame := range slices.Backward(v.includes) {
		if _, ok := frame.arguments[name]; ok {
			return frame.arguments, true
		}
	}
	return v.values, false
}

func (v *Variables) isArgument(name string) bool {
	_, is := v.scopeOf(name)
	return is
}

func (v *Variables) get(name string) (value, bool) {
	scope, _ := v.scopeOf(name)
	found, ok := scope[name]
	return found, ok
}

func (v *Variables) set(name string, to value) error {
	scope, _ := v.scopeOf(name)
	if _, ok := scope[name]; !ok && len(scope) >= MaxVariables {
		return fmt.Errorf("a journey may have at most %d variables; use a name again", MaxVariables)
	}
	scope[name] = to
	return nil
}
