package journeyfmt

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func testdata(t *testing.T, name string) string {
	t.Helper()
	src, err := ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(src)
}

func checkGolden(t *testing.T, name, got string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(filepath.Join("testdata", name), []byte(got), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if diff := cmp.Diff(testdata(t, name), got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", name, diff)
	}
}

func TestJSON(t *testing.T) {
	got, err := json.MarshalIndent(mustParse(t, testdata(t, "full.journey")), "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	checkGolden(t, "full.json.golden", string(got)+"\n")

	const empty = `{"version":1,"source":"t.journey","allow":[],"steps":[]}`
	if got, err := json.Marshal(mustParse(t, "")); err != nil || string(got) != empty {
		t.Errorf("an empty journey gives %s, %v", got, err)
	}
}

func TestFormat(t *testing.T) {
	src := []byte(testdata(t, "full.journey"))
	got, err := Format("t.journey", src)
	if err != nil {
		t.Fatal(err)
	}
	checkGolden(t, "full.format.golden", string(got))
	checkProperties(t, src)

	if got, err := Format("t.journey", []byte("clik a")); got != nil || err == nil || !strings.HasPrefix(err.Error(), "t.journey:1:1: ") {
		t.Errorf("a bad file gives %q, %v", got, err)
	}
	if _, err := Format("t.journey", []byte("fill a '"+strings.Repeat(`\`, MaxSize-20)+"'")); err == nil {
		t.Error("a file that grows past the limit was formatted, and could not be read again")
	}
}

func TestStepsKnowTheirBlock(t *testing.T) {
	j := mustParse(t, testdata(t, "full.journey"))
	for i, s := range j.Steps {
		if inside := i == 1 || i == 2; (s.Block == j.Blocks[0]) != inside || (s.Block == nil) == inside {
			t.Errorf("line %d has the block %v", s.Line, s.Block)
		}
	}
	if got := j.Blocks[0].String(); got != "feature build-type:static new-cart" || j.Checkpoints() != 2 {
		t.Errorf("got %q and %d checkpoints", got, j.Checkpoints())
	}
}

func utf16LE(s string) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune(s)) {
		out = append(out, byte(unit&0xff), byte(unit>>8))
	}
	return string(out)
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	clean := "# @tags thé\nopen /\n\nfill #a 茶 # note\n"
	want := mustParse(t, clean)
	for name, src := range map[string]string{
		"BOM":             "\ufeff" + clean,
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(clean, "\n", "\r"),
		"no final break":  strings.TrimSuffix(clean, "\n"),
		"no-break spaces": strings.ReplaceAll(clean, " ", "\u00a0"),
		"trailing spaces": strings.ReplaceAll(clean, "\n", " \t\n"),
		"UTF-16":          utf16LE("\ufeff" + clean),
	} {
		if diff := cmp.Diff(want, mustParse(t, src)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
	for src, message := range map[string]string{
		utf16LE("open /"):         "t:1:2: the file holds a NUL byte, so it is UTF-16",
		"open /\nfill #a th\xe9":  "t:2:11: the byte 0xE9 is not valid UTF-8",
		"\ufefffill #a th\xe9 \n": "t:1:11: the byte 0xE9 is not valid UTF-8",
	} {
		if _, err := Parse("t", []byte(src)); err == nil || !strings.HasPrefix(err.Error(), message) {
			t.Errorf("%q gives %v, want %s", src, err, message)
		}
	}
}

func TestSizeLimit(t *testing.T) {
	path := filepath.Join(t.TempDir(), "big.journey")
	full := []byte(strings.Repeat("\n", MaxSize))
	if err := os.WriteFile(path, full, 0o600); err != nil {
		t.Fatal(err)
	}
	if src, err := ReadFile(path); err != nil || len(mustParse(t, string(src)).Steps) != 0 {
		t.Fatalf("a file at the limit: %v", err)
	}
	// A sparse file, which would not fit in memory if it were read whole.
	if err := os.Truncate(path, 1<<38); err != nil {
		t.Fatal(err)
	}
	_, readErr := ReadFile(path)
	_, parseErr := Parse(path, append(full, '\n'))
	_, argsErr := ParseArgs([]string{"open", string(full)})
	for _, err := range []error{readErr, parseErr, argsErr} {
		if err == nil || !strings.Contains(err.Error(), "larger than the limit of 1 MiB") {
			t.Errorf("got %v", err)
		}
	}
}

func TestAllowLimit(t *testing.T) {
	var src strings.Builder
	for i := range MaxAllowPatterns {
		fmt.Fprintf(&src, "allow h%d.test h0.test\n", i)
	}
	if j := mustParse(t, src.String()); len(j.Allow) != MaxAllowPatterns {
		t.Errorf("%d patterns", len(j.Allow))
	}
	for _, over := range []string{src.String() + "allow x.test y.test", "allow" + strings.Repeat(" /", 100_000)} {
		if errs := parseErrors(t, over); len(errs) != 1 || !strings.Contains(errs[0].Message, "at most 256") {
			t.Errorf("got %v", errs)
		}
	}
}

func TestAMaskKeepsItsBackslashes(t *testing.T) {
	const src = "#   @mask   /orders/\\d+  it's  # why\n# @mask  '\"a\" # \\d'  # why\n# @mask \"a\\\\b\""
	checkProperties(t, []byte(src))
	if diff := cmp.Diff([]string{`/orders/\d+  it's`, `"a" # \d`, `a\b`}, mustParse(t, src).Metadata.Masks); diff != "" {
		t.Error(diff)
	}
}
