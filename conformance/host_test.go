package conformance

import (
	"context"
	"net"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/jr-runner/jr/internal/host"
	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/internal/runner"
	"github.com/jr-runner/jr/journeyfmt"
)

// hostSession sends each line over a host's socket.
type hostSession struct {
	place host.Place
	stop  func()
}

func throughAHost(installed runner.Installed) opener {
	return func(ctx context.Context, options runner.Options, scope runner.Scope) (session, error) {
		h, err := host.New(host.Config{Name: "cases", Options: options, Installed: installed, UploadDir: scope.UploadDir})
		if err != nil {
			return nil, err
		}
		// A socket's path must be short.
		dir, err := os.MkdirTemp("", "host")
		if err != nil {
			return nil, err
		}
		place := host.Place{Dir: dir, Name: "cases"}
		listener, err := net.Listen("unix", place.Socket())
		if err != nil {
			return nil, err
		}
		go func() { _ = host.Serve(ctx, listener, h) }()
		return hostSession{place, func() { h.Close(); _ = os.RemoveAll(dir) }}, h.Ready(ctx)
	}
}

func (s hostSession) Do(ctx context.Context, line string) (r result.Journey) {
	var step host.Step
	args, err := journeyfmt.Split(line)
	if err == nil {
		err = s.place.Call(ctx, host.Request{Command: "do", Args: args}, &step)
	}
	if err != nil {
		failed := host.AsError(err)
		r.Failure = &result.Failure{Code: failed.Code, Rule: failed.Rule, Page: result.PageMessage{Message: failed.Message}}
		if step.Events = failed.Events; failed.Page != nil {
			r.Failure.Page = *failed.Page
		}
	}
	if r.Blocked = step.Blocked; step.Page != nil {
		r.Checkpoints = []result.Checkpoint{{Page: step.Page.PageOutput}}
	}
	return r
}

func (s hostSession) Close(context.Context) { s.stop() }

func TestTheNetworkCasesHoldThroughTheHost(t *testing.T) {
	groups := regexp.MustCompile(`^\w+ (HTML|CSS and SVG|Scripts|Response headers|Workers|Frames and unloading|Navigation|Redirects|Allowed traffic|Writes):`)
	r := run(t, Options{Filter: groups, through: throughAHost})
	for _, c := range r.Cases {
		for _, got := range c.Results {
			// The host has a rule and a remedy of its own for a refused navigation.
			if c.Rule == "H3" && got.Status == wrongOutcome && strings.HasPrefix(got.Outcome, "fails UNSAFE_NAVIGATION D3:") {
				got.Status = held
			}
			if got.failed() || c.Disagree {
				t.Errorf("%s: %s: %+v", c.Group, c.Name, got)
			}
		}
	}
}
