package page_test

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"github.com/jr-runner/jr/internal/page"
)

func TestLabelsAreRedactedBeforeTheyAreCut(t *testing.T) {
	const secret = "open sesame, if you please"
	long := strings.Repeat("x", 60)
	for want, parts := range map[string]object{
		"div#banner.a.b": {"tag": "div", "id": "banner", "class": "a b c"},
		"div#" + long + "éééééééééééééééé":    {"tag": "div", "id": long + strings.Repeat("é", 16)},
		"div#" + long + "ééééééééééééééé…":    {"tag": "div", "id": long + strings.Repeat("é", 17)},
		"div#" + long + "$env:X":              {"tag": "div", "id": long + secret},
		"div.first.$env:X":                    {"tag": "div", "class": "first " + secret},
		`a[href="/?a=<1>&b=\"2\""]`:           {"tag": "a", "attribute": "href", "value": `/?a=<1>&b="2"`},
		`a[href="` + long + `$env:X"]`:        {"tag": "a", "attribute": "href", "value": long + secret},
		`a[href="` + long + long[:19] + `…"]`: {"tag": "a", "attribute": "href", "value": long + long + secret},
	} {
		encoded, _ := json.Marshal(parts)
		config := page.Config{Redact: func(text string) string { return strings.ReplaceAll(text, secret, "$env:X") }}
		session := openFake(t, config, func() []object { return []object{scriptReply("error", "\x00"+string(encoded)+"\x00 is disabled")} })
		err := session.Retry(t.Context(), 0, func(ctx context.Context) error { _, err := session.Title(ctx); return err })
		if err == nil || err.Error() != want+" is disabled" {
			t.Errorf("got %v, want %s is disabled", err, want)
		}
	}
}
