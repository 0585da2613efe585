package host

import (
	"strings"
	"testing"
)

func TestS2AnInvalidStepIsNotQuotedWithHalfASecret(t *testing.T) {
	const secret = "open-sesame-if-you-please"
	t.Setenv("JR_TEST_SECRET", secret)
	h := mustNew(t, Config{Secrets: []string{"JR_TEST_SECRET"}})
	if err := h.CheckSecrets(); err != nil {
		t.Fatal(err)
	}
	_, err := h.Do(t.Context(), []string{"reload", strings.Repeat("x", 50) + secret})
	wantCode(t, err, CodeInvalidRequest)
	if message := AsError(err).Message; strings.Contains(message, "open-") {
		t.Errorf("the secret shows in %q", message)
	}
}
