package mcpserver

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/jr-runner/jr/internal/ask"
	"github.com/jr-runner/jr/internal/report"
	"github.com/jr-runner/jr/internal/runner"
)

const (
	// From this version of MCP on, a server asks by ending the call with its question, and the client calls again.
	inputRequestsVersion = "2026-07-28"
	questionKey          = "write"
	// parkTimeout is when a call whose client never came back is forgotten. Its write was refused long before.
	parkTimeout = 10 * runner.ConfirmTimeout
)

// question is a held write. Its context ends when a person has been silent too long.
type question struct {
	ctx    context.Context //nolint:containedctx // it crosses to the goroutine that asks
	write  runner.Write
	answer chan runner.Answer
	// withdraw ends ctx, and so refuses the write.
	withdraw context.CancelFunc
}

// call is a tool's work, which may outlast the request that began it.
type call struct {
	done   chan *mcp.CallToolResult
	cancel context.CancelFunc
	asked  question
}

// confirm is a runner.Options.Confirm. A write between two calls waits for the next.
func (s *Server) confirm(parent context.Context, write runner.Write) runner.Answer {
	ctx, withdraw := context.WithCancel(parent)
	defer withdraw()
	q := question{ctx: ctx, write: write, answer: make(chan runner.Answer, 1), withdraw: withdraw}
	select {
	case s.questions <- q:
	case <-ctx.Done():
		return runner.Unanswered
	}
	select {
	case answer := <-q.answer:
		return answer
	case <-ctx.Done():
		return runner.Unanswered
	}
}

// runTool runs a tool's work, or takes it up again, and puts each held write to the person meanwhile.
func (s *Server) runTool(ctx context.Context, request *mcp.CallToolRequest, work func(context.Context) *mcp.CallToolResult) *mcp.CallToolResult {
	var c *call
	if token := request.Params.RequestState; token == "" {
		// A client that goes on has given up on the last question, and this call must not wait for its answer.
		s.swapQuestion(func() {})()
		working, cancel := context.WithCancel(context.WithoutCancel(ctx))
		c = &call{done: make(chan *mcp.CallToolResult, 1), cancel: cancel}
		go func() {
			defer cancel()
			c.done <- work(working)
		}()
	} else if c = s.unpark(token); c == nil {
		return resultOf(nil, invalid("no call is waiting for this answer", "take a snapshot to see what became of it"))
	} else {
		reply, _ := request.Params.InputResponses[questionKey].(*mcp.ElicitResult)
		c.asked.answer <- answerIn(reply)
	}
	defer context.AfterFunc(ctx, c.cancel)()
	for {
		select {
		case result := <-c.done:
			return result
		case c.asked = <-s.questions:
		}
		s.swapQuestion(c.asked.withdraw)
		switch {
		case !takesForms(request.ClientCapabilities()):
			c.asked.answer <- runner.Unanswered
		case request.ProtocolVersion() >= inputRequestsVersion:
			return &mcp.CallToolResult{RequestState: s.park(c), InputRequests: mcp.InputRequestMap{questionKey: form(c.asked.write)}}
		default:
			c.asked.answer <- elicit(ctx, request.Session, c.asked)
		}
	}
}

func (s *Server) swapQuestion(withdraw func()) (last func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	last, s.withdraw = s.withdraw, withdraw
	return last
}

// takesForms follows MCP's rule that a client which names no mode of elicitation has forms.
func takesForms(client *mcp.ClientCapabilities) bool {
	return client != nil && client.Elicitation != nil && (client.Elicitation.Form != nil || client.Elicitation.URL == nil)
}

func elicit(parent context.Context, session *mcp.ServerSession, q question) runner.Answer {
	ctx, cancel := context.WithCancel(parent)
	defer cancel()
	defer context.AfterFunc(q.ctx, cancel)()
	reply, err := session.Elicit(ctx, form(q.write))
	if err != nil {
		return runner.Unanswered
	}
	return answerIn(reply)
}

func (s *Server) park(c *call) (token string) {
	token = rand.Text()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.parked[token] = c
	time.AfterFunc(parkTimeout, func() {
		if c := s.unpark(token); c != nil {
			c.cancel()
		}
	})
	return token
}

func (s *Server) unpark(token string) *call {
	s.mu.Lock()
	defer s.mu.Unlock()
	c := s.parked[token]
	delete(s.parked, token)
	return c
}

func form(write runner.Write) *mcp.ElicitParams {
	return &mcp.ElicitParams{
		Mode:    "form",
		Message: "The page wants to send this write:\n" + report.NewFence().Wrap(write.URL, ask.Describe(write)),
		RequestedSchema: map[string]any{
			"type": "object", "required": []string{"answer"},
			"properties": map[string]any{"answer": map[string]any{
				"type": "string", "title": "Send it?", "enum": []string{"no", "once", "always"},
				"description": "always also sends later writes with this method, URL and set of fields",
			}},
		},
	}
}

// answerIn takes anything but a clear yes for a no.
func answerIn(reply *mcp.ElicitResult) runner.Answer {
	if reply == nil || reply.Action != "accept" {
		return runner.No
	}
	word, _ := reply.Content["answer"].(string)
	return map[string]runner.Answer{"once": runner.Once, "always": runner.Always}[word]
}
