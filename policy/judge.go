package policy

import (
	"cmp"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"

	"github.com/jr-runner/jr/internal/rule"
)

// blockedExtensions are the executables and installers of D4 and F3.
var blockedExtensions = strings.Fields(`.apk .app .bat .cmd .deb .dll .dmg .dylib .exe .img .iso .jar .msi .msp .pif
	.pkg .ps1 .psm1 .scr .sh .so .vbe .vbs .wsf .zsh`)

// executableExtension returns "" for a name with any other.
func executableExtension(name string) string {
	if ext := strings.ToLower(path.Ext(name)); slices.Contains(blockedExtensions, ext) {
		return ext
	}
	return ""
}

// JudgeOpen decides whether a step may send the page to an absolute URL.
func (p *Policy) JudgeOpen(url string) Decision {
	r := Request{URL: url, Navigation: true}
	if u, err := whatwg.Parse(url); err == nil && !slices.Contains([]string{"http", "https", "file"}, u.Scheme()) {
		return r.refuseScheme(u)
	}
	return p.Judge(r)
}

// Judge decides on one request. Each hop of a redirect is a request of its own.
func (p *Policy) Judge(r Request) Decision {
	r.Method = cmp.Or(strings.ToUpper(r.Method), "GET")
	u, err := whatwg.Parse(r.URL)
	if err != nil {
		return r.refuse(rule.URLForm, "the URL is not valid, so it cannot be judged", "")
	}
	switch u.Scheme() {
	case "ws", "wss":
		r.WebSocket = true
		return p.judgeNetwork(r, u)
	case "http", "https":
		return p.judgeNetwork(r, u)
	case "file":
		return p.judgeFile(r, u)
	case "data", "blob":
		if !r.Navigation {
			return allow(rule.URLForm, u.Protocol()+" subresources load without a request")
		}
	case "about":
		// Every popup and frame starts as one of these.
		if u.Pathname() == "blank" || u.Pathname() == "srcdoc" {
			return allow(rule.URLForm, "an empty document loads without a request")
		}
	}
	return r.refuseScheme(u)
}

func (r Request) refuseScheme(u *whatwg.Url) Decision {
	return r.refuse(rule.URLForm, u.Protocol()+" URLs cannot be opened", "use an http:// or https:// URL")
}

func (p *Policy) judgeNetwork(r Request, u *whatwg.Url) Decision {
	if hasCredentials(u) {
		return r.refuse(rule.URLForm, "a URL on "+u.Host()+" has a user or password", `remove them and use "set credentials"`)
	}
	if d := p.judgeLiteral(hostOf(u)); !d.Allowed() {
		return r.refuse(d.Rule, d.Message, "")
	}
	reach := p.judgeHost(r, u)
	if !reach.Allowed() {
		return reach
	}
	if p.daemon && (r.Navigation || r.Frame) {
		if ext := executableExtension(unescapePath(u.Pathname())); ext != "" {
			message := fmt.Sprintf("%s ends in %s, and the host opens no executable or installer", u.Href(true), ext)
			return r.refuse(rule.DaemonURL, message, "").withCode(CodeResourceType)
		}
	}
	return p.judgeWrite(r, u, reach)
}

func (p *Policy) judgeHost(r Request, u *whatwg.Url) Decision {
	host, port := hostOf(u), portOf(u)
	switch {
	case p.noGuard:
		return allow(rule.NoGuard, "the allow list is lifted by --no-guard")
	case p.anyHost:
		return allow(rule.DaemonURL, "the host was started with no allow list")
	case p.hosts.matches(host, port):
		return allow(rule.AllowList, host+" is on the allow list")
	case p.resources.matches(host, port):
		return p.judgeResource(r, u)
	}
	id := rule.Subresource
	switch {
	case r.Navigation && p.daemon:
		id = rule.DaemonNavigation
	case r.Navigation:
		id = rule.Navigation
	}
	return r.refuse(id, u.Host()+" is not on the allow list", p.suggestHost(r, u))
}

func (p *Policy) judgeResource(r Request, u *whatwg.Url) Decision {
	host := hostOf(u)
	switch {
	case r.Navigation || r.Frame:
		return r.refuse(rule.Resources, host+" may be loaded from, but not navigated to", p.suggestHost(r, u))
	case r.writes():
		return r.refuse(rule.Resources, host+" may be loaded from, but not written to", p.suggestHost(r, u)).withCode(CodeWrite)
	}
	return allow(rule.Resources, host+" is among the policy file's resources")
}

func (r Request) writes() bool {
	return r.WebSocket || r.Method != http.MethodGet && r.Method != http.MethodHead && r.Method != http.MethodOptions
}

// judgeWrite returns reach, the decision that let the request get this far, if the rules on writes have nothing to add.
func (p *Policy) judgeWrite(r Request, u *whatwg.Url, reach Decision) Decision {
	if p.writes == Allow || !r.writes() {
		return reach
	}
	for _, w := range p.writable {
		if w.matches(u) {
			return allow(rule.Writable, "the URL matches the writable glob "+w.whole.text)
		}
	}
	d := Decision{Code: CodeWrite, Suggestion: p.suggestWritable(u)}
	switch {
	case r.WebSocket:
		d.Rule, d.Message = rule.WebSocket, "the WebSocket "+u.Href(true)+" could carry writes, and no --writable glob covers it"
	case p.writes == Confirm:
		d.Verdict, d.FailsStep = Confirm, true
		d.Rule, d.Message = rule.ConfirmWrite, r.Method+" "+u.Href(true)+" is a write that needs a person's confirmation"
	default:
		d.FailsStep = !p.listWrites || r.Navigation || r.Frame
		d.Rule, d.Message = rule.ReadOnly, r.Method+" "+u.Href(true)+" is a write in a read-only run, and no --writable glob covers it"
	}
	return d
}

func (p *Policy) judgeFile(r Request, u *whatwg.Url) Decision {
	switch {
	case p.daemon:
		return r.refuse(rule.DaemonURL, "the host opens only http and https URLs", "serve the folder over HTTP")
	case p.root == nil && p.file != nil:
		return r.refuse(rule.FileRoot, u.Href(true)+" is a file, and a policy file permits only its hosts", "").withCode(CodeFile)
	case p.root == nil:
		return r.refuse(rule.FileRoot, u.Href(true)+" is a file, and this run has no file root",
			"pass its folder as --base-url or --file-root").withCode(CodeFile)
	case u.Host() != "" || !p.root.Contains(unescapePath(u.Pathname())):
		return r.refuse(rule.FileRoot, u.Href(true)+" is outside the file root "+p.root.Dir(),
			"pass a --file-root that holds it").withCode(CodeFile)
	}
	return p.judgeWrite(r, u, allow(rule.FileRoot, "the file is inside the file root"))
}
