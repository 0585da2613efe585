package page

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"slices"

	"github.com/jr-runner/jr/bidi"
	"github.com/jr-runner/jr/internal/axtree"
)

// Property is something read from an element.
type Property struct {
	Found bool `json:"-"`
	// Value is a string, a bool, or nil for an absent attribute.
	Value any
	// Unfit says why the element has no such property.
	Unfit string
	// Dropped counts the characters of hidden text left out.
	Dropped int
	// Hidden says that a match which shows would be preferred.
	Hidden bool
}

// Flag is the value of a state.
func (p Property) Flag() bool { return p.Value == true }

// String is the value as a checkpoint prints it.
func (p Property) String() string {
	if p.Value == nil {
		return "null"
	}
	return fmt.Sprint(p.Value)
}

// Read reads a property of a match, as js/act/properties.js defines them. It is one attempt for Retry.
func (s *Session) Read(ctx context.Context, target Target, what, argument string) (Property, error) {
	var property *Property
	err := s.search(ctx, target, func(f *frame, t Target) (bool, error) {
		var here *Property
		err := s.call(ctx, f, "read", args{"target": t, "what": what, "argument": argument}, &here)
		if err == nil && here != nil && what == "visible" && here.Flag() {
			var why string
			why, err = s.whyHidden(ctx, f)
			here.Value = why == ""
		}
		if here != nil && (property == nil || !here.Hidden) {
			property = here
		}
		return here != nil && !here.Hidden, err
	})
	if err != nil || property == nil {
		return Property{}, err
	}
	property.Found, property.Unfit = true, s.expandLabels(property.Unfit)
	return *property, nil
}

// ReadPresent is Read for an element that must be there, and have the property.
func (s *Session) ReadPresent(ctx context.Context, target Target, what, argument string) (Property, error) {
	property, err := s.Read(ctx, target, what, argument)
	switch {
	case err != nil:
		return property, err
	case !property.Found:
		return property, target.noMatch()
	case property.Unfit != "":
		return property, NotYet(property.Unfit)
	}
	return property, nil
}

// Title returns the current tab's title. It is one attempt for Retry.
func (s *Session) Title(ctx context.Context) (title string, err error) {
	err = s.call(ctx, s.top(), "title", nil, &title)
	return title, err
}

// TreeOptions configures Tree.
type TreeOptions struct {
	// Hidden is "keep", "mark" or "drop".
	Hidden string
	// Ref, if set, names each element that can be acted on.
	Ref func(Element) string
}

// Tree is an accessibility tree with those of its frames in place.
type Tree struct {
	Nodes   []axtree.Node
	Dropped int
}

// Tree reads the accessibility tree of an element, or of the page for a nil target.
func (s *Session) Tree(ctx context.Context, within *Target, options TreeOptions) (tree Tree, err error) {
	err = s.Retry(ctx, 0, func(ctx context.Context) error {
		root, err := s.first(ctx, within)
		if err == nil {
			tree, err = s.treeOf(ctx, root, options)
		}
		return err
	})
	return tree, err
}

//go:embed preload/handlers.js
var handlersModule string

func (s *Session) treeOf(ctx context.Context, root Element, options TreeOptions) (Tree, error) {
	var tree Tree
	if options.Ref != nil {
		// A document that runs no script has no handlers, and any other trouble meets the next call too.
		offer := bidi.Call{Declaration: moduleCall(handlersModule, "offerHandlers()"), Target: bidi.Target{Context: root.frame.id}}
		_, _ = s.client.CallFunction(ctx, offer)
	}
	if err := s.call(ctx, root.frame, "tree", args{"id": root.id, "hidden": options.Hidden, "ids": options.Ref != nil}, &tree); err != nil {
		return tree, err
	}
	var holders []*axtree.Node
	axtree.Walk(tree.Nodes, func(node *axtree.Node) {
		if node.Role == axtree.RoleIframe {
			holders = append(holders, node)
		} else if node.ID != 0 && options.Ref != nil {
			node.Ref = options.Ref(Element{frame: root.frame, document: root.document, id: node.ID})
		}
	})
	for _, holder := range holders {
		child, err := s.frameHeldBy(ctx, root.frame, holder.ID)
		if err != nil {
			return tree, err
		}
		if child == nil {
			continue
		}
		var inner Tree
		err = s.lookInto(ctx, child, func() (err error) {
			inner, err = s.treeOf(ctx, s.element(child, 0), options)
			return err
		})
		if err != nil {
			return tree, err
		}
		holder.Children, tree.Dropped = inner.Nodes, tree.Dropped+inner.Dropped
	}
	return tree, nil
}

// frameHeldBy returns the frame in an element, or nil.
func (s *Session) frameHeldBy(ctx context.Context, parent *frame, element int) (*frame, error) {
	for _, child := range locked(s, func() []*frame { return slices.Clone(parent.children) }) {
		switch id, err := s.elementOf(ctx, child); {
		case err == nil && id == element:
			return child, nil
		case err != nil && !errors.Is(err, errDetached):
			return nil, err
		}
	}
	return nil, context.Cause(ctx)
}

// inspect runs an operation on an element, or on the page for a nil target.
func (s *Session) inspect(ctx context.Context, within *Target, name string, result any) error {
	return s.Retry(ctx, 0, func(ctx context.Context) error {
		root, err := s.first(ctx, within)
		if err != nil {
			return err
		}
		return s.call(ctx, root.frame, name, args{"id": root.id}, result)
	})
}

// Audit checks the accessibility rules.
func (s *Session) Audit(ctx context.Context, within *Target) (findings []axtree.Finding, err error) {
	err = s.inspect(ctx, within, "audit", &findings)
	return s.labelled(findings), err
}

func (s *Session) labelled(findings []axtree.Finding) []axtree.Finding {
	for _, finding := range findings {
		for i, node := range finding.Nodes {
			finding.Nodes[i] = s.expandLabels(node)
		}
	}
	return findings
}

// Links lists the targets of the links, in order.
func (s *Session) Links(ctx context.Context, within *Target) (urls []string, err error) {
	err = s.inspect(ctx, within, "links", &urls)
	return urls, err
}

// Measure reads "timings", "vitals" or "metrics". What was not measured is absent.
func (s *Session) Measure(ctx context.Context, what string) (figures map[string]float64, err error) {
	if what != "metrics" {
		err = s.callWithRetry(ctx, what, nil, &figures)
		return figures, err
	}
	err = s.Retry(ctx, 0, func(ctx context.Context) (err error) {
		figures, err = s.client.Metrics(ctx, s.top().id)
		return err
	})
	return figures, err
}

// Sync returns once what the page has done so far has been heard of.
func (s *Session) Sync(ctx context.Context) error {
	return s.Retry(ctx, 0, func(ctx context.Context) error {
		if _, err := s.URL(ctx); err != nil {
			return err
		}
		return s.client.Drain(ctx)
	})
}
