package runner

import (
	"strings"
	"testing"

	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/internal/transcript"
	"github.com/jr-runner/jr/journeyfmt"
)

func maskedJourney(t *testing.T, header, output string) result.Journey {
	t.Helper()
	r := result.Journey{Origin: "http://shop.test:8080", Checkpoints: []result.Checkpoint{{
		Line: 3, Command: "get text #7", Page: result.PageOutput{URL: "http://shop.test:8080/orders/17", Output: output},
	}}}
	stabilise(&r, journeyfmt.NewVariables(nil), parse(t, header).Metadata.Masks)
	return r
}

func TestMasksHideWhatVariesInATranscript(t *testing.T) {
	r := maskedJourney(t, "# @mask ^\\w+ ago$ # as written\n# @mask '\\d+'", "Order 17\nminutes ago\nnot long ago")
	equal(t, "transcript", transcript.Render(r), "## get text #7\nurl: {origin}/orders/{masked}\n> Order {masked}\n> {masked}\n> not long ago\n")
	equal(t, "the output itself", r.Checkpoints[0].Page.Output, "Order 17\nminutes ago\nnot long ago")
}

func TestAMaskThatNeverEndsFailsTheJourney(t *testing.T) {
	r := maskedJourney(t, `# @mask ^(a|a?)+\1b$`, strings.Repeat("a", 99)+"!b")
	if f := r.Failure; f == nil || f.Line != 3 || f.Page.Message != "a @mask takes too long on this output; make it simpler" {
		t.Errorf("got %+v", f)
	}
}
