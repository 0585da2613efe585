package webkit

import (
	"encoding/json"
	"strconv"
	"testing"
)

func TestOnlyEventsThatNothingReadsAreDropped(t *testing.T) {
	const piece = `{"method":"Network.dataReceived","params":{"requestId":"1"}}`
	for message, want := range map[string]bool{
		piece: true,
		`{"method":"Network.responseReceived","params":{"type":"Image"}}`:                      true,
		`{"method":"Network.responseReceived","params":{"type":"Document"}}`:                   false,
		`{"method":"Network.requestWillBeSent","params":{"type":"Image"}}`:                     false,
		`{"method":"Console.messageAdded","params":{"message":` + strconv.Quote(piece) + `}}`:  false,
		`{"result":{"value":` + strconv.Quote(`"message":`+strconv.Quote(piece)) + `},"id":1}`: false,
	} {
		wrapped, err := json.Marshal(map[string]any{"method": "Target.dispatchMessageFromTarget", "params": map[string]string{"message": message}})
		if got := isUnwanted(wrapped); err != nil || got != want {
			t.Errorf("dropped is %v for %s, with the error %v", got, message, err)
		}
	}
}
