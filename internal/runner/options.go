// Package runner runs steps in a browser behind the policy: steps in, one redacted result out.
package runner

import (
	"context"
	"io"
	"time"
)

// Defaults for the zero values of Options.
const (
	DefaultTimeout = 5 * time.Second
	defaultWidth   = 1280
	defaultHeight  = 720
)

// Options are the settings that all the journeys of a run share. The zero value is guarded.
type Options struct {
	// BaseURL is a URL or a folder.
	BaseURL       string
	Allow         []string
	NoGuard       bool
	ReadOnly      bool
	ConfirmWrites bool
	Writable      []string
	FileRoot      string
	PolicyFile    string
	// Host selects the rules of the long-running host, and gives snapshots their refs.
	Host bool

	// Secrets reads a variable. It is nil for the environment.
	Secrets func(name string) (string, error)
	// KnownSecrets are redacted from the start, whether or not a step reads them.
	KnownSecrets []string
	// Confirm asks a person about a write. It is nil when there is no one to ask.
	Confirm func(context.Context, Write) Answer
	// Audit gets one JSON line for each decision, each in one call.
	Audit io.Writer

	Artifacts           string
	ScreenshotOnFailure bool
	// FailurePictures is a folder for a picture of each failure. ScreenshotOnFailure makes it Artifacts.
	FailurePictures string
	// HiddenText is "mark", "drop" or "keep". The default is "mark".
	HiddenText string
	// MaxOutput cuts each piece of page text. 0 keeps all.
	MaxOutput int
	Timeout   time.Duration
	// Viewport is WIDTHxHEIGHT.
	Viewport  string
	UserAgent string
	// Headers are "Name: value".
	Headers []string

	Features  []string
	BuildType string
	Env       string

	// Resolve holds HOST:ADDRESS.
	Resolve  []string
	CACert   string
	Insecure bool

	// Without takes a part of the guard away, to show what that part is for. No flag or public option sets it.
	Without Parts
}

// Parts are parts of the guard.
type Parts struct {
	// GateCheck is the gate's asking of the policy. MethodRule is W1.
	GateCheck, MethodRule bool
	// DownloadRule is F3. Without it, downloads go to the artifacts folder.
	DownloadRule bool
}

// Write is a request that waits for a person's answer. URL and Fields are redacted page text.
type Write struct {
	Method string
	URL    string
	Fields []string
}

// Answer is a person's answer about a Write.
type Answer int

// The answers. The zero value refuses.
const (
	No Answer = iota
	Once
	Always
)
