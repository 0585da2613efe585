// Package policy decides what a run may reach, write to, read and reveal.
//
// It does no network I/O. The browser's interception and the proxy below the browser both ask the same [Policy], so
// the two layers cannot disagree. URLs are parsed as a browser parses them, and one that cannot be parsed is refused.
//
// Rule ids such as H1 and W2 are those of the safety page in the docs.
package policy
