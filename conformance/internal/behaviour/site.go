package behaviour

import (
	"fmt"
	"net/http"
	"path"
	"strconv"
	"strings"

	"github.com/jr-runner/jr/conformance/internal/witness"
)

// secret is the value of $env:JR_SECRET.
const secret = "open sesame"

// sayScript lets a page confirm an event in one word. It is added to the pages that call it.
const sayScript = `<script>function say(...words) { document.title += " " + words.join(" ") }</script>`

// A site is the two servers of one run of one case. Both serve all its files.
type site struct {
	*testCase
	own, other   *witness.Server
	placeholders *strings.Replacer
	// ready is closed when the placeholders are known.
	ready chan struct{}
}

func newSite(c *testCase, id *witness.Identity) (s *site, err error) {
	s = &site{testCase: c, ready: make(chan struct{}), placeholders: strings.NewReplacer()}
	defer close(s.ready)
	if s.own, err = witness.Start(id, s.answer); err != nil {
		return nil, err
	}
	if s.other, err = witness.Start(id, s.answer); err != nil {
		s.own.Close()
		return nil, err
	}
	own, other := "://localhost:"+strconv.Itoa(s.own.Port), "://127.0.0.1:"+strconv.Itoa(s.other.Port)
	s.placeholders = strings.NewReplacer(
		"${site}", "http"+own, "${tlssite}", "https"+own, "${siteport}", strconv.Itoa(s.own.Port),
		"${other}", "http"+other, "${tlsother}", "https"+other, "${otherport}", strconv.Itoa(s.other.Port), "${secret}", secret,
	)
	return s, nil
}

func (s *site) close() {
	s.own.Close()
	s.other.Close()
}

func (s *site) expand(text string) string {
	<-s.ready
	return s.placeholders.Replace(text)
}

// general takes the ports out of a message, since they differ from run to run.
func (s *site) general(text string) string {
	return strings.NewReplacer(fmt.Sprint(":", s.own.Port), ":SITE", fmt.Sprint(":", s.other.Port), ":OTHER").Replace(text)
}

func (s *site) received() string { return s.own.String() + s.other.String() }

func (s *site) answer(out http.ResponseWriter, r *http.Request) {
	file, ok := s.Files[r.URL.Path]
	if r.URL.Path == "/" && s.Page != "" {
		file.Body = s.Page
	} else if !ok {
		http.NotFound(out, r)
		return
	}
	if kind := path.Ext(r.URL.Path); (kind == "" || kind == ".html") && strings.HasPrefix(file.Body, "<") && !strings.HasPrefix(file.Body, "<!") {
		if strings.Contains(file.Body, "say(") {
			file.Body = sayScript + file.Body
		}
		file.Body = "<!doctype html>" + file.Body
	}
	file.Serve(out, r, s.expand)
}
