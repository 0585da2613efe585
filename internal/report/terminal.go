package report

import (
	"io"
	"os"

	"golang.org/x/term"
)

// TextOptions choose what Text prints. The zero value suits a log or a pipe.
type TextOptions struct {
	// NameEngine adds the engine to each journey's name, for runs on several.
	NameEngine bool
	// Quiet leaves out the heading and checkpoints of journeys that did not fail.
	Quiet bool
	// Color turns on ANSI colours.
	Color bool
	// Width returns the terminal's columns. Without it there is no live progress.
	Width func() int
	// GitHub keeps the output from being read as workflow commands.
	GitHub bool
}

// OptionsFor sets Color, Width and GitHub from where the output goes and from the environment.
func OptionsFor(out io.Writer, getenv func(string) string) TextOptions {
	options := TextOptions{GitHub: OnGitHub(getenv)}
	file, ok := out.(*os.File)
	if !ok || getenv("TERM") == "dumb" {
		return options
	}
	fd := int(file.Fd()) //nolint:gosec // A descriptor fits an int.
	if !term.IsTerminal(fd) {
		return options
	}
	options.Color = getenv("NO_COLOR") == ""
	options.Width = func() int {
		if columns, _, err := term.GetSize(fd); err == nil && columns > 0 {
			return columns
		}
		return 80
	}
	return options
}

// color is the parameter of an ANSI "select graphic rendition" sequence.
type color string

const (
	bold   color = "1"
	red    color = "31"
	green  color = "32"
	yellow color = "33"
	cyan   color = "36"
)

var diffColors = map[string]color{"file": bold, "hunk": cyan, "added": green, "removed": red}

func colorOf(s status) color {
	return map[status]color{passed: green, failed: red, flaky: yellow, skipped: yellow}[s]
}

func (o TextOptions) paint(c color, text string) string {
	if !o.Color || c == "" {
		return text
	}
	return "\x1b[" + string(c) + "m" + text + "\x1b[0m"
}
