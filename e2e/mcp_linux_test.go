package e2e_test

import (
	"bytes"
	"context"
	"image/png"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// agent is the SDK's client, connected to a jr mcp process.
type agent struct {
	t *testing.T
	*mcp.ClientSession
}

func (o *operator) agent(version string, options *mcp.ClientOptions, flags ...string) agent {
	o.t.Helper()
	transport := &mcp.CommandTransport{Command: command(o.env, append([]string{"mcp"}, flags...)...)}
	client := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, options)
	session, err := client.Connect(o.t.Context(), transport, &mcp.ClientSessionOptions{ProtocolVersion: version})
	if err != nil {
		o.t.Fatal(err)
	}
	o.t.Cleanup(func() { _ = session.Close() })
	return agent{o.t, session}
}

func (a agent) result(tool string, arguments map[string]any) *mcp.CallToolResult {
	a.t.Helper()
	r, err := a.CallTool(a.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: arguments})
	if err != nil {
		a.t.Fatal(err)
	}
	return r
}

// call gives a tool's error the exit code 1.
func (a agent) call(tool string, arguments map[string]any) outcome {
	a.t.Helper()
	r := a.result(tool, arguments)
	return outcome{stdout: r.Content[0].(*mcp.TextContent).Text, code: map[bool]int{true: 1}[r.IsError]}
}

func (a agent) do(line string) outcome {
	a.t.Helper()
	return a.call("do", map[string]any{"command": line})
}

func TestMCPClientCompletesATask(t *testing.T) {
	forEnginesAtOnce(t, func(t *testing.T, engine string) {
		o, shop, dir := newOperator(t, engine), newHostShop(t), t.TempDir()
		a := o.agent("", nil, "--allow", "localhost", "--secret", "SHOP_PASSWORD", "--artifacts", dir)
		var tools []string
		for tool, err := range a.Tools(t.Context(), nil) {
			if err != nil {
				t.Fatal(err)
			}
			tools = append(tools, tool.Name)
		}
		if !slices.Equal(tools, []string{"blocked", "do", "save", "screenshot", "snapshot", "status", "visit"}) {
			t.Errorf("the tools are %q", tools)
		}
		a.call("status", nil).want(t, 0, "navigationAllowlist: localhost", "secrets: SHOP_PASSWORD", "fill SEL TEXT")
		a.call("visit", map[string]any{"url": shop.URL}).want(t, 0, "PAGE_CONTENT", "Sign in")
		page := a.call("snapshot", nil).want(t, 0, "dropped 24 characters of hidden text").stdout
		a.call("visit", map[string]any{"url": shop.outside.URL}).want(t, 1, "UNSAFE_NAVIGATION")
		a.call("visit", map[string]any{"url": shop.outside.URL, "allow": "127.0.0.1"}).want(t, 1, "allow")
		a.do("allow 127.0.0.1").want(t, 1, "POLICY_FIXED")
		a.do("fill "+refIn(t, page, `textbox "Name"`)+` "Ada L"`).want(t, 0)
		a.do("fill "+refIn(t, page, `textbox "Password"`)+" $env:SHOP_PASSWORD").want(t, 0)
		a.do("click "+refIn(t, page, `button "Enter"`)).want(t, 0)
		a.do("get text h1").want(t, 0, "Ada L on free", "word=$env:SHOP_PASSWORD")

		shot := a.result("screenshot", nil)
		image, ok := shot.Content[len(shot.Content)-1].(*mcp.ImageContent)
		if !ok {
			t.Fatalf("the screenshot is %+v", shot.Content[0])
		}
		if size, err := png.DecodeConfig(bytes.NewReader(image.Data)); err != nil || size.Width != 1280 || size.Height != 720 {
			t.Errorf("the picture is %+v, %v", size, err)
		}
		a.call("save", nil).want(t, 0, "a journey of 6 steps", "find role button click --name Enter")
		a.call("save", map[string]any{"file": "../out.journey"}).want(t, 1, "UNSAFE_FILE")
		a.call("save", map[string]any{"file": "login.journey"}).want(t, 0)
		o.jr("check", filepath.Join(dir, "login.journey")).want(t, 0)

		tryLeaks(t, true, func(line string) string { return a.do(line).stdout })
		shop.wantNothingOutside(t)
		if err := a.Close(); err != nil {
			t.Errorf("the server did not end by itself: %v", err)
		}
		o.scratch.wantNothingLeft(t)

		control := o.agent("", nil, "--allow", "localhost,127.0.0.1", "--confirm-writes", "--writable", "http://127.0.0.1:*/**")
		tryLeaks(t, false, func(line string) string { return control.do(line).stdout })
		// This client cannot ask a person, so the answer is no.
		control.do("open "+shop.URL+"/order").want(t, 0)
		control.do("click button").want(t, 1, "UNSAFE_WRITE")
		shop.wantOrders(t, 0)
	})
}

func TestMCPAsksAPersonAboutWrites(t *testing.T) {
	forEnginesAtOnce(t, func(t *testing.T, engine string) {
		// The two versions of MCP ask in different ways.
		for _, version := range []string{"2025-06-18", "2026-07-28"} {
			o, shop := newOperator(t, engine), newHostShop(t)
			replies := make(chan *mcp.ElicitResult, 1)
			a := o.agent(version, &mcp.ClientOptions{ElicitationHandler: func(_ context.Context, r *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
				if m := r.Params.Message; len(replies) == 0 || !strings.Contains(m, "POST "+shop.URL+"/orders\nstep: click button\nfields:\n  item = saffron") {
					t.Errorf("%s: the person was asked %q", version, m)
					return &mcp.ElicitResult{Action: "cancel"}, nil
				}
				return <-replies, nil
			}}, "--allow", "localhost", "--confirm-writes")
			if got := a.InitializeResult().ProtocolVersion; got != version {
				t.Fatalf("the version is %s, want %s", got, version)
			}
			a.do("open "+shop.URL+"/order").want(t, 0)
			for _, c := range []struct {
				action, answer string
				code, orders   int
			}{{"decline", "once", 1, 0}, {"accept", "no", 1, 0}, {"accept", "once", 0, 1}, {"accept", "always", 0, 2}} {
				replies <- &mcp.ElicitResult{Action: c.action, Content: map[string]any{"answer": c.answer}}
				a.do("click button").want(t, c.code)
				shop.wantOrders(t, c.orders)
			}
			a.do("click button").want(t, 0)
			shop.wantOrders(t, 3)
			_ = a.Close()
		}
	})
}
