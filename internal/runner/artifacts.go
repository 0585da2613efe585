package runner

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"

	"github.com/jr-runner/jr/internal/axtree"
	"github.com/jr-runner/jr/internal/gate"
	"github.com/jr-runner/jr/internal/page"
	"github.com/jr-runner/jr/internal/version"
	"github.com/jr-runner/jr/journeyfmt"
)

// picture returns a PNG with its secrets masked.
func picture(ctx context.Context, s *Session, c journeyfmt.Screenshot) ([]byte, error) {
	shot := page.Shot{Target: s.within(c.Target), Full: c.Full, Secret: s.guard.SecretMatcher()}
	if c.Annotate {
		tree, err := s.tree(ctx, c.Target)
		if err != nil {
			return nil, err
		}
		axtree.Walk(tree.Nodes, func(n *axtree.Node) {
			if n.Ref != "" && n.IsOperable() {
				shot.Labels = append(shot.Labels, page.Label{Element: s.refs.element(n.Ref), Text: n.Ref})
			}
		})
	}
	return s.page.Screenshot(ctx, shot)
}

func screenshot(ctx context.Context, s *Session, c journeyfmt.Screenshot) error {
	return s.guard.Save(s.setup.Artifacts, c.Path, func() ([]byte, error) { return picture(ctx, s, c) })
}

func startHAR(_ context.Context, s *Session, _ journeyfmt.StartHAR) error {
	_, err := s.guard.ArtifactFolder(s.setup.Artifacts, ".")
	s.guard.Gate().MeasureContent(true)
	s.harFrom = new(s.guard.Gate().Log().LastSequence())
	return err
}

func stopHAR(ctx context.Context, s *Session, c journeyfmt.StopHAR) error {
	return s.guard.Save(s.setup.Artifacts, c.Path, func() ([]byte, error) {
		if s.harFrom == nil {
			return nil, errors.New(`nothing is being recorded; put "network har start" before this`)
		}
		if err := awaitRequests(ctx, s); err != nil {
			return nil, err
		}
		encoded, err := s.encodeHAR()
		s.harFrom = nil
		s.guard.Gate().MeasureContent(false)
		return encoded, err
	})
}

func (s *Session) encodeHAR() ([]byte, error) {
	har := gate.HAR(s.guard.RequestsAfter(*s.harFrom), s.secrets)
	s.redact(&har.Log.Entries)
	har.Log.Creator.Version = version.String()
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(har)
	return encoded.Bytes(), err
}
