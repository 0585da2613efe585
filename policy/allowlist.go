package policy

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

const (
	maxJourneyPatterns  = 256
	maxOperatorPatterns = 32
)

// A convention is how one kind of writer spells patterns.
type convention int

const (
	journeyLine convention = iota
	journeyFlag
	operator
)

// An allowList matches what any of its patterns does.
type allowList []pattern

// CheckAllowLine reports what is wrong with one pattern on a journey's allow line, and gives the right spelling.
func CheckAllowLine(pattern string) error {
	_, err := journeyLine.parse(pattern)
	return err
}

func (c convention) parse(text string) (allowList, error) {
	p, err := parsePattern(text)
	switch {
	case err != nil:
		return nil, err
	case c == operator && p.host == "*":
		return nil, errors.New(`host pattern "*" would allow every host; name the hosts, such as shop.test or *.shop.test`)
	case c == journeyLine && p.port != 0:
		p.port = 0
		return nil, fmt.Errorf("host pattern %q has a port, which ties the journey to one machine; write %q, or pass --allow %s",
			text, p, text)
	case c != operator && p.subdomains:
		return allowList{{host: p.host, port: p.port}, p}, nil
	}
	return allowList{p}, nil
}

// splitCommas turns repeated flags into their items.
func splitCommas(values []string) ([]string, error) {
	var items []string
	for _, value := range values {
		for item := range strings.SplitSeq(value, ",") {
			if item = strings.TrimSpace(item); item == "" {
				return nil, fmt.Errorf("--allow %.80q has an empty item; name a host, such as shop.test", value)
			}
			items = append(items, item)
		}
	}
	return items, nil
}

func (c convention) parseAll(texts []string) (allowList, error) {
	var list allowList
	for _, text := range texts {
		patterns, err := c.parse(text)
		if err != nil {
			return nil, err
		}
		list = append(list, patterns...)
	}
	return list, nil
}

func checkCount(count, limit int) error {
	if count > limit {
		return fmt.Errorf("%d host patterns are more than the limit of %d; cover several with one such as *.shop.test", count, limit)
	}
	return nil
}

func (l allowList) matches(host string, port int) bool {
	return slices.ContainsFunc(l, func(p pattern) bool { return p.matches(host, port) })
}

func (l allowList) covers(q pattern) bool {
	return slices.ContainsFunc(l, func(p pattern) bool { return p.covers(q) })
}

// intersect returns a list that matches what both l and other do.
func (l allowList) intersect(other allowList) allowList {
	var both allowList
	for _, p := range l {
		for _, q := range other {
			// Names nest, so the narrower one is their overlap, but the port may come from the wider.
			port := cmp.Or(p.port, q.port)
			for _, overlap := range []pattern{p, q} {
				if overlap.port = port; p.covers(overlap) && q.covers(overlap) {
					both = append(both, overlap)
					break
				}
			}
		}
	}
	return both
}

// canonical spells the list so that two lists with the same patterns are equal.
func (l allowList) canonical() []string {
	texts := make([]string, len(l))
	for i, p := range l {
		texts[i] = p.String()
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}
