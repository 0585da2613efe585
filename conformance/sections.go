package conformance

import "strings"

const (
	safetyLegend = `The rules are about hosts (H), writes (W), files (F), secrets (S), variables (V), the policy (P) and output (O). ` +
		`A case is proved when its control run got through and its guarded run did not, or when traffic that must work did. ` +
		`"Not exercised" means that the control got nothing through either: the engine lacks that channel. ` +
		`"addIntercept alone" is a third run without the gate's check, on the engines that can pause requests themselves.`
	behaviourLegend = `A case is confirmed when the page or its server shows the effect of the steps, or when a step that must fail does. ` +
		`A gap is something that the engine declares it cannot do: the step fails and gives the reason.`
)

// A section is one suite's part of a report.
type section struct {
	Title, Summary, Legend string
	Problems               []string
	// Overview has a row for each of what By names.
	By                     string
	Overview, Gaps, ByCase table
}

// sections has one for each suite that ran.
func (r *Report) sections() (sections []section) {
	if len(r.Cases) > 0 {
		sections = append(sections, section{
			Title: "Safety", Summary: r.safetySummary(), Legend: safetyLegend, Problems: r.safetyProblems(),
			By: "rule", Overview: r.byRule(), ByCase: r.byCase(),
		})
	}
	if len(r.Behaviour) > 0 {
		sections = append(sections, section{
			Title: "Behaviour", Summary: r.behaviourSummary(), Legend: behaviourLegend, Problems: r.behaviourProblems(),
			By: "topic", Overview: r.byTopic(), Gaps: r.gaps(), ByCase: r.behaviourByCase(),
		})
	}
	return sections
}

func (r *Report) summary() string {
	var parts []string
	for _, s := range r.sections() {
		parts = append(parts, s.Summary)
	}
	return strings.Join(parts, " ")
}
