package journeyfmt

import "strings"

// Let declares a variable. [Variables.Resolve] does its work.
type Let struct {
	Name  string `json:"name"`
	Value Text   `json:"value"`
}

// Include stands before the steps of another file, and declares their arguments.
type Include struct {
	// Path is as written, from the folder of the file that holds the line.
	Path      string `json:"path"`
	Arguments []Let  `json:"arguments,omitempty"`
	// Loaded is nil until [Load] has read the file.
	Loaded *Inclusion `json:"-"`
}

func (Let) kind() string     { return "let" }
func (Include) kind() string { return "include" }

func parseLet(p *parser) Command {
	name := p.next("a name")
	return p.declare(name, name.text, p.next("a value"), 0)
}

func parseInclude(p *parser) Command {
	c := Include{Path: p.stepsPath(p.next("a file"))}
	for p.more() {
		t := p.next("an argument")
		name, _, ok := strings.Cut(t.text, "=")
		if _, repeated := p.declared[name]; !ok {
			p.fail(t, "an argument of include is NAME=VALUE, with quotes round it if it holds spaces")
		} else if repeated {
			p.fail(t, "%s is given twice; keep one", quoted(name))
		} else if len(c.Arguments) == MaxVariables {
			p.fail(t, "include takes at most %d arguments; remove some", MaxVariables)
		} else {
			c.Arguments = append(c.Arguments, p.declare(t, name, t, len(name)+1))
		}
	}
	return c
}

// declare reads a variable whose value is the token t from the byte offset from on.
func (p *parser) declare(at token, name string, t token, from int) Let {
	if fault := nameFault(name); fault != "" {
		p.fail(at, "%s", fault)
	}
	escapes := p.takesEscapes()
	c, v := Let{Name: name}, value{}
	if written := t.text[from:]; looksLikeReference(written) {
		c.Value = p.reference(token{written, t.start, t.end})
		v.env = c.Value.Env
	} else if v = p.valueOf(t, from, escapes); len(v.String()) > MaxValueSize {
		p.fail(t, "%s", tooLong(name))
	} else {
		c.Value.Literal = v.String()
	}
	if p.declared == nil {
		p.declared = map[string]value{}
	}
	p.declared[name] = v
	return c
}

// stepsPath takes no variable: which files are read is settled before a journey runs.
func (p *parser) stepsPath(t token) string {
	switch {
	case strings.Contains(t.text, "${") || looksLikeReference(t.text):
		p.fail(t, "a variable cannot choose the file; write its name")
	case !IsSteps(t.text):
		p.fail(t, "%s does not end in %s; put shared steps in a file that does", quoted(t.text), stepsSuffix)
	}
	return t.text
}

// captureName reads --as, which any command that has output takes.
func (p *parser) captureName(c Command) string {
	if _, reads := c.(interface{ checkpoint() }); !reads {
		return ""
	}
	t, ok := p.option("--as")
	if ok && nameFault(t.text) != "" {
		p.fail(t, "%s", nameFault(t.text))
	}
	return t.text
}
