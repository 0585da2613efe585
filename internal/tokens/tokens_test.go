package tokens

import (
	"strings"
	"testing"
)

func TestTheUsualFieldsAreMasked(t *testing.T) {
	for _, text := range []string{
		`{"access_token": "XX", "name": "Ada"}`,
		`{"a":{"csrfToken":"XX"},"name":"Ada"}`,
		`name=Ada&user%5Bpassword%5D=XX`,
		`https://shop.test/?api_key=XX&name=Ada`,
		`https://shop.test/#name=Ada&id_token=XX`,
		"--b\r\nContent-Disposition: form-data; name=\"wpEditToken\"\r\n\r\nXX\r\n--b\r\nContent-Disposition: form-data; name=\"who\"\r\n\r\nAda",
		`<input value="XX" name="csrfmiddlewaretoken"><input name="who" value="Ada">`,
		`<meta name=csrf-token content=XX><meta name=author content=Ada>`,
	} {
		for _, mask := range []func(string) string{MaskRequest, MaskResponse} {
			if got, want := mask(text), strings.Replace(text, "XX", Masked, 1); got != want {
				t.Errorf("got  %q\nwant %q", got, want)
			}
		}
	}
}

func TestAnExplanationAndAReferenceStay(t *testing.T) {
	for _, text := range []string{`{"password": "is too short"}`, `{"token": ["expired"]}`, `{"password":"$env:SHOP"}`, `{"author":"Ada","passenger":"Bo"}`} {
		if got := MaskResponse(text); got != text {
			t.Errorf("got %s", got)
		}
	}
	if got := MaskRequest(`{"password": "correct horse"}`) + MaskResponse(`{"authorization": "Bearer abc"}`); strings.Count(got, Masked) != 2 {
		t.Errorf("got %s", got)
	}
}

func TestCredentialHeaders(t *testing.T) {
	for header, want := range map[string]bool{
		"Authorization": true, "Proxy-Authorization": true, "Cookie": true, "Set-Cookie": true, "X-Csrf-Token": true, "X-Api-Key": true,
		"Content-Type": false, "Www-Authenticate": false, "Access-Control-Allow-Credentials": false,
	} {
		if IsCredentialHeader(header) != want {
			t.Errorf("%s: want %v", header, want)
		}
	}
}
