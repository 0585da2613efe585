package journeyfmt

import (
	"maps"
	"slices"
	"strings"
	"unicode"
)

// Metadata is what the header's directives say.
type Metadata struct {
	Tags []string `json:"tags,omitempty"`
	// Requires must all hold, or the journey is skipped.
	Requires []Condition `json:"requires,omitempty"`
	// Mutates marks a journey that a read-only run skips.
	Mutates bool `json:"mutates,omitempty"`
	// Strict makes a step fail if it is about one element, and several match.
	Strict bool `json:"strict,omitempty"`
	// Setup is the file of the @setup directive as it is written, and SetupLine that directive's line.
	Setup     string `json:"setup,omitempty"`
	SetupLine int    `json:"-"`
	// Masks are regular expressions for what a transcript leaves out.
	Masks []string `json:"masks,omitempty"`
	// Monitor and Alerts are only carried, for other tools.
	Monitor *Monitor `json:"monitor,omitempty"`
	Alerts  []string `json:"alerts,omitempty"`
}

// Monitor is the `# @monitor` directive.
type Monitor struct {
	// Schedule is in minutes, and 0 if not given.
	Schedule  int      `json:"schedule,omitempty"`
	Locations []string `json:"locations,omitempty"`
}

var directives = map[string]struct {
	usage string
	parse func(*parser, *Metadata)
}{
	"@tags":       {"TAG…", func(p *parser, m *Metadata) { m.Tags = append(m.Tags, p.words("a tag")...) }},
	"@requires":   {"COND…", func(p *parser, m *Metadata) { m.Requires = append(m.Requires, p.conditions()...) }},
	"@mutates":    {"", func(_ *parser, m *Metadata) { m.Mutates = true }},
	"@strict":     {"", func(_ *parser, m *Metadata) { m.Strict = true }},
	"@setup":      {"FILE.steps", parseSetup},
	maskDirective: {"REGEX", parseMask},
	"@monitor":    {"[schedule=MINUTES] [locations=a,b]", parseMonitor},
	"@alert":      {"CHANNEL…", func(p *parser, m *Metadata) { m.Alerts = append(m.Alerts, p.words("a channel")...) }},
}

// directiveStart finds the "@" of a line that is a comment starting with one. For any other line it returns 0.
func directiveStart(line string) (int, bool) {
	comment := strings.TrimLeftFunc(line, unicode.IsSpace)
	if !startsComment(comment) {
		return 0, false
	}
	body := strings.TrimLeftFunc(comment[1:], unicode.IsSpace)
	if !strings.HasPrefix(body, "@") {
		return 0, false
	}
	return len(line) - len(body), true
}

func (f *fileParser) parseDirective(tokens []token) {
	name := tokens[0]
	p := newParser(tokens)
	switch d, known := directives[name.text]; {
	case !known:
		p.fail(name, "%s", unknown("directive", name.text, slices.Sorted(maps.Keys(directives))))
	case f.isSteps:
		p.fail(name, "a file of steps has no directives; put %s in the journey", name.text)
	case f.headerEnded:
		p.fail(name, "%s comes too late; move it above the first step", name.text)
	default:
		p.begin(name.text, d.usage)
		p.usage = "# " + p.usage
		d.parse(p, &f.journey.Metadata)
		p.finish()
	}
	if name.text == "@setup" {
		f.journey.Metadata.SetupLine = f.number
	}
	f.report(p.problem)
}

func parseSetup(p *parser, m *Metadata) {
	if m.Setup != "" {
		p.fail(p.tokens[0], "a journey has one @setup; let that file include the other")
	}
	m.Setup = p.stepsPath(p.next("a file"))
}

func parseMonitor(p *parser, m *Metadata) {
	if m.Monitor != nil {
		p.fail(p.tokens[0], "@monitor is given twice; join the two lines")
	}
	m.Monitor = &Monitor{}
	for p.more() {
		t := p.next("a setting")
		key, text, _ := strings.Cut(t.text, "=")
		value := token{text, t.start, t.end}
		switch {
		case key == "schedule" && m.Monitor.Schedule == 0:
			m.Monitor.Schedule = p.integer(value, "the schedule in minutes", 1, maxInteger)
		case key == "locations" && m.Monitor.Locations == nil:
			m.Monitor.Locations = p.list(value, "locations")
		case key == "schedule" || key == "locations":
			p.fail(t, "%s is given twice; keep one", key)
		default:
			p.fail(t, "%s", unknown("setting", key, []string{"schedule", "locations"}))
		}
	}
}
