package engines

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

// Program says how to find one program.
type Program struct {
	// Name is what messages call it.
	Name string
	// Places are names on PATH, or absolute paths that may hold * or begin with ~/. The first found wins.
	Places []string
	// Debian and MacOS tell a person how to install it there.
	Debian, MacOS string
}

// MissingError says that a program is not installed, where it was looked for, and how to get it.
type MissingError struct {
	Program string
	Looked  []string
	Install string
}

func (e *MissingError) Error() string {
	return fmt.Sprintf("%s was not found (looked for %s); to install it: %s", e.Program, strings.Join(e.Looked, ", "), e.Install)
}

// Find returns the program's absolute path. A non-empty path is the only place looked in.
func (p Program) Find(path string) (string, error) {
	places := p.Places
	if path != "" {
		places = []string{path}
	}
	var looked []string
	for _, place := range places {
		if path == "" && strings.Contains(place, ".app/") && runtime.GOOS != "darwin" {
			continue
		}
		looked = append(looked, place)
		for _, candidate := range expand(place) {
			if found, err := exec.LookPath(candidate); err == nil {
				return filepath.Abs(found)
			}
		}
	}
	install := p.Debian
	if runtime.GOOS == "darwin" {
		install = p.MacOS
	}
	return "", &MissingError{Program: p.Name, Looked: looked, Install: install}
}

func expand(place string) []string {
	if rest, ok := strings.CutPrefix(place, "~/"); ok {
		home, _ := os.UserHomeDir()
		place = filepath.Join(home, rest)
	}
	if !strings.Contains(place, "*") {
		return []string{place}
	}
	matches, _ := filepath.Glob(place)
	return matches
}
