package main

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
)

// agentBrowser runs the native program, as a global installation does, and so pays for no Node wrapper.
func (r *rig) agentBrowser(ctx context.Context, session string, args ...string) ([]byte, sample, error) {
	program := "bench/node_modules/agent-browser/bin/agent-browser-" + runtime.GOOS + "-" + strings.Replace(runtime.GOARCH, "amd64", "x64", 1)
	// npm does not keep the execute bit, and may skip the package's script that restores it.
	if err := os.Chmod(program, 0o755); err != nil {
		return nil, sample{}, fmt.Errorf("%w; run npm ci --prefix bench", err)
	}
	flags := noLookups
	if os.Geteuid() == 0 {
		flags += "\n--no-sandbox"
	}
	env := r.peerEnv(
		"AGENT_BROWSER_EXECUTABLE_PATH="+r.browsers["chromium"].Browser, "AGENT_BROWSER_ARGS="+flags,
		// The check would fetch a page from the internet.
		"AGENT_BROWSER_NO_VERSION_CHECK=1",
		// The daemon would otherwise outlive a killed benchmark by an hour.
		"AGENT_BROWSER_IDLE_TIMEOUT_MS=60000",
	)
	return execute(ctx, env, program, append([]string{"--session", session, "--allowed-domains", siteHost}, args...)...)
}

// agentBrowserShop times one batch and the close after it. Each run has a session, and so a daemon, of its own.
func (r *rig) agentBrowserShop() contender {
	return contender{engine: "chromium", peer: true, run: func(ctx context.Context) (sample, error) {
		session, args := rand.Text()[:8], []string{"batch", "--bail", "--json"}
		for line := range strings.Lines(strings.Replace(shopJourney, "\nopen ", "\nopen "+r.site.URL+"/", 1)) {
			if !strings.HasPrefix(line, "#") {
				args = append(args, strings.TrimSpace(line))
			}
		}
		out, s, err := r.agentBrowser(ctx, session, args...)
		_, closing, closeErr := r.agentBrowser(context.WithoutCancel(ctx), session, "close")
		s.took += closing.took
		answers, stepErr := batchAnswers(out)
		if err := errors.Join(stepErr, err, closeErr); err != nil {
			return s, err
		}
		return s, checkShop([][]string{answers}, 1)
	}}
}

func batchAnswers(out []byte) ([]string, error) {
	var steps []struct {
		Command []string
		Error   string
		Result  struct{ Text, Snapshot string }
	}
	if err := json.Unmarshal(out, &steps); err != nil {
		return nil, fmt.Errorf("the batch's output: %w", err)
	}
	var answers []string
	for _, step := range steps {
		if step.Error != "" {
			return nil, fmt.Errorf("%s: %s", strings.Join(step.Command, " "), step.Error)
		}
		if answer := step.Result.Text + step.Result.Snapshot; answer != "" {
			answers = append(answers, answer)
		}
	}
	return answers, nil
}

func (r *rig) agentBrowserTitle() contender {
	const session = "title"
	return contender{
		engine: "chromium", peer: true,
		start: func(ctx context.Context) error {
			_, _, err := r.agentBrowser(ctx, session, "open", r.site.URL+"/index.html")
			return err
		},
		run: func(ctx context.Context) (sample, error) {
			out, s, err := r.agentBrowser(ctx, session, "get", "title")
			if err != nil {
				return s, err
			}
			return s, checkTitle(strings.TrimSpace(string(out)))
		},
		stop: func() { _, _, _ = r.agentBrowser(context.Background(), session, "close") },
	}
}
