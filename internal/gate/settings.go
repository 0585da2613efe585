package gate

import (
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"

	whatwg "github.com/nlnwa/whatwg-url/url"
	"golang.org/x/net/http/httpguts"

	"github.com/jr-runner/jr/policy"
)

// connectionHeaders shape the connection, or say which host it is for, so a journey cannot set them.
var connectionHeaders = []string{
	"Connection", "Content-Length", "Host", "Keep-Alive", "Proxy-Authorization", "Proxy-Connection", "Te", "Trailer",
	"Transfer-Encoding", "Upgrade",
}

// settings are what can change while a gate runs. Each applies to the requests sent after it is set.
type settings struct {
	lock          sync.RWMutex
	trusted       map[string]bool
	tlsOnly       map[string]bool // hosts that get the headers and credentials only over HTTPS
	extra         http.Header
	authorization string
	userAgent     string
	language      string
	browserAgent  string // what the browser last called itself
	offline       bool
}

// Trust lets the extra headers and the credentials go to the host of url, on any port (S5). See also RequireTLS.
func (s *settings) Trust(url string) {
	s.RequireTLS(url)
	if host, _ := hostAndScheme(url); host != "" {
		s.mark(&s.trusted, host)
	}
}

// RequireTLS notes that the headers or credentials were given at url. If that is an https URL, they never go to its
// host over HTTP, whatever is trusted before or after.
func (s *settings) RequireTLS(url string) {
	if host, scheme := hostAndScheme(url); scheme == "https" {
		s.mark(&s.tlsOnly, host)
	}
}

// InheritTLS requires TLS wherever the gate of a crashed browser did.
func (g *Gate) InheritTLS(earlier *Gate) {
	earlier.lock.RLock()
	defer earlier.lock.RUnlock()
	for host := range earlier.tlsOnly {
		g.mark(&g.tlsOnly, host)
	}
}

func (s *settings) mark(hosts *map[string]bool, host string) {
	s.lock.Lock()
	defer s.lock.Unlock()
	if *hosts == nil {
		*hosts = map[string]bool{}
	}
	(*hosts)[host] = true
}

func hostAndScheme(url string) (host, scheme string) {
	u, err := whatwg.Parse(url)
	if err != nil {
		return "", ""
	}
	return origin{host: strings.Trim(u.Hostname(), "[]")}.name(), u.Scheme()
}

// SetHeaders replaces the extra headers, which override the browser's on requests to trusted hosts.
func (s *settings) SetHeaders(headers map[string]string) error {
	extra := http.Header{}
	for name, value := range headers {
		switch {
		case !httpguts.ValidHeaderFieldName(name):
			return fmt.Errorf("%q is not a header name; use letters, digits and hyphens", name)
		case !httpguts.ValidHeaderFieldValue(value):
			return fmt.Errorf("the value of header %s has a line break or control character; remove it", name)
		case slices.Contains(connectionHeaders, http.CanonicalHeaderKey(name)):
			return fmt.Errorf("header %s belongs to the connection and cannot be set", name)
		}
		extra.Set(name, value)
	}
	s.lock.Lock()
	defer s.lock.Unlock()
	s.extra = extra
	return nil
}

// CheckHeaders returns the error that SetHeaders would.
func CheckHeaders(headers map[string]string) error { return new(settings).SetHeaders(headers) }

// SetCredentials sets the Basic credentials for requests to trusted hosts that have no Authorization of their own.
// Two empty strings remove them.
func (s *settings) SetCredentials(user, password string) error {
	if strings.Contains(user, ":") {
		return errors.New("a user name in Basic credentials cannot hold a colon")
	}
	s.lock.Lock()
	defer s.lock.Unlock()
	s.authorization = ""
	if user != "" || password != "" {
		s.authorization = basicCredentials(user, password)
	}
	return nil
}

func basicCredentials(user, password string) string {
	return "Basic " + base64.StdEncoding.EncodeToString([]byte(user+":"+password))
}

// SetUserAgent overrides the User-Agent header for every host. The empty string gives the browser's own back.
func (s *settings) SetUserAgent(userAgent string) error {
	if !httpguts.ValidHeaderFieldValue(userAgent) {
		return errors.New("the user agent has a line break or control character; remove it")
	}
	s.lock.Lock()
	defer s.lock.Unlock()
	s.userAgent = userAgent
	return nil
}

// SetLanguage overrides the Accept-Language header for every host. The tag must be well formed.
func (s *settings) SetLanguage(tag string) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.language = tag
}

// SetOffline makes new requests fail, or work again. Local files stand for a site, so they fail too.
func (s *settings) SetOffline(offline bool) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.offline = offline
}

func (s *settings) isOffline() bool {
	s.lock.RLock()
	defer s.lock.RUnlock()
	return s.offline
}

func (s *settings) noteUserAgent(userAgent string) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.browserAgent = userAgent
}

func (s *settings) browserUserAgent() string {
	s.lock.RLock()
	defer s.lock.RUnlock()
	return s.browserAgent
}

// addHeaders leaves out credentials whose secret is barred from the origin, rather than have the request refused for them.
func (s *settings) addHeaders(header http.Header, to origin, barred *policy.Scanner) {
	s.lock.RLock()
	defer s.lock.RUnlock()
	if s.userAgent != "" {
		header.Set("User-Agent", s.userAgent)
	}
	if s.language != "" {
		header.Set("Accept-Language", s.language)
	}
	if !s.trusted[to.name()] || s.tlsOnly[to.name()] && to.scheme != "https" {
		return
	}
	for name, values := range s.extra {
		header[name] = slices.Clone(values)
	}
	if s.authorization != "" && header.Get("Authorization") == "" && (barred == nil || barred.Scan(s.authorization) == nil) {
		header.Set("Authorization", s.authorization)
	}
}
