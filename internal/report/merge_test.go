package report

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/jr-runner/jr/internal/result"
)

func runShard(shard *Shard, engines ...string) Report {
	files := []string{"c", "a/b", "b"}
	r := Report{Shard: shard, Plan: Plan(files), Engines: engines}
	for _, file := range r.shard().Split(files) {
		for _, engine := range engines {
			r.Journeys = append(r.Journeys, result.Journey{File: file, Engine: engine, Passed: true})
		}
	}
	return r
}

func TestMergeOfAMatrixEqualsOneRun(t *testing.T) {
	var reports []Report
	for index := 4; index > 0; index-- { // The fourth shard is empty.
		for _, engine := range []string{"webkit", "chromium"} {
			path := filepath.Join(t.TempDir(), "new", "r.json")
			if err := WriteFile(path, JSON, runShard(&Shard{index, 4}, engine)); err != nil {
				t.Fatal(err)
			}
			r, err := Read(path)
			if err != nil {
				t.Fatal(err)
			}
			reports = append(reports, r)
		}
	}
	merged, err := Merge(reports)
	if got := render(t, JSON, merged); err != nil || len(merged.Journeys) != 6 || got != render(t, JSON, runShard(nil, "chromium", "webkit")) {
		t.Errorf("got %s, %v", got, err)
	}
	for want, bad := range map[string][]Report{
		"missing on webkit: shard 4/4":   reports[1:],
		"shard 4/4 on webkit is in both": slices.Concat(reports, reports[:1]),
		"of one run only":                {reports[0], runShard(&Shard{1, 2}, "webkit")},
		"different lists":                {reports[0], {Shard: &Shard{1, 4}, Plan: Plan([]string{"c"})}},
		"no reports":                     nil,
	} {
		_, err := Merge(bad)
		assertContains(t, fmt.Sprint(err), want)
	}
}

func TestJSONKeepsHostileTextAndReadsBack(t *testing.T) {
	text := render(t, JSON, hostile())
	if strings.Contains(text, "null") || strings.Contains(text, "##[") {
		t.Error(text)
	}
	r, err := decode(strings.NewReader("\ufeff"+text), maxReportBytes)
	if err != nil || r.Journeys[1].Skipped != strings.ToValidUTF8(attack, "\ufffd") {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestBadInputIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		`{"version":1,`: "not a complete JSON", `{}`: "not a jr report", `{"version":2,"journeys":1}`: "version 2",
		`{"version":1,"journeys":[{}]}`: "journey 1 lacks", `{"version":1,"journeys":[],"shard":{}}`: "no shard 0/0",
		strings.Repeat(" ", 101): "over the limit",
	} {
		_, err := decode(strings.NewReader(text), 100)
		assertContains(t, fmt.Sprint(err), want)
	}
	for _, text := range []string{"", "2", "0/2", "3/2", "1/2/3", "1/99999"} {
		_, err := ParseShard(text)
		assertContains(t, fmt.Sprint(err), "write I/N")
	}
	if shard, err := ParseShard("2/3"); err != nil || shard != (Shard{2, 3}) {
		t.Errorf("got %v, %v", shard, err)
	}
}
