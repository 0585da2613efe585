package runner

import (
	"context"

	"github.com/jr-runner/jr/internal/axtree"
	"github.com/jr-runner/jr/internal/page"
	"github.com/jr-runner/jr/journeyfmt"
)

// maxLastTrees is for how many values of -s the host remembers a snapshot.
const maxLastTrees = 8

// lastTrees holds the host's latest snapshots of one document, for --diff.
type lastTrees struct {
	document page.Element
	byScope  map[string][]axtree.Node
}

// swap keeps a tree, and returns the one before it if there was one.
func (l *lastTrees) swap(document page.Element, within *journeyfmt.Target, nodes []axtree.Node) (before []axtree.Node, known bool) {
	scope := ""
	if within != nil {
		scope = within.String()
	}
	if l.document == document {
		before, known = l.byScope[scope]
	}
	if l.document != document || !known && len(l.byScope) == maxLastTrees {
		l.document, l.byScope = document, map[string][]axtree.Node{}
	}
	l.byScope[scope] = nodes
	return before, known
}

func (s *Session) tree(ctx context.Context, within *journeyfmt.Target) (page.Tree, error) {
	options := page.TreeOptions{Hidden: s.setup.HiddenText}
	if s.setup.Daemon {
		options.Ref = s.refs.namer(s.page.Document())
	}
	return s.page.Tree(ctx, s.within(within), options)
}

func snapshot(ctx context.Context, s *Session, c journeyfmt.Snapshot) (output, error) {
	tree, err := s.tree(ctx, c.Within)
	if err != nil {
		return output{}, err
	}
	render := func(nodes []axtree.Node, clean func(string) string) string {
		return axtree.Render(nodes, axtree.Options{Interactive: c.Interactive, Compact: c.Compact, URLs: c.URLs, Depth: c.Depth, Redact: clean})
	}
	out := output{tree: true, dropped: tree.Dropped, part: &c.Part}
	out.render = func(clean func(string) string) string { return render(tree.Nodes, clean) }
	if !s.setup.Daemon {
		return out, nil
	}
	if before, known := s.lastTrees.swap(s.page.Document(), c.Within, tree.Nodes); c.Diff && known {
		// Another --diff would compare with this one, so no --offset leads to the rest.
		if out.tree = false; c.Part == (journeyfmt.Part{}) {
			out.part = nil
		}
		out.render = func(clean func(string) string) string {
			return changes(render(before, clean), render(tree.Nodes, clean))
		}
	}
	return out, nil
}
