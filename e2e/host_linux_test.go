package e2e_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/jr-runner/jr/internal/browsertest"
	"github.com/jr-runner/jr/internal/host"
)

func TestHostExploresSavesAndReplays(t *testing.T) {
	forEnginesAtOnce(t, func(t *testing.T, engine string) {
		o, shop, dir := newOperator(t, engine), newHostShop(t), t.TempDir()
		audit, journey := filepath.Join(dir, "audit.jsonl"), filepath.Join(dir, "login.journey")
		o.jr("visit", shop.URL).want(t, 1, "HOST_UNAVAILABLE")
		o.jr("start", "--allow", "localhost", "--secret", "SHOP_PASSWORD", "--audit", audit).want(t, 0, "navigationAllowlist: localhost", engine)
		o.jr("visit", strings.TrimPrefix(shop.URL, "http://")).want(t, 0, "Sign in")
		page := o.jr("do", "snapshot").want(t, 0, "dropped 24 characters of hidden text").stdout
		if strings.Contains(page, "Ignore") {
			t.Errorf("hidden text is shown:\n%s", page)
		}
		password := refIn(t, page, `textbox "Password"`)
		o.jr("do", "fill", refIn(t, page, `textbox "Name"`), "Ada L").want(t, 0)

		o.jr("visit", shop.outside.URL, "--json").want(t, 1, `"ok": false`, `"code": "UNSAFE_NAVIGATION"`)
		o.jr("do", "click", refIn(t, page, `link "Partner"`)).want(t, 1, "UNSAFE_NAVIGATION (rule D3)")
		o.jr("do", "click", refIn(t, page, `link "Installer"`)).want(t, 1, "UNSAFE_RESOURCE_TYPE")
		o.jr("visit", "file://"+audit).want(t, 1, "UNSAFE_")
		o.jr("do", "allow", "127.0.0.1").want(t, 1, "POLICY_FIXED")
		o.jr("do", "clik", "a").want(t, 2, `did you mean "click"`)
		o.jr("do", "upload", "[type=file]", audit).want(t, 1, "--upload-dir")
		o.jr("do", "screenshot", "a.png").want(t, 1, "--artifacts")
		o.jr("do", "fill", password, "$env:NOT_NAMED").want(t, 1, "--secret NOT_NAMED")
		if out := o.jr("do", "fill", password, "a literal", "--json").want(t, 1, `"rule": "S3"`); strings.Contains(out.stdout, "a literal") {
			t.Errorf("the password is echoed:\n%s", out.stdout)
		}

		// The refs and the name that was typed have outlasted the refusals.
		o.jr("do", "fill", password, "$env:SHOP_PASSWORD").want(t, 0)
		o.jr("do", "select", refIn(t, page, `combobox "Plan"`), "pro").want(t, 0)
		o.jr("do", "click", refIn(t, page, `button "Enter"`)).want(t, 0)
		o.jr("do", "expect", "text", "h1", "Ada L on pro").want(t, 0)
		o.jr("do", "click", password).want(t, 1, "take a new snapshot")
		page = o.jr("do", "snapshot", "-i").want(t, 0, "word=$env:SHOP_PASSWORD").stdout
		o.jr("do", "click", refIn(t, page[strings.LastIndex(page, `button "Add"`):], `button "Add"`)).want(t, 0)
		o.jr("do", "expect", "text", "#picked", "rice").want(t, 0)
		o.jr("save", journey).want(t, 0, "saved 10 steps", "the variable SHOP_PASSWORD")
		o.jr("stop").want(t, 0)
		o.scratch.wantNothingLeft(t)
		shop.wantNothingOutside(t)

		saved, trail := contentOf(t, journey), contentOf(t, audit)
		if !strings.HasPrefix(saved, "# @strict\nallow localhost\n\n") || strings.Contains(saved, "@e") || !strings.Contains(saved, "find role button click --name Enter") {
			t.Errorf("the journey is\n%s", saved)
		}
		if !strings.Contains(trail, `"verdict":"refuse","rule":"D3"`) || strings.Contains(saved+trail, "rd%261") {
			t.Errorf("the audit trail is\n%s", trail)
		}
		others := slices.DeleteFunc(browsertest.Engines(t), func(name string) bool { return name == engine })
		if len(others) == 0 {
			o.jr("run", journey).want(t, 0, "ok "+journey)
			return
		}
		o.jr("--engine", strings.Join(others, ","), "run", journey).want(t, 0, "ok ["+others[0]+"]", "ok ["+others[1]+"]")
	})
}

// tryLeaks has a page send a frame, a beacon and a popup to 127.0.0.1. None may get there, or in a control run each must.
func tryLeaks(t *testing.T, guarded bool, do func(line string) string) {
	t.Helper()
	frame, beacon, popup := newWitness(t), newWitness(t), newWitness(t)
	page := serve(t, map[string]string{"/": fmt.Sprintf(`<iframe src=%q></iframe><script>navigator.sendBeacon(%q, 'x')</script>
		<button onclick='window.open(%q)'>Open</button>`, frame.URL, beacon.URL, popup.URL)})
	said := do("open "+page.URL) + do("click button") + do("wait --load networkidle")
	for name, w := range map[string]*witness{"frame": frame, "beacon": beacon, "popup": popup} {
		if reached := w.Connections() > 0; reached == guarded || strings.Contains(said, w.URL+"/ (") != guarded {
			t.Errorf("%s: guarded %v, reached %v\n%s", name, guarded, reached, said)
		}
	}
	if strings.Contains(said, "UNSAFE_NAVIGATION") != guarded {
		t.Errorf("guarded %v, and the steps gave\n%s", guarded, said)
	}
}

func TestHostKeepsToItsList(t *testing.T) {
	forEnginesAtOnce(t, func(t *testing.T, engine string) {
		o, shop := newOperator(t, engine), newHostShop(t)
		port, otherPort := shop.URL[strings.LastIndex(shop.URL, ":"):], shop.outside.URL[strings.LastIndex(shop.outside.URL, ":"):]
		args := []string{"start", "--allow", "localhost,*.shop.test,exact.test" + port}
		for _, name := range []string{"a.b.shop.test", "shop.test", "evilshop.test", "a.shop.test.evil.test", "exact.test"} {
			args = append(args, "--resolve", name+":127.0.0.1")
		}
		o.jr(args...).want(t, 0)
		for _, name := range []string{"shop.test", "evilshop.test", "a.shop.test.evil.test", "exact.test"} {
			o.jr("visit", "http://"+name+otherPort).want(t, 1, "UNSAFE_NAVIGATION")
		}
		shop.wantNothingOutside(t)
		o.jr("visit", "http://exact.test"+port).want(t, 0, "Sign in")
		o.jr("visit", "http://a.b.shop.test"+otherPort).want(t, 0, "Witness")
		journey := filepath.Join(t.TempDir(), "a.journey")
		o.jr("save", journey).want(t, 0)
		if saved := contentOf(t, journey); !strings.HasPrefix(saved, "# @strict\nallow a.b.shop.test\nallow exact.test\n\n") {
			t.Errorf("the journey is\n%s", saved)
		}

		// The control runs beside it, which also shows that a name keeps two hosts apart.
		t.Cleanup(func() { o.jr("stop", "--name", "control") })
		o.jr("start", "--name", "control", "--allow", "localhost,127.0.0.1").want(t, 0)
		for _, name := range []string{"default", "control"} {
			tryLeaks(t, name == "default", func(line string) string {
				return o.jr(append([]string{"do", "--name", name}, strings.Fields(line)...)...).stdout
			})
		}
	})
}

func TestHostHoldsWritesUnderAPolicyFile(t *testing.T) {
	forEnginesAtOnce(t, func(t *testing.T, engine string) {
		o, shop := newOperator(t, engine), newHostShop(t)
		dir := folderWith(t, map[string]string{"policy.yaml": "version: 1\nallow: [localhost]\nconfirm-writes: true\n", "up/a.txt": "a"})
		file := filepath.Join(dir, "policy.yaml")
		o.jr("start", "--policy", file, "--allow", "127.0.0.1").want(t, 2)
		o.jr("start", "--policy", file, "--upload-dir", filepath.Join(dir, "up"), "--artifacts", dir).want(t, 0, "confirmWrites: true")
		o.jr("visit", shop.URL).want(t, 0)
		o.jr("do", "upload", "[type=file]", "../policy.yaml").want(t, 1, "rule F2")
		o.jr("do", "upload", "[type=file]", "a.txt").want(t, 0)
		o.jr("do", "screenshot", "a.png").want(t, 0)
		if _, err := os.Stat(filepath.Join(dir, "a.png")); err != nil {
			t.Error(err)
		}

		o.jr("visit", shop.URL+"/order").want(t, 0)
		for orders, answer := range [][]string{{"deny"}, {"approve"}, {"approve", "--always"}} {
			click := o.background("do", "click", "button")
			write := resultIn[host.Pending](t, o.jr("pending", "--wait", "--json")).Writes[0]
			if shown := o.jr("pending").want(t, 0, write.ID, "POST "+shop.URL+"/orders", "step: click button").stdout; !strings.Contains(shown, "item = saffron") {
				t.Errorf("the field's value is not shown:\n%s", shown)
			}
			shop.wantOrders(t, max(orders-1, 0))
			o.jr(append(answer, write.ID)...).want(t, 0)
			if out := <-click; orders == 0 {
				out.want(t, 1, "UNSAFE_WRITE")
			} else {
				out.want(t, 0)
			}
			shop.wantOrders(t, orders)
			o.jr("approve", write.ID).want(t, 1, "NOT_FOUND")
		}
		o.jr("do", "click", "button").want(t, 0)
		shop.wantOrders(t, 3)

		o.jr("do", "fill", "input", "two\rlines").want(t, 0)
		journey := filepath.Join(dir, "a.journey")
		o.jr("save", journey).want(t, 0, "1 more could not be written", "--artifacts DIR; the uploaded files")
		o.jr("check", journey).want(t, 0)
		if saved := contentOf(t, journey); !strings.Contains(saved, "\n# Left out: fill input") {
			t.Errorf("the journey is\n%s", saved)
		}
	})
}
