package debuglog

import (
	"strings"
	"testing"
)

func TestMessagesLoseWhatCouldBeSecret(t *testing.T) {
	redact := strings.NewReplacer("hunter2", "$env:PASSWORD").Replace
	for message, wanted := range map[string]string{
		`{"method":"browsingContext.navigate","params":{"url":"http://a.test/?hunter2"}}`:                                                 "http://a.test/?$env:PASSWORD",
		`{"method":"browsingContext.navigate","params":{"url":"` + strings.Repeat("x", maxString-6) + `hunter2"}}`:                        "x$env:P",
		`{"method":"input.performActions","params":{"actions":[{"type":"key","actions":[{"type":"keyDown","value":"HIDDEN"}]}]}}`:         `[{"actions":"…","type":"key"}]`,
		`{"method":"input.performActions","params":{"actions":[{"type":"pointer","actions":[{"type":"pointerMove","x":7}]}]}}`:            `"x":7`,
		`{"method":"script.callFunction","params":{"arguments":[{"value":"fill"},{"value":"HIDDEN"},{}],"functionDeclaration":"HIDDEN"}}`: `"method":"fill"`,
		`{"method":"script.callFunction","params":{"arguments":[{"value":"HIDDEN"}]}}`:                                                    "script.callFunction",
		`{"method":"browsingContext.userPromptOpened","params":{"type":"alert","message":"HIDDEN"}}`:                                      "alert",
		`{"method":"network.beforeRequestSent","params":{"request":{"method":"GET","headers":[{"value":{"value":"HIDDEN"}}]}}}`:           "GET",
		`{"type":"success","id":4,"result":{"data":"HIDDEN","cookies":[{"value":{"type":"string","value":"HIDDEN"}}]}}`:                   `"id":4`,
		`{"type":"error","error":"no such frame","message":"hunter2"}`:                                                                    "no such frame",
		`HIDDEN`: "…",
	} {
		var out strings.Builder
		New(&out).Write("firefox-1", "bidi", Message([]byte(message), redact))
		if got := out.String(); !strings.Contains(got, wanted) || strings.Contains(got, "HIDDEN") || strings.Contains(got, "hunt") {
			t.Errorf("%s\nis logged as %swhich should hold %s and no secret", message, got, wanted)
		}
	}
}

func TestAFullLogSaysSoOnce(t *testing.T) {
	var out strings.Builder
	log := &Log{out: &out, room: 150}
	for range 5 {
		log.Write("firefox-1", "step", "open /")
	}
	if lines := strings.Split(strings.TrimSpace(out.String()), "\n"); len(lines) != 2 || !strings.Contains(lines[1], `"full"`) {
		t.Errorf("the log reads\n%s", out.String())
	}
}
