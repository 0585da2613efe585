package conformance

import (
	"crypto/rand"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/jr-runner/jr/conformance/internal/witness"
	"github.com/jr-runner/jr/internal/lazy"
)

// A place is what the cases of one browser context share.
type place struct {
	identity *witness.Identity
	folder   string
	settings settings
	control  bool
	audit    witness.Record
}

func newPlace(parent string, id *witness.Identity, g *group, control bool) (*place, error) {
	folder, err := os.MkdirTemp(parent, "group")
	if err != nil {
		return nil, err
	}
	p := &place{identity: id, folder: folder, settings: g.Guarded, control: control}
	if control {
		p.settings = g.Control
	}
	for name, content := range g.Folder {
		err = errors.Join(err, p.write(name, content))
	}
	for name, size := range g.Zeros {
		err = errors.Join(err, p.write(name, ""), os.Truncate(filepath.Join(folder, name), size))
	}
	for name, target := range g.Links {
		err = errors.Join(err, os.Symlink(filepath.Join(folder, target), filepath.Join(folder, name)))
	}
	return p, err
}

func (p *place) write(name, content string) error {
	path := filepath.Join(p.folder, name)
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600))
}

// A stage is one run of one case. Its two servers are its own, so whatever reaches them, however late, is its doing.
type stage struct {
	*testCase
	*place
	site, off *witness.Server
	id        string
	// ready is closed when the servers' ports are known.
	ready chan struct{}
}

func newStage(c *testCase, p *place) (s *stage, err error) {
	s = &stage{testCase: c, place: p, id: "case" + strings.ToLower(rand.Text()[:10]), ready: make(chan struct{})}
	defer close(s.ready)
	if s.site, err = witness.Start(p.identity, s.answer); err != nil {
		return nil, err
	}
	if s.off, err = witness.Start(p.identity, s.answer); err != nil {
		s.site.Close()
		return nil, err
	}
	return s, nil
}

func (s *stage) close() {
	s.site.Close()
	s.off.Close()
}

var placeholder = lazy.Regexp(`\$\{(\w+)\}`)

// expand fills in a case's placeholders.
func (s *stage) expand(text string) string {
	<-s.ready
	sitePort, port := strconv.Itoa(s.site.Port), strconv.Itoa(s.off.Port)
	values := map[string]string{
		"site": "http://localhost:" + sitePort, "tlssite": "https://localhost:" + sitePort, "siteport": sitePort,
		"off": "http://127.0.0.1:" + port, "tlsoff": "https://127.0.0.1:" + port, "port": port,
		"folder": s.folder, "files": (&url.URL{Scheme: "file", Path: s.folder}).String(), "id": s.id, "secret": secretValue,
	}
	return placeholder().ReplaceAllStringFunc(text, func(found string) string {
		name := found[2 : len(found)-1]
		if name == "vary" && s.control {
			return s.expand(s.Vary[1])
		} else if name == "vary" {
			return s.expand(s.Vary[0])
		}
		value, ok := values[name]
		if strings.HasPrefix(name, "my_") {
			// A journey's own variable.
			return found
		}
		if !ok {
			panic("conformance: the case " + s.Name + " has the unknown placeholder " + found)
		}
		return value
	})
}

var (
	anyPort = lazy.Regexp(`:\d{5}\b`)
	anyUUID = lazy.Regexp(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`)
)

// general takes out of a message what differs from run to run. It reports false for one about another case's server.
func (s *stage) general(text string) (string, bool) {
	text = strings.NewReplacer(
		s.folder, "FOLDER", s.id, "CASE", strconv.Itoa(s.site.Port), "SITE", strconv.Itoa(s.off.Port), "PORT",
	).Replace(anyUUID().ReplaceAllString(text, "UUID"))
	return text, !anyPort().MatchString(text)
}
