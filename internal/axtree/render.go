package axtree

import (
	"slices"
	"strings"
)

// Options are the flags of the snapshot command.
type Options struct {
	// Interactive keeps only controls, headings, named landmarks and the frames that hold any.
	Interactive bool
	// Compact drops list markers, line breaks and empty nodes.
	Compact bool
	// URLs adds the targets of links.
	URLs bool
	// Depth, when set, is the deepest level printed, counted from 0 after the other options have applied.
	Depth *int
	// Redact, when set, is applied to all that a page can choose, and to nothing else.
	Redact func(text string) string
}

// Render prints a node a line, as `- role "name" [states]: value` with two spaces a level, and no final newline.
// Whatever the nodes hold, each takes exactly one line.
func Render(nodes []Node, opts Options) string {
	if opts.Redact == nil {
		opts.Redact = func(text string) string { return text }
	}
	if opts.Interactive {
		nodes = filter(nameClickables(nodes, opts.Redact), keepInteractive)
	}
	if opts.Compact {
		nodes = filter(nodes, keepCompact)
	}
	var out strings.Builder
	writeLevel(&out, nodes, 0, opts)
	return strings.TrimSuffix(out.String(), "\n")
}

func writeLevel(out *strings.Builder, nodes []Node, depth int, opts Options) {
	if opts.Depth != nil && depth > *opts.Depth {
		return
	}
	for _, n := range nodes {
		// On WebKit a page can send any text as a role.
		if !isKnownRole(n.Role) {
			n.Role = word(opts.Redact(n.Role))
		}
		out.WriteString(strings.Repeat("  ", depth) + "- " + n.Role)
		if n.Name != "" {
			out.WriteString(" " + quoted(RedactText(n.Name, opts.Redact)))
		}
		if states := printedStates(n, opts); len(states) > 0 {
			out.WriteString(" [" + strings.Join(states, ", ") + "]")
		}
		if n.Value != "" {
			out.WriteString(": " + oneLine(RedactText(n.Value, opts.Redact)))
		}
		out.WriteByte('\n')
		writeLevel(out, n.Children, depth+1, opts)
	}
}

func printedStates(n Node, opts Options) []string {
	// On WebKit the script runs in the page's own world, so even its states are the page's words.
	states := slices.DeleteFunc(slices.Clone(n.States), func(s string) bool { return !isKnownState(s) })
	if opts.URLs && n.URL != "" {
		states = append(states, "url="+oneLine(strings.ReplaceAll(opts.Redact(n.URL), " ", "%20")))
	}
	if n.Clickable && n.Ref != "" {
		states = append(states, "clickable")
	}
	if n.Ref != "" {
		states = append(states, "ref="+n.Ref)
	}
	return states
}
