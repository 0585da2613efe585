package e2e_test

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/jr-runner/jr/internal/runner"
)

// In each case the element with the class "it" has the given role and name, after accname and HTML-AAM.
// An "@" stands for a prefix that keeps the case's ids apart from the others.
var nameCases = []struct{ about, html, role, name string }{
	{"content", `<button class=it>Save</button>`, "button", "Save"},
	{"white space", "<button class=it>\n  Save \t the\n file </button>", "button", "Save the file"},
	{"inline children", `<button class=it>Un<b>believ</b>able</button>`, "button", "Unbelievable"},
	{"block children", `<a class=it href=#><div>One</div><div>Two</div></a>`, "link", "One Two"},
	{"inline-block children", `<a class=it href=#>One<span style="display: inline-block">Two</span></a>`, "link", "One Two"},
	{"line break", `<h2 class=it>One<br>Two</h2>`, "heading", "One Two"},
	{"image in content", `<a class=it href=#><img alt=Home> page</a>`, "link", "Home page"},
	{"decoration in content", `<a class=it href=#><img alt="">Plain</a>`, "link", "Plain"},
	{"child's aria-label", `<button class=it>Add <span aria-label=basket>B</span></button>`, "button", "Add basket"},
	{"child's title", `<button class=it><span title=Close></span></button>`, "button", "Close"},
	{"display none", `<button class=it>Shown<span hidden> not</span></button>`, "button", "Shown"},
	{"aria-hidden", `<button class=it>Shown<span aria-hidden=true> not</span></button>`, "button", "Shown"},
	{"visibility", `<button class=it>A <i style="visibility: hidden">B <b style="visibility: visible">C</b></i></button>`, "button", "A C"},
	{"style and script", `<button class=it>Go<style>x {}</style><script>0</script></button>`, "button", "Go"},
	{"generated content", `<style>#@b::before {content: "Pre "} #@b::after {content: " " attr(data-n)}</style><button class=it id=@b data-n=3>mid</button>`, "button", "Pre mid 3"},
	{"text-transform", `<h2 class=it style="text-transform: uppercase">Loud</h2>`, "heading", "LOUD"},
	{"a role not named by content", `<div class=it role=group>Text</div>`, "group", ""},
	{"submenu", `<div class=it role=menuitem>File<div role=menu><div role=menuitem>Open</div></div></div>`, "menuitem", "File"},

	{"aria-label over content", `<button class=it aria-label=Close>X</button>`, "button", "Close"},
	{"blank aria-label", `<button class=it aria-label=" ">Content</button>`, "button", "Content"},
	{"aria-label over label", `<label>Label <input class=it aria-label=Stated></label>`, "textbox", "Stated"},
	{"aria-labelledby over aria-label", `<p id=@a>Far</p><button class=it aria-labelledby=@a aria-label=Near>X</button>`, "button", "Far"},
	{"ids in their order", `<p id=@a>One</p><p id=@b>Two</p><button class=it aria-labelledby="@b @none @a">X</button>`, "button", "Two One"},
	{"no such id", `<button class=it aria-labelledby=@none>Content</button>`, "button", "Content"},
	{"an empty target", `<p id=@a></p><button class=it aria-labelledby=@a aria-label=Next>X</button>`, "button", "Next"},
	{"its own id", `<p id=@a>report</p><button class=it id=@b aria-label=Delete aria-labelledby="@b @a">X</button>`, "button", "Delete report"},
	{"a hidden target", `<p id=@a hidden>Out <b hidden>of sight</b></p><button class=it aria-labelledby=@a>X</button>`, "button", "Out of sight"},
	{"a target's hidden child", `<p id=@a>Seen <b hidden>unseen</b></p><button class=it aria-labelledby=@a>X</button>`, "button", "Seen"},
	{"no second hop", `<p id=@a aria-labelledby=@b>First</p><p id=@b>Second</p><button class=it aria-labelledby=@a>X</button>`, "button", "First"},
	{"a cycle", `<button class=it id=@a aria-labelledby=@b>A</button><p id=@b aria-labelledby=@a>B</p>`, "button", "B"},
	{"landmark", `<h2 id=@a>Offers</h2><section class=it aria-labelledby=@a>Text</section>`, "region", "Offers"},

	{"label for", `<label for=@a>Town</label><input class=it id=@a>`, "textbox", "Town"},
	{"label around", `<label>Street <textarea class=it></textarea></label>`, "textbox", "Street"},
	{"two labels", `<label for=@a>One</label><input class=it id=@a type=checkbox><label for=@a>Two</label>`, "checkbox", "One Two"},
	{"another field's label", `<label for=@a>Other <input class=it></label><input id=@a>`, "textbox", ""},
	{"a select in its label", `<label>Size <select class=it><option>Small</select></label>`, "combobox", "Size"},
	{"a button's label", `<label for=@a>Label</label><button class=it id=@a>Content</button>`, "button", "Label"},
	{"embedded text field", `<label><input class=it type=checkbox> Ring <input value=3> times</label>`, "checkbox", "Ring 3 times"},
	{"embedded select", `<label><input class=it type=radio> Every <select><option>day<option selected>week</select></label>`, "radio", "Every week"},
	{"embedded slider", `<label><input class=it type=checkbox> At <span role=slider aria-valuenow=2 aria-valuetext=low></span></label>`, "checkbox", "At low"},
	{"embedded password", `<label><input class=it type=checkbox> Keep <input type=password value=private></label>`, "checkbox", "Keep"},
	{"title over placeholder", `<input class=it title=Title placeholder=Hint>`, "textbox", "Title"},
	{"placeholder", `<input class=it type=search placeholder=Hint>`, "searchbox", "Hint"},
	{"label over title", `<label>Label <input class=it title=Title></label>`, "textbox", "Label"},
	{"content over title", `<a class=it href=# title=Title>Content</a>`, "link", "Content"},
	{"title", `<a class=it href=# title=Title></a>`, "link", "Title"},

	{"input button", `<input class=it type=button value=Count>`, "button", "Count"},
	{"submit", `<input class=it type=submit>`, "button", "Submit"},
	{"reset", `<input class=it type=reset>`, "button", "Reset"},
	{"image button", `<input class=it type=image alt=Send>`, "button", "Send"},
	{"alt over title", `<img class=it alt=Harbour title=Title>`, "image", "Harbour"},
	{"image's title", `<img class=it title=Title width=9 height=9>`, "image", "Title"},
	{"svg", `<svg class=it role=img><title>Chart</title></svg>`, "image", "Chart"},
	{"legend", `<fieldset class=it><legend>Delivery</legend>Text</fieldset>`, "group", "Delivery"},
	{"caption", `<table class=it><caption>Fares</caption><tr><td>1</table>`, "table", "Fares"},
	{"figcaption", `<figure class=it>Text<figcaption>Map</figcaption></figure>`, "figure", "Map"},
	{"summary", `<details><summary class=it>More</summary>Text</details>`, "DisclosureTriangle", "More"},
	{"option's label", `<select size=2><option class=it label=Short>Long</select>`, "option", "Short"},

	{"shadow content", `<div class=it role=button><template shadowrootmode=open>In <slot></slot> out</template>slotted</div>`, "button", "In slotted out"},
	{"a slot's fallback", `<div class=it role=button><template shadowrootmode=open><slot name=a>Fallback</slot></template>unslotted</div>`, "button", "Fallback"},
	{"ids stay in their tree", `<p id=@a>Outer</p><div><template shadowrootmode=open><p id=@a>Inner</p><button class=it aria-labelledby=@a>X</button></template></div>`, "button", "Inner"},
}

func TestAccessibleNames(t *testing.T) {
	var page strings.Builder
	for i, c := range nameCases {
		html := strings.NewReplacer("@", fmt.Sprintf("c%d-", i), "class=it", fmt.Sprintf("class=it%d", i)).Replace(c.html)
		page.WriteString("<div>" + html + "</div>\n")
	}
	site := serve(t, map[string]string{"/": page.String()})
	firstNode := regexp.MustCompile(`^- (\w+)(?: "([^"]*)")?`)
	forEachEngine(t, func(t *testing.T, engine string) {
		d := drive(t, engine, runner.Options{BaseURL: site.URL, HiddenText: "keep"})
		d.script("open /")
		for i, c := range nameCases {
			tree := d.read("snapshot -s .it" + strconv.Itoa(i))
			if node := firstNode.FindStringSubmatch(tree); node == nil || node[1] != c.role || node[2] != c.name {
				t.Errorf("%s: got %q, want the %s %q", c.about, tree, c.role, c.name)
			}
		}
		// Locators go by the same names.
		d.script(`
			find role button text --name "Two One" --exact
			> X
			find role heading text --name Loud --exact
			> LOUD
			expect --not attached find role button --name Near
			expect --not attached find role button --name "Shown not"
			expect attached find label Town`)
	})
}
