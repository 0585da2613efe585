package axtree

import (
	"slices"
	"strings"
)

func isControl(role string) bool {
	switch role {
	case "button", "checkbox", "combobox", "link", "listbox", "menuitem", "menuitemcheckbox", "menuitemradio",
		"option", "radio", "searchbox", "slider", "spinbutton", "switch", "tab", "textbox", "treeitem",
		"ColorWell", "Date", "DateTime", "InputTime":
		return true
	}
	return false
}

// IsOperable reports whether a person can act on the node.
func (n Node) IsOperable() bool { return isControl(n.Role) || n.Clickable }

func isLandmark(role string) bool {
	switch role {
	case "banner", "complementary", "contentinfo", "form", "main", "navigation", "region", "search":
		return true
	}
	return false
}

// filter returns a copy of the tree in which each node that keep refuses gives way to its children. When keep sees a
// node, its children are already filtered.
func filter(nodes []Node, keep func(Node) bool) []Node {
	var kept []Node
	for _, n := range nodes {
		n.Children = filter(n.Children, keep)
		if keep(n) {
			kept = append(kept, n)
		} else {
			kept = append(kept, n.Children...)
		}
	}
	return kept
}

func keepInteractive(n Node) bool {
	return n.IsOperable() || n.Role == "heading" ||
		isLandmark(n.Role) && n.Name != "" ||
		n.Role == RoleIframe && len(n.Children) > 0
}

func keepCompact(n Node) bool {
	if n.Role == "ListMarker" || n.Role == "LineBreak" {
		return false
	}
	return n.Name != "" || n.Value != "" || len(n.Children) > 0 || n.IsOperable()
}

// nameClickables returns a copy in which a clickable node without a name is called by the start of its text, which the
// interactive filter would drop. The text is redacted before it is cut.
func nameClickables(nodes []Node, redact func(string) string) []Node {
	const longest = 80
	nodes = slices.Clone(nodes)
	for i, n := range nodes {
		nodes[i].Children = nameClickables(n.Children, redact)
		if !n.Clickable || n.Name != "" {
			continue
		}
		var words []string
		Walk(n.Children, func(inner *Node) { words = append(words, strings.Fields(RedactText(inner.Name, redact))...) })
		if name := []rune(strings.Join(words, " ")); len(name) > longest {
			nodes[i].Name = string(name[:longest]) + "…"
		} else {
			nodes[i].Name = string(name)
		}
	}
	return nodes
}
