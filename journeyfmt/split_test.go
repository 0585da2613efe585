package journeyfmt

import (
	"slices"
	"testing"
)

func TestSplit(t *testing.T) {
	for _, c := range []struct {
		line string
		want []string
		// normalised is how the arguments are written back.
		normalised string
	}{
		{"", nil, ""},
		{"  # only a comment", nil, ""},
		{"\ta\u00a0b\u3000\u2003c ", []string{"a", "b", "c"}, "a b c"},
		{`"a \" \\ \d"`, []string{`a " \ \d`}, `"a \" \\ \\d"`},
		{`'a \' "it's"`, []string{`a \`, "it's"}, `"a \\" "it's"`},
		{`a\ b \"\é`, []string{"a b", `"é`}, `"a b" "\"é"`},
		{`a"b c"'d' "" ''`, []string{"ab cd", "", ""}, `"ab cd" "" ""`},
		{`#id a#b c# # it's a comment`, []string{"#id", "a#b", "c#"}, "#id a#b c#"},
		{`"#" \# #"" #`, []string{"#", "#", "#"}, `"#" "#" "#"`},
		{"a #\u00a0b", []string{"a"}, "a"},
		{"\"a\u00a0b\" “c”", []string{"a\u00a0b", "“c”"}, "\"a\u00a0b\" “c”"},
	} {
		got, err := Split(c.line)
		if err != nil || !slices.Equal(got, c.want) || join(got) != c.normalised {
			t.Errorf("Split(%q) = %q, %v, written back as %s", c.line, got, err, join(got))
		}
	}
	for _, line := range []string{`"a`, `'a`, `"a\"`, `"a\`, `a\`, "a\nb", "# a\rb"} {
		if got, err := Split(line); err == nil {
			t.Errorf("Split(%q) = %q, want an error", line, got)
		}
	}
}
