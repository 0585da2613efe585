package runner

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/jr-runner/jr/engines"
	"github.com/jr-runner/jr/engines/chromium"
	"github.com/jr-runner/jr/engines/firefox"
	"github.com/jr-runner/jr/engines/webkit"
)

// Engines lists the engines in the order of preference.
func Engines() []engines.Engine {
	return []engines.Engine{chromium.Engine{}, firefox.Engine{}, webkit.Engine{}}
}

// Installed is an engine whose programs have been found.
type Installed struct {
	engines.Engine
	engines.Installation
	Headed bool
	// Isolate is a value of --isolate, and Private what a cell must not show.
	Isolate string
	Private []string
}

// UnavailableError says that a browser is missing or would not start.
type UnavailableError struct {
	Engine string
	Err    error
}

func (e *UnavailableError) Error() string {
	return fmt.Sprintf("%s is not available: %v", e.Engine, e.Err)
}

func (e *UnavailableError) Unwrap() error { return e.Err }

// Find finds one engine's browser: at path, or else where JR_<ENGINE> says, or else in the usual places.
func Find(engine engines.Engine, path string) (Installed, error) {
	if path == "" {
		path = os.Getenv("JR_" + strings.ToUpper(engine.Name()))
	}
	found, err := engine.Find(path)
	if err != nil {
		return Installed{}, &UnavailableError{Engine: engine.Name(), Err: err}
	}
	return Installed{Engine: engine, Installation: found, Isolate: os.Getenv("JR_ISOLATE")}, nil
}

// Choose finds the engines of a comma list, or "all". With no names it takes the first that is installed.
func Choose(names, path string, headed bool) ([]Installed, error) {
	wanted, err := Named(names, path)
	if err != nil {
		return nil, err
	}
	var chosen []Installed
	var missing []error
	for _, engine := range wanted {
		installed, err := Find(engine, path)
		if installed.Headed = headed; err != nil {
			missing = append(missing, err)
		} else if chosen = append(chosen, installed); names == "" {
			return chosen, nil
		}
	}
	return chosen, errors.Join(missing...)
}

// Named returns the engines of a comma list, and all of them for "all" or no names.
func Named(names, path string) ([]engines.Engine, error) {
	all := Engines()
	if path != "" && (names == "" || names == "all" || strings.Contains(names, ",")) {
		return nil, errors.New("--browser needs --engine with one name; for several, set JR_CHROMIUM, JR_FIREFOX and JR_WEBKIT")
	}
	if names == "" || names == "all" {
		return all, nil
	}
	var list []string
	for name := range strings.SplitSeq(names, ",") {
		name = strings.TrimSpace(name)
		if !slices.ContainsFunc(all, func(e engines.Engine) bool { return e.Name() == name }) {
			return nil, fmt.Errorf("unknown engine %q; the engines are chromium, firefox and webkit", name)
		}
		list = append(list, name)
	}
	return slices.DeleteFunc(all, func(e engines.Engine) bool { return !slices.Contains(list, e.Name()) }), nil
}
