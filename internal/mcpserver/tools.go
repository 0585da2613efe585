package mcpserver

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/jr-runner/jr/internal/host"
	"github.com/jr-runner/jr/internal/report"
	"github.com/jr-runner/jr/journeyfmt"
	"github.com/jr-runner/jr/policy"
)

type visitInput struct {
	URL string `json:"url" jsonschema:"An http(s) URL. A bare host name means https, or http for localhost."`
}

type snapshotInput struct {
	Interactive bool   `json:"interactive,omitempty" jsonschema:"Only controls, headings and landmarks: much shorter, but without the page's prose."`
	Selector    string `json:"selector,omitempty" jsonschema:"Only this element: a ref such as @e3, or a CSS selector."`
	Grep        string `json:"grep,omitempty" jsonschema:"Only the places that hold this text, each with its context and refs. Use it on a long page."`
	Offset      int    `json:"offset,omitempty" jsonschema:"Skip so many characters, to read on where an output was cut."`
	Diff        bool   `json:"diff,omitempty" jsonschema:"Only what has changed since the last snapshot of this page."`
}

type doInput struct {
	Command string `json:"command" jsonschema:"A command, or several, one on each line; they stop at the first failure. Quote an argument that has spaces: fill @e2 \"Ada Lovelace\""`
}

type screenshotInput struct {
	Selector string `json:"selector,omitempty" jsonschema:"Only this element: a ref such as @e3, or a CSS selector."`
	Full     bool   `json:"full,omitempty" jsonschema:"The whole page, not only the viewport."`
	Annotate bool   `json:"annotate,omitempty" jsonschema:"Draw each control's ref on it."`
}

type saveInput struct {
	File    string `json:"file,omitempty" jsonschema:"A name that ends in .journey, in the server's artifacts folder. Without it, the journey is returned as text."`
	NoReads bool   `json:"noReads,omitempty" jsonschema:"Leave out the steps that only read the page, such as snapshot."`
}

// maxPictureSide is what the APIs of models accept.
const maxPictureSide = 2000

const doDescription = `Run browser commands. SEL is a ref from the last snapshot, such as @e3, or a CSS selector. Actions wait for their element, and say what they caused.
Act: click SEL | fill SEL TEXT | select SEL VALUE | check SEL | hover SEL | press KEY | scroll down | back | tab N | dialog accept (before the click)
Read: get text SEL [--grep TEXT] | get value SEL | get url | console | errors --stack | network requests | network request URL-PART (with its bodies)
Check: expect text SEL TEXT | expect visible SEL | wait --text TEXT | wait --url GLOB
For a password, write $env:NAME with a name that the status tool lists: a literal is refused. The status tool lists every command, and COMMAND --help explains one.`

func (s *Server) addTools() {
	reads := &mcp.ToolAnnotations{ReadOnlyHint: true}
	addStep(s, &mcp.Tool{Name: "visit", Description: "Open a page, and return its URL and title. A host off the allow list is refused."},
		func(ctx context.Context, in visitInput) (textResult, error) { return s.host.Visit(ctx, in.URL) })
	addStep(s, &mcp.Tool{
		Name: "snapshot", Annotations: reads,
		Description: "Read the page as an accessibility tree. Give an element's ref to the do tool as @e3; refs last until the page navigates.",
	}, s.snapshot)
	addStep(s, &mcp.Tool{Name: "do", Description: doDescription}, s.do)
	addStep(s, &mcp.Tool{Name: "screenshot", Annotations: reads, Description: "Take a picture of the page, with secrets masked. Use snapshot to find elements."},
		func(ctx context.Context, in screenshotInput) (textResult, error) {
			return s.host.Screenshot(ctx, host.Shot{Selector: in.Selector, Full: in.Full, Annotate: in.Annotate, MaxSide: maxPictureSide})
		})
	add(s, &mcp.Tool{Name: "save", Description: "Turn the steps that have succeeded into a journey, a test that jr run replays on any engine."}, s.save)
	add(s, &mcp.Tool{Name: "status", Annotations: reads, Description: "Show the allow list, the names of the secrets, the engine's gaps and every command of the do tool."},
		func(context.Context, struct{}) (textResult, error) { return s.host.Capabilities(), nil })
	add(s, &mcp.Tool{Name: "blocked", Annotations: reads, Description: "List what the policy has refused, by host and port, to report to the user."},
		func(context.Context, struct{}) (textResult, error) { return s.host.Blocked(), nil })
}

func (s *Server) snapshot(ctx context.Context, in snapshotInput) (textResult, error) {
	args := []string{"snapshot"}
	if in.Interactive {
		args = append(args, "-i")
	}
	if in.Selector != "" {
		args = append(args, "-s", in.Selector)
	}
	if in.Grep != "" {
		args = append(args, "--grep", in.Grep)
	}
	if in.Offset != 0 {
		args = append(args, "--offset", strconv.Itoa(in.Offset))
	}
	if in.Diff {
		args = append(args, "--diff")
	}
	return s.host.Do(ctx, args)
}

func (s *Server) do(ctx context.Context, in doInput) (textResult, error) {
	if usage := journeyfmt.Help(strings.Fields(in.Command)); usage != "" {
		return host.Help{Usage: usage}, nil
	}
	return s.host.DoLines(ctx, in.Command)
}

// save writes only under the artifacts folder (F4): an MCP client may have no rights to files of its own.
func (s *Server) save(_ context.Context, in saveInput) (textResult, error) {
	saved, err := s.host.Save(in.NoReads)
	switch {
	case err != nil || in.File == "":
		return saved, err
	case filepath.Ext(in.File) != ".journey":
		return nil, invalid("the file's name must end in .journey", "")
	case s.artifacts == "":
		return nil, &host.Error{Code: policy.CodeFile, Message: "the server was started without --artifacts, and writes no file", Suggestion: "leave file out"}
	}
	if err := os.MkdirAll(s.artifacts, 0o750); err != nil {
		return nil, err
	}
	folder, err := policy.NewFolder(s.artifacts)
	if err != nil {
		return nil, err
	}
	if saved.File, err = folder.WriteFile(in.File, []byte(saved.Page.Journey)); errors.Is(err, policy.ErrOutside) {
		return nil, &host.Error{Code: policy.CodeFile, Message: err.Error(), Suggestion: "give a plain name such as login.journey"}
	}
	return saved, err
}

func invalid(message, suggestion string) error {
	return &host.Error{Code: host.CodeInvalidRequest, Message: message, Suggestion: suggestion}
}

// textResult is a result that can be given as text, with what came from the page inside fences.
type textResult interface {
	Text(report.TextOptions) string
}

// add is for a tool that needs no browser.
func add[In any](s *Server, tool *mcp.Tool, work func(context.Context, In) (textResult, error)) {
	mcp.AddTool(s.mcp, tool, func(ctx context.Context, _ *mcp.CallToolRequest, in In) (*mcp.CallToolResult, any, error) {
		return resultOf(work(ctx, in)), nil, nil
	})
}

// addStep is for one during which the page may want to write.
func addStep[In any](s *Server, tool *mcp.Tool, work func(context.Context, In) (textResult, error)) {
	mcp.AddTool(s.mcp, tool, func(ctx context.Context, request *mcp.CallToolRequest, in In) (*mcp.CallToolResult, any, error) {
		return s.runTool(ctx, request, func(ctx context.Context) *mcp.CallToolResult { return resultOf(work(ctx, in)) }), nil, nil
	})
}

func resultOf(answer textResult, err error) *mcp.CallToolResult {
	if err != nil {
		answer = host.AsError(err)
	}
	batch, _ := answer.(host.Batch)
	r := &mcp.CallToolResult{IsError: err != nil || batch.Failure != nil, Content: []mcp.Content{&mcp.TextContent{Text: answer.Text(report.TextOptions{})}}}
	if step, ok := answer.(host.Step); ok && step.Page != nil && step.Page.PNG != nil {
		r.Content = append(r.Content, &mcp.ImageContent{MIMEType: "image/png", Data: step.Page.PNG})
	}
	return r
}
