package host

import (
	"crypto/x509"
	"encoding/pem"
	"maps"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/jr-runner/jr/internal/runner"
)

// A field that is added to the options is tested here with no change to the test.
func TestD1EveryOptionIsInTheDigest(t *testing.T) {
	// The host sets these itself.
	notTheOperators := map[string]bool{"Daemon": true, "Secrets": true, "KnownSecrets": true, "Confirm": true, "Debug": true}
	preferences := map[string]bool{"MaxOutput": true, "Timeout": true, "Viewport": true, "UserAgent": true}
	dir := t.TempDir()
	valid := map[string]any{
		"BaseURL": "http://a.test/", "Writable": []string{"**"}, "HiddenText": "keep", "Viewport": "800x600",
		"Variables": []string{"a=b"}, "Headers": []string{"A: b"}, "Resolve": []string{"a.test:127.0.0.1"}, "Audit": httptest.NewRecorder(),
		"PolicyFile": writeFile(t, dir, "policy.yaml", "{version: 1, allow: [a.test]}"), "CACert": writeCertificate(t, dir),
		"Isolate": "on", "ClientCerts": []string{"a.test=" + writeCertificate(t, dir)}, "Axe": writeFile(t, dir, "axe.js", "axe.version = 4"),
	}
	for field := range reflect.TypeFor[runner.Options]().Fields() {
		if notTheOperators[field.Name] {
			continue
		}
		config := allowing()
		config.Options.Artifacts = dir
		before := mustNew(t, config).Digest()
		setField(reflect.ValueOf(&config.Options).Elem().FieldByIndex(field.Index), valid[field.Name])
		if field.Name == "FileRoot" {
			if _, err := New(config); err == nil {
				t.Error("a host took a file root")
			}
			continue
		}
		after := mustNew(t, config).Digest()
		policyDiffers, settingsDiffer := !maps.Equal(before.Policy, after.Policy), !maps.Equal(before.Settings, after.Settings)
		if policyDiffers == preferences[field.Name] || settingsDiffer != preferences[field.Name] {
			t.Errorf("%s changes the digest of the policy: %v, and of the other settings: %v", field.Name, policyDiffers, settingsDiffer)
		}
	}
}

func TestD1ABareStartAsksForNoPolicy(t *testing.T) {
	if digest := mustNew(t, allowing()).Digest(); len(digest.Policy) > 0 {
		t.Errorf("it asks for %v", digest.Policy)
	}
}

// setField makes a value up if none is given.
func setField(field reflect.Value, value any) {
	switch {
	case value != nil:
		field.Set(reflect.ValueOf(value))
	case field.Kind() == reflect.Bool:
		field.SetBool(true)
	case field.CanInt():
		field.SetInt(7)
	case field.Kind() == reflect.String:
		field.SetString("a.test")
	default:
		field.Set(reflect.ValueOf([]string{"a.test"}))
	}
}

func writeFile(t *testing.T, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func writeCertificate(t *testing.T, dir string) string {
	t.Helper()
	server := httptest.NewTLSServer(nil)
	defer server.Close()
	key, err := x509.MarshalPKCS8PrivateKey(server.TLS.Certificates[0].PrivateKey)
	if err != nil {
		t.Fatal(err)
	}
	certificate := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	return writeFile(t, dir, "ca.pem", string(certificate)+string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})))
}
