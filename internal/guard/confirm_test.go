package guard

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/jr-runner/jr/internal/options"
)

var asForm = http.Header{"Content-Type": {"application/x-www-form-urlencoded"}}

// asking returns options under which a person always gives one answer, and the questions that they get.
func asking(answer options.Answer) (options.Options, chan options.Write) {
	asked := make(chan options.Write, 10)
	return options.Options{ConfirmWrites: true, Secrets: readSecret, Confirm: func(_ context.Context, write options.Write) options.Answer {
		asked <- write
		return answer
	}}, asked
}

func TestOnlyAYesSendsAWriteW5(t *testing.T) {
	for answer, want := range map[options.Answer]string{
		options.No: "3 asked, 0 sent", options.Unanswered: "3 asked, 0 sent", options.Once: "3 asked, 3 sent", options.Always: "2 asked, 3 sent",
	} {
		o, asked := asking(answer)
		r := newRig(t, o)
		for _, path := range []string{"/a", "/a", "/b"} {
			r.send("POST", r.url("shop.test", path), asForm, strings.NewReader("a=b"))
		}
		equal(t, fmt.Sprint("answer ", answer), fmt.Sprintf("%d asked, %d sent", len(asked), r.received.Load()), want)
	}
}

func TestNoWayRoundAPersonIsSuggestedW5(t *testing.T) {
	no, _ := asking(options.No)
	silence, _ := asking(options.Unanswered)
	for _, c := range []struct {
		options  options.Options
		says     string
		suggests bool
	}{
		{no, "a person refused it", false},
		{silence, "no one confirmed it", false},
		{options.Options{ConfirmWrites: true}, "no one confirmed it", true},
	} {
		r := newRig(t, c.options)
		r.send("POST", r.url("shop.test", "/"), nil, nil)
		blocked, failure := r.EndStep()
		refusal, _ := errors.AsType[Refusal](failure)
		equal(t, "message", refusal.Message, "POST "+r.url("shop.test", "/")+" is a write, and "+c.says)
		equal(t, c.says+": the failure suggests", refusal.Suggestion != "", c.suggests)
		equal(t, c.says+": the list suggests", blocked[0].Page.Suggestion != "", c.suggests)
	}
}

func TestAQuestionHoldsNoSecretW5S2(t *testing.T) {
	o, asked := asking(options.No)
	r := newRig(t, o)
	_, err := r.ReadSecret("KEY")
	check(t, err)
	r.NameStep("click " + secret)
	long := strings.Repeat("x", 55)
	r.send("POST", r.url("shop.test", "/"+secret), asForm, strings.NewReader("user=ada&"+secret+"=1&csrf_token=abc&note="+long+secret))
	equal(t, "question", fmt.Sprint(<-asked), "{POST "+r.url("shop.test", "/$env:KEY")+
		" [user $env:KEY csrf_token note] [ada 1 [redacted] "+long+"$env:… (63 characters)] click $env:KEY}")
}

func TestAlwaysCoversOneSetOfFieldsW5(t *testing.T) {
	o, asked := asking(options.Always)
	r := newRig(t, o)
	asJSON := http.Header{"Content-Type": {"application/json"}}
	for _, c := range []struct {
		header http.Header
		body   string
		asks   int
	}{
		{asForm, "action=stash&text=a", 1},
		{asForm, "text=b&action=stash", 0},
		{asForm, "action=stash&text=a&delete=1", 1},
		{asForm, "action=stash", 1},
		{asForm, "action=stash&text=a&delete", 1},
		{asForm, "action=stash&text=a&delete", 1},
		{asForm, "action=stash&text=" + strings.Repeat("a", 2<<20) + "&delete=1", 1},
		{asJSON, `{"action": "stash", "text": 1}`, 1},
		{asJSON, `{"action": "stash", "text": 2}`, 0},
		{asJSON, `{"action": "stash", "text": 2} {"delete": 1}`, 1},
	} {
		r.send("POST", r.url("shop.test", "/upload"), c.header, strings.NewReader(c.body))
		if equal(t, fmt.Sprintf("questions about %.50s", c.body), len(asked), c.asks); len(asked) > 0 {
			<-asked
		}
	}
}

func TestBackgroundWritesCanBeOnlyListedW1(t *testing.T) {
	for listed, want := range map[bool]string{false: "Fetch W1 x1, fails W1", true: "Fetch W1 x1"} {
		r := newRig(t, options.Options{ReadOnly: true, ListBackgroundWrites: listed})
		r.send("POST", r.url("shop.test", "/ping"), asFetch, nil)
		equal(t, "a script's", r.outcome(), want)
		r.send("POST", r.url("shop.test", "/form"), asTab, nil)
		equal(t, "a form's", r.outcome(), "Document W1 x1, fails W1")
		equal(t, "requests", r.received.Load(), 0)
	}
}

func TestAWriteWhoseBodyNeverEndsIsAskedAboutW5(t *testing.T) {
	t.Parallel()
	o, asked := asking(options.No)
	r := newRig(t, o)
	body, _ := io.Pipe()
	defer time.AfterFunc(5*fieldsTimeout, func() { _ = body.CloseWithError(errors.New("nobody was asked")) }).Stop()
	r.send("POST", "https://shop.test/", asForm, struct {
		io.Reader
		io.Closer
	}{io.MultiReader(strings.NewReader("first=1"), body), body})
	write := <-asked
	equal(t, "fields", fmt.Sprint(write.Fields, write.Values), "[first] [(not read to its end)]")
	equal(t, "outcome", r.outcome(), "Other W5 x1, fails W5")
}

func TestASlowBodyIsSentWholeAfterAYesW5(t *testing.T) {
	t.Parallel()
	o, asked := asking(options.Once)
	r := newRig(t, o)
	body, page := io.Pipe()
	go func() {
		_, _ = io.WriteString(page, "first=1")
		select {
		case <-asked:
			_, _ = io.WriteString(page, "&second=2")
		case <-time.After(5 * fieldsTimeout):
		}
		_ = page.Close()
	}()
	equal(t, "what the server got", r.send("POST", r.url("shop.test", "/body"), asForm, body).Get("Echo"), "first=1&second=2")
}

func TestTheStepWaitsForAPersonAndItsTimeStandsStillW5(t *testing.T) {
	asked, answers := make(chan struct{}), make(chan options.Answer)
	r := newRig(t, options.Options{ConfirmWrites: true, Confirm: func(context.Context, options.Write) options.Answer {
		close(asked)
		return <-answers
	}})
	sent := make(chan struct{})
	go func() {
		defer close(sent)
		r.send("POST", r.url("shop.test", "/"), nil, nil)
	}()
	<-asked
	ctx, cancel := r.config.Clock.WithTimeout(r.step, quietPeriod)
	defer cancel()
	decided := make(chan error, 1)
	go func() { decided <- r.AwaitDecisions(ctx) }()
	select {
	case err := <-decided:
		t.Errorf("the step ended before the answer, with %v", err)
	case <-time.After((maxQuietPeriods + 1) * quietPeriod):
	}
	answers <- options.Once
	<-sent
	equal(t, "requests", r.received.Load(), 1)
}
