package host

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

var requestCodes = map[string]string{
	`{"v":1,"command":"ping"}`:                                  "",
	` {"command":"visit","url":"localhost:3000","v":1} `:        "",
	`{"v":1,"command":"do","args":["fill","@e1","$env:X"]}`:     "",
	`{"v":1,"command":"do","args":["allow","evil.test"]}`:       "",
	`{"v":1,"command":"screenshot","selector":"a","full":true}`: "",
	`{"v":1,"command":"approve","id":"abc","always":true}`:      "",
	`{"v":1,"command":"pending","wait":true}`:                   "",
	`{"v":1,"command":"start","terms":{"policy":{"a":"b"}}}`:    "",
	`{"v":1,"command":"save"}`:                                  "",

	``:                 CodeInvalidRequest,
	`null`:             CodeInvalidRequest,
	`["ping"]`:         CodeInvalidRequest,
	`{"v":1}`:          CodeInvalidRequest,
	`{"v":1,"command"`: CodeInvalidRequest,

	`{"command":"ping"}`:         CodeVersion,
	`{"v":2,"command":"ping"}`:   CodeVersion,
	`{"v":"1","command":"ping"}`: CodeVersion,

	`{"v":1,"command":"eval"}`:                               CodeInvalidRequest,
	`{"v":1,"command":"ping"}{"v":1,"command":"stop"}`:       CodeInvalidRequest,
	`{"v":1,"command":"ping","url":"a"}`:                     CodeInvalidRequest,
	`{"v":1,"command":"visit","URL":"a"}`:                    CodeInvalidRequest,
	`{"v":1,"command":"visit","url":"a","allow":["a"]}`:      CodeInvalidRequest,
	`{"v":1,"command":"visit","url":7}`:                      CodeInvalidRequest,
	`{"v":1,"command":"deny","id":"abc","always":true}`:      CodeInvalidRequest,
	`{"v":1,"command":"start","terms":{"allow":["a"]}}`:      CodeInvalidRequest,
	"{\"v\":1,\"command\":\"visit\",\"url\":\"a\xff.test\"}": CodeInvalidRequest,
}

func TestD5RequestsAreParsedStrictly(t *testing.T) {
	for line, want := range requestCodes {
		if _, err := ParseRequest([]byte(line)); codeOf(err) != want {
			t.Errorf("%s: got %v, want the code %q", line, err, want)
		}
	}
	_, err := ParseRequest([]byte(strings.Repeat("[", MaxRequest)))
	wantCode(t, err, CodeInvalidRequest)
}

func TestAnOversizedAnswerBecomesAnError(t *testing.T) {
	if r := Respond(strings.Repeat("x", MaxResponse), nil); r.OK || r.Error.Code != CodeTooLarge {
		t.Errorf("got ok %v, error %v", r.OK, r.Error)
	}
	wantCode(t, ReadResponse(Lines(strings.NewReader(strings.Repeat("x", 99)), 10), nil), CodeTooLarge)
}

// FuzzProtocol sends any line to a host. It must get one line back, and leave the policy as it was.
func FuzzProtocol(f *testing.F) {
	for line := range requestCodes {
		f.Add([]byte(line))
	}
	f.Fuzz(func(t *testing.T, line []byte) {
		h := mustNew(t, allowing("shop.test"))
		// A step is then parsed, but no browser is asked for.
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		var result any
		request, err := ParseRequest(line)
		if err == nil {
			encoded, _ := encode(request)
			again, againErr := ParseRequest(encoded)
			if againErr != nil || !cmp.Equal(request, again, cmpopts.EquateEmpty()) {
				t.Fatalf("%s is read back as %+v, %v", encoded, again, againErr)
			}
			result, err = h.Handle(ctx, request)
		}
		var out bytes.Buffer
		if err := WriteResponse(&out, Respond(result, err)); err != nil {
			t.Fatal(err)
		}
		var r Response
		if json.Unmarshal(out.Bytes(), &r) != nil || bytes.Count(out.Bytes(), []byte("\n")) != 1 || r.OK != (r.Error == nil) || codeOf(err) == CodeFailed {
			t.Fatalf("the answer is %s", &out)
		}
		if list := h.Status().NavigationAllowlist; !slices.Equal(list, []string{"shop.test"}) {
			t.Fatalf("the list is now %q", list)
		}
	})
}
