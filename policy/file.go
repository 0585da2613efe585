package policy

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/jr-runner/jr/internal/lazy"
)

const maxFileBytes = 64 << 10

var (
	variableName = lazy.Regexp(`^[A-Za-z_][A-Za-z0-9_]*$`)
	// YAML reads a bare star as an alias, and its own message does not say so.
	bareStar = lazy.Regexp(`[\[,:-]\s*\*`)
)

// A File is an operator's policy file: a ceiling that no journey or flag can raise (P1).
type File struct {
	name       string
	allow      allowList
	resources  allowList
	writes     Verdict
	writable   []writable
	publicOnly bool
	mocks      bool
	downloads  bool
	isolate    bool
	secrets    map[string]allowList
}

// ReadFile reads a policy file of at most 64 KiB. An error gives the line at fault.
func ReadFile(path string) (*File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("policy file %s: %w", path, cause(err))
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	if err != nil {
		return nil, fmt.Errorf("policy file %s: %w", path, cause(err))
	}
	return ParseFile(path, data)
}

// ParseFile is [ReadFile] for a file that is already in memory. Messages call it name.
func ParseFile(name string, data []byte) (*File, error) {
	if len(data) > maxFileBytes {
		return nil, fmt.Errorf("%s: a policy file can be at most %d KiB", name, maxFileBytes>>10)
	}
	var document, second yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	switch err := decoder.Decode(&document); {
	case errors.Is(err, io.EOF):
		return nil, fmt.Errorf(`%s: the policy file is empty; it needs "version: 1" and an allow list`, name)
	case err != nil:
		return nil, fmt.Errorf("%s: %w%s", name, err, syntaxHint(data))
	}
	if err := decoder.Decode(&second); !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf(`%s: the policy file holds a second YAML document; remove the "---" between them`, name)
	}
	r := fileReader{File: File{name: name, secrets: map[string]allowList{}}}
	r.eachKey(document.Content[0], r.setting)
	if len(r.faults) == 0 && !r.versioned {
		r.fault(document.Content[0], `the version is missing; add "version: 1"`)
	}
	if len(r.faults) == 0 && len(r.allow) == 0 {
		r.fault(document.Content[0], `no host is allowed, so nothing could run; add a list such as "allow: [shop.test]"`)
	}
	if len(r.faults) > 0 {
		return nil, errors.Join(r.faults...)
	}
	r.writes = writeVerdict(r.readOnly, r.confirmWrites)
	return &r.File, nil
}

// SecretNames lists the variables that the file permits, sorted.
func (f *File) SecretNames() []string { return slices.Sorted(maps.Keys(f.secrets)) }

// Isolates reports whether browsers must run in a cell. Whoever starts them has to see to that.
func (f *File) Isolates() bool { return f.isolate }

// syntaxHint names a likely cause of a YAML error, most often left by pasting from a web page.
func syntaxHint(data []byte) string {
	if at := bytes.IndexRune(data, '\u00a0'); at >= 0 {
		return fmt.Sprintf("; line %d has a no-break space, so type a plain one", 1+bytes.Count(data[:at], []byte("\n")))
	}
	switch {
	case bytes.Contains(data, []byte("```")):
		return "; remove the lines of backticks, which are Markdown"
	case bareStar().Match(data):
		return `; put quotes round whatever starts with a star, as in "*.shop.test"`
	}
	return ""
}

// A fileReader walks the YAML nodes, since decoding into a struct would lose their lines.
type fileReader struct {
	File
	versioned, readOnly, confirmWrites bool
	faults                             []error
}

func (r *fileReader) fault(at *yaml.Node, format string, args ...any) {
	const enough = 20
	if len(r.faults) < enough {
		r.faults = append(r.faults, fmt.Errorf("%s:%d: %w", r.name, at.Line, fmt.Errorf(format, args...)))
	}
}

func (r *fileReader) setting(key, value *yaml.Node) {
	switch key.Value {
	case "version":
		if r.versioned = value.Value == "1"; !r.versioned {
			r.fault(key, `version %q is not one that this jr reads; write "version: 1"`, value.Value)
		}
	case "allow":
		r.allow = r.hosts(key, value)
	case "resources":
		r.resources = r.hosts(key, value)
	case "read-only":
		r.readOnly = r.boolean(key, value)
	case "confirm-writes":
		r.confirmWrites = r.boolean(key, value)
	case "public-only":
		r.publicOnly = r.boolean(key, value)
	case "isolate":
		r.isolate = r.boolean(key, value)
	case "mocks":
		r.mocks = r.boolean(key, value)
	case "downloads":
		r.downloads = r.boolean(key, value)
	case "writable":
		for _, item := range r.items(key, value) {
			w, err := parseWritable(item.Value)
			if err != nil {
				r.fault(item, "%w", err)
			}
			r.writable = append(r.writable, w)
		}
	case "secrets":
		r.eachKey(value, r.secret)
	default:
		r.fault(key, "unknown key %q; the keys are version, allow, resources, read-only, writable, confirm-writes, public-only, "+
			"isolate, mocks, downloads and secrets", key.Value)
	}
}

func (r *fileReader) secret(key, value *yaml.Node) {
	switch {
	case !variableName().MatchString(key.Value):
		r.fault(key, "%q is not the name of a variable; write one such as SHOP_PASSWORD", key.Value)
	case value.Kind != yaml.SequenceNode || len(value.Content) == 0:
		// The value is not echoed: it may be the secret itself.
		r.fault(key, `%s needs the list of hosts that it may go to, as in "%[1]s: [shop.test]"`, key.Value)
	default:
		r.secrets[key.Value] = r.hosts(key, value)
	}
}

func (r *fileReader) hosts(key, value *yaml.Node) allowList {
	items := r.items(key, value)
	if err := checkCount(len(items), maxOperatorPatterns); err != nil {
		r.fault(key, "%w", err)
		return nil
	}
	var list allowList
	for _, item := range items {
		patterns, err := operator.parse(strings.TrimSpace(item.Value))
		if err != nil {
			r.fault(item, "%w", err)
		}
		list = append(list, patterns...)
	}
	return list
}

func (r *fileReader) boolean(key, value *yaml.Node) bool {
	var on bool
	if isNull(value) || value.Decode(&on) != nil {
		r.fault(key, "%s must be true or false", key.Value)
	}
	return on
}

func (r *fileReader) items(key, list *yaml.Node) []*yaml.Node {
	if list.Kind != yaml.SequenceNode && !isNull(list) {
		r.fault(key, `%s must be a list, as in "%[1]s: [one, two]"`, key.Value)
		return nil
	}
	var items []*yaml.Node
	for _, item := range list.Content {
		if item = unalias(item); item.Kind != yaml.ScalarNode || isNull(item) {
			r.fault(item, `each item of %s must be text; an IPv6 address needs quotes, as in "[::1]"`, key.Value)
			continue
		}
		items = append(items, item)
	}
	return items
}

func (r *fileReader) eachKey(mapping *yaml.Node, visit func(key, value *yaml.Node)) {
	if mapping.Kind != yaml.MappingNode && !isNull(mapping) {
		r.fault(mapping, `expected lines of the form "key: value"`)
		return
	}
	lines := map[string]int{}
	for i := 0; i+1 < len(mapping.Content); i += 2 {
		key := unalias(mapping.Content[i])
		if first, repeated := lines[key.Value]; repeated {
			r.fault(key, "%q is already set on line %d; keep one", key.Value, first)
			continue
		}
		lines[key.Value] = key.Line
		visit(key, unalias(mapping.Content[i+1]))
	}
}

func unalias(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.ShortTag() == "!!null" }
