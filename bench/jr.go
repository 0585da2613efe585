package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/jr-runner/jr/internal/result"
)

// jr runs the program with its temporary files and its host in the rig's folder.
func (r *rig) jr(ctx context.Context, args ...string) ([]byte, sample, error) {
	env := append(os.Environ(), "TMPDIR="+r.dir, "XDG_RUNTIME_DIR="+r.dir, "JR_HOST=bench", "JR_POLICY=", "GITHUB_ACTIONS=")
	return execute(ctx, env, r.program, args...)
}

// jrRun runs copies of a journey, two at a time, and fails unless all passed with nothing refused.
func (r *rig) jrRun(ctx context.Context, engine, journey string, copies int, flags ...string) ([]result.Journey, sample, error) {
	args := append([]string{"--engine", engine, "run", "--json", "--jobs", "2", "--base-url", r.site.URL + "/"}, flags...)
	for n := range copies {
		path := filepath.Join(r.dir, fmt.Sprintf("%03d.journey", n))
		if err := os.WriteFile(path, []byte(journey), 0o600); err != nil {
			return nil, sample{}, err
		}
		args = append(args, path)
	}
	out, s, err := r.jr(ctx, args...)
	var report struct{ Journeys []result.Journey }
	unreadable := json.Unmarshal(out, &report)
	for _, j := range report.Journeys {
		if !j.Passed || len(j.Blocked) > 0 {
			return nil, s, fmt.Errorf("jr on %s: failure %+v, refusals %+v", engine, j.Failure, j.Blocked)
		}
	}
	if err = errors.Join(err, unreadable); err == nil && len(report.Journeys) != copies {
		err = fmt.Errorf("jr ran %d journeys, want %d", len(report.Journeys), copies)
	}
	return report.Journeys, s, err
}

func (r *rig) jrShop(engine string, copies int, flags ...string) contender {
	return contender{engine: engine, run: func(ctx context.Context) (sample, error) {
		journeys, s, err := r.jrRun(ctx, engine, shopJourney, copies, flags...)
		if err != nil {
			return s, err
		}
		answers := make([][]string, len(journeys))
		for i, j := range journeys {
			if len(j.Trace) > 0 && slices.ContainsFunc(j.Trace, func(step result.TraceStep) bool { return step.Picture == nil }) {
				return s, errors.New("a step of the trace has no picture")
			}
			for _, checkpoint := range j.Checkpoints {
				answers[i] = append(answers[i], checkpoint.Page.Output)
			}
		}
		return s, checkShop(answers, copies)
	}}
}

func (r *rig) jrLoad(engine string, l load) contender {
	return contender{engine: engine, run: func(ctx context.Context) (sample, error) {
		if _, _, err := r.jrRun(ctx, engine, "open "+l.path+"\nwait #done\n", 1, "--timeout", "60"); err != nil {
			return sample{}, err
		}
		return r.site.awaitLoad(ctx, l)
	}}
}

// jrSnapshot times the snapshot step alone, by jr's own clock.
func (r *rig) jrSnapshot(engine string, elements int) contender {
	return contender{engine: engine, run: func(ctx context.Context) (sample, error) {
		journey := fmt.Sprintf("open /elements/%d\nsnapshot\n", elements)
		journeys, _, err := r.jrRun(ctx, engine, journey, 1, "--max-output", "0", "--timeout", "60")
		if err != nil {
			return sample{}, err
		}
		tree, want := journeys[0].Checkpoints[0].Page.Output, elements/elementsPerItem
		for _, node := range []string{`link "Tea `, `"In stock"`, `button "Add tea `} {
			if got := strings.Count(tree, node); got != want {
				return sample{}, fmt.Errorf("the snapshot has %s %d times, want %d", node, got, want)
			}
		}
		return sample{took: time.Duration(journeys[0].Timings[1].DurationMS) * time.Millisecond}, nil
	}}
}

func (r *rig) jrTitle() contender {
	return contender{
		engine: "chromium",
		start: func(ctx context.Context) error {
			if _, _, err := r.jr(ctx, "--engine", "chromium", "start", "--allow", siteHost); err != nil {
				return err
			}
			_, _, err := r.jr(ctx, "visit", r.site.URL+"/index.html")
			return err
		},
		run: func(ctx context.Context) (sample, error) {
			out, s, err := r.jr(ctx, "do", "get", "title")
			if err != nil {
				return s, err
			}
			// The title is the last line inside the fence.
			fenced, _, _ := strings.Cut(string(out), "\n--- END_PAGE_CONTENT")
			return s, checkTitle(fenced[strings.LastIndex(fenced, "\n")+1:])
		},
		stop: func() { _, _, _ = r.jr(context.Background(), "stop") },
	}
}
