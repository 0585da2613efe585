package main

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/google/go-cmp/cmp"

	"github.com/jr-runner/jr/journeyfmt"
)

var update = flag.Bool("update", false, "rewrite docs/COMMANDS.md")

func TestCommandsDoc(t *testing.T) {
	const path = "../../docs/COMMANDS.md"
	t.Setenv("COLUMNS", "120")
	var doc strings.Builder
	doc.WriteString("# Commands\n\nThis page is jr's own help. `go test ./cmd/jr -run TestCommandsDoc -update` rewrites it.\n")
	section := func(command []string) {
		parser := newParser(new(commandLine))
		var help strings.Builder
		parser.Stdout = &help
		if err := printHelp(parser, command); err != nil {
			t.Fatal(err)
		}
		text := help.String()
		if command != nil {
			// The flags of every command are listed once, at the top.
			text = regexp.MustCompile(`(?s)Flags:\n  -h, --help.*?Print the version\.\n`).ReplaceAllString(text, "Flags:")
		}
		text = strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(text), "Flags:"))
		fmt.Fprintf(&doc, "\n## %s\n\n```\n%s\n```\n", strings.TrimSpace("jr "+strings.Join(command, " ")), text)
	}
	section(nil)
	for _, node := range newParser(new(commandLine)).Model.Leaves(true) {
		section(strings.Fields(node.Path()))
	}
	fmt.Fprintf(&doc, "\n## jr help agent\n\n```\n%s```\n", agentGuide)

	if *update {
		if err := os.WriteFile(path, []byte(doc.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	saved, _ := os.ReadFile(path)
	if diff := cmp.Diff(strings.Split(string(saved), "\n"), strings.Split(doc.String(), "\n")); diff != "" {
		t.Errorf("docs/COMMANDS.md is stale; run go test ./cmd/jr -run TestCommandsDoc -update\n%s", diff)
	}
}

func TestTheGuidesForAgentsShowRealCommands(t *testing.T) {
	guides := map[string]string{"jr help agent": strings.Split(agentGuide, "\n\n")[1]}
	for _, name := range []string{"SKILL.md", "AGENTS.md", "docs/host.md"} {
		text, err := os.ReadFile("../../" + name)
		if err != nil {
			t.Fatal(err)
		}
		guides[name] = strings.Join(regexp.MustCompile("(?s)```sh\n.*?```").FindAllString(string(text), -1), "\n")
	}
	for name, guide := range guides {
		examples := regexp.MustCompile(`(?m)^ *jr (.+?)(  .*)?$`).FindAllStringSubmatch(guide, -1)
		if len(examples) == 0 {
			t.Errorf("%s has no example", name)
		}
		for _, example := range examples {
			var cli commandLine
			var parsed *kong.Context
			args, err := journeyfmt.Split(example[1])
			if err == nil {
				parsed, err = newParser(&cli).Parse(args)
			}
			if err == nil && parsed.Selected().Name == "do" {
				_, err = journeyfmt.ParseArgs(cli.Do.Args)
			}
			if err != nil {
				t.Errorf("%s: %s: %v", name, example[0], err)
			}
		}
	}
}

func TestDoHasTheSameHelpInItsShortGrammar(t *testing.T) {
	var helps [2]strings.Builder
	for i, grammar := range []any{new(commandLine), new(doLine)} {
		parser := newParser(grammar)
		parser.Stdout = &helps[i]
		if err := printHelp(parser, []string{"do"}); err != nil {
			t.Fatal(err)
		}
	}
	if diff := cmp.Diff(helps[0].String(), helps[1].String()); diff != "" {
		t.Error(diff)
	}
}

func TestAPlainStepIsReadAsTheParserReadsIt(t *testing.T) {
	check := func() {
		for _, line := range []string{"do get title", "do get title --json", "do find role link --name x -- --help", "do find --help"} {
			var parsed doLine
			if _, err := newParser(&parsed).Parse(strings.Fields(line)); err != nil {
				t.Fatal(err)
			}
			got, _ := plainStep(strings.Fields(line))
			if diff := cmp.Diff(&parsed.Do, got, cmp.AllowUnexported(doCommand{})); diff != "" {
				t.Errorf("%s: %s", line, diff)
			}
		}
	}
	for _, name := range []string{"shop", ""} {
		t.Setenv("JR_HOST", name)
		check()
	}
	_ = os.Unsetenv("JR_HOST")
	check()
	for _, line := range []string{"do", "do --json get title", "do -- get title", "run do"} {
		if _, ok := plainStep(strings.Fields(line)); ok {
			t.Errorf("%s was not left to the parser", line)
		}
	}
}
