// Package journeyfmt turns the text of .journey files into typed steps, and steps back into text.
//
// It knows nothing of running. [Parse] checks all that can be checked without a browser, a base URL or a policy, and
// reports every problem at once. [Format] normalises a file, [Batch] exports it for agent-browser, and [ParseArgs] and
// [Step.JourneyLine] serve programs that take one command at a time.
package journeyfmt
