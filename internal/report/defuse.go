package report

import (
	"strings"
	"unicode"
)

// defuseCommands keeps text from being a GitHub workflow command, which is "::" at the start
// of a line or "##[" anywhere. Unlike stop-commands, it leaves nothing to undo if jr is killed.
func defuseCommands(text string) string {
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
