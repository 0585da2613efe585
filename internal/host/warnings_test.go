package host

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestASecretThatOnlyThePolicyFileNamesIsWarnedOf(t *testing.T) {
	config := allowing("a.test")
	config.Options.PolicyFile, config.Secrets = filepath.Join(t.TempDir(), "policy.yaml"), []string{"NAMED"}
	if err := os.WriteFile(config.Options.PolicyFile, []byte("{version: 1, allow: [a.test], secrets: {NAMED: [a.test], FORGOTTEN: [a.test]}}"), 0o600); err != nil {
		t.Fatal(err)
	}
	if got := mustNew(t, config).Warnings(); len(got) != 1 || !strings.Contains(got[0], "without --secret FORGOTTEN") {
		t.Errorf("got %q", got)
	}
}
