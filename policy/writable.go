package policy

import (
	"fmt"
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"

	"github.com/jr-runner/jr/internal/lazy"
)

// A writable is one exemption from read-only (W2). Its first ? starts the query, and what stands before that must be
// matched by the URL without its query: /admin?next=/ok/ is not "**/ok/**".
type writable struct {
	whole *Glob
	path  *Glob
	query *Glob // nil if the glob has no ?
}

var (
	encodedSlash = lazy.Regexp(`(?i)%(25)*(2f|5c)`)
	// Some servers decode before they split a path, or drop ";x" from a segment, and then find a parent in it.
	hiddenParent = lazy.Regexp(`(?i)/(\.|%(25)*2e){2}(/|;|%(25)*(3b|00)|$)`)
)

func parseWritable(text string) (writable, error) {
	switch {
	case text == "":
		return writable{}, fmt.Errorf("a writable glob is empty; write one such as %q", "**/api/search")
	case strings.Contains(text, "#"):
		return writable{}, fmt.Errorf("writable glob %q has a fragment, which no request carries; remove it", text)
	case !strings.HasPrefix(text, "**") && !strings.Contains(text, "://"):
		return writable{}, fmt.Errorf("writable glob %q would match nothing, since it is compared with the whole URL; write %q",
			text, "**/"+strings.TrimLeft(text, "*/"))
	}
	var w writable
	var err error
	if w.whole, err = CompileGlob(text, false); err != nil {
		return writable{}, err
	}
	path, query, hasQuery := strings.Cut(text, "?")
	if w.path, err = CompileGlob(path, false); err == nil && hasQuery {
		w.query, err = CompileGlob(query, false)
	}
	return w, err
}

func (w writable) matches(u *whatwg.Url) bool {
	target := withoutQuery(u)
	decoded := encodedSlash().ReplaceAllString(target, "/")
	if !w.path.Match(target) || hiddenParent().MatchString(decoded) {
		return false
	}
	// A server may read %2F as a slash, which * must not match.
	if !encodedSlash().MatchString(w.path.text) && !w.path.Match(decoded) {
		return false
	}
	if w.query != nil {
		return w.query.Match(u.Query())
	}
	return w.whole.Match(target + u.Search())
}

// covers reports whether w matches all that other does. It says no when that is not plain from the spelling.
func (w writable) covers(other writable) bool {
	prefix, open := strings.CutSuffix(w.whole.text, "**")
	return w.whole.text == other.whole.text || open && w.query == nil && strings.HasPrefix(other.whole.text, prefix)
}

func withoutQuery(u *whatwg.Url) string {
	host := hostOf(u)
	if u.Port() != "" {
		host += ":" + u.Port()
	}
	return u.Scheme() + "://" + host + u.Pathname()
}

// writableFor returns a glob that exempts u and is safe between single quotes, or "" if no glob would exempt it.
func writableFor(u *whatwg.Url) string {
	text := strings.ReplaceAll(withoutQuery(u), "'", "*")
	if u.Query() != "" {
		text += "?**"
	}
	if w, err := parseWritable(text); err != nil || !w.matches(u) {
		return ""
	}
	return text
}

// WritableGlob returns the narrowest glob that exempts a URL with any query, or "" if none would.
func WritableGlob(url string) string {
	u, err := whatwg.Parse(url)
	if err != nil {
		return ""
	}
	return writableFor(u)
}
