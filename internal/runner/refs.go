package runner

import (
	"strconv"

	"github.com/jr-runner/jr/internal/page"
)

// refs names the elements of the host's snapshots. A name is never given twice,
// so one from an old snapshot cannot act on some other element.
type refs struct {
	last     int
	document page.Element
	names    map[page.Element]string
	elements map[string]page.Element
}

func (r *refs) namer(document page.Element) func(page.Element) string {
	if r.names == nil || r.document != document {
		r.document, r.names, r.elements = document, map[page.Element]string{}, map[string]page.Element{}
	}
	return func(e page.Element) string {
		if r.names[e] == "" {
			r.last++
			name := "e" + strconv.Itoa(r.last)
			r.names[e], r.elements[name] = name, e
		}
		return r.names[e]
	}
}

// element returns the zero Element, which is stale, for an unknown name.
func (r *refs) element(name string) page.Element { return r.elements[name] }
