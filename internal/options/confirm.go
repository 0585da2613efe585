package options

// Write is a request that waits for a person's answer. All of it is redacted page text.
type Write struct {
	Method string
	URL    string
	// Fields are the names in the body, and Values the start of each one's value.
	Fields, Values []string
	// Step is the command that was running, or had last run.
	Step string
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
