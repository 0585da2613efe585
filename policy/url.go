package policy

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"

	"github.com/jr-runner/jr/internal/lazy"
)

var (
	hasScheme   = lazy.Regexp(`^[a-zA-Z][a-zA-Z0-9+.-]*:`)
	hostAndPort = lazy.Regexp(`^[a-zA-Z0-9_.-]+:\d+([/?#]|$)`)
)

// ResolveURL resolves a journey's URL as a link on the page at base would be. Base may be empty if ref is absolute.
// The result is not judged.
func ResolveURL(base, ref string) (string, error) {
	if hasScheme().MatchString(ref) {
		base = ""
	} else if base == "" {
		return "", fmt.Errorf("%q is relative and there is no base URL; pass --base-url, or write the whole URL", ref)
	}
	u, err := whatwg.ParseRef(base, ref)
	if err != nil {
		return "", fmt.Errorf("%q is not a valid URL", ref)
	}
	return u.Href(false), nil
}

// BaseURL turns the value of --base-url, which is a URL or the path of a folder or file, into a normalised URL.
func BaseURL(urlOrFolder string) (string, error) {
	if hasScheme().MatchString(urlOrFolder) && !hostAndPort().MatchString(urlOrFolder) {
		u, err := parseBase(urlOrFolder)
		if err != nil {
			return "", err
		}
		if u.Scheme() != "file" {
			return u.Href(false), nil
		}
		// Without its last slash, links would resolve against the parent and the file root would be the parent.
		if info, err := os.Stat(unescapePath(u.Pathname())); err == nil && info.IsDir() && !strings.HasSuffix(u.Pathname(), "/") {
			u.SetPathname(u.Pathname() + "/")
		}
		return u.Href(false), nil
	}
	if _, err := os.Stat(urlOrFolder); err != nil {
		hint := "write a URL such as https://shop.test/, or the path of a folder"
		if meant, err := VisitURL(urlOrFolder); err == nil && strings.IndexAny(urlOrFolder, "./") != 0 {
			hint = "for a site, write " + meant
		}
		return "", fmt.Errorf("base URL %q is neither a URL nor a folder; %s", urlOrFolder, hint)
	}
	path, err := filepath.Abs(urlOrFolder)
	if err != nil {
		return "", fmt.Errorf("base URL %q: %w", urlOrFolder, err)
	}
	return BaseURL((&url.URL{Scheme: "file", Path: path}).String())
}

func parseBase(text string) (*whatwg.Url, error) {
	u, err := whatwg.Parse(text)
	switch {
	case err != nil:
		return nil, errors.New("the base URL is not a valid URL; write one such as https://shop.test/")
	case hasCredentials(u):
		return nil, errors.New(`the base URL has a user or password; remove them and use "set credentials"`)
	case u.Scheme() != "http" && u.Scheme() != "https" && u.Scheme() != "file":
		return nil, fmt.Errorf("base URL %q must start with http://, https:// or file://", text)
	case u.Scheme() == "file" && u.Host() != "":
		return nil, fmt.Errorf("base URL %q names another machine; a local path starts with file:///", text)
	}
	return u, nil
}

// VisitURL completes what is typed after "jr visit": a bare host name means https, or http for loopback.
// The result is not judged.
func VisitURL(text string) (string, error) {
	if hasScheme().MatchString(text) && !hostAndPort().MatchString(text) {
		return ResolveURL("", text)
	}
	u, err := whatwg.Parse("http://" + text)
	if err != nil || strings.IndexAny(text, `./\`) == 0 {
		return "", fmt.Errorf("%q is neither a URL nor a host name; write one such as shop.test/login", text)
	}
	host := hostOf(u)
	if addr, _ := addressOf(host); addr.IsLoopback() || isLocalhost(host) {
		return u.Href(false), nil
	}
	return ResolveURL("", "https://"+text)
}

// hostOf returns the host in the form that patterns match.
func hostOf(u *whatwg.Url) string { return strings.TrimSuffix(u.Hostname(), ".") }

// portOf differs from DecodedPort in not taking port 0 for the default.
func portOf(u *whatwg.Url) int {
	if port, err := strconv.Atoi(u.Port()); err == nil {
		return port
	}
	if u.Scheme() == "https" || u.Scheme() == "wss" {
		return 443
	}
	return 80
}

func hasCredentials(u *whatwg.Url) bool { return u.Username() != "" || u.Password() != "" }

// unescapePath leaves a stray % alone, as browsers and servers do.
func unescapePath(path string) string { return percentEscapes.decode(path) }
