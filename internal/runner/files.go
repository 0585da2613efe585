package runner

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/jr-runner/jr/internal/gate"
	"github.com/jr-runner/jr/internal/page"
	"github.com/jr-runner/jr/internal/version"
	"github.com/jr-runner/jr/journeyfmt"
	"github.com/jr-runner/jr/policy"
)

func fileDecision(rule string, err error, suggestion string) policy.Decision {
	if err == nil {
		return policy.Decision{Verdict: policy.Allow, Rule: rule}
	}
	return policy.Decision{Rule: rule, Code: policy.CodeFile, Message: err.Error(), Suggestion: suggestion}
}

// upload reads only from the scope's folder (F2).
func (s *Session) upload(ctx context.Context, c journeyfmt.Upload) error {
	if s.scope.UploadDir == "" {
		return s.enforce("UPLOAD", c.Files[0], fileDecision("F2", errors.New("there is no folder to upload from"), "--upload-dir DIR"))
	}
	folder, err := policy.NewFolder(s.scope.UploadDir)
	if err != nil {
		return err
	}
	paths := make([]string, len(c.Files))
	for i, name := range c.Files {
		if paths[i], err = folder.Resolve(name); err != nil && !errors.Is(err, policy.ErrOutside) {
			return err
		}
		if err := s.enforce("UPLOAD", name, fileDecision("F2", err, "")); err != nil {
			return err
		}
	}
	return s.page.Upload(ctx, s.target(c.Target), paths)
}

// artifacts returns the one folder that may be written to (F4), once it is known to hold the name.
func (s *Session) artifacts(dir, name string) (*policy.Folder, error) {
	if dir == "" {
		return nil, s.enforce("SAVE", name, fileDecision("F4", errors.New("there is no folder to write to"), "--artifacts DIR"))
	}
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return nil, err
	}
	folder, err := policy.NewFolder(dir)
	if err != nil {
		return nil, err
	}
	if !folder.Contains(name) {
		err = fmt.Errorf("%s is outside the artifacts folder %s", name, folder.Dir())
	}
	return folder, s.enforce("SAVE", name, fileDecision("F4", err, ""))
}

// save checks the path before it makes the content.
func (s *Session) save(dir, name string, content func() ([]byte, error)) error {
	folder, err := s.artifacts(dir, name)
	if err != nil {
		return err
	}
	data, err := content()
	if err == nil {
		_, err = folder.WriteFile(name, data)
	}
	return err
}

// Screenshot returns a PNG with its secrets masked.
func (s *Session) Screenshot(ctx context.Context, target *journeyfmt.Target, full bool) ([]byte, error) {
	return s.page.Screenshot(ctx, page.Shot{Target: s.within(target), Full: full, Secret: s.holdsSecret()})
}

// recorder returns the work of a command that writes a file, and nil for any other.
func (s *Session) recorder(command journeyfmt.Command) task {
	switch c := command.(type) {
	case journeyfmt.Screenshot:
		return func(ctx context.Context) error {
			return s.save(s.setup.Artifacts, c.Path, func() ([]byte, error) { return s.Screenshot(ctx, c.Target, c.Full) })
		}
	case journeyfmt.StartHAR:
		return func(context.Context) error {
			_, err := s.artifacts(s.setup.Artifacts, ".")
			s.harFrom = new(s.lastSequence())
			return err
		}
	case journeyfmt.StopHAR:
		return func(ctx context.Context) error {
			return s.save(s.setup.Artifacts, c.Path, func() ([]byte, error) { return s.archive(ctx) })
		}
	}
	return nil
}

func (s *Session) archive(ctx context.Context) ([]byte, error) {
	if s.harFrom == nil {
		return nil, errors.New(`nothing is being recorded; put "network har start" before this`)
	}
	if err := s.awaitRequests(ctx); err != nil {
		return nil, err
	}
	har := gate.HAR(s.requestsAfter(*s.harFrom), s.secrets)
	s.harFrom = nil
	s.redact(&har.Log.Entries)
	har.Log.Creator.Version = version.String()
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(har)
	return encoded.Bytes(), err
}
