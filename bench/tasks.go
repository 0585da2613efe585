package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A conversation counts what an agent reads. Commands share a call unless one needs the output of another.
type conversation struct {
	send              func(commands []string) (string, error)
	calls, characters int
	// last is the latest output.
	last string
	err  error
}

func (c *conversation) call(commands ...string) {
	if c.err == nil {
		c.last, c.err = c.send(commands)
		c.calls, c.characters = c.calls+1, c.characters+utf8.RuneCountInString(c.last)
	}
}

// find returns the first group of a pattern that the last output must match.
func (c *conversation) find(pattern string) string {
	match := regexp.MustCompile(`(?s)` + pattern + `()`).FindStringSubmatch(c.last)
	if match == nil {
		c.err = errors.Join(c.err, fmt.Errorf("%s is not in %.1000q", pattern, c.last))
		return ""
	}
	return match[1]
}

// ref returns the first after a text.
func (c *conversation) ref(after string) string { return "@" + c.find(after+`.*?ref=(e\d+)`) }

// A task gives each tool's shortest way for an agent that has not seen the page.
type task struct {
	name             string
	jr, agentBrowser func(c *conversation)
}

func (r *rig) tasks() []task {
	// agent-browser's click does not wait for the request that it causes.
	const pause = "wait 500"
	base := r.site.URL
	submit := func(c *conversation, then ...string) {
		c.call("open "+base+"/new-tea", "snapshot -i")
		c.call(append([]string{"fill " + c.ref("textbox") + " Sencha", "click " + c.ref("button")}, then...)...)
	}
	row := fmt.Sprint("Blend ", wantedRow)
	edit := func(c *conversation, read string, afterClick ...string) {
		r.site.edited.Store("")
		c.call("open "+base+"/teas", read)
		c.call(slices.Concat([]string{"click " + c.ref(row+`".*?link "Edit"`)}, afterClick, []string{"snapshot -i"})...)
		c.call(append([]string{"fill " + c.ref("textbox") + " 12", "click " + c.ref("button")}, afterClick...)...)
		if edited := r.site.edited.Load(); c.err == nil && edited != strconv.Itoa(wantedRow) {
			c.err = fmt.Errorf("the row that was edited is %q", edited)
		}
	}
	return []task{
		{
			"Find a fact in a page of 600,000 characters",
			func(c *conversation) { c.call("open "+base+"/manual", "snapshot --grep Gyokuro"); c.find(fact) },
			func(c *conversation) { c.call("read " + base + "/manual --filter Gyokuro"); c.find(fact) },
		},
		{
			"Send a form, and explain its 422",
			func(c *conversation) { submit(c, "network request ** --method POST"); c.find("422.*" + reason) },
			func(c *conversation) {
				submit(c, pause, "network requests")
				// Only its JSON has the body.
				c.call("--json", "network request "+c.find(`\[([^\]\s]+)\] POST`))
				c.find(reason)
			},
		},
		{
			fmt.Sprintf("Edit one of %d rows", tableRows),
			func(c *conversation) { edit(c, `snapshot --grep "`+row+`"`) },
			func(c *conversation) { edit(c, "snapshot -i", pause) },
		},
	}
}

// compareTasks prints the calls and characters of each task, on Chromium.
func (r *rig) compareTasks(ctx context.Context, tasks []task) error {
	if len(tasks) == 0 {
		return nil
	}
	fmt.Printf("\nCalls and characters read, with each tool's guard and its markers round page text.\n\n")
	printCells("An agent's task", "jr", "agent-browser "+peerVersion("agent-browser"), "Result")
	fmt.Println("|---|--:|--:|---|")
	for _, t := range tasks {
		ours, theirs := r.talkToJR(ctx, t.jr), r.talkToAgentBrowser(ctx, t.agentBrowser)
		if err := errors.Join(ours.err, theirs.err); err != nil {
			return fmt.Errorf("%s: %w", t.name, err)
		}
		cost := func(c *conversation) string { return fmt.Sprintf("%d, %d", c.calls, c.characters) }
		printCells(t.name, cost(ours), cost(theirs), verdict(ours.calls <= theirs.calls && ours.characters <= theirs.characters))
	}
	return nil
}

func (r *rig) talkToJR(ctx context.Context, work func(*conversation)) *conversation {
	server := exec.CommandContext(ctx, r.program, "--engine", "chromium", "mcp", "--allow", siteHost)
	server.Env = append(os.Environ(), "TMPDIR="+r.dir, "JR_POLICY=")
	session, err := mcp.NewClient(&mcp.Implementation{Name: "bench", Version: "1"}, nil).Connect(ctx, &mcp.CommandTransport{Command: server}, nil)
	if err != nil {
		return &conversation{err: err}
	}
	defer session.Close()
	c := &conversation{send: func(commands []string) (string, error) {
		result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: "do", Arguments: map[string]string{"command": strings.Join(commands, "\n")}})
		if err != nil {
			return "", err
		}
		text := result.Content[0].(*mcp.TextContent).Text
		if result.IsError {
			return "", errors.New(text)
		}
		return text, nil
	}}
	work(c)
	return c
}

func (r *rig) talkToAgentBrowser(ctx context.Context, work func(*conversation)) *conversation {
	session := rand.Text()[:8]
	defer func() { _, _, _ = r.agentBrowser(context.WithoutCancel(ctx), session, "close") }()
	c := &conversation{send: func(commands []string) (string, error) {
		out, _, err := r.agentBrowser(ctx, session, append([]string{"--content-boundaries", "batch", "--bail"}, commands...)...)
		return string(out), err
	}}
	work(c)
	return c
}
