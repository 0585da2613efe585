package options

import (
	"bytes"
	"encoding/pem"
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestCACertHasALimit(t *testing.T) {
	server := httptest.NewTLSServer(nil)
	defer server.Close()
	certificate := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	for size, want := range map[int]string{4 << 20: "<nil>", 4<<20 + 1: "larger than the limit of 4 MiB"} {
		path := filepath.Join(t.TempDir(), "ca.pem")
		if err := os.WriteFile(path, append(bytes.Repeat([]byte("\n"), size-len(certificate)), certificate...), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Check(Options{CACert: path}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%d bytes: got %v, want %s", size, err, want)
		}
	}
}
