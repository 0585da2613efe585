package journeyfmt

import "strings"

// Usages lists each command with its arguments, such as "fill SEL TEXT".
func Usages() []string {
	usages := make([]string, len(commands))
	for i, s := range commands {
		usages[i] = strings.TrimSpace(s.name + " " + s.usage)
	}
	return usages
}
