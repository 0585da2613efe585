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

// Text writes the failed cases, and for each suite its table by engine.
func Text(out io.Writer, r *Report) error {
	aligned := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	for _, problem := range r.problems() {
		fmt.Fprintf(aligned, "FAILED %s\n\n", report.Printable(problem))
	}
	for _, s := range r.sections() {
		for _, t := range []table{s.Overview, s.Gaps} {
			if t.Rows != nil {
				fmt.Fprintln(aligned, t.lines(func(texts []string) string { return strings.Join(texts, "\t") + "\n" }))
			}
		}
	}
	fmt.Fprintln(aligned, r.summary())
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

// Markdown writes every table.
func Markdown(out io.Writer, r *Report) error {
	text, cases := fmt.Sprintf("# Conformance of jr %s\n\n%s\n", r.JR, r.summary()), ""
	for _, s := range r.sections() {
		text += fmt.Sprintf("\n## %s by %s\n\n%s\n\n%s", s.Title, s.By, s.Legend, s.Overview.markdown())
		if s.Gaps.Rows != nil {
			text += "\n### Declared gaps\n\n" + s.Gaps.markdown()
		}
		for _, problem := range s.Problems {
			text += "\n### Failed\n\n    " + strings.ReplaceAll(report.Printable(problem), "\n", "\n    ") + "\n"
		}
		cases += fmt.Sprintf("\n## %s by case\n\n%s", s.Title, s.ByCase.markdown())
	}
	_, err := io.WriteString(out, text+cases)
	return err
}

//go:embed report.html.tmpl
var pageSource string

// HTML writes one page that loads nothing and runs nothing.
func HTML(out io.Writer, r *Report) error {
	page, err := template.New("report").Funcs(template.FuncMap{"heading": r.heading, "clauses": clauses}).Parse(pageSource)
	if err != nil {
		return err
	}
	return page.Execute(out, map[string]any{"Report": r, "Sections": r.sections()})
}

// clauses are the pieces between which a cell is best broken.
func clauses(text string) []string { return strings.SplitAfter(text, ", ") }

// heading parts an engine's column heading into the name and the version.
func (r *Report) heading(text string) [2]string {
	for _, e := range r.Engines {
		if text == e.Name+" "+e.Version {
			return [2]string{e.Name, e.Version}
		}
	}
	return [2]string{text}
}
