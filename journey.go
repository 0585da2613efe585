package jr

import (
	"errors"
	"fmt"
	"strings"

	"github.com/jr-runner/jr/internal/suite"
	"github.com/jr-runner/jr/journeyfmt"
)

// Journey is a parsed journey, from [Load] or [Parse].
type Journey struct {
	parsed *journeyfmt.Journey
	// named is the argument of Load that led to the file, and places its transcript. It is empty for text.
	named string
}

// Name returns the journey's file, or the name given to [Parse].
func (j Journey) Name() string {
	if j.parsed == nil {
		return ""
	}
	return j.parsed.Source
}

// Load parses the files named and the .journey files under the folders named, in the order of their paths.
// The error lists every problem in every file. To find no journey is an error.
// A journey includes files only from the folder that was named, or from its own if it was named itself.
func Load(paths ...string) ([]Journey, error) {
	items, err := suite.Load(paths, "")
	if err != nil {
		return nil, err
	}
	if len(items) == 0 {
		return nil, fmt.Errorf("no .journey file was found in [%s]", strings.Join(paths, ", "))
	}
	journeys := make([]Journey, len(items))
	for i, item := range items {
		journeys[i] = Journey{parsed: item.Journey, named: item.Named}
	}
	return journeys, nil
}

// Parse reads a journey from text. Results and errors call it name.
// It has no folder, so it can neither upload nor include files, and has no transcript.
func Parse(name, text string) (Journey, error) {
	parsed, err := journeyfmt.Parse(name, []byte(text))
	if err != nil {
		return Journey{}, err
	}
	var problems []error
	if parsed.Metadata.Setup != "" {
		problems = append(problems, fmt.Errorf(
			"%s:%d: @setup reads from the suite's folder, and text has none; save the journey and use Load", name, parsed.Metadata.SetupLine))
	}
	for _, step := range parsed.Steps {
		// Its folder would be the caller's working directory, with all that is in it (F2).
		if _, ok := step.Command.(journeyfmt.Upload); ok {
			problems = append(problems, fmt.Errorf(
				"%s:%d: upload reads from the journey's folder, and text has none; save the journey and use Load", name, step.Line))
		}
		if _, ok := step.Command.(journeyfmt.Include); ok {
			problems = append(problems, fmt.Errorf(
				"%s:%d: include reads from the suite's folder, and text has none; save the journey and use Load", name, step.Line))
		}
	}
	if len(problems) > 0 {
		return Journey{}, errors.Join(problems...)
	}
	return Journey{parsed: parsed}, nil
}
