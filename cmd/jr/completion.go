package main

import (
	"embed"
	"os"
	"strings"
	"text/template"

	"github.com/alecthomas/kong"

	"github.com/jr-runner/jr/internal/runner"
)

//go:embed completions
var completionTemplates embed.FS

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

func (c *completionCommand) Run(parsed *kong.Context) error {
	script, err := template.New(c.Shell+".tmpl").
		Funcs(template.FuncMap{"join": strings.Join, "quote": shellQuote}).
		ParseFS(completionTemplates, "completions/"+c.Shell+".tmpl")
	if err != nil {
		return err
	}
	return script.Execute(os.Stdout, completionsUnder(parsed.Model.Node, "jr"))
}

// commandCompletion is what may follow one command, such as "jr report merge".
type commandCompletion struct {
	Path string
	// Words are its subcommands, or the values of its argument.
	Words []completionWord
	Flags []completionWord
}

type completionWord struct {
	Name, Help string
	// The rest is for flags. One that takes a value and lists none completes file names.
	Short      string
	TakesValue bool
	Values     []string
}

func completionsUnder(node *kong.Node, path string) []commandCompletion {
	own := commandCompletion{Path: path}
	for _, flags := range node.AllFlags(true) {
		for _, flag := range flags {
			own.Flags = append(own.Flags, flagCompletion(flag))
		}
	}
	for _, argument := range node.Positional {
		for _, value := range enumOf(argument) {
			own.Words = append(own.Words, completionWord{Name: value, Help: argument.Name})
		}
	}
	var below []commandCompletion
	for _, child := range node.Children {
		if !child.Hidden {
			own.Words = append(own.Words, completionWord{Name: child.Name, Help: child.Help})
			below = append(below, completionsUnder(child, path+" "+child.Name)...)
		}
	}
	return append([]commandCompletion{own}, below...)
}

func flagCompletion(flag *kong.Flag) completionWord {
	word := completionWord{Name: flag.Name, Help: flag.Help, TakesValue: !flag.IsBool(), Values: enumOf(flag.Value)}
	if flag.Short != 0 {
		word.Short = string(flag.Short)
	}
	switch {
	case flag.Name == "engine":
		for _, engine := range runner.Engines() {
			word.Values = append(word.Values, engine.Name())
		}
		word.Values = append(word.Values, "all")
	case strings.Contains(flag.PlaceHolder, "|") && flag.PlaceHolder == strings.ToLower(flag.PlaceHolder):
		word.Values = strings.Split(flag.PlaceHolder, "|")
	}
	return word
}

func enumOf(value *kong.Value) []string {
	if value.Enum == "" {
		return nil
	}
	return value.EnumSlice()
}

// shellQuote writes text as one word that zsh and fish read alike.
func shellQuote(text string) string {
	return "'" + strings.NewReplacer(`'`, `'\''`, `\`, `'\\'`).Replace(text) + "'"
}
