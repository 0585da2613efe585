package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/jr-runner/jr/internal/report"
	"github.com/jr-runner/jr/internal/runner"
	"github.com/jr-runner/jr/internal/suggest"
	"github.com/jr-runner/jr/policy"
)

type policyCommand struct {
	Explain explainCommand `cmd:"" help:"Print the verdict on a request, and the rule behind it. Exit 1 for a refusal."`
	Suggest suggestCommand `cmd:"" help:"Print the narrowest policy file that permits what an audit trail shows was permitted. Review it before use."`
}

type suggestCommand struct {
	Audit []string `arg:"" name:"file" help:"A file that --audit wrote."`
}

func (c *suggestCommand) Run() error {
	var needs suggest.Needs
	for _, path := range c.Audit {
		if err := needs.ReadFile(path); err != nil {
			return usage(err)
		}
	}
	text, err := needs.PolicyFile()
	if err != nil {
		return usage(err)
	}
	_, err = fmt.Fprint(stdout, text)
	return err
}

type explainCommand struct {
	Request  []string `arg:"" name:"[method] url" help:"The URL, after its method if that is not GET."`
	Resource bool     `help:"Judge it as something that a page loads, not as a page to go to."`
	BaseURL  string   `short:"b" placeholder:"URL|FOLDER" help:"The base URL of the run."`
	reachFlags
	guardFlags
	JSON bool `help:"Print JSON in place of text."`
}

func (c *explainCommand) Run() error {
	method, url := "GET", c.Request[len(c.Request)-1]
	switch len(c.Request) {
	case 1:
	case 2:
		method = strings.ToUpper(c.Request[0])
	default:
		return usage(errors.New("write jr policy explain [METHOD] URL"))
	}
	options, err := optionsFrom(siteFlags{BaseURL: c.BaseURL}, c.reachFlags, c.guardFlags)
	if err != nil {
		return err
	}
	setup, err := runner.Prepare(options)
	if err != nil {
		return usage(err)
	}
	url, d, err := setup.Explain(method, url, !c.Resource)
	if err != nil {
		return usage(err)
	}
	if c.JSON {
		err = report.EncodeJSON(os.Stdout, map[string]string{
			"method": method, "url": url, "verdict": d.Verdict.String(), "rule": d.Rule, "code": d.Code, "message": d.Message, "suggestion": d.Suggestion,
		})
	} else {
		text := fmt.Sprintf("%s %s %s\nrule %s: %s\n", d.Verdict, method, url, d.Rule, d.Message)
		if d.Suggestion != "" {
			text += "to permit it: " + d.Suggestion + "\n"
		}
		_, err = fmt.Fprint(stdout, report.Printable(text))
	}
	if err == nil && d.Verdict == policy.Refuse {
		return exitError{code: exitFailed}
	}
	return err
}
