package e2e_test

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/jr-runner/jr/internal/runner"
)

// For each rule about elements: markup with the fault, the elements to be named, and look-alikes without it.
var elementRules = []struct{ rule, faulty, nodes, sound string }{
	{
		"[serious] aria-hidden-focus",
		`<div id=hider aria-hidden=true><p><a href=/x>Link</a></div><span aria-hidden=true tabindex=0>Stop</span>`,
		`div#hider|span[aria-hidden="true"]`,
		`<div aria-hidden=true><a href=/x tabindex=-1>Link</a><button disabled>Off</button><button hidden>Gone</button><a>Text</a></div>
		<div aria-hidden=true inert><button>Inert</button></div><div aria-hidden=false><button>Fine</button></div>`,
	},
	{
		"[critical] button-name",
		`<button class="icon big round"></button><div role=button><span aria-hidden=true>X</span></div><input type=button>`,
		`button.icon.big|div[role="button"]|input[type="button"]`,
		`<button aria-label=Close></button><button><img alt=Close></button><button title=Close></button><input type=submit><button hidden></button>`,
	},
	{
		"[serious] color-contrast",
		`<p id=grey style="color: #777">Text</p><p id=large style="color: #999; font-size: 24px">Text</p>
		<div style="background: #000"><p id=dark style="color: #444">Text</p></div>`,
		`p#grey (4.48:1)|p#large (2.85:1)|p#dark (2.16:1)`,
		`<p style="color: #767676">Text</p><p style="color: #888; font-size: 24px">Text</p><p style="color: #888; font: bold 19px serif">Text</p>
		<div style="background: #000"><p style="color: #999">Text</p></div><button disabled style="color: #ccc">Off</button>
		<p style="color: #ccc; background: linear-gradient(#000, #333)">Text</p>`,
	},
	{
		"[minor] duplicate-id",
		`<p id=twice>A</p><div id=twice>B</div><b id=twice>C</b>`,
		`div#twice`,
		`<p id=once>A</p><p id=Once>B</p><div><template shadowrootmode=open><p id=once>C</p></template></div>`,
	},
	{
		"[minor] empty-heading",
		`<h2> </h2><div role=heading aria-level=2><span hidden>Text</span></div>`,
		`h2|div[role="heading"]`,
		`<h2><img alt=Logo></h2><h2 aria-label=Stated></h2><h2 hidden></h2>`,
	},
	{
		"[moderate] heading-order",
		`<h1>A</h1><h3>B</h3><h4>C</h4><h2 id=stated aria-level=6>D</h2>`,
		`h3|h2#stated`,
		`<h2>A</h2><h3>B</h3><h4>C</h4><h1>D</h1><h6 hidden>E</h6><h5 aria-level=2>F</h5>`,
	},
	{
		"[critical] image-alt",
		`<img src=/a.svg><svg role=img></svg><input type=image src=/b.svg>`,
		`img[src="/a.svg"]|svg[role="img"]|input[src="/b.svg"]`,
		`<img src=/a.svg alt=""><img src=/a.svg alt=Dot><img src=/a.svg role=presentation><svg></svg>
		<svg role=img><title>Chart</title></svg><input type=image src=/b.svg alt=Send>`,
	},
	{
		"[critical] label",
		`Town <input name=town><label for=other>Size</label><select><option>S</select><input type=checkbox><textarea></textarea>`,
		`input[name="town"]|select|input[type="checkbox"]|textarea`,
		`<label>Town <input></label><label for=size>Size</label><select id=size><option>S</select>
		<input type=checkbox aria-label=Agree><textarea title=Note></textarea><input type=hidden>`,
	},
	{
		"[serious] link-name",
		`<a href=/cart><img src=/a.svg alt=""></a><a href="/` + strings.Repeat("x", 100) + `"></a>`,
		`a[href="/cart"]|a[href="/` + strings.Repeat("x", 78) + `…"]`,
		`<a href=/cart><img src=/a.svg alt=Cart></a><a href=/cart aria-label=Cart></a><a name=anchor></a>`,
	},
}

// For the rules about a whole page: a page, and all that is to be found on it.
var wholePages = []struct{ html, want string }{
	{`<html lang=en><title>T</title><main>Text</main>`, ""},
	{`<html lang=en><title>T</title><div role=main>Text</div><main hidden></main>`, ""},
	{`<html lang=en><title>T</title><dialog id=d>Text</dialog><script>d.showModal()</script>`, ""},
	{`<html lang=en><title> </title><main>Text</main>`, "[serious] document-title: html"},
	{`<html lang=en><main><svg><title>Of the drawing</title></svg></main>`, "[serious] document-title: html"},
	{`<html lang=" "><title>T</title><main lang=en>Text</main>`, "[serious] html-has-lang: html"},
	{`<html lang=en><title>T</title><div id=main>Text</div>`, "[moderate] landmark-one-main: html"},
	{`<title>T</title><main>A</main><main>B</main>`, "[serious] html-has-lang: html\n[moderate] landmark-one-main: html"},
}

var ruleLine = regexp.MustCompile(`(?m)^(\[\w+\] [\w-]+): .+ \(\d+ nodes?\)\n  - `)

// findings runs a11y, and gives a line for each rule: "[impact] rule: node|node".
func findings(d *driven, line string) string {
	d.t.Helper()
	count, rest, _ := strings.Cut(d.read(line), "\n")
	if want := "violations: " + strconv.Itoa(len(ruleLine.FindAllString(rest, -1))); count != want {
		d.t.Errorf("%s begins with %q, want %q", line, count, want)
	}
	return strings.ReplaceAll(ruleLine.ReplaceAllString(rest, "$1: "), "\n  - ", "|")
}

func TestA11yFindsEachFaultAndNoLookAlike(t *testing.T) {
	const head, picture = `<html lang=en><title>T</title><main>`, `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>`
	pages := map[string]string{"/faulty": head, "/sound": head, "/a.svg": picture, "/b.svg": picture}
	for i, r := range elementRules {
		part := "<div class=part" + strconv.Itoa(i) + ">"
		pages["/faulty"] += part + r.faulty + "</div>"
		pages["/sound"] += part + r.sound + "</div>"
	}
	for i, p := range wholePages {
		pages["/whole"+strconv.Itoa(i)] = p.html
	}
	site := serve(t, pages)
	forEachEngine(t, func(t *testing.T, engine string) {
		d := drive(t, engine, runner.Options{BaseURL: site.URL})
		expect := func(line, want string) {
			t.Helper()
			if diff := cmp.Diff(want, findings(d, line)); diff != "" {
				t.Errorf("%s on %s (-want +got):\n%s", line, d.read("get url"), diff)
			}
		}
		d.script("open /faulty\na11y --strict\n! STEP_FAILED violations: 9")
		var all []string
		for i, r := range elementRules {
			all = append(all, r.rule+": "+r.nodes)
			expect("a11y -s .part"+strconv.Itoa(i), all[i])
		}
		expect("a11y", strings.Join(all, "\n"))

		d.script("open /sound")
		expect("a11y --strict", "")

		for i, p := range wholePages {
			d.script("open /whole" + strconv.Itoa(i))
			expect("a11y", p.want)
		}
		// A part of a page is not held to the rules for the whole.
		expect("a11y -s body", "")
	})
}
