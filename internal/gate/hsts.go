package gate

import (
	"errors"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"
)

// maxStrictHosts bounds the store against a site that makes up names. Later ones are not kept.
const maxStrictHosts = 1024

// strictHosts are those that have sent Strict-Transport-Security. Firefox ignores the header behind the gate's
// certificate, so the gate does the upgrade that the other engines do by themselves.
type strictHosts struct {
	mu    sync.Mutex
	hosts map[string]strictHost
}

type strictHost struct {
	until      time.Time
	subdomains bool
}

// note follows RFC 6797. Like Chromium, it leaves out localhost, whose every port the header would otherwise bind.
func (s *strictHosts) note(from origin, header http.Header) {
	value, name := header.Get("Strict-Transport-Security"), from.name()
	if value == "" || from.scheme != "https" || isAddress(name) || isLocalhost(name) {
		return
	}
	var host strictHost
	for directive := range strings.SplitSeq(strings.ToLower(value), ";") {
		switch key, argument, _ := strings.Cut(directive, "="); strings.TrimSpace(key) {
		case "includesubdomains":
			host.subdomains = true
		case "max-age":
			if seconds, err := strconv.ParseUint(strings.Trim(argument, "\" \t"), 10, 31); err == nil || errors.Is(err, strconv.ErrRange) {
				host.until = time.Now().Add(time.Duration(seconds) * time.Second)
			}
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.hosts == nil {
		s.hosts = map[string]strictHost{}
	}
	if _, known := s.hosts[name]; !host.until.IsZero() && (known || len(s.hosts) < maxStrictHosts) {
		s.hosts[name] = host
	}
}

// upgrade returns the https origin that a request must go to in place of a plain one.
func (s *strictHosts) upgrade(to origin) (origin, bool) {
	if to.scheme != "http" || !s.covers(to.name()) {
		return to, false
	}
	secure, err := parseOrigin("https", to.authority)
	return secure, err == nil
}

func (s *strictHosts) covers(name string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	for exact := true; name != ""; exact = false {
		if host, ok := s.hosts[name]; ok && (exact || host.subdomains) && time.Now().Before(host.until) {
			return true
		}
		_, name, _ = strings.Cut(name, ".")
	}
	return false
}

// redirectUp answers as a browser answers itself. Nothing leaves, so only the request that follows is judged and logged.
func (x *exchange) redirectUp(w http.ResponseWriter, secure origin) {
	x.drain()
	admitOrigin(x.in.Header, w.Header())
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("Location", secure.prefix(false)+x.to.resource)
	w.WriteHeader(http.StatusTemporaryRedirect)
}

// admitOrigin lets the page that asked have a response of the gate's own, whatever its origin.
func admitOrigin(request, response http.Header) {
	response.Set("Cross-Origin-Resource-Policy", "cross-origin")
	if from := request.Get("Origin"); from != "" {
		response.Set("Access-Control-Allow-Origin", from)
		response.Set("Access-Control-Allow-Credentials", "true")
	}
}
