package journeyfmt

import (
	"errors"
	"fmt"
	"slices"

	"github.com/nlnwa/whatwg-url/url"
)

// BatchOptions is what [Batch] needs besides the journey.
type BatchOptions struct {
	// BaseURL is an absolute URL, or "" if the journey opens only absolute ones.
	BaseURL string
	// Dir is the folder that uploads come from. The default is that of [Journey.Source].
	Dir        string
	Conditions Conditions
	// Secrets returns a variable's value, which then stands in the commands as plain text. If it is nil, a journey
	// with a reference is refused.
	Secrets func(name string) (string, error)
}

// BatchExport is a journey in the commands of agent-browser 0.41.2.
type BatchExport struct {
	// Commands, marshalled as JSON, is the input of `agent-browser batch`. It is never nil.
	Commands [][]string
	// LeftOut lists the steps that were dropped or changed.
	LeftOut []Omission
	// AllowedDomains are the items of --allowed-domains: the base URL's host and the allow lines.
	AllowedDomains []string
	// AnyHost is set, and AllowedDomains empty, if the journey says `allow *`.
	AnyHost bool
	// Skipped is the journey's unmet @requires condition. If there is one, there are no commands.
	Skipped string
}

// Omission is a step that an export lacks, wholly or in part.
type Omission struct {
	Step   Step
	Reason string
}

// Batch exports a journey for agent-browser. The error is an [Errors], with every step that cannot be exported.
func Batch(j *Journey, options BatchOptions) (*BatchExport, error) {
	b := &batcher{BatchOptions: options, journey: j}
	if options.BaseURL != "" {
		var err error
		if b.base, err = url.Parse(options.BaseURL); err != nil {
			return nil, Errors{{Message: "the base URL " + quoted(options.BaseURL) + " is not absolute; write one such as http://localhost:3000/"}}
		}
	}
	export := &BatchExport{Commands: [][]string{}, Skipped: options.Conditions.Unmet(j.Metadata.Requires)}
	export.AllowedDomains, export.AnyHost = b.allowedDomains()
	if export.Skipped != "" {
		return export, nil
	}
	var errs Errors
	if j.Metadata.Setup != "" {
		errs = append(errs, j.ErrorAt(Step{Line: j.Metadata.SetupLine}, "agent-browser has no @setup; include the file in its place"))
	}
	for _, step := range j.Steps {
		args, reason, err := b.export(step)
		if err != nil && len(errs) < MaxErrors {
			errs = append(errs, j.ErrorAt(step, err.Error()))
		}
		if args != nil {
			export.Commands = append(export.Commands, args)
		}
		if reason != "" {
			export.LeftOut = append(export.LeftOut, Omission{step, reason})
		}
	}
	if errs != nil {
		return nil, errs
	}
	return export, nil
}

type batcher struct {
	BatchOptions
	journey   *Journey
	base      *url.Url
	closedTab bool
	skipper   Skipper
}

func (b *batcher) allowedDomains() (domains []string, anyHost bool) {
	if slices.Contains(b.journey.Allow, "*") {
		return nil, true
	}
	if b.base != nil && b.base.Hostname() != "" && !slices.Contains(b.journey.Allow, b.base.Hostname()) {
		domains = append(domains, b.base.Hostname())
	}
	return append(domains, b.journey.Allow...), false
}

// export returns a step's command, if any, and why something of it was left out, if anything was.
func (b *batcher) export(step Step) (args []string, reason string, err error) {
	if i := slices.IndexFunc(step.Args, looksLikeReference); i >= 0 && b.Secrets == nil {
		return nil, "", fmt.Errorf("the value of %s would stand in the batch as plain text; give --resolve-secrets to accept that",
			clip(step.Args[i], 60))
	}
	if unmet := b.skipper.Unmet(b.Conditions, step); unmet != "" {
		return nil, "skipped: " + unmet, nil
	}
	p, _ := step.reparse(nil)
	if len(p.declared) > 0 || step.As != "" || p.escapes {
		return nil, "", errors.New("agent-browser has neither variables nor --escapes; write the values in the steps")
	}
	if p.shared {
		return nil, "agent-browser has no --in, --has-text, --button, --modifiers or --at", nil
	}
	if p.name == "find" && findArgs(step.Command) == nil {
		return nil, "agent-browser's find has no such action", nil
	}
	if step.Finally {
		return nil, "agent-browser has no finally block", nil
	}
	switch c := step.Command.(type) {
	case Include:
		if c.Loaded != nil {
			return nil, "its steps stand in its place", nil
		}
		return nil, "", errors.New("the file has not been read; use Load")
	case Open:
		args, err = b.open(c)
	case Upload:
		args, err = b.upload(c)
	case Screenshot:
		args, err = screenshotArgs(c), checkArtifact(c.Path)
	case StopHAR:
		args, err = step.Args, checkArtifact(c.Path)
	default:
		args, reason = b.translate(step)
	}
	if err != nil {
		return nil, "", err
	}
	args, err = b.resolveSecrets(slices.Clone(args))
	return args, reason, err
}

// resolveSecrets relies on the parser, which refuses an argument that looks like a reference and is none.
func (b *batcher) resolveSecrets(args []string) ([]string, error) {
	for i, arg := range args {
		if !looksLikeReference(arg) {
			continue
		}
		value, err := b.Secrets(arg[len(referencePrefix):])
		if err != nil {
			return nil, fmt.Errorf("%s cannot be read: %w", clip(arg, 60), err)
		}
		args[i] = value
	}
	return args, nil
}
