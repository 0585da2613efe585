package host

import (
	"context"
	"fmt"
	"image"

	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/internal/visual"
	"github.com/jr-runner/jr/journeyfmt"
)

// maxPicture keeps a screenshot, in base64, within what MCP clients read.
const maxPicture = 10 << 20

// Shot says what to take a picture of: one element, the full page, or by default the viewport.
type Shot struct {
	Selector       string
	Full, Annotate bool
	// MaxSide, unless it is 0, has a larger picture scaled down.
	MaxSide int
}

// Screenshot returns a picture. It writes no file and is not recorded.
func (h *Host) Screenshot(ctx context.Context, shot Shot) (Step, error) {
	args := []string{"screenshot"}
	if shot.Selector != "" {
		args = append(args, shot.Selector)
	}
	if shot.Full {
		args = append(args, "--full")
	}
	if shot.Annotate {
		args = append(args, "--annotate")
	}
	step, err := h.parse(append(args, "page.png"))
	if err != nil {
		return Step{}, err
	}
	command, _ := step.Command.(journeyfmt.Screenshot)
	step.Args, step.Uses = args, nil
	var picture []byte
	done, err := h.perform(ctx, step, func(ctx context.Context, step journeyfmt.Step) (r result.Journey) {
		picture, r = h.session.Capture(ctx, step, command)
		return r
	})
	var original image.Point
	if err == nil && shot.MaxSide > 0 {
		picture, original, err = visual.Fit(picture, shot.MaxSide)
	}
	if err != nil {
		return Step{}, err
	}
	if len(picture) > maxPicture {
		message := result.PageMessage{Message: "the picture is larger than the limit of 10 MiB; take the viewport or one element"}
		return Step{}, stepFailed(&result.Failure{Command: "screenshot", Code: CodeTooLarge, Page: message}, done.Events)
	}
	if done.Page = (&StepPage{PNG: picture}); original != (image.Point{}) {
		done.ScaledFrom = fmt.Sprintf("%dx%d", original.X, original.Y)
	}
	return done, nil
}
