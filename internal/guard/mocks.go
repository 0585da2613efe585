package guard

import (
	"fmt"
	"io"
	"os"

	"github.com/jr-runner/jr/internal/gate"
)

// Route has the gate answer requests in a server's place (M1). A route's file must be inside dir, as an upload's must (F2).
func (g *Guard) Route(route gate.Route, dir string) (err error) {
	if err := g.enforce("MOCK", route.Glob.String(), g.config.Policy.JudgeMock()); err != nil {
		return err
	}
	if route.File != "" {
		if route.Body, err = g.readMock(dir, route.File); err != nil {
			return err
		}
	}
	return g.gate.AddRoute(route)
}

func (g *Guard) readMock(dir, name string) ([]byte, error) {
	paths, err := g.UploadPaths(dir, []string{name})
	if err != nil {
		return nil, err
	}
	file, err := os.Open(paths[0])
	if err != nil {
		return nil, err
	}
	defer file.Close()
	body, err := io.ReadAll(io.LimitReader(file, gate.MaxMockBytes+1))
	if len(body) > gate.MaxMockBytes {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB for a mock", name, gate.MaxMockBytes>>20)
	}
	return body, err
}
