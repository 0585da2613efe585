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
	if err := f.coversHosts("the journey's allow line for ", slices.DeleteFunc(slices.Clone(lines), f.lists)); err != nil {
		return err
	}
	if err := p.takeHosts(flags); err != nil {
		return err
	}
	if err := f.coversWrites(p.writes, p.writable); err != nil {
		return err
	}
	p.writable = append(p.writable, f.writable...)
	if p.writes == Allow {
		p.writes = f.writes
	}
	return nil
}

// lists reports whether the file has a host on any port, or among its resources. A journey's line can name neither, and
// gets no more than the file gives.
func (f *File) lists(line pattern) bool {
	return slices.ContainsFunc(slices.Concat(f.allow, f.resources), func(p pattern) bool {
		p.port = 0
		return p.covers(line)
	})
}

// takeHosts gives a run all the file's hosts, since its --allow adds hosts. The long-running host's --allow names the
// only ones, so it gets those that both permit.
func (p *Policy) takeHosts(flags allowList) error {
	f := p.file
	if p.narrowed = p.daemon && len(flags) > 0; !p.narrowed {
		p.hosts, p.resources = f.allow, f.resources
		return f.coversHosts("--allow for ", flags)
	}
	p.hosts, p.resources = flags.intersect(f.allow), flags.intersect(f.resources)
	if err := f.coversHosts("--allow for ", slices.DeleteFunc(slices.Clone(flags), f.resources.covers)); err != nil {
		return err
	}
	if len(p.hosts) == 0 {
		return f.exceeded("--allow for "+flags[0].String(), "pages may only load from there, so name a host of the file's allow list too")
	}
	return nil
}

// leftOut reports whether the policy file would let a request reach its host, and only --allow keeps it away.
func (p *Policy) leftOut(r Request) bool {
	if !p.narrowed {
		return false
	}
	host, port := destination(r.URL)
	loads := !r.Navigation && !r.Frame && !r.writes()
	return p.file.allow.matches(host, port) || loads && p.file.resources.matches(host, port)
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
