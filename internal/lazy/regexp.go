// Package lazy puts off work that would otherwise be done at every start. An agent starts jr for each step, and
// compiling all its regular expressions would be a fifth of that time.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp returns a function that compiles the pattern at its first call.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
