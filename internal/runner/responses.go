package runner

import (
	"fmt"
	"strings"

	"github.com/jr-runner/jr/internal/gate"
)

// A responseTest is --response-contains.
type responseTest struct {
	want string
	not  bool
	// missed says, by sequence number, why a response did not pass. A finished one is not decoded again.
	missed map[int]string
}

func (t *responseTest) holds(e gate.Entry) (bool, error) {
	if t.want == "" || e.Finished && t.missed[e.Sequence] != "" {
		return t.want == "", nil
	}
	text, whole := e.ResponseText()
	if strings.Contains(text, t.want) {
		return true, nil
	}
	if t.missed == nil {
		t.missed = map[int]string{}
	}
	if t.missed[e.Sequence] = ", whose response does not contain the text"; whole {
		return false, nil
	}
	t.missed[e.Sequence] += " in what was kept of it"
	if t.not {
		return false, fmt.Errorf("the response from %s was not kept whole, so it cannot be ruled out", e.URL)
	}
	return false, nil
}
