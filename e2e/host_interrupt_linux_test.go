package e2e_test

import (
	"net/http"
	"os"
	"testing"
)

func TestHostKeepsItsPageWhenAVisitIsInterrupted(t *testing.T) {
	forEnginesAtOnce(t, func(t *testing.T, engine string) {
		o := newOperator(t, engine)
		site := serve(t, map[string]string{"/": `<title>Draft</title><input>`, "/next": `<title>Next</title>`})
		asked, hungUp := make(chan struct{}, 1), make(chan struct{}, 1)
		site.Handle("/silent", func(_ http.ResponseWriter, r *http.Request) {
			asked <- struct{}{}
			<-r.Context().Done()
			hungUp <- struct{}{}
		})
		o.jr("start", "--allow", "localhost").want(t, 0)
		o.jr("visit", site.URL).want(t, 0)
		o.jr("do", "fill", "input", "unsaved words").want(t, 0)

		visit := command(o.env, "visit", site.URL+"/silent")
		if err := visit.Start(); err != nil {
			t.Fatal(err)
		}
		<-asked
		_ = visit.Process.Signal(os.Interrupt)
		if err := visit.Wait(); err == nil {
			t.Error("an interrupted visit passed")
		}
		<-hungUp
		o.jr("do", "get", "value", "input").want(t, 0, "unsaved words")
		if restarts := o.status().Restarts; restarts != 0 {
			t.Errorf("the browser was restarted %d times", restarts)
		}
		o.jr("visit", site.URL+"/next").want(t, 0, "Next")
	})
}
