package report

import (
	"io"
	"strings"
	"unicode"
)

// OnGitHub reports whether the output goes to the log of a GitHub Actions job.
func OnGitHub(getenv func(string) string) bool { return getenv("GITHUB_ACTIONS") == "true" }

// EscapeForGitHub returns a writer whose text cannot be a workflow command, or out itself away from GitHub.
// Each write must be whole lines.
func EscapeForGitHub(out io.Writer, getenv func(string) string) io.Writer {
	if !OnGitHub(getenv) {
		return out
	}
	return escapingWriter{out}
}

type escapingWriter struct{ out io.Writer }

func (w escapingWriter) Write(p []byte) (int, error) {
	if _, err := io.WriteString(w.out, escapeWorkflowCommands(string(p))); err != nil {
		return 0, err
	}
	return len(p), nil
}

// escapeWorkflowCommands keeps text from being a GitHub workflow command, which is "::" at the start
// of a line or "##[" anywhere. Unlike stop-commands, it leaves nothing to undo if jr is killed.
func escapeWorkflowCommands(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		rest, colon := strings.CutPrefix(strings.TrimLeftFunc(line, isBlank), ":")
		if colon && strings.HasPrefix(strings.TrimLeftFunc(rest, isBlank), ":") {
			out.WriteByte('\\')
		}
		out.WriteString(strings.ReplaceAll(line, "##[", `##\[`))
	}
	return out.String()
}

// isBlank includes invisible characters, which the runner's string comparison may skip.
func isBlank(r rune) bool {
	return unicode.IsSpace(r) || unicode.In(r, unicode.Cf, unicode.Mn, unicode.Other_Default_Ignorable_Code_Point)
}
