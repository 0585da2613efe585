package grep

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestTextGivesEachMatchWithItsOffset(t *testing.T) {
	filler := strings.Repeat("wörd ", 200)
	text := filler + "Green\u00a0tea and green tea. " + filler + "GREEN\nTEA"
	places := Text(text, "green tea")
	if len(places) != 2 || !strings.Contains(places[0].Text, "Green\u00a0tea and green tea.") || !strings.HasSuffix(places[1].Text, "GREEN\nTEA") {
		t.Fatalf("got %+v", places)
	}
	for _, place := range places {
		if len(place.Text) > 3*margin || !strings.HasPrefix(string([]rune(text)[place.Offset:]), place.Text) {
			t.Errorf("%+v is too long, or not at its offset", place)
		}
	}
}

func TestTextTakesItsTextLiterally(t *testing.T) {
	if got := Text("a+b (c) aab", "a+b (c"); len(got) != 1 {
		t.Errorf("got %+v", got)
	}
	if got := Text("aab", "a+b"); got != nil {
		t.Errorf("got %+v", got)
	}
	if got := Text(strings.Repeat("茶", 300)+"x"+strings.Repeat("茶", 300), "X"); !utf8.ValidString(got[0].Text) {
		t.Errorf("a character is split in %q", got[0].Text)
	}
}

func table(rows int) string {
	lines := []string{`- heading "Teas" [level=1, ref=e1]`, "- table"}
	for i := range rows {
		lines = append(lines, "  - row", fmt.Sprintf(`    - cell "Tea %d."`, i), `    - cell "Edit"`, fmt.Sprintf(`      - link "Edit" [ref=e%d]`, i+2))
	}
	return strings.Join(lines, "\n")
}

func TestTreeGivesAMatchItsRowAndHeading(t *testing.T) {
	want := `- heading "Teas" [level=1, ref=e1]
- row
  - cell "Tea 1."
  - cell "Edit"
    - link "Edit" [ref=e3]`
	for _, rows := range []int{3, 500} {
		places := Tree(table(rows), "tea 1.")
		if len(places) != 1 || places[0].Text != want || !strings.HasPrefix(table(rows)[places[0].Offset:], "  - row\n    - cell \"Tea 1.") {
			t.Errorf("%d rows: got %+v", rows, places)
		}
	}
}

func TestTreeShowsEveryMatchOnce(t *testing.T) {
	var shown string
	for _, place := range Tree(table(500), "0.") {
		shown += place.Text + "\n"
	}
	if rows, headings := strings.Count(shown, "- row"), strings.Count(shown, "- heading"); rows != 50 || headings != 1 {
		t.Errorf("%d rows and %d headings", rows, headings)
	}
}

func TestTreeShortensALongLineRoundItsMatch(t *testing.T) {
	filler := strings.Repeat("word ", 2000)
	got := Tree(`- link "`+filler+"saffron "+filler+`" [ref=e7]`, "saffron")[0].Text
	if len(got) > 600 || !strings.HasPrefix(got, `- link "word`) || !strings.Contains(got, "word saffron word") || !strings.HasSuffix(got, "[ref=e7]") {
		t.Errorf("got %q", got)
	}
}
