package engines

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/jr-runner/jr/internal/lazy"
)

// MinVersion is the oldest version of a browser that its engine works with.
type MinVersion struct {
	// Program is what messages call the browser.
	Program string
	Version string
}

// Check returns a *TooOldError if found is older. found is a version, or text with one in it, as Older takes.
func (m MinVersion) Check(found string) error {
	if Older(found, m.Version) {
		return &TooOldError{Program: m.Program, Found: VersionIn(found), Needed: m.Version}
	}
	return nil
}

// TooOldError says that a browser is older than its engine's MinVersion.
type TooOldError struct {
	Program string
	Found   string
	Needed  string
}

func (e *TooOldError) Error() string {
	return fmt.Sprintf("%s %s is too old: jr needs version %s or later", e.Program, e.Found, e.Needed)
}

var (
	dottedVersion = lazy.Regexp(`\d+(\.\d+)+`)
	bareVersion   = lazy.Regexp(`^\d+$`)
)

// VersionIn returns the version in text such as "140", "Mozilla Firefox 140.12.0esr" or "Chrome/150.0.1", or "".
func VersionIn(text string) string {
	if bareVersion().MatchString(text) {
		return text
	}
	return dottedVersion().FindString(text)
}

// Older reports whether the version in text comes before another. A browser that will not say its version is not older.
func Older(text, than string) bool {
	found, limit := versionNumbers(text), versionNumbers(than)
	if found == nil {
		return false
	}
	for len(found) < len(limit) {
		found = append(found, 0)
	}
	return slices.Compare(found, limit) < 0
}

func versionNumbers(text string) []int {
	var numbers []int
	for part := range strings.FieldsFuncSeq(VersionIn(text), func(r rune) bool { return r == '.' }) {
		// A number that is out of range comes back as the largest.
		number, _ := strconv.Atoi(part)
		numbers = append(numbers, number)
	}
	return numbers
}
