package runner

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/jr-runner/jr/journeyfmt"
)

// measure prints each figure, or with budgets only whether each is kept, which stays the same from run to run.
func measure(ctx context.Context, s *Session, c journeyfmt.Measure) (output, error) {
	what := string(c.What)
	if err := s.gap(what); err != nil {
		return output{}, err
	}
	figures, err := s.page.Measure(ctx, what)
	if err != nil {
		return output{}, err
	}
	show := func(name string, value float64) string {
		if c.What == journeyfmt.MeasurementMetrics || name == "cls" {
			return strconv.FormatFloat(math.Round(value*1e4)/1e4, 'f', -1, 64)
		}
		return strconv.FormatFloat(math.Round(value), 'f', 0, 64) + "ms"
	}

	var lines []string
	fails := false
	for _, budget := range c.Budgets {
		if err := s.gap(what + " " + budget.Name); err != nil {
			return output{}, err
		}
		value, measured := figures[budget.Name]
		line := fmt.Sprintf("%s ok (<= %s)", budget.Name, show(budget.Name, budget.Limit))
		if !measured {
			line, fails = budget.Name+" could not be measured on this page", true
		} else if value > budget.Limit {
			line, fails = fmt.Sprintf("%s %s is over the budget of %s", budget.Name, show(budget.Name, value), show(budget.Name, budget.Limit)), true
		}
		lines = append(lines, line)
	}
	if len(c.Budgets) == 0 {
		names := c.What.Names()
		if names == nil {
			names = slices.Sorted(maps.Keys(figures))
		}
		for _, name := range names {
			text := "n/a"
			if value, measured := figures[name]; measured {
				text = show(name, value)
			}
			lines = append(lines, name+" "+text)
		}
	}
	return checked(output{text: strings.Join(lines, "\n")}, fails, nil)
}
