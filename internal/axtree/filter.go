package axtree

func isControl(role string) bool {
	switch role {
	case "button", "checkbox", "combobox", "link", "listbox", "menuitem", "menuitemcheckbox", "menuitemradio",
		"option", "radio", "searchbox", "slider", "spinbutton", "switch", "tab", "textbox", "treeitem",
		"ColorWell", "Date", "DateTime", "InputTime":
		return true
	}
	return false
}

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
	return isControl(n.Role) || n.Role == "heading" ||
		isLandmark(n.Role) && n.Name != "" ||
		n.Role == RoleIframe && len(n.Children) > 0
}

func keepCompact(n Node) bool {
	if n.Role == "ListMarker" || n.Role == "LineBreak" {
		return false
	}
	return n.Name != "" || n.Value != "" || len(n.Children) > 0 || isControl(n.Role)
}
