package main

import (
	"errors"
	"os"
	"strconv"
	"time"

	"github.com/jr-runner/jr/internal/runner"
)

// guardFlags set the policy, for journeys and for the host alike.
type guardFlags struct {
	Policy               string   `placeholder:"FILE" help:"A policy file, which no journey or flag can widen. Default: $JR_POLICY."`
	ReadOnly             bool     `help:"Send only GET, HEAD and OPTIONS."`
	ConfirmWrites        bool     `help:"Hold each other request until a person has answered."`
	Writable             []string `sep:"none" placeholder:"GLOB" help:"URLs that may be written to all the same. Repeatable."`
	ListBackgroundWrites bool     `help:"Under --read-only, only list a script's refused write. A form's still fails the step."`
	PublicOnly           bool     `help:"Reach no loopback or private address, whatever name leads there."`
	Downloads            string   `placeholder:"DIR" help:"Save downloads in this folder. Default: they are refused."`
}

func (f guardFlags) apply(o *runner.Options) (err error) {
	o.ReadOnly, o.ConfirmWrites, o.Writable, o.PublicOnly = f.ReadOnly, f.ConfirmWrites, f.Writable, f.PublicOnly
	o.Downloads, o.ListBackgroundWrites = f.Downloads, f.ListBackgroundWrites
	o.PolicyFile, err = runner.ChoosePolicyFile("--policy", f.Policy)
	return err
}

// reachFlags say what a journey may reach.
type reachFlags struct {
	Allow    []string `short:"a" sep:"none" placeholder:"PATTERN" help:"Further hosts that may be reached: host, host:port or *.host. Repeatable, and takes commas."`
	NoGuard  bool     `help:"Lift the allow list."`
	FileRoot string   `placeholder:"DIR" help:"The folder that file: URLs stay in. Default: the base URL's."`
}

func (f reachFlags) apply(o *runner.Options) error {
	o.Allow, o.NoGuard, o.FileRoot = f.Allow, f.NoGuard, f.FileRoot
	return nil
}

// siteFlags describe the site under test.
type siteFlags struct {
	BaseURL   string   `short:"b" placeholder:"URL|FOLDER" help:"What relative URLs resolve against. Its host is allowed."`
	Feature   []string `placeholder:"FLAG" help:"A feature that the site has, for @requires and feature blocks. Repeatable."`
	BuildType string   `placeholder:"TYPE" help:"The site's build type, for the same."`
	Env       string   `placeholder:"NAME" help:"The site's environment, for the same."`
}

func (f siteFlags) apply(o *runner.Options) error {
	o.BaseURL, o.Features, o.BuildType, o.Env = f.BaseURL, f.Feature, f.BuildType, f.Env
	return nil
}

// includeFlags say where shared steps come from.
type includeFlags struct {
	IncludeRoot string `placeholder:"DIR" help:"The only folder that .steps files are read from. Default: the folder named, or a named journey's own."`
}

// variableFlags give journeys their data.
type variableFlags struct {
	Var []string `sep:"none" placeholder:"NAME=VALUE" help:"Declare a variable for every journey. It wins over a let of that name. Repeatable."`
}

func (f variableFlags) apply(o *runner.Options) error {
	o.Variables = f.Var
	return nil
}

// browserFlags set up the browser, its network and what is kept of its work.
type browserFlags struct {
	Timeout    string   `default:"5s" placeholder:"TIME" help:"How long an action waits, such as 15s or 500ms; a bare number is seconds. A page load may take six times as long. Default: ${default}."`
	Viewport   string   `placeholder:"WxH" help:"The page's size. Default: 1280x720."`
	UserAgent  string   `placeholder:"TEXT" help:"The user agent."`
	Header     []string `sep:"none" placeholder:"\"NAME: VALUE\"" help:"A header for the base URL's host and the hosts opened. Repeatable."`
	Resolve    []string `sep:"none" placeholder:"HOST:ADDRESS" help:"Use this address for the host. Repeatable."`
	CACert     string   `name:"cacert" placeholder:"FILE" help:"Trust the certificates in this PEM file, in place of the system's."`
	ClientCert []string `sep:"none" placeholder:"HOST=FILE" help:"A client certificate and its key, in PEM, for that host or host:port alone. A key of its own follows a comma. Repeatable."`
	Insecure   bool     `help:"Accept any server certificate."`
	Headed     bool     `help:"Show the browser's window."`
	HiddenText string   `placeholder:"mark|drop|keep" help:"What snapshot and get text do with text that a person would not see. Default: mark; keep for test; drop for the host."`
	MaxOutput  int      `default:"20000" placeholder:"N" help:"Cut each piece of page text at N characters; 0 keeps all. Default: ${default}."`
	Axe        string   `placeholder:"FILE" help:"Have a11y run this copy of axe-core, in place of jr's own rules."`
	Audit      string   `placeholder:"FILE" help:"Append a JSON line for each decision of the policy."`
}

func (f browserFlags) apply(o *runner.Options) error {
	var err error
	if o.Timeout, err = parseTime(f.Timeout); err != nil || o.Timeout < time.Millisecond || o.Timeout > time.Hour {
		return errors.New("--timeout is in seconds, above 0 and up to 3600, or a time such as 15s or 500ms")
	}
	o.Viewport, o.UserAgent, o.Headers = f.Viewport, f.UserAgent, f.Header
	o.Resolve, o.CACert, o.ClientCerts, o.Insecure = f.Resolve, f.CACert, f.ClientCert, f.Insecure
	o.HiddenText, o.MaxOutput, o.Axe = f.HiddenText, f.MaxOutput, f.Axe
	if f.Audit == "" {
		return nil
	}
	// It stays open until jr exits. Each line is one write.
	trail, err := os.OpenFile(f.Audit, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	o.Audit = trail
	return err
}

// parseTime takes a bare number as seconds.
func parseTime(text string) (time.Duration, error) {
	if seconds, err := strconv.ParseFloat(text, 64); err == nil {
		text = strconv.FormatFloat(seconds, 'f', -1, 64) + "s"
	}
	return time.ParseDuration(text)
}

type flagGroup interface{ apply(*runner.Options) error }

func optionsFrom(groups ...flagGroup) (runner.Options, error) {
	var options runner.Options
	for _, group := range groups {
		if err := group.apply(&options); err != nil {
			return options, usage(err)
		}
	}
	return options, nil
}

// oneEngine finds the engine for a command that cannot use several.
func (g *globals) oneEngine(headed bool) (runner.Installed, error) {
	chosen, err := runner.Choose(g.Engine, g.Browser, headed)
	if err != nil {
		return runner.Installed{}, usage(err)
	}
	if len(chosen) > 1 {
		return runner.Installed{}, usage(errors.New("this command takes one engine"))
	}
	return chosen[0], nil
}
