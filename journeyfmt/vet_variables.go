package journeyfmt

import "fmt"

// VetVariables follows a journey's variables without running it. It returns the steps that would fail whatever the
// pages say, and warns of each use of a name that is not declared, and of a flag that was taken for a value.
// given holds the operator's values.
func VetVariables(j *Journey, given map[string]string) (impossible, warnings []*Error) {
	if j.Setup != nil {
		impossible, warnings = VetVariables(j.Setup, given)
	}
	v := NewVariables(given)
	warned := map[string]bool{}
	for _, step := range j.Steps {
		v.enter(step.From)
		_, isLet := step.Command.(Let)
		for _, use := range step.Uses {
			if _, declared := v.get(use.Name); declared || isLet && use.Name == uniqueName || len(warnings) >= MaxErrors {
				continue
			}
			// It has no excerpt, since the argument may be a password (S3).
			if warning := j.ErrorAt(step, undeclaredMessage(use)); !warned[warning.Error()] {
				warned[warning.Error()] = true
				warnings = append(warnings, warning)
			}
		}
		if flag := flagAmongValues(step); flag != "" && len(warnings) < MaxErrors {
			warnings = append(warnings, j.ErrorAt(step, flag+" is one of the values here; for the flag, write it before the selector"))
		}
		_, err := v.Resolve(step)
		if err == nil && step.As != "" {
			// Any place that takes captured text takes this.
			err = v.Capture(step.As, "1")
		}
		if err != nil && len(impossible) < MaxErrors {
			impossible = append(impossible, j.ErrorAt(step, err.Error()))
		}
	}
	return impossible, warnings
}

func undeclaredMessage(use Use) string {
	if use.Name == uniqueName {
		return `${unique} works only in let, so here it stays as it is written; write: let name "item-${unique}"`
	}
	return fmt.Sprintf("%s is not declared, so it stays as it is written; declare it with let, --as or --var, or put it in single quotes", use)
}

// flagAmongValues finds the mistake in "select #size m --in tr", which selects three options.
func flagAmongValues(step Step) string {
	if len(step.Args) > 4 && (step.Args[0] == "select" || step.Args[0] == "upload") && !isSharedFlag(token{text: step.Args[1]}) {
		for _, arg := range step.Args[3:] {
			if arg == "--in" || arg == "--has-text" {
				return arg
			}
		}
	}
	return ""
}
