package e2e_test

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/jr-runner/jr/internal/browsertest"
	"github.com/jr-runner/jr/internal/runner"
)

// backOffice is a site with a long manual, a form behind an API, and a table whose rows and ids can change.
type backOffice struct {
	*site
	grown atomic.Bool
	// edited is the last tea's name and note.
	edited atomic.Value
}

func newBackOffice(t *testing.T) *backOffice {
	t.Helper()
	var manual strings.Builder
	for i := range 600 {
		fmt.Fprintf(&manual, "<h2>Part %d</h2><p>%s", i, strings.Repeat("Warm the pot before the leaves go in. ", 8))
		if i == 555 {
			manual.WriteString(`<p>Gyokuro is brewed at <b>55 degrees</b>. <a href=/>Order it</a>`)
		}
	}
	b := &backOffice{site: serve(t, map[string]string{
		"/manual": manual.String(),
		"/handlers": `<div id=root><div id=card>Card</div><div>Plain</div><div id=host></div></div><div id=dispatchEvent></div>
			<iframe srcdoc="<p id=p>Framed</p><script>p.onpointerdown = () => {}</script>"></iframe>
			<iframe sandbox srcdoc="<button>Scriptless</button>"></iframe>
			<iframe srcdoc="<button>Broken</button><script>Document.prototype.querySelectorAll = addEventListener = null</script>"></iframe>
			<script>root._reactListening1 = true; host.attachShadow({mode: 'open'}).innerHTML = '<p>Shadowed</p>';
			root.onclick = card.onclick = host.shadowRoot.firstChild.onclick = (event) => { document.title ||= event.target.id }</script>`,
		"/": `<form onsubmit="event.preventDefault(); fetch('/api/teas?key=1', {method: 'POST', headers: {'X-Csrf-Token': 'csrf-value'},
				body: JSON.stringify({name: tea.value, token: 'token-value'})})"><label>Name <input id=tea required></label><button>Add</button></form>
			<a href=/export>Export</a> <a href=/ target=_blank>Again</a> <img src=//127.0.0.1:8009/pixel.gif>
			<div style="cursor: pointer" onclick="this.remove(); notice.textContent = 'Dismissed'"><b>Dismiss</b> this</div><p id=notice></p>
			<span tabindex=0>Focusable</span> <i onclick="explode()">Break</i><script>function explode() { throw new Error('boom') }</script>
			<div style="height: 5000px"></div>`,
	})}
	b.Handle("POST /api/teas", func(w http.ResponseWriter, _ *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "sid", Value: "cookie-value"})
		http.Error(w, `{"errors": {"name": "is already taken"}, "access_token": "access-value"}`, http.StatusUnprocessableEntity)
	})
	b.Handle("/export", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Disposition", "attachment; filename=teas.csv")
		_, _ = io.WriteString(w, "name\nSencha\n")
	})
	teas := func() ([]string, int) {
		if b.grown.Load() {
			return []string{"Assam", "Bancha", "Sencha", "Matcha", "Oolong"}, 700
		}
		return []string{"Matcha", "Sencha"}, 10
	}
	b.Handle("/teas", func(w http.ResponseWriter, _ *http.Request) {
		names, first := teas()
		fmt.Fprint(w, "<!doctype html><table>")
		for i, name := range names {
			fmt.Fprintf(w, `<tr id=row-%d><td><input type=checkbox name=pick value=%[1]d><td>%[1]d<td>%s<td><a href=/teas/%[1]d>Edit</a>`, first+i, name)
		}
		fmt.Fprint(w, "</table><p><button>Same</button><button>Same</button>")
	})
	b.Handle("/teas/{id}", func(w http.ResponseWriter, r *http.Request) {
		names, first := teas()
		for i, name := range names {
			if r.Method == http.MethodPost && r.PathValue("id") == fmt.Sprint(first+i) {
				b.edited.Store(name + ": " + r.FormValue("note"))
			}
		}
		fmt.Fprint(w, "<!doctype html><form method=post><label>Note <textarea name=note></textarea></label><button>Save</button></form>")
	})
	return b
}

func (o outcome) lacks(t *testing.T, texts ...string) outcome {
	t.Helper()
	for _, text := range texts {
		if strings.Contains(o.stdout+o.stderr, text) {
			t.Errorf("the output holds %q\n%s%s", text, o.stdout, o.stderr)
		}
	}
	return o
}

func (a agent) picture(arguments map[string]any) image.Image {
	a.t.Helper()
	shot := a.result("screenshot", arguments)
	content, ok := shot.Content[len(shot.Content)-1].(*mcp.ImageContent)
	if !ok {
		a.t.Fatalf("the screenshot is %+v", shot.Content[0])
	}
	picture, err := png.Decode(bytes.NewReader(content.Data))
	if err != nil {
		a.t.Fatal(err)
	}
	return picture
}

func TestAnAgentsTasksOverMCP(t *testing.T) {
	forEnginesAtOnce(t, func(t *testing.T, engine string) {
		o, office, dir := newOperator(t, engine), newBackOffice(t), t.TempDir()
		file := filepath.Join(dir, "policy.yaml")
		if err := os.WriteFile(file, fmt.Appendf(nil, "version: 1\nallow: [%s]\ndownloads: true\n", office.URL[len("http://"):]), 0o600); err != nil {
			t.Fatal(err)
		}
		a := o.agent("", nil, "--policy", file, "--artifacts", dir, "--downloads", dir, "--timeout", "20s")
		editARow(t, a, o, office, dir)
		readALongPage(t, a, office)
		clickWhatHasAHandler(t, a, office)
		debugAForm(t, a, office, dir)
	})
}

func editARow(t *testing.T, a agent, o *operator, office *backOffice, dir string) {
	t.Helper()
	a.call("visit", map[string]any{"url": office.URL + "/teas"}).want(t, 0)
	row := a.call("snapshot", map[string]any{"grep": "sencha"}).want(t, 0).lacks(t, "Matcha").stdout
	a.do("check "+refIn(t, row, "checkbox")+"\nclick "+refIn(t, row, `link "Edit"`)).want(t, 0, "new url: "+office.URL+"/teas/11")
	form := a.call("snapshot", map[string]any{"interactive": true}).stdout
	a.do("fill "+refIn(t, form, `textbox "Note"`)+` "one\ntwo" --escapes`+"\nclick "+refIn(t, form, `button "Save"`)).want(t, 0)
	a.call("save", map[string]any{"file": "edit.journey", "noReads": true}).want(t, 0, "saved 5 steps").lacks(t, "warning")

	office.grown.Store(true)
	office.edited.Store("")
	audit, suggested := filepath.Join(dir, "audit.jsonl"), filepath.Join(dir, "suggested.yaml")
	o.jr("run", filepath.Join(dir, "edit.journey"), "--policy", filepath.Join(dir, "policy.yaml"), "--audit", audit).want(t, 0)
	if got := office.edited.Load(); got != "Sencha: one\r\ntwo" {
		t.Errorf("the replay edited %q, by\n%s", got, contentOf(t, filepath.Join(dir, "edit.journey")))
	}
	if err := os.WriteFile(suggested, []byte(o.jr("policy", "suggest", audit).want(t, 0, "read-only: true").stdout), 0o600); err != nil {
		t.Fatal(err)
	}
	o.jr("policy", "explain", "--policy", suggested, "POST", office.URL+"/teas/702").want(t, 0)
	o.jr("policy", "explain", "--policy", suggested, "POST", office.URL+"/api/teas").want(t, 1)

	a.do("click "+refIn(t, a.do("open "+office.URL+"/teas\nsnapshot -s p").stdout, `button "Same"`)).want(t, 0)
	a.call("save", nil).want(t, 0, "# @strict", "-- warning: line 14: its locator rests on the element's position")
}

func readALongPage(t *testing.T, a agent, office *backOffice) {
	t.Helper()
	visit := a.call("visit", map[string]any{"url": office.URL + "/manual"}).want(t, 0).stdout
	found := a.call("snapshot", map[string]any{"grep": "gyokuro"}).want(t, 0, `heading "Part 555"`, "55 degrees", `link "Order it" [ref=`).stdout
	if size := len(visit + found); size >= 3000 {
		t.Errorf("the fact took %d characters", size)
	}
	a.do("get text body --grep 'at 55 degrees'").want(t, 0, "Gyokuro is brewed")
	a.do("get text body").want(t, 0, "--offset 20000 reads on, and --grep").lacks(t, "Part 100")
	a.do("get text body --offset 20000").want(t, 0, "Part 100", "--offset 40000")
	at := regexp.MustCompile(`\[at (\d+)\]`).FindStringSubmatch(found)[1]
	a.do("snapshot --offset "+at).want(t, 0, "Gyokuro", "Part 556").lacks(t, "Part 554")
}

func clickWhatHasAHandler(t *testing.T, a agent, office *backOffice) {
	t.Helper()
	page := a.do("open "+office.URL+"/handlers\nsnapshot -i").
		want(t, 0, `"Shadowed" [clickable`, `"Framed" [clickable`, `button "Scriptless"`, `button "Broken"`).lacks(t, "Plain").stdout
	a.do("click "+refIn(t, page, `generic "Card"`)+"\nexpect title card\nerrors --strict").want(t, 0)
}

func debugAForm(t *testing.T, a agent, office *backOffice, dir string) {
	t.Helper()
	page := a.do("open "+office.URL+"/\nsnapshot -i").want(t, 0, `generic "Focusable" [clickable`).stdout
	add, dismiss := refIn(t, page, `button "Add"`), refIn(t, page, `generic "Dismiss this"`)
	a.do("click "+add).want(t, 0, `invalid field: textbox "Name" is required`)
	a.do("fill #tea Sencha\nclick "+add+"\nnetwork request /api/").
		want(t, 0, "status: POST "+office.URL+"/api/teas?key=1 (Fetch) 422", "is already taken", `"name":"Sencha"`, "x-csrf-token: [redacted]").
		lacks(t, "-value", "invalid field")
	a.do("click "+dismiss+"\nsnapshot --diff").want(t, 0, `+   - StaticText "Dismissed"`, `- - generic [clickable`).lacks(t, "Export")
	a.do("expect hidden "+dismiss+"\nclick "+dismiss+"\nget title").want(t, 1, "has been removed", "not run: 1 more").lacks(t, "timed out")
	a.do("click a\nclik a").want(t, 1, "nothing was run, since line 2 is wrong")
	a.do("click "+refIn(t, page, `generic "Break"`)+"\nerrors --stack").want(t, 0, "error: Error: boom", "\n    at explode")
	a.do("find --help").want(t, 0, "testid ID")
	a.call("blocked", nil).want(t, 0, "127.0.0.1:8009: ", `add "127.0.0.1:8009" to resources`)

	if size := a.picture(map[string]any{"full": true}).Bounds().Size(); size.Y != 2000 || size.X > 600 {
		t.Errorf("the full page is %v", size)
	}
	if plain, annotated := redPixels(a.picture(nil)), redPixels(a.picture(map[string]any{"annotate": true})); plain > 0 || annotated < 500 {
		t.Errorf("%d red pixels without labels, and %d with them", plain, annotated)
	}
	a.do("click "+refIn(t, page, `link "Export"`)).want(t, 0, "teas.csv, 12 bytes")
	if got := contentOf(t, filepath.Join(dir, "teas.csv")); got != "name\nSencha\n" {
		t.Errorf("the export is %q", got)
	}
	a.do("click "+refIn(t, page, `link "Again"`)).want(t, 0, "new tab: 1 "+office.URL)
}

func redPixels(picture image.Image) (count int) {
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if r, g, b, _ := picture.At(x, y).RGBA(); r>>8 == 0xd0 && g == 0 && b>>8 == 0x30 {
				count++
			}
		}
	}
	return count
}

func TestAQuestionThatIsNeverAnsweredHoldsNoLaterCall(t *testing.T) {
	engine := browsertest.Engines(t)[0]
	for _, version := range []string{"2025-06-18", "2026-07-28"} {
		o, shop, asked := newOperator(t, engine), newHostShop(t), make(chan struct{})
		a := o.agent(version, &mcp.ClientOptions{ElicitationHandler: func(ctx context.Context, _ *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
			close(asked)
			<-ctx.Done()
			return nil, ctx.Err()
		}}, "--allow", "localhost", "--confirm-writes")
		a.do("open "+shop.URL+"/order").want(t, 0)
		ctx, giveUp := context.WithCancel(t.Context())
		go func() {
			_, _ = a.CallTool(ctx, &mcp.CallToolParams{Name: "do", Arguments: map[string]any{"command": "click button"}})
		}()
		<-asked
		// Were the call held until the question ran out, it would miss this deadline.
		next, cancel := context.WithTimeout(t.Context(), runner.ConfirmTimeout/2)
		r, err := a.CallTool(next, &mcp.CallToolParams{Name: "do", Arguments: map[string]any{"command": "get url"}})
		if err != nil || r.IsError {
			t.Errorf("%s: the next call gave %+v, %v", version, r, err)
		}
		cancel()
		giveUp()
		shop.wantOrders(t, 0)
		_ = a.Close()
	}
}
