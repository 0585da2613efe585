// Command jr runs browser journeys on Chromium, Firefox and WebKit behind one policy.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/jr-runner/jr/internal/runner"
	"github.com/jr-runner/jr/internal/version"
)

// globals are the flags that every command takes.
type globals struct {
	Engine  string           `env:"JR_ENGINE" placeholder:"NAME" help:"chromium, firefox or webkit; for run, test and conformance also a comma list, or all. Default: the first that is installed."`
	Browser string           `placeholder:"PATH" help:"The engine's browser program, if not the one that JR_CHROMIUM, JR_FIREFOX or JR_WEBKIT names, or the one found."`
	Isolate string           `env:"JR_ISOLATE" placeholder:"auto|on|off" help:"Run browsers in a cell, with no network but the gate and none of your files. Default: auto, which does where the system permits."`
	Version kong.VersionFlag `help:"Print the version."`
}

// Validate is called by the parser.
func (g *globals) Validate() error { return runner.CheckIsolate(g.Isolate) }

type commandLine struct {
	globals

	Run        runCommand        `cmd:"" group:"Journeys" help:"Run journeys and print their checkpoints."`
	Test       testCommand       `cmd:"" group:"Journeys" help:"Run journeys and compare their checkpoints with the verified transcripts."`
	Check      checkCommand      `cmd:"" group:"Journeys" help:"Check journeys for mistakes without running them."`
	Fmt        fmtCommand        `cmd:"" group:"Journeys" help:"Normalise journeys in place, keeping comments."`
	Parse      parseCommand      `cmd:"" group:"Journeys" help:"Print a journey as JSON."`
	Batch      batchCommand      `cmd:"" group:"Journeys" help:"Print a journey as agent-browser's batch JSON."`
	Report     reportCommand     `cmd:"" group:"Journeys" help:"Work with JSON reports."`
	Snapshot   snapshotCommand   `cmd:"" group:"One page" help:"Print one page's accessibility tree."`
	Screenshot screenshotCommand `cmd:"" group:"One page" help:"Save a picture of one page."`

	Start        startCommand        `cmd:"" group:"Host" help:"Keep a browser open behind a policy that is fixed until stop."`
	Status       statusCommand       `cmd:"" group:"Host" help:"Print the host's pid, engine and policy."`
	Capabilities capabilitiesCommand `cmd:"" group:"Host" help:"Print the host's commands, its engine's gaps and its policy."`
	Visit        visitCommand        `cmd:"" group:"Host" help:"Open a page in the host."`
	Do           doCommand           `cmd:"" group:"Host" help:"Run one journey command in the host."`
	Save         saveCommand         `cmd:"" group:"Host" help:"Write the steps that succeeded as a journey."`
	Blocked      blockedCommand      `cmd:"" group:"Host" help:"List what the policy has refused, by host and port, with what would permit it."`
	Pending      pendingCommand      `cmd:"" group:"Host" help:"List the writes that wait for a person's answer."`
	Approve      approveCommand      `cmd:"" group:"Host" help:"Let a waiting write be sent."`
	Deny         denyCommand         `cmd:"" group:"Host" help:"Refuse a waiting write."`
	Stop         stopCommand         `cmd:"" group:"Host" help:"Stop the host and its browser."`
	MCP          mcpCommand          `cmd:"" name:"mcp" group:"Host" help:"Serve a host of its own to an MCP client, over standard input and output."`

	Policy      policyCommand      `cmd:"" group:"Setup and safety" help:"Work with the policy."`
	Doctor      doctorCommand      `cmd:"" group:"Setup and safety" help:"Start each engine, or say what is missing and how to install it."`
	Conformance conformanceCommand `cmd:"" group:"Setup and safety" help:"Prove the safety contract, or that steps do what they say, on this machine's browsers."`
	Completion  completionCommand  `cmd:"" group:"Setup and safety" help:"Print a shell completion script."`
	Help        helpCommand        `cmd:"" group:"Setup and safety" help:"Print a command's help, or with agent a short guide for agents."`
}

// doLine is the command line of "jr do". An agent runs that for every step, and modelling
// all the other commands would take longer than many a step does.
type doLine struct {
	globals

	Do doCommand `cmd:"" group:"Host" help:"Run one journey command in the host."`
}

func newParser(cli any) *kong.Kong {
	return kong.Must(cli,
		kong.Name("jr"),
		kong.Description("Runs browser journeys on Chromium, Firefox and WebKit, behind an allow list that is a real boundary."),
		kong.Vars{"version": "jr " + version.String()},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
	)
}

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	// A closed stdout is then an error to report, and the reports are still written.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	// A second signal ends jr at once.
	context.AfterFunc(ctx, stop)

	if len(args) == 0 {
		args = []string{"--help"}
	}
	if step, ok := plainStep(args); ok {
		return exitCode(step.Run(ctx))
	}
	var cli commandLine
	var grammar any = &cli
	if args[0] == "do" {
		grammar = new(doLine)
	}
	parsed, err := newParser(grammar).Parse(args)
	if err != nil {
		return exitCode(badCommandLine(err, args))
	}
	parsed.BindTo(ctx, (*context.Context)(nil))
	return exitCode(parsed.Run(&cli.globals))
}
