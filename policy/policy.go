package policy

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"path"
	"slices"

	whatwg "github.com/nlnwa/whatwg-url/url"
)

// Config is what a [Policy] is built from. The zero Config reaches nothing.
type Config struct {
	BaseURL       string   // absolute, as [BaseURL] returns it; may be empty
	AllowLines    []string // the patterns on a journey's allow lines
	Allow         []string // the values of --allow, each one pattern or several with commas
	NoGuard       bool     // lifts the allow list and nothing else (H7)
	ReadOnly      bool     // refuses writes (W1)
	ConfirmWrites bool     // asks about the writes that ReadOnly would refuse (W5)
	Writable      []string // globs of URLs that may be written to all the same (W2)
	PublicOnly    bool     // refuses loopback and private addresses (H6)
	FileRoot      string   // the folder for file: URLs, if not the base URL's (F1)
	Downloads     bool     // saves downloads, which are otherwise refused (F3)
	Mocks         bool     // permits mocks on the long-running host, as they are in a run (M1)
	File          *File    // the operator's ceiling (P1); may be nil

	// ListBackgroundWrites has a refused write fail no step, unless it would load a page or a frame (W1).
	ListBackgroundWrites bool

	// Host selects the rules of the long-running host: Allow follows the operators' convention, a nil Allow means
	// any http(s) host, and files and executables are refused (D4).
	Host bool
}

// A Policy judges requests. It never changes, and is safe for concurrent use.
type Policy struct {
	hosts      allowList
	anyHost    bool // the host was started with no list
	noGuard    bool
	publicOnly bool
	mocks      bool
	downloads  bool
	writes     Verdict // for a write that no glob exempts
	listWrites bool
	writable   []writable
	root       *Folder
	daemon     bool // the rules are the long-running host's
	file       *File

	resources allowList // the file's, less those that the host's --allow leaves out
	narrowed  bool      // the host was started with both a file and a list
}

// New checks c and builds its policy. It fails if c asks for more than c.File permits.
func New(c Config) (*Policy, error) {
	p := &Policy{noGuard: c.NoGuard, daemon: c.Host, file: c.File, writes: writeVerdict(c.ReadOnly, c.ConfirmWrites)}
	p.publicOnly = c.PublicOnly || c.File != nil && c.File.publicOnly
	p.mocks, p.downloads = (c.Mocks || !c.Host) && (c.File == nil || c.File.mocks), c.Downloads
	p.listWrites = c.ListBackgroundWrites
	var base *whatwg.Url
	var err error
	if c.BaseURL != "" {
		if base, err = parseBase(c.BaseURL); err != nil {
			return nil, err
		}
	}
	lines, flags, err := c.patterns()
	if err != nil {
		return nil, err
	}
	for _, text := range c.Writable {
		w, err := parseWritable(text)
		if err != nil {
			return nil, err
		}
		p.writable = append(p.writable, w)
	}
	if p.root, err = c.fileRoot(base); err != nil {
		return nil, err
	}
	if c.File != nil {
		if err := cmp.Or(p.underCeiling(base, lines, flags), c.File.coversPowers(c)); err != nil {
			return nil, err
		}
		return p, nil
	}
	p.anyHost = c.Host && len(flags) == 0
	p.hosts = slices.Concat(lines, flags)
	if base != nil && base.Scheme() != "file" {
		own := pattern{host: hostOf(base)}
		if own.host == "*" {
			return nil, errors.New(`the base URL's host cannot be "*"; name the site`)
		}
		p.hosts = append(p.hosts, own)
	}
	return p, nil
}

func writeVerdict(readOnly, confirm bool) Verdict {
	switch {
	case confirm:
		return Confirm
	case readOnly:
		return Refuse
	}
	return Allow
}

func (c Config) patterns() (lines, flags allowList, err error) {
	items, err := splitCommas(c.Allow)
	if err != nil {
		return nil, nil, err
	}
	writer, limit := journeyFlag, maxJourneyPatterns
	if c.Host {
		writer, limit = operator, maxOperatorPatterns
		if len(c.AllowLines) > 0 {
			return nil, nil, errors.New("a journey cannot widen the host's policy; pass the hosts to jr start --allow")
		}
		if c.Allow != nil && len(items) == 0 {
			return nil, nil, errors.New("the allow list is empty; name a host, or leave --allow out to allow any")
		}
	}
	if err := checkCount(len(c.AllowLines)+len(items), limit); err != nil {
		return nil, nil, err
	}
	if lines, err = journeyLine.parseAll(c.AllowLines); err != nil {
		return nil, nil, err
	}
	flags, err = writer.parseAll(items)
	return lines, flags, err
}

// fileRoot returns nil if the run uses no files.
func (c Config) fileRoot(base *whatwg.Url) (*Folder, error) {
	dir, baseDir := c.FileRoot, ""
	if base != nil && base.Scheme() == "file" {
		baseDir = unescapePath(path.Dir(base.Pathname()))
	}
	if dir == "" {
		dir = baseDir
	}
	switch {
	case dir == "":
		return nil, nil
	case c.Host:
		return nil, errors.New("the host opens only http and https URLs; serve the folder over HTTP, or use jr run")
	}
	root, err := NewFolder(dir)
	if err != nil {
		return nil, fmt.Errorf("file root: %w", err)
	}
	if baseDir != "" && !root.Contains(baseDir) {
		return nil, fmt.Errorf("the base URL's folder %s is outside --file-root %s; pass a root that holds it", baseDir, root.Dir())
	}
	return root, nil
}

// Allowlist returns the patterns that can be navigated to, sorted, without repeats and in the operators' convention.
// It is nil when the policy is [Policy.Unrestricted].
func (p *Policy) Allowlist() []string {
	if p.Unrestricted() {
		return nil
	}
	return p.hosts.canonical()
}

// Unrestricted reports whether there is no allow list: the guard is off, or the host was started without one.
func (p *Policy) Unrestricted() bool { return p.noGuard || p.anyHost }

// Writes returns the verdict on a write that no writable glob exempts: Refuse in a read-only run.
func (p *Policy) Writes() Verdict { return p.writes }

// PublicOnly reports whether the configuration or its policy file asks for public addresses only. The policy sees no
// lookup, so whoever dials must then ask [JudgePublicAddress].
func (p *Policy) PublicOnly() bool { return p.publicOnly }

// FileRoot returns the folder that file: URLs stay in, or nil if none can be opened.
func (p *Policy) FileRoot() *Folder { return p.root }

// Fingerprint is equal for two policies with the same rules, in whatever order they were given (D1).
func (p *Policy) Fingerprint() string {
	var globs, resources []string
	for _, w := range p.writable {
		globs = append(globs, w.whole.text)
	}
	slices.Sort(globs)
	secrets := map[string][]string{}
	if p.file != nil {
		resources = p.resources.canonical()
		for name, hosts := range p.file.secrets {
			secrets[name] = hosts.canonical()
		}
	}
	root := ""
	if p.root != nil {
		root = p.root.real
	}
	rules := fmt.Appendf(nil, "%q %q %q %q %q %v %v %v %v", p.Allowlist(), resources,
		slices.Compact(globs), secrets, root, p.Unrestricted(), p.writes, p.daemon, p.file != nil)
	// These are added only when set, so that a host which an earlier jr started still matches.
	if p.publicOnly {
		rules = append(rules, " public-only"...)
	}
	if p.daemon && p.mocks {
		rules = append(rules, " mocks"...)
	}
	if p.listWrites {
		rules = append(rules, " list-background-writes"...)
	}
	if p.downloads {
		rules = append(rules, " downloads"...)
	}
	return fmt.Sprintf("%x", sha256.Sum256(rules))
}
