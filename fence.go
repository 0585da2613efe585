package jr

import "github.com/jr-runner/jr/internal/report"

// Fence labels text from the page at pageURL as data. The text stands between markers with a fresh 128-bit nonce,
// which the first line announces. A line that imitates a marker gets a leading backslash, and control characters
// are spelled out.
//
// A fence is a label, which a model can ignore. The policy is the defence.
func Fence(pageURL, text string) string {
	fence := report.NewFence()
	return fence.Announcement() + "\n" + fence.Wrap(pageURL, text)
}
