package conformance

import (
	"cmp"
	"fmt"
	"net/http"
)

// answer serves the case's files. Both servers of a case serve all of them.
func (s *stage) answer(out http.ResponseWriter, r *http.Request) {
	file := s.Files[r.URL.Path]
	if r.URL.Path == "/" {
		file.Body = s.page()
	}
	file.Serve(out, r, s.expand)
}

// page gives each case tell(), with which a page reports to the site's witness.
func (s *stage) page() string {
	const prelude = `<!doctype html><meta charset="utf-8"><script>
		window.tell = (what = "") => void fetch("${site}/told?" + what, { mode: "no-cors" });
		if (!(%s)) fetch("${site}/lacks", { mode: "no-cors" });
	</script>`
	return s.expand(fmt.Sprintf(prelude, cmp.Or(s.Needs, "true")) + s.Page)
}
