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
	paths host.SocketPaths
	stop  func()
}

var networkGroups = regexp.MustCompile(`^(HTML|CSS and SVG|Scripts|Response headers|Workers|Frames and unloading|Navigation|Redirects|Allowed traffic|Writes)$`)

func throughAHost(installed runner.Installed, g *group) opener {
	if !networkGroups.MatchString(g.Title) {
		return nil
	}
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
		paths := host.SocketPaths{Dir: dir, Name: "cases"}
		listener, err := net.Listen("unix", paths.Socket())
		if err != nil {
			return nil, err
		}
		go func() { _ = host.Serve(ctx, listener, h) }()
		return hostSession{paths, func() { h.Close(); _ = os.RemoveAll(dir) }}, h.Ready(ctx)
	}
}

func (s hostSession) Do(ctx context.Context, line string) (r result.Journey) {
	var step host.Step
	args, err := journeyfmt.Split(line)
	if err == nil {
		err = s.paths.Call(ctx, host.Request{Command: "do", Args: args}, &step)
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

func checkHostResults(t *testing.T, r *Report) {
	repeated := 0
	for _, c := range r.Cases {
		for _, direct := range c.Results {
			got := direct.repeated
			if got == nil {
				continue
			}
			repeated++
			// The host has a rule and a remedy of its own for a refused navigation.
			ownWords := c.Rule == "H3" && got.Status == wrongOutcome && strings.HasPrefix(got.Outcome, "fails UNSAFE_NAVIGATION D3:")
			if got.failed() && !ownWords {
				t.Errorf("%s: %s: %+v", c.Group, c.Name, *got)
			}
		}
	}
	if repeated < 120*len(r.Engines) {
		t.Errorf("only %d trials went through a host", repeated)
	}
}
