package page

import (
	"strings"
	"testing"
)

func TestADataURLIsDecodedAsBrowsersDo(t *testing.T) {
	for url, want := range map[string]string{
		"data:text/csv,a%2Cb%0A50%+%C3%A9#end": "a,b\n50%+é",
		"data:;BASE64,YW%20Jj%0AZA==":          "abcd",
		"data:application/pdf;base64,YWJjZA":   "abcd",
		"data:,":                               "",
	} {
		var got strings.Builder
		_, content, _ := Download{URL: url}.Open()
		if err := content(&got); err != nil || got.String() != want {
			t.Errorf("%s: got %q and %v, want %q", url, got.String(), err, want)
		}
	}
}
