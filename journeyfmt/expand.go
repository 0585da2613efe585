package journeyfmt

import (
	"slices"
	"strings"
)

// A line's structure is always read from its text as written. A value is put in only after the grammar has decided what
// the argument is, so that no value can become a flag, a keyword, a ref or a reference.

// uses returns those of a token.
func (p *parser) uses(t token) []Use { return p.usesAt[t] }

// valueOf reads an argument from the byte offset from on, with its variables replaced.
func (p *parser) valueOf(t token, from int, escapes bool) (v value) {
	size := 0
	add := func(text string, captured bool) {
		if size += len(text); text != "" {
			v.parts = append(v.parts, part{text, captured})
		}
	}
	written := func(text string) {
		if escapes {
			text = p.unescape(t, text)
		}
		add(text, false)
	}
	uses, start := p.uses(t), from
	for _, use := range uses {
		found, declared := p.lookUpVariable(use.Name)
		if !declared || use.Offset < start {
			continue
		}
		switch {
		case found.missing:
			p.fail(t, "%s has no value, since the step that gives it one did not run or failed", use)
		case found.env != "" && (use.Offset > start || use.end() < len(t.text)):
			p.fail(t, "%s holds a $env: reference, so it must be the whole argument", use)
		case found.env != "":
			v.env = found.env
		}
		written(t.text[from:use.Offset])
		for _, part := range found.parts {
			add(part.text, part.captured)
			p.added += len(part.text)
		}
		if p.added > MaxSize {
			p.fail(t, "with its variables, this line is larger than the limit of %d MiB; shorten it", MaxSize>>20)
			return value{}
		}
		if from = use.end(); size > MaxValueSize || len(v.parts) > maxParts {
			p.fail(t, "with its variables, this argument is larger than the limit of %d KiB or %d pieces; shorten it", MaxValueSize>>10, maxParts)
			break
		}
	}
	written(t.text[from:])
	if len(uses) > 0 {
		p.expanded[t.start], p.undecided[t.start] = true, p.variables == nil
	}
	return v
}

func (p *parser) lookUpVariable(name string) (value, bool) {
	switch {
	case p.variables == nil:
		return value{}, false
	case name == uniqueName && p.name == "let":
		return value{parts: []part{{text: p.variables.unique}}}, true
	}
	return p.variables.get(name)
}

// refuseUnread fails for a variable in an argument that was taken as it is written.
func (p *parser) refuseUnread() {
	for _, t := range p.tokens {
		for _, use := range p.uses(t) {
			if _, declared := p.lookUpVariable(use.Name); declared && !p.expanded[t.start] {
				p.fail(t, "%s cannot stand here; write the value itself", use)
			}
		}
	}
}

// expand returns an argument's text for a place of the given kind.
func (p *parser) expand(t token, kind place) Text {
	v := p.valueOf(t, 0, kind.escapes && p.takesEscapes())
	if v.env != "" {
		if !kind.references {
			p.fail(t, "%s holds a $env: reference, which cannot stand here", t.text)
		}
		return Text{Env: v.env}
	}
	captured := slices.ContainsFunc(v.parts, func(piece part) bool { return piece.captured })
	switch {
	case !captured:
		return Text{Literal: v.String()}
	case kind.quote == nil:
		p.fail(t, "%s holds text from a page, which cannot stand here; it works in texts, locators, URLs and expected values", clip(t.text, 80))
		return Text{}
	case !kind.secrets && p.variables.HoldsSecret != nil && p.variables.HoldsSecret(v.String()):
		p.fail(t, "%s holds a secret, which cannot stand here; it can be typed, compared or opened", clip(t.text, 80))
		return Text{}
	}
	var text strings.Builder
	for i, piece := range v.parts {
		if piece.captured {
			var fault string
			if piece.text, fault = kind.quote(piece.text, i == 0); fault != "" {
				p.fail(t, "%s holds text from a page that %s", clip(t.text, 80), fault)
				return Text{}
			}
		}
		text.WriteString(piece.text)
	}
	return Text{Literal: text.String(), Captured: true}
}

// takesEscapes reads --escapes, which holds for each text of the line.
func (p *parser) takesEscapes() bool {
	p.escapes = p.has("--escapes") || p.escapes
	return p.escapes
}

func (p *parser) unescape(t token, text string) string {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(text, `\`)
		if out.WriteString(before); !found {
			return out.String()
		}
		at := -1
		if after != "" {
			at = strings.IndexByte(`nt\`, after[0])
		}
		if at < 0 {
			p.fail(t, `--escapes knows \n, \t and \\; write a backslash of the text as \\ inside single quotes`)
			return ""
		}
		out.WriteByte("\n\t\\"[at])
		text = after[1:]
	}
}
