package runner

import (
	"context"
	"fmt"

	"github.com/jr-runner/jr/internal/gate"
	"github.com/jr-runner/jr/journeyfmt"
	"github.com/jr-runner/jr/policy"
)

func route(_ context.Context, s *Session, c journeyfmt.Route) error {
	glob, err := policy.CompileGlob(c.Glob, false)
	if err != nil {
		return err
	}
	return s.guard.Route(gate.Route{
		Glob: glob, Method: c.Method, Delay: c.Delay.Duration(), Abort: c.Abort, Status: c.Status, Body: []byte(c.Body), File: c.File,
	}, s.scope.UploadDir)
}

func unroute(_ context.Context, s *Session, c journeyfmt.Unroute) error {
	if !s.guard.Gate().RemoveRoutes(c.Glob) && c.Glob != "" {
		return fmt.Errorf("no route has the glob %s; write it as network route did", quote(s, c.Glob))
	}
	return nil
}
