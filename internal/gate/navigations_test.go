package gate

import (
	"io"
	"net/http"
	"strings"
	"testing"
)

func TestOnlyANavigationWithNoAnswerIsCalledOff(t *testing.T) {
	asked, release := make(chan struct{}), make(chan struct{})
	server := newWitness(t, "http", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		if r.URL.Path == "/begun" {
			_ = http.NewResponseController(w).Flush()
		} else {
			asked <- struct{}{}
		}
		select {
		case <-release:
			_, _ = io.WriteString(w, "whole")
		case <-r.Context().Done():
		}
	})
	r := newRig(t, anyHost, Config{})
	begun, err := r.client.RoundTrip(r.newRequest(http.MethodGet, server.URL+"/begun", "", "Sec-Fetch-Dest", "document"))
	check(t, err)
	defer begun.Body.Close()
	silent, image := make(chan reply), make(chan reply)
	go func() { silent <- r.navigate(server.URL + "/silent") }()
	go func() { image <- r.get(server.URL+"/image", "Sec-Fetch-Dest", "image") }()
	<-asked
	<-asked

	equal(t, "called off", strings.Join(r.CallOffNavigations(), " "), server.URL+"/silent")
	equal(t, "the navigation's status", (<-silent).status, http.StatusNoContent)
	close(release)
	equal(t, "the image", (<-image).body, "whole")
	body, err := io.ReadAll(begun.Body)
	check(t, err)
	equal(t, "the document that had begun", string(body), "whole")
	equal(t, "called off a second time", len(r.CallOffNavigations()), 0)
}
