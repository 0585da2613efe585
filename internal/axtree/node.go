// Package axtree prints what the page script reads from a page: its accessibility tree and the findings of its audit.
package axtree

// RoleIframe is the role of a frame's node. The page script leaves it without children, for the caller to fill.
const RoleIframe = "Iframe"

// Node is one node of an accessibility tree, as the page script's buildTree encodes it.
type Node struct {
	Role string `json:"role"`
	Name string `json:"name,omitempty"`
	// States are ready to print and in order: "level=2", "checked=true", "disabled".
	States []string `json:"states,omitempty"`
	Value  string   `json:"value,omitempty"`
	// URL is a link's target.
	URL string `json:"url,omitempty"`
	// ID is the page script's number for the element within its frame, or 0.
	ID int `json:"id,omitempty"`
	// Clickable is set, only along with refs, for an element whose role does not say so.
	Clickable bool   `json:"clickable,omitempty"`
	Children  []Node `json:"children,omitempty"`
	// Ref is printed last among the states. The caller sets it, and a page cannot.
	Ref string `json:"-"`
}

// Walk calls visit for each node, a parent before its children. Children that visit adds are visited too.
func Walk(nodes []Node, visit func(*Node)) {
	for i := range nodes {
		visit(&nodes[i])
		Walk(nodes[i].Children, visit)
	}
}
