package journeyfmt

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/jr-runner/jr/internal/lazy"
	"github.com/jr-runner/jr/policy"
)

// maxFileName is the longest name, in bytes, on the file systems of Linux and macOS.
const maxFileName = 255

// VetPaths looks at the files that the steps of the journey in file read and write. Parse accepts any path, and leaves
// the refusal to the step. An impossible path fails under any flags, and a doubtful one under most.
// A source that does not parse has neither.
func VetPaths(file string, src []byte) (impossible, doubtful []*Error) {
	eachStep(file, src, func(step Step, line string, tokens []token) {
		note := func(list *[]*Error, path, fault string) {
			if fault == "" || len(*list) == MaxErrors {
				return
			}
			// From the end, since a selector comes first and may be spelled the same.
			for _, t := range slices.Backward(tokens) {
				if t.text == path {
					*list = append(*list, problemAt(t, "%s %s", quoted(path), fault).locate(file, step.Line, line))
					return
				}
			}
		}
		artifact := func(path string) {
			fault, doubt := artifactFault(path)
			note(&impossible, path, fault)
			note(&doubtful, path, doubt)
		}
		switch c := step.Command.(type) {
		case Upload:
			for _, path := range c.Files {
				note(&impossible, path, uploadFault(filepath.Dir(file), path))
			}
		case Route:
			if c.File != "" {
				note(&impossible, c.File, uploadFault(filepath.Dir(file), c.File))
			}
		case Screenshot:
			artifact(c.Path)
		case StopHAR:
			artifact(c.Path)
		}
	})
	return impossible, doubtful
}

// uploadFault passes a file that is missing, which may be made before the run.
func uploadFault(dir, path string) string {
	full := path
	if !filepath.IsAbs(path) {
		full = filepath.Join(dir, path)
	}
	info, err := os.Stat(full)
	folder, noFolder := policy.NewFolder(dir)
	switch {
	case hasLongName(path):
		return longName
	case filepath.IsLocal(path) && errors.Is(err, fs.ErrNotExist):
		return ""
	case noFolder != nil || !folder.Contains(path):
		return "is not inside the journey's folder, which is all that upload reads; move the file there"
	case err == nil && !info.Mode().IsRegular():
		return "is not a file; name each file to upload"
	}
	return ""
}

// artifactFault does not know the artifacts folder, which an absolute path, or one that goes up and down again, may name.
func artifactFault(path string) (fault, doubt string) {
	const remedy = "; write a relative path that stays inside it"
	parts := strings.Split(filepath.Clean(path), string(filepath.Separator))
	names := slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == ".." || part == "." || part == "" })
	switch up := len(parts) - len(names); {
	case hasLongName(path):
		return longName, ""
	case len(names) == 0:
		return "is a folder; name a file in the artifacts folder", ""
	case filepath.IsLocal(path):
		return "", ""
	case len(names) <= up:
		return "leaves the artifacts folder" + remedy, ""
	}
	return "", "fails unless it happens to lie in the artifacts folder" + remedy
}

const longName = "has a name that is too long for a file; shorten it"

func hasLongName(path string) bool {
	return slices.ContainsFunc(strings.Split(filepath.Clean(path), "/"), func(name string) bool { return len(name) > maxFileName })
}

var embeddedReference = lazy.Regexp(`\$env:[A-Za-z_][A-Za-z0-9_]*`)

// VetReferences warns of each `$env:NAME` inside a longer argument. That is plain text, yet in the output it looks like
// a redacted value. A source that does not parse has no warnings.
func VetReferences(name string, src []byte) (warnings []*Error) {
	eachStep(name, src, func(step Step, line string, tokens []token) {
		for _, t := range tokens {
			reference := embeddedReference().FindString(t.text)
			_, isInclude := step.Command.(Include)
			_, argument, _ := strings.Cut(t.text, "=")
			if reference == "" || reference == t.text || isInclude && reference == argument || len(warnings) == MaxErrors {
				continue
			}
			warning := problemAt(t, "%s is only a part of this argument, so it stays as it is written and no variable is read; "+
				"put the whole text in a variable", reference).locate(name, step.Line, line)
			// The argument may be a password (S3).
			warning.Excerpt = ""
			warnings = append(warnings, warning)
		}
	})
	return warnings
}

func eachStep(name string, src []byte, visit func(step Step, line string, tokens []token)) {
	lines, err := decode(name, src)
	if err != nil {
		return
	}
	journey, err := parseLines(name, lines)
	if err != nil {
		return
	}
	for _, step := range journey.Steps {
		line := lines[step.Line-1]
		tokens, _, _ := tokenise(line, 0)
		visit(step, line, tokens)
	}
}
