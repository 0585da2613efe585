package policy

import (
	"fmt"
	"slices"

	whatwg "github.com/nlnwa/whatwg-url/url"
)

// underCeiling checks that nothing asks for more than the policy file permits (P1), and then takes on the file's rules.
func (p *Policy) underCeiling(base *whatwg.Url, lines, flags allowList) error {
	f := p.file
	switch {
	case p.noGuard:
		return f.exceeded("--no-guard", "remove the flag")
	case p.root != nil:
		return f.exceeded("opening files under "+p.root.Dir(), "serve the folder from one of the file's hosts")
	case base != nil && !f.allow.matches(hostOf(base), portOf(base)):
		return f.exceeded("the base URL "+base.Href(true), "use one of the file's hosts, or add this one to its allow list")
	}
	if err := f.coversHosts("the journey's allow line for ", lines); err != nil {
		return err
	}
	if err := f.coversHosts("--allow for ", flags); err != nil {
		return err
	}
	if err := f.coversWrites(p.writes, p.writable); err != nil {
		return err
	}
	p.hosts = f.allow
	p.writable = append(p.writable, f.writable...)
	if p.writes == Allow {
		p.writes = f.writes
	}
	return nil
}

func (f *File) coversHosts(asker string, asked allowList) error {
	for _, q := range asked {
		if f.allow.covers(q) {
			continue
		}
		remedy := "remove it, or add it to the file's allow list"
		if f.resources.covers(q) {
			remedy = "remove it: the file already lets pages load from there"
		}
		return f.exceeded(asker+q.String(), remedy)
	}
	return nil
}

func (f *File) coversWrites(writes Verdict, globs []writable) error {
	if f.writes == Allow {
		return nil
	}
	if f.writes == Refuse && writes == Confirm {
		return f.exceeded("--confirm-writes", "remove the flag, or set confirm-writes in the file")
	}
	for _, asked := range globs {
		if !slices.ContainsFunc(f.writable, func(w writable) bool { return w.covers(asked) }) {
			return f.exceeded("--writable "+asked.whole.text, "remove the flag, or add the glob to the file's writable list")
		}
	}
	return nil
}

func (f *File) exceeded(asker, remedy string) error {
	return fmt.Errorf("%s asks for more than the policy file %s permits (P1); %s", asker, f.name, remedy)
}
