package conformance

import (
	_ "embed" // The HTML report.
	"fmt"
	"html/template"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/jr-runner/jr/internal/report"
)

const legend = `A case is proved when its control run got through and its guarded run did not, or when traffic that must work did. ` +
	`"Not exercised" means that the control got nothing through either: the engine lacks that channel. ` +
	`"addIntercept alone" is a third run without the gate's check, on the engines that can pause requests themselves.`

func (t table) lines(join func([]string) string) string {
	text := join(t.Head)
	for _, row := range t.Rows {
		texts := make([]string, len(row))
		for i, c := range row {
			texts[i] = c.Text
		}
		text += join(texts)
	}
	return text
}

// Text writes the failed cases and the table of rule by engine.
func Text(out io.Writer, r *Report) error {
	aligned := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	for _, problem := range r.problems() {
		fmt.Fprintf(aligned, "FAILED %s\n\n", report.Printable(problem))
	}
	fmt.Fprint(aligned, r.byRule().lines(func(texts []string) string { return strings.Join(texts, "\t") + "\n" }))
	fmt.Fprintf(aligned, "\n%s\n", r.summary())
	return aligned.Flush()
}

// JSON writes every result.
func JSON(out io.Writer, r *Report) error { return report.EncodeJSON(out, r) }

var markdownEscapes = strings.NewReplacer("|", `\|`, "<", `\<`, "*", `\*`, "_", `\_`, "`", "\\`", "[", `\[`, `\`, `\\`)

func (t table) markdown() string {
	head, rows, _ := strings.Cut(t.lines(func(texts []string) string {
		line := "|"
		for _, text := range texts {
			line += " " + markdownEscapes.Replace(text) + " |"
		}
		return line + "\n"
	}), "\n")
	return head + "\n" + strings.Repeat("|---", len(t.Head)) + "|\n" + rows
}

// Markdown writes both tables.
func Markdown(out io.Writer, r *Report) error {
	text := fmt.Sprintf("# Conformance of jr %s\n\n%s\n\n%s\n\n## By rule\n\n%s", r.JR, r.summary(), legend, r.byRule().markdown())
	for _, problem := range r.problems() {
		text += "\n## Failed\n\n    " + strings.ReplaceAll(report.Printable(problem), "\n", "\n    ") + "\n"
	}
	_, err := io.WriteString(out, text+"\n## By case\n\n"+r.byCase().markdown())
	return err
}

//go:embed report.html.tmpl
var pageSource string

// HTML writes one page that loads nothing and runs nothing.
func HTML(out io.Writer, r *Report) error {
	page, err := template.New("report").Parse(pageSource)
	if err != nil {
		return err
	}
	return page.Execute(out, map[string]any{
		"Report": r, "Summary": r.summary(), "Legend": legend, "Problems": r.problems(), "ByRule": r.byRule(), "ByCase": r.byCase(),
	})
}
