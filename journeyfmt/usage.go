package journeyfmt

import (
	"slices"
	"strings"
)

// Usages lists each command with its arguments, such as "fill SEL TEXT".
func Usages() []string {
	usages := make([]string, len(commands))
	for i, s := range commands {
		usages[i] = strings.TrimSpace(s.name + " " + s.usage)
	}
	return usages
}

// LocatorUsages lists what can follow the word find, such as "label TEXT [--exact]".
func LocatorUsages() []string {
	usages := []string{"role ROLE [--name NAME] [--exact]"}
	for _, by := range []By{ByText, ByLabel, ByPlaceholder, ByAlt, ByTitle} {
		usages = append(usages, string(by)+" TEXT [--exact]")
	}
	return append(usages, "testid ID", "first SEL", "last SEL", "nth N SEL")
}

// MatcherUsages lists what can follow the word expect, such as "count TARGET N".
func MatcherUsages() []string {
	usages := make([]string, len(matchers))
	for i, m := range matchers {
		usages[i] = strings.TrimSpace(m.name + " " + m.usage)
	}
	return usages
}

// Help answers arguments that are a command's name, or its first words, and then --help or -h. For any others it returns "".
func Help(args []string) string {
	last := len(args) - 1
	if last < 1 || args[last] != "--help" && args[last] != "-h" {
		return ""
	}
	name := strings.Join(args[:last], " ")
	isNamed := func(s syntax) bool { return s.name == name || strings.HasPrefix(s.name, name+" ") }
	// These take any text, and so "--help" too.
	if !slices.ContainsFunc(commands, isNamed) || slices.Contains([]string{"keyboard type", "keyboard inserttext", "dialog accept"}, name) {
		return ""
	}
	var usages []string
	for i, usage := range Usages() {
		if isNamed(commands[i]) {
			usages = append(usages, usage)
		}
	}
	help := strings.Join(usages, "\n") + "\n"
	switch name {
	case "find":
		help += "locators:\n  " + strings.Join(LocatorUsages(), "\n  ") + "\nactions, of which click is the default:\n  " + strings.Join(findActionNames(), ", ") + "\n"
	case "expect":
		help += "matchers, where TARGET is SEL or find LOCATOR VALUE:\n  " + strings.Join(MatcherUsages(), "\n  ") + "\n"
	}
	if strings.Contains(help, "SEL") {
		help += "SEL is a CSS selector, or in the host a ref such as @e3. --in SEL and --has-text TEXT narrow a selector or a locator.\n"
	}
	return help
}
