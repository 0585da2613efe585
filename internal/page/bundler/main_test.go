package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheBundleIsFresh(t *testing.T) {
	want, err := bundle("..")
	if err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile(filepath.Join("..", bundleFile))
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(got, want) {
		t.Errorf("%s is stale; run go generate ./internal/page", bundleFile)
	}
}

func TestABrokenModuleIsAnError(t *testing.T) {
	for name, source := range map[string]string{
		"syntax":         `export function dispatch( {}`,
		"missing module": `export { dispatch } from "./absent.js";`,
		"missing export": `export function other() {}`,
		"warning":        `export const dispatch = (x) => typeof x === "strnig";`,
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			folder := filepath.Join(dir, "js", "act")
			if err := os.MkdirAll(folder, 0o755); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(filepath.Join(folder, "main.js"), []byte(source), 0o644); err != nil {
				t.Fatal(err)
			}
			if _, err := bundle(dir); err == nil || !strings.Contains(err.Error(), "main.js") {
				t.Errorf("got %v, want an error that names main.js", err)
			}
		})
	}
}

func TestJrDoesNotLinkEsbuild(t *testing.T) {
	out, err := exec.Command("go", "list", "-deps", "../../../cmd/jr").CombinedOutput()
	if err != nil || !bytes.Contains(out, []byte("/internal/page\n")) {
		t.Fatalf("listing jr's packages: %v\n%s", err, out)
	}
	if bytes.Contains(out, []byte("esbuild")) {
		t.Error("cmd/jr imports esbuild")
	}
}
