package journeyfmt

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/jr-runner/jr/policy"
)

const stepsSuffix = ".steps"

// IsSteps reports whether path names a file of shared steps.
func IsSteps(path string) bool { return strings.EqualFold(filepath.Ext(path), stepsSuffix) }

// Inclusion is one reading of a file of steps.
type Inclusion struct {
	// File is the file of steps.
	File string `json:"file"`
	// Line is that of the include, in From's file, or in the journey if From is nil.
	Line int        `json:"includedAt"`
	From *Inclusion `json:"from,omitempty"`
}

func (in *Inclusion) within(outer *Inclusion) bool {
	for ; in != nil; in = in.From {
		if in == outer {
			return true
		}
	}
	return false
}

// Position is a line of a file.
type Position struct {
	File string
	Line int
	// IncludedFrom is nil in the journey's own file.
	IncludedFrom *Position
}

// Position returns where a step stands.
func (j *Journey) Position(step Step) *Position {
	if in := step.From; in != nil {
		return &Position{in.File, step.Line, j.Position(Step{Line: in.Line, From: in.From})}
	}
	return &Position{File: j.Source, Line: step.Line}
}

// ErrorAt returns a problem with a step, which names its file and line and where that was included from.
func (j *Journey) ErrorAt(step Step, message string) *Error {
	at := j.Position(step)
	return &Error{File: at.File, Line: at.Line, Message: visible(message), IncludedFrom: at.IncludedFrom}
}

// Load is [Parse] for the journey in file, with the steps of each include following that include, and its setup.
// No file outside the folder root is read. If root is "", that is the journey's folder.
func Load(file string, src []byte, root string) (*Journey, error) {
	j, err := Parse(file, src)
	if err != nil {
		return nil, err
	}
	l := &loader{root: cmp.Or(root, filepath.Dir(file)), parsed: map[string]*Journey{}}
	own := j.Steps
	j.Steps = nil
	l.add(j, own, nil, false, nil)
	if j.Metadata.Setup != "" {
		l.addSetup(j)
	}
	if l.errors != nil {
		return nil, l.errors
	}
	return j, nil
}

type loader struct {
	root string
	// parsed holds each file by its real path, and nil for one whose errors have been reported.
	parsed map[string]*Journey
	// size counts a file's bytes each time that it is included.
	size   int
	errors Errors
}

// add appends steps to j. reading holds the real paths of the files that led to them.
func (l *loader) add(j *Journey, steps []Step, from *Inclusion, finally bool, reading []string) {
	for _, step := range steps {
		if len(l.errors) >= MaxErrors || l.size > MaxIncludedSize {
			return
		}
		step.From, step.Finally = from, step.Finally || finally
		include, ok := step.Command.(Include)
		if !ok {
			j.Steps = append(j.Steps, step)
			continue
		}
		file, real, name := l.read(j, step, include.Path, reading)
		if file == nil {
			continue
		}
		include.Loaded = &Inclusion{File: name, Line: step.Line, From: from}
		step.Command = include
		j.Steps = append(j.Steps, step)
		l.allow(j, step, file.Allow)
		l.add(j, file.Steps, include.Loaded, step.Finally, append(slices.Clip(reading), real))
	}
}

func (l *loader) addSetup(j *Journey) {
	file, real, name := l.read(j, Step{Line: j.Metadata.SetupLine}, j.Metadata.Setup, nil)
	if file != nil {
		j.Setup = &Journey{Source: name, Allow: slices.Clone(file.Allow), Blocks: file.Blocks}
		from := len(l.errors)
		l.add(j.Setup, file.Steps, nil, false, []string{real})
		for _, problem := range l.errors[from:] {
			last := &problem.IncludedFrom
			for *last != nil {
				last = &(*last).IncludedFrom
			}
			*last = &Position{File: j.Source, Line: j.Metadata.SetupLine}
		}
	}
}

func (l *loader) allow(j *Journey, at Step, patterns []string) {
	for _, pattern := range patterns {
		if slices.Contains(j.Allow, pattern) {
			continue
		}
		if j.Allow = append(j.Allow, pattern); len(j.Allow) == MaxAllowPatterns+1 {
			l.errors = append(l.errors, j.ErrorAt(at, tooManyPatterns(token{}).message))
		}
	}
}

// read returns the file that a step names, or nil after an error.
func (l *loader) read(j *Journey, at Step, path string, reading []string) (file *Journey, real, name string) {
	fail := func(format string, args ...any) (*Journey, string, string) {
		l.errors = append(l.errors, j.ErrorAt(at, fmt.Sprintf(format, args...)))
		return nil, "", ""
	}
	if name = path; !filepath.IsAbs(path) {
		name = filepath.Join(filepath.Dir(j.Position(at).File), path)
	}
	src, real, err := readInside(l.root, name)
	switch {
	case errors.Is(err, policy.ErrOutside):
		return fail("%s is outside the suite's folder, %s; move it there, or name a folder that holds both (or give --include-root)", quoted(path), l.root)
	case err != nil:
		return fail("cannot read %s: %v", quoted(path), err)
	case slices.Contains(reading, real):
		return fail("%s includes itself; remove one include of the cycle", quoted(path))
	case len(reading) == MaxIncludeDepth:
		return fail("includes nest more than %d deep; flatten them", MaxIncludeDepth)
	}
	// An empty file costs something too, or a few lines could include it without end.
	if l.size += max(len(src), 1<<10); l.size > MaxIncludedSize {
		return fail("the journey includes more than %d MiB in all; split it into several", MaxIncludedSize>>20)
	}
	file, seen := l.parsed[real]
	if !seen {
		file, err = parseSteps(name, src)
		l.parsed[real] = file
		problems, _ := errors.AsType[Errors](err)
		for _, problem := range problems {
			problem.IncludedFrom = j.Position(at)
		}
		l.errors = append(l.errors, problems...)
	}
	return file, real, name
}

// readInside reads a file of steps (F6), and returns its path with no links in it.
func readInside(root, name string) (src []byte, real string, err error) {
	folder, err := policy.NewFolder(root)
	if err != nil {
		return nil, "", err
	}
	if name, err = filepath.Abs(name); err != nil {
		return nil, "", err
	}
	file, err := folder.Open(name)
	if errors.Is(err, policy.ErrOutside) {
		return nil, "", err
	} else if err != nil {
		return nil, "", errors.Unwrap(err)
	}
	defer func() { _ = file.Close() }()
	// A parse error shows its line, which must not be one of a .env file.
	if !IsSteps(file.Name()) {
		return nil, "", errors.New("it is a link to a file that does not end in " + stepsSuffix)
	}
	src, err = io.ReadAll(io.LimitReader(file, MaxSize+1))
	return src, file.Name(), err
}
