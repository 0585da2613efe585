// Command picture makes the README's picture of a report, from a page that works on two engines out of three.
// Run it from the top of the repository, with the path of jr and that of the picture as its arguments.
package main

import (
	"errors"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
)

const folder = "examples/picture"

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: go run ./examples/picture PATH-OF-JR PICTURE.png")
	}
	if err := picture(os.Args[1], os.Args[2]); err != nil {
		log.Fatal("picture: ", err)
	}
}

func picture(jr, path string) error {
	shop := httptest.NewServer(http.FileServer(http.Dir(folder)))
	defer shop.Close()
	report, err := os.MkdirTemp("", "jr-report")
	if err != nil {
		return err
	}
	defer os.RemoveAll(report)
	run := func(args ...string) error {
		cmd := exec.Command(jr, args...)
		cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
		return cmd.Run()
	}
	err = run("--engine", "all", "test", filepath.Join(folder, "checkout.journey"), "-b", shop.URL, "--viewport", "720x360", "--trace", "--report", report)
	if failed, ok := errors.AsType[*exec.ExitError](err); !ok || failed.ExitCode() != 1 {
		return errors.Join(errors.New("the journey should fail on one engine"), err)
	}
	return run("--engine", "chromium", "screenshot", "file://"+filepath.Join(report, "index.html"), "--output", path, "--viewport", "1280x1110")
}
