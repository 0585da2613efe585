package journeyfmt

import (
	"cmp"
	"slices"
	"strings"

	"github.com/jr-runner/jr/internal/lazy"
)

// givenFlag is a flag on a line, under its long name.
type givenFlag struct {
	name      string
	at, value token
}

var (
	shortFlags = map[string]string{
		"-i": "--interactive", "-c": "--compact", "-u": "--urls", "-d": "--depth", "-s": "--selector", "-f": "--full",
	}
	longFlag = lazy.Regexp(`^--[A-Za-z]`)
)

// sharedFlags can stand on any line. A command that has no use for one refuses it.
const sharedFlags = "--as= --escapes --in= --has-text= --button= --modifiers= --at="

func isSharedFlag(t token) bool {
	return slices.ContainsFunc(strings.Fields(sharedFlags), func(spec string) bool { return strings.TrimSuffix(spec, "=") == t.text })
}

// takeFlags moves the flags out of the positional arguments. In spec, a flag that takes a value ends in "=", one
// that may be repeated in "+", and one that does both in "*". A command without flags takes "--x" as text.
func (p *parser) takeFlags(spec, shared string) {
	known := strings.Fields(spec + " " + shared)
	if len(known) == 0 {
		return
	}
	args := p.rest
	p.rest = nil
	for i := 0; i < len(args) && p.problem == nil; i++ {
		t := args[i]
		name := cmp.Or(shortFlags[t.text], t.text)
		at := slices.IndexFunc(known, func(k string) bool { return strings.TrimRight(k, "=+*") == name })
		repeated := slices.ContainsFunc(p.flags, func(f givenFlag) bool { return f.name == name })
		switch {
		case at < 0 && spec != "" && longFlag().MatchString(t.text):
			p.unknownFlag(t, known, len(strings.Fields(spec)))
		case at < 0:
			// To any other matcher, -s and -f are text.
			if p.rest = append(p.rest, t); len(p.rest) == 1 && p.name == "expect" && t.text == "screenshot" {
				known, spec = slices.Concat(strings.Fields(screenshotFlags), known), screenshotFlags+" "+spec
			}
		case repeated && strings.HasSuffix(known[at], "+"):
		case repeated && !strings.HasSuffix(known[at], "*"):
			p.fail(t, "%s is given twice; keep one", t.text)
		case !strings.ContainsAny(known[at], "=*"):
			p.flags = append(p.flags, givenFlag{name, t, t})
		case i+1 == len(args):
			p.fail(t, "%s needs a value; write: %s", t.text, p.usage)
		default:
			i++
			p.flags = append(p.flags, givenFlag{name, t, args[i]})
		}
	}
}

// unknownFlag lists the first flags of known, which are the command's own, if none is near.
func (p *parser) unknownFlag(t token, known []string, own int) {
	names := make([]string, len(known))
	for i, k := range known {
		names[i] = strings.TrimRight(k, "=+*")
	}
	if hint, ok := refused[p.name+" "+t.text]; ok {
		p.fail(t, "%s %s is not supported: %s", p.name, t.text, hint)
	} else if name, _, ok := strings.Cut(t.text, "="); ok && slices.Contains(known, name+"=") {
		p.fail(t, `write a space after %s, not "="`, name)
	} else if closest(t.text, names[:own]) == "" && closest(t.text, names) != "" && len(t.text) > len("--xx") {
		p.fail(t, "%s", unknown("flag", t.text, names))
	} else {
		p.fail(t, "%s", unknown("flag", t.text, names[:own]))
	}
}

// option takes a flag and returns its value, or the flag itself if it has none.
func (p *parser) option(name string) (token, bool) {
	i := slices.IndexFunc(p.flags, func(f givenFlag) bool { return f.name == name })
	if i < 0 {
		return token{}, false
	}
	value := p.flags[i].value
	p.flags = slices.Delete(p.flags, i, i+1)
	return value, true
}

func (p *parser) has(name string) bool {
	_, ok := p.option(name)
	return ok
}

// refuseFlag fails if a flag was given that the rest of the line rules out.
func (p *parser) refuseFlag(name, why string) {
	for _, f := range p.flags {
		if f.name == name {
			p.fail(f.at, "%s %s; remove it", name, why)
		}
	}
}
