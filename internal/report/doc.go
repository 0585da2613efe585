// Package report writes every output format from the results of a run: fenced
// text, JSON, JUnit XML, GitHub annotations and summary, and an HTML page.
//
// The results arrive redacted and truncated. Nothing in them is trusted: the
// page chose what is under Page, the journey chose its commands and file name,
// and a merged report may come from another machine.
package report
