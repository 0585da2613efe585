package gate

import (
	"context"
	"fmt"
	"net/http"
	"testing"

	"github.com/jr-runner/jr/policy"
)

func secretWithSeparators(t *testing.T) (*policy.Secrets, string) {
	const value = "one&two=three;four=five"
	secrets := policy.NewSecrets(nil)
	check(t, secrets.Add("X", value))
	return secrets, value
}

func TestFieldNamesDoNotSplitASecretS2(t *testing.T) {
	secrets, value := secretWithSeparators(t)
	var names list[string]
	r := newRig(t, anyHost, Config{Secrets: secrets, Judge: func(ctx context.Context, req *Request) policy.Decision {
		names.add(fieldNames(req.Form(ctx)))
		return policy.Decision{Verdict: policy.Allow}
	}})
	r.send("POST", newWitness(t, "http", nil).URL, "pw="+value+"&next=1", "Content-Type", "application/x-www-form-urlencoded")
	equal(t, "names", names.last(), "pw|next")
}

func TestHARDoesNotSplitASecretIntoCookiesS2(t *testing.T) {
	secrets, value := secretWithSeparators(t)
	entry := Entry{RequestHeader: http.Header{"Cookie": {"a=" + value + "; b=1"}}, ResponseHeader: http.Header{"Set-Cookie": {value}}}
	archived := HAR([]Entry{entry}, secrets).Log.Entries[0]
	equal(t, "sent", fmt.Sprint(archived.Request.Cookies), "[{a [redacted]} {b [redacted]}]")
	equal(t, "set", fmt.Sprint(archived.Response.Cookies), "[{ [redacted]}]")
	equal(t, "the log's own header", entry.ResponseHeader.Get("Set-Cookie"), value)
}
