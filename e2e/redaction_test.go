package e2e_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/jr-runner/jr/internal/runner"
	"github.com/jr-runner/jr/journeyfmt"
)

func resolving(secret string) func(string) (string, error) {
	return func(string) (string, error) { return secret, nil }
}

// The secret has the characters at which text is split or that are escaped, and no piece of it may show.
func TestS2NoPieceOfASecretIsPrinted(t *testing.T) {
	const secret = "QQQQ]@#ZZZZ"
	site := serve(t, map[string]string{"/": `<input oninput="plant(value)"><div id=holder></div><script>
		function plant(v) {
			holder.innerHTML = '<a href="/gone?' + v + '">Link</a><p style="opacity: 0">' + v + '</p><div id="' + v + '"></div>' +
				'<select class="' + "x".repeat(68) + v + '"></select>' +
				'<button class=alert>Alert</button><button class=off disabled id="' + "x".repeat(68) + v + '">Off</button>';
			holder.querySelector(".alert").onclick = () => { for (const limit of [10000, 10240]) alert(v.repeat(30) + "x".repeat(limit - 335) + v) };
			console.log({text: "🙂".repeat(22) + "x" + v + "🙂".repeat(40) + "x"});
		}</script>`})
	forEachEngine(t, func(t *testing.T, engine string) {
		d := drive(t, engine, runner.Options{BaseURL: site.URL, HiddenText: "mark", Secrets: resolving(secret)})
		d.script("open /\nfill input $env:X")
		for line, want := range map[string]string{
			"links":                                  "404 /gone?$env:X",
			"get text p":                             "[hidden: $env:X]",
			"snapshot":                               "[hidden: $env:X]",
			"a11y":                                   "x$env",
			"console":                                "{text: ",
			"click .alert":                           `"type":"alert"`,
			"is checked .off":                        "x$env",
			"expect --timeout 1 value #holder>div x": "div#$env:X has no value",
		} {
			encoded, err := json.Marshal(d.step(line))
			if text := string(encoded); err != nil || strings.Contains(text, "QQ") || strings.Contains(text, "ZZ") || !strings.Contains(text, want) {
				t.Errorf("%s lacks %q or shows the secret: %s", line, want, strings.ReplaceAll(text, "xxxxxxxxxx", ""))
			}
		}
	})
}

func TestS2ASavedLocatorHoldsNoSecret(t *testing.T) {
	site := serve(t, map[string]string{"/": `<input oninput="nextSibling.id = value"><button></button>`})
	forEachEngine(t, func(t *testing.T, engine string) {
		d := drive(t, engine, runner.Options{BaseURL: site.URL, Daemon: true, Secrets: resolving("QQQQ@ZZZZ")})
		d.script("open /\nfill input $env:X\nsnapshot -s button\n> - button [ref=e1]")
		step, err := journeyfmt.ParseArgs([]string{"click", "@e1"})
		if err != nil {
			t.Fatal(err)
		}
		if line, _ := d.Record(t.Context(), step); line.Text != `click "body > button"` {
			t.Errorf("got %+v", line)
		}
	})
}

// A resolver's secret is unknown until its step, so the earlier outputs are printed again.
func TestS2ALateSecretIsRedactedBeforeTheCut(t *testing.T) {
	site := serve(t, map[string]string{"/": `<input><a href=/>A link</a><a href=/></a><p>` + strings.Repeat("x", 27) + `link`})
	journey, err := journeyfmt.Parse("late.journey", []byte("open /\nsnapshot -s a\nget text p\nfill input $env:X\nsnapshot -s a\na11y --strict -s a+a"))
	if err != nil {
		t.Fatal(err)
	}
	forEachEngine(t, func(t *testing.T, engine string) {
		setup, err := runner.Prepare(runner.Options{BaseURL: site.URL, MaxOutput: 30, Secrets: resolving("link")})
		if err != nil {
			t.Fatal(err)
		}
		r := setup.Run(t.Context(), browserFor(t, engine), journey, runner.Hooks{})
		if len(r.Checkpoints) != 3 || r.Failure == nil || !strings.Contains(r.Failure.Page.Message, "link-name: Give each link text") {
			t.Fatalf("got %+v, %+v", r.Checkpoints, r.Failure)
		}
		for i, want := range []string{`- link "A $env:X"`, strings.Repeat("x", 27) + "$en", `- link "A $env:X"`} {
			if got, _, _ := strings.Cut(r.Checkpoints[i].Page.Output, "\n"); got != want {
				t.Errorf("checkpoint %d is %q, want %q", i, got, want)
			}
		}
	})
}
