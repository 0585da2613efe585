package options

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
	// Unanswered refuses too. It is for a question that reached nobody, or that nobody answered.
	Unanswered
)
