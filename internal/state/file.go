// Package state keeps a sign-in: cookies and web storage, in a file that is Playwright's storage state with a version.
package state

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	whatwg "github.com/nlnwa/whatwg-url/url"
)

const (
	version = 1
	// MaxBytes is the size of the largest file.
	MaxBytes = 16 << 20
)

// State is what the file holds. Playwright's has no version.
type State struct {
	Version int      `json:"version"`
	Cookies []Cookie `json:"cookies"`
	Origins []Origin `json:"origins"`
}

// Origin is the storage of one origin.
type Origin struct {
	Origin  string `json:"origin"`
	Local   []Item `json:"localStorage"`
	Session []Item `json:"sessionStorage,omitempty"`
	// IndexedDB is Playwright's, and is only carried.
	IndexedDB json.RawMessage `json:"indexedDB,omitempty"`
}

// Item is one entry of web storage.
type Item struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Read reads a file. No error quotes a value from it.
func Read(path string) (State, error) {
	if info, err := os.Stat(path); err != nil {
		return State{}, err
	} else if !info.Mode().IsRegular() {
		return State{}, fmt.Errorf("%s is not a file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return State{}, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, MaxBytes+1))
	if err != nil {
		return State{}, err
	}
	s, err := parse(data)
	if err != nil {
		return State{}, fmt.Errorf("%s %w", path, err)
	}
	return s, nil
}

func parse(data []byte) (s State, err error) {
	const remedy = "; name one that jr start --state or Playwright's storageState wrote"
	if len(data) > MaxBytes {
		return s, fmt.Errorf("is larger than the limit of %d MiB", MaxBytes>>20)
	}
	if data = bytes.TrimSpace(bytes.TrimPrefix(data, []byte("\uFEFF"))); len(data) == 0 {
		// mktemp makes such a file.
		return s, nil
	}
	err = json.Unmarshal(data, &s)
	syntax, isSyntax := errors.AsType[*json.SyntaxError](err)
	switch {
	case isSyntax:
		return s, fmt.Errorf("is not JSON in UTF-8, at line %d%s", 1+bytes.Count(data[:syntax.Offset], []byte("\n")), remedy)
	case s.Version > version:
		return s, fmt.Errorf("has version %d, and this jr reads version %d; use a newer jr", s.Version, version)
	case err != nil || s.Cookies == nil && s.Origins == nil:
		return s, errors.New(`is not a state file, which has lists of "cookies" and "origins"` + remedy)
	}
	if at := slices.IndexFunc(s.Cookies, func(c Cookie) bool { return !c.isValid() }); at >= 0 {
		return s, fmt.Errorf("has a cookie, number %d, without a domain or with a character that no cookie has", at+1)
	}
	for i, o := range s.Origins {
		if s.Origins[i].Origin = originOf(o.Origin); s.Origins[i].Origin == "" {
			return s, fmt.Errorf("has an origin, number %d, that is not an http or https URL", i+1)
		}
	}
	return s, nil
}

// originOf returns "" for a URL that is not http or https.
func originOf(url string) string {
	u, err := whatwg.Parse(url)
	if err != nil || u.Scheme() != "http" && u.Scheme() != "https" {
		return ""
	}
	return u.Scheme() + "://" + u.Host()
}
