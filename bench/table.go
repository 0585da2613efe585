package main

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

const unmeasured = "not measured"

func printHeading() {
	fmt.Print("Times are medians, with the fastest and slowest run in brackets.\n\n")
	printCells("Work", "Beside", "Runs", "jr", "Other", "Ratio", "Target", "Result")
	fmt.Println("|---|---|--:|--:|--:|--:|---|---|")
}

func printCells(cells ...string) { fmt.Printf("| %s |\n", strings.Join(cells, " | ")) }

func printRow(r row, ours, theirs tally) {
	runs, ratio, result := fmt.Sprint(r.runs), "", unmeasured
	if len(theirs.times) > 0 {
		value := float64(ours.median()) / float64(theirs.median())
		ratio, result = fmt.Sprintf("%.2f", value), verdict(value <= r.ratio)
	}
	printCells(r.work, r.beside, runs, ours.String(), theirs.String(), ratio, fmt.Sprintf("%g or less", r.ratio), result)
	if r.within > 0 {
		printCells(r.work, "", runs, ours.String(), "", "", "under "+milliseconds(r.within)+" ms", verdict(ours.median() < r.within))
	}
	if r.memory > 0 {
		peak, result := "", unmeasured
		if ours.memory > 0 {
			peak, result = megabytes(ours.memory), verdict(ours.memory < r.memory)
		}
		printCells(r.work+": jr's own peak memory", "", runs, peak, "", "", "under "+megabytes(r.memory), result)
	}
}

func (t tally) String() string {
	var parts []string
	if len(t.times) > 0 {
		parts = append(parts, milliseconds(t.median())+" ms")
	}
	if len(t.times) > 1 {
		parts = append(parts, fmt.Sprintf("(%s–%s)", milliseconds(slices.Min(t.times)), milliseconds(slices.Max(t.times))))
	}
	if len(t.wrong) > 0 {
		parts = append(parts, fmt.Sprintf("**%d wrong**", len(t.wrong)))
	}
	return strings.Join(parts, " ")
}

func wrongRunsNote(r row, t tally) string {
	return fmt.Sprintf("%s: %d of the other's %d runs went wrong, and are not timed. The first: %.400s",
		r.name(), len(t.wrong), r.runs, strings.Join(strings.Fields(t.wrong[0].Error()), " "))
}

func verdict(met bool) string {
	if met {
		return "met"
	}
	return "**missed**"
}

func milliseconds(d time.Duration) string {
	if d < 100*time.Millisecond {
		return fmt.Sprintf("%.1f", d.Seconds()*1000)
	}
	return fmt.Sprint(d.Milliseconds())
}

func megabytes(bytes int64) string { return fmt.Sprintf("%.0f MB", float64(bytes)/1e6) }
