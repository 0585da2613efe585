// Package engines is the contract that a browser engine fulfils, and the tools
// that engines share: finding programs and owning processes.
package engines

import (
	"context"

	"github.com/jr-runner/jr/bidi"
)

// Engine starts browsers of one kind.
type Engine interface {
	// Name is "chromium", "firefox" or "webkit".
	Name() string
	// Find locates the programs. A non-empty path names the browser to use. The error is a *MissingError.
	Find(path string) (Installation, error)
	// Start starts a browser. The context bounds the start, not the browser's life.
	Start(ctx context.Context, installed Installation, options Options) (*Browser, error)
	// Gaps lists what the engine cannot do.
	Gaps() []Gap
}

// Installation is where an engine's programs are.
type Installation struct {
	Browser string
	// Windowed is the browser for a headed start, if Browser cannot show a window.
	Windowed string
	// Driver is empty when the browser needs none.
	Driver string
}

// Options configures a start.
type Options struct {
	Headed bool
	// DeadEnd is the host:port of a proxy that refuses everything. It gets all traffic outside a user context.
	DeadEnd string
	// GateKey is the base64 SHA-256 of the public key with which gates end TLS.
	GateKey string
	// DirectWebRTC lets WebRTC go round the proxy. It is for the control runs that prove it otherwise cannot.
	DirectWebRTC bool
	// Isolate starts the browser in a cell, or not at all. Every address, DeadEnd's too, is then one of the cell's own network.
	Isolate bool
	// Private holds files and folders that a cell must not show, beyond those that it never does, with a NUL between them.
	Private string
}

// Gap is something that an engine cannot do. A step that needs it fails with the reason.
type Gap struct {
	// Feature is a command, or a command and a measure: "metrics", "vitals cls".
	Feature string `json:"feature"`
	Reason  string `json:"reason"`
}

// Browser is a running browser. It serves one user context at a time.
type Browser struct {
	Client *bidi.Client
	// Version returns the browser's version, or "" if it will not say.
	Version func() string
	// Gaps lists what this version cannot do, beyond its engine's gaps.
	Gaps []Gap
	// Unproxied is the noProxy list that sends every request, loopback too, to a context's proxy.
	Unproxied []string
	// MouseByFrame says that mouse input must be sent to the frame that it is for, not to its tab.
	MouseByFrame bool
	// OnlyLeftButton says that the engine releases the left button whichever was pressed, and so holds any other for good.
	OnlyLeftButton bool
	// Pauser is set when the browser cannot pause requests itself.
	Pauser Pauser
	// Processes holds the browser and its helpers.
	Processes *Group
}

// Close ends the browser at once and removes its files.
func (b *Browser) Close() error {
	_ = b.Client.Close()
	return b.Processes.Close()
}

// Pauser backs network.addIntercept with the gate, which holds each request until Pause returns.
type Pauser interface {
	Pause(ctx context.Context, request PausedRequest) Answer
}

// PausedRequest is a request that has reached the gate.
type PausedRequest struct {
	Method string
	URL    string
	// MaybeDocument says that the headers are those of a request for a document.
	MaybeDocument bool
}

// Answer is what becomes of a paused request.
type Answer int

// The answers to a paused request.
const (
	Continue Answer = iota
	Fail
	NoContent
)
