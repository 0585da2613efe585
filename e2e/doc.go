// Package e2e holds the tests that run jr in real browsers, each on all three engines.
package e2e
