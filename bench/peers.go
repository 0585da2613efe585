package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"strconv"

	"github.com/jr-runner/jr/internal/gate"
)

// noLookups keeps a peer's Chromium on loopback, as jr's is.
const noLookups = "--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE " + siteHost

//go:embed package.json
var manifest []byte

func peerVersion(name string) string {
	var pinned struct{ DevDependencies map[string]string }
	_ = json.Unmarshal(manifest, &pinned)
	return pinned.DevDependencies[name]
}

// peerEnv leaves out the user's proxies and configuration.
func (r *rig) peerEnv(more ...string) []string {
	return append([]string{"PATH=" + os.Getenv("PATH"), "HOME=" + r.dir, "TMPDIR=" + r.dir}, more...)
}

// script runs one of the scripts in peers, which print the answers of each journey as JSON.
func (r *rig) script(ctx context.Context, name, engine string, journeys int, args ...string) (sample, error) {
	args = append([]string{"bench/peers/" + name, r.browsers[engine].Browser, r.site.URL}, args...)
	out, s, err := execute(ctx, r.peerEnv(), "node", args...)
	if err != nil {
		return s, err
	}
	var answers [][]string
	if err := json.Unmarshal(out, &answers); err != nil {
		return s, fmt.Errorf("the output of %s: %w", name, err)
	}
	return s, checkShop(answers, journeys)
}

func (r *rig) playwright(journeys int) contender {
	return contender{engine: "chromium", peer: true, run: func(ctx context.Context) (sample, error) {
		return r.script(ctx, "playwright.js", "chromium", journeys, strconv.Itoa(journeys), noLookups)
	}}
}

func (r *rig) puppeteer() contender {
	return contender{engine: "firefox", peer: true, run: func(ctx context.Context) (sample, error) {
		deadEnd, err := gate.DeadEnd()
		if err != nil {
			return sample{}, err
		}
		defer deadEnd.Close()
		return r.script(ctx, "puppeteer.js", "firefox", 1, "http://"+deadEnd.Addr())
	}}
}
