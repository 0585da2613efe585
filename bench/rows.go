package main

import (
	"fmt"
	"path/filepath"
	"time"
)

var (
	allEngines = []string{"chromium", "firefox", "webkit"}
	titles     = map[string]string{"chromium": "Chromium", "firefox": "Firefox", "webkit": "WebKit"}
)

// row is one comparison, and its targets.
type row struct {
	work, beside string
	jr, other    contender
	runs         int
	// ratio is the most that jr's median may be, as a multiple of the other's.
	ratio float64
	// within and memory, when set, bound jr's median time and its own peak memory in bytes.
	within time.Duration
	memory int64
}

func (r row) name() string { return r.work + " beside " + r.beside }

func (r *rig) rows(runs int) []row {
	playwright := "Playwright " + peerVersion("playwright-core") + " with `route`"
	puppeteer := "Puppeteer " + peerVersion("puppeteer-core") + " with interception"
	agentBrowser := "agent-browser " + peerVersion("agent-browser") + " with `--allowed-domains`"
	one, twenty := r.jrShop("chromium", 1), r.jrShop("chromium", 20)
	// The slower rows get fewer runs, which keeps the whole table to minutes.
	half, fifth := (runs+1)/2, (runs+4)/5
	rows := []row{
		{work: "One journey, Chromium", beside: playwright, jr: one, other: r.playwright(1), runs: runs, ratio: 0.5},
		{work: "One journey, Chromium", beside: agentBrowser, jr: one, other: r.agentBrowserShop(), runs: runs, ratio: 0.9},
		{work: "Twenty journeys, two at a time, Chromium", beside: playwright, jr: twenty, other: r.playwright(20), runs: half, ratio: 0.65},
		{work: "One journey, Firefox", beside: puppeteer, jr: r.jrShop("firefox", 1), other: r.puppeteer(), runs: runs, ratio: 0.45},
		{work: "One journey, WebKit", beside: playwright + ", on Chromium", jr: r.jrShop("webkit", 1), other: r.playwright(1), runs: runs, ratio: 1},
	}
	for _, engine := range allEngines {
		rows = append(rows, row{
			work: "One journey with `--trace` and its report, " + titles[engine], beside: "no trace",
			jr: r.jrShop(engine, 1, "--trace", "--report", filepath.Join(r.dir, "report")), other: r.jrShop(engine, 1), runs: runs, ratio: 2,
		})
	}
	for _, load := range []struct {
		load
		runs   int
		ratios map[string]float64
	}{
		{subresources, runs, map[string]float64{"chromium": 1.5, "firefox": 2, "webkit": 1.5}},
		{largeResponse, half, map[string]float64{"chromium": 1.25, "firefox": 1.25, "webkit": 1.25}},
	} {
		for _, engine := range allEngines {
			rows = append(rows, row{
				work: fmt.Sprintf("%s, %s", load.name, titles[engine]), beside: "no gate and no interception",
				jr: r.jrLoad(engine, load.load), other: r.bareLoad(engine, load.load), runs: load.runs, ratio: load.ratios[engine],
			})
		}
	}
	rows = append(rows, row{
		work: "200 journeys, Chromium", beside: "20 journeys",
		jr: r.jrShop("chromium", 200), other: twenty, runs: fifth, ratio: 10.5, memory: 80e6,
	}, row{
		work: "`get title` on a running host, Chromium", beside: agentBrowser,
		jr: r.jrTitle(), other: r.agentBrowserTitle(), runs: runs * 10, ratio: 2,
	})
	for _, engine := range allEngines {
		rows = append(rows, row{
			work: "Snapshot of 20,000 elements, " + titles[engine], beside: "2,000 elements",
			jr: r.jrSnapshot(engine, 20_000), other: r.jrSnapshot(engine, 2_000), runs: half, ratio: 12, within: 2 * time.Second,
		})
	}
	return rows
}
