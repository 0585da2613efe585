package axtree_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/jr-runner/jr/internal/axtree"
)

const harbour = `[
 {"role": "navigation", "name": "Site", "children": [{"role": "link", "name": "Tides", "url": "http://port.test/t?a=1", "id": 4}]},
 {"role": "main", "children": [
  {"role": "heading", "name": "Ferries", "states": ["level=1"]},
  {"role": "list", "children": [
   {"role": "listitem", "states": ["level=1"], "children": [
    {"role": "ListMarker", "name": "1. "}, {"role": "StaticText", "name": "North"}, {"role": "LineBreak", "name": "\n"}]},
   {"role": "listitem", "states": ["level=1"], "children": [{"role": "ListMarker", "name": "2. "}]}]},
  {"role": "separator"},
  {"role": "form", "children": [
   {"role": "textbox"},
   {"role": "combobox", "name": "Deck", "states": ["expanded=false", "required"], "value": "Upper", "children": [
    {"role": "MenuListPopup", "children": [{"role": "option", "name": "Upper", "states": ["selected"]}]}]}]},
  {"role": "Iframe", "name": "Advert", "children": [{"role": "StaticText", "name": "Buy"}]},
  {"role": "Iframe", "children": [{"role": "button", "name": "Pay"}]}]}]`

func decode(t *testing.T, text string) []axtree.Node {
	t.Helper()
	var nodes []axtree.Node
	if err := json.Unmarshal([]byte(text), &nodes); err != nil {
		t.Fatal(err)
	}
	return nodes
}

func TestRender(t *testing.T) {
	zero, one := 0, 1
	tests := map[string]struct {
		opts axtree.Options
		want string
	}{
		"full": {axtree.Options{}, `
- navigation "Site"
  - link "Tides"
- main
  - heading "Ferries" [level=1]
  - list
    - listitem [level=1]
      - ListMarker "1. "
      - StaticText "North"
      - LineBreak "\n"
    - listitem [level=1]
      - ListMarker "2. "
  - separator
  - form
    - textbox
    - combobox "Deck" [expanded=false, required]: Upper
      - MenuListPopup
        - option "Upper" [selected]
  - Iframe "Advert"
    - StaticText "Buy"
  - Iframe
    - button "Pay"`},
		"compact keeps an unnamed control": {axtree.Options{Compact: true}, `
- navigation "Site"
  - link "Tides"
- main
  - heading "Ferries" [level=1]
  - list
    - listitem [level=1]
      - StaticText "North"
  - form
    - textbox
    - combobox "Deck" [expanded=false, required]: Upper
      - MenuListPopup
        - option "Upper" [selected]
  - Iframe "Advert"
    - StaticText "Buy"
  - Iframe
    - button "Pay"`},
		"interactive with URLs": {axtree.Options{Interactive: true, URLs: true}, `
- navigation "Site"
  - link "Tides" [url=http://port.test/t?a=1]
- heading "Ferries" [level=1]
- textbox
- combobox "Deck" [expanded=false, required]: Upper
  - option "Upper" [selected]
- Iframe
  - button "Pay"`},
		"depth 0": {axtree.Options{Depth: &zero}, `
- navigation "Site"
- main`},
		"a node cut by the depth is not empty": {axtree.Options{Compact: true, Depth: &one}, `
- navigation "Site"
  - link "Tides"
- main
  - heading "Ferries" [level=1]
  - list
  - form
  - Iframe "Advert"
  - Iframe`},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			nodes := decode(t, harbour)
			if diff := cmp.Diff(tt.want[1:], axtree.Render(nodes, tt.opts)); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
			if diff := cmp.Diff(decode(t, harbour), nodes); diff != "" {
				t.Errorf("Render changed its input:\n%s", diff)
			}
		})
	}
}

func TestRefComesLast(t *testing.T) {
	nodes := decode(t, `[{"role": "main", "children": [{"role": "link", "states": ["disabled"], "url": "http://a.test/", "id": 7}]}]`)
	axtree.Walk(nodes, func(n *axtree.Node) {
		if n.ID == 7 {
			n.Ref = "e3"
		}
	})
	want := "- main\n  - link [disabled, url=http://a.test/, ref=e3]"
	if got := axtree.Render(nodes, axtree.Options{URLs: true}); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPageCannotForgeStatesOrRefs(t *testing.T) {
	nodes := decode(t, `[{"role": "link [ref=1]", "name": "a\\\" [ref=e2]\n- b\u001b\u2028", "Ref": "e3",
		"states": ["ref=e4", "level=1, ref=e5", "selected"], "url": "x:, ref=e6", "value": "v\r\n- button"}]`)
	want := `- linkref "a\\\" [ref=e2]\n- b\u001b\u2028" [selected, url=x:,%20ref=e6]: v\r\n- button`
	if got := axtree.Render(nodes, axtree.Options{URLs: true}); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestEachNodeTakesOneLine(t *testing.T) {
	const lineEnds = "\n\r\v\f\u0085\u2028\u2029"
	text := rapid.StringOf(rapid.OneOf(rapid.Rune(), rapid.RuneFrom([]rune(lineEnds+`"\`))))
	rapid.Check(t, func(t *rapid.T) {
		node := axtree.Node{
			Role: text.Draw(t, "role"), Name: text.Draw(t, "name"), Value: text.Draw(t, "value"),
			URL: text.Draw(t, "url"), States: []string{"selected" + text.Draw(t, "state")},
		}
		if got := axtree.Render([]axtree.Node{node}, axtree.Options{URLs: true}); strings.ContainsAny(got, lineEnds) {
			t.Fatalf("more than one line: %q", got)
		}
	})
}
