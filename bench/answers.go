package main

import (
	_ "embed"
	"fmt"
	"strings"
)

//go:embed shop.journey
var shopJourney string

// checkShop checks what each run of the workload read: the greeting, the basket, a snapshot and the thanks.
func checkShop(journeys [][]string, want int) error {
	if len(journeys) != want {
		return fmt.Errorf("%d journeys ran, want %d", len(journeys), want)
	}
	for _, got := range journeys {
		if len(got) != 4 {
			return fmt.Errorf("a journey gave %d answers, want 4: %.100q", len(got), got)
		}
		if texts, want := [3]string{got[0], got[1], got[3]}, [3]string{"Hello, Ada", "3 items", "Order placed"}; texts != want {
			return fmt.Errorf("a journey read %q, want %q", texts, want)
		}
		// Each tool has its own format, but all show the eleven buttons that the search leaves.
		if snapshot := got[2]; strings.Count(snapshot, "Add tea ") != 11 || strings.Count(snapshot, "Add tea 19") != 11 {
			return fmt.Errorf("the snapshot should have the buttons of teas 19 and 190 to 199: %.1000q", snapshot)
		}
	}
	return nil
}

// checkTitle checks a command's answer for the workload's first page.
func checkTitle(title string) error {
	if title != "Sign in" {
		return fmt.Errorf(`the title is %q, want "Sign in"`, title)
	}
	return nil
}
