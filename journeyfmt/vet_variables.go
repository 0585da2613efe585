package journeyfmt

import "fmt"

// VetVariables follows a journey's variables without running it. It returns the steps that would fail whatever the
// pages say, and warns of each use of a name that is not declared. given holds the operator's values.
func VetVariables(j *Journey, given map[string]string) (impossible, undeclared []*Error) {
	if j.Setup != nil {
		impossible, undeclared = VetVariables(j.Setup, given)
	}
	v := NewVariables(given)
	warned := map[string]bool{}
	for _, step := range j.Steps {
		v.enter(step.From)
		_, isLet := step.Command.(Let)
		for _, use := range step.Uses {
			if _, declared := v.get(use.Name); declared || isLet && use.Name == uniqueName || len(undeclared) >= MaxErrors {
				continue
			}
			// It has no excerpt, since the argument may be a password (S3).
			if warning := j.ErrorAt(step, undeclaredMessage(use)); !warned[warning.Error()] {
				warned[warning.Error()] = true
				undeclared = append(undeclared, warning)
			}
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
	return impossible, undeclared
}

func undeclaredMessage(use Use) string {
	if use.Name == uniqueName {
		return `${unique} works only in let, so here it stays as it is written; write: let name "item-${unique}"`
	}
	return fmt.Sprintf("%s is not declared, so it stays as it is written; declare it with let, --as or --var, or put it in single quotes", use)
}
