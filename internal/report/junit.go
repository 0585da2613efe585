package report

import (
	"encoding/xml"
	"fmt"
	"io"
	"strconv"

	"github.com/jr-runner/jr/internal/result"
)

type junitCounts struct {
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
	Skipped  int    `xml:"skipped,attr"`
	Time     string `xml:"time,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	Name    string   `xml:"name,attr"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr,omitempty"`
	Time    string        `xml:"time,attr"`
	Skipped *junitProblem `xml:"skipped"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Output  *junitText    `xml:"system-out"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",cdata"`
}

// junitText is CDATA so that the file stays readable; encoding/xml splits any "]]>".
type junitText struct {
	Text string `xml:",cdata"`
}

// JUnit writes a suite for each engine and a test case for each journey.
func JUnit(out io.Writer, r Report) error {
	text := layout{fence: NewFence()}
	root := junitSuites{Name: "jr", junitCounts: junitCount(r.Journeys)}
	for _, engine := range enginesOf(r.Engines, r.Journeys) {
		suite := junitSuite{Name: OneLine(engine)}
		var journeys []result.Journey
		for _, j := range r.Journeys {
			if j.Engine == engine {
				journeys = append(journeys, j)
				suite.Cases = append(suite.Cases, junitCaseOf(j, text))
			}
		}
		suite.junitCounts = junitCount(journeys)
		root.Suites = append(root.Suites, suite)
	}
	if r.Interrupted {
		// Otherwise a run that was cut short would look green.
		root.Tests++
		root.Errors++
		root.Suites = append(root.Suites, junitSuite{
			Name:        "jr",
			junitCounts: junitCounts{Tests: 1, Errors: 1, Time: seconds(0)},
			Cases: []junitCase{{
				Name: "the run finishes", Class: "jr", Time: seconds(0),
				Error: &junitProblem{Message: interruptedNote, Type: result.CodeInterrupted},
			}},
		})
	}
	encoded, err := xml.MarshalIndent(root, "", "  ")
	if err != nil {
		return fmt.Errorf("encode the JUnit report: %w", err)
	}
	return writeAll(out, xml.Header+string(encoded)+"\n")
}

func junitCaseOf(j result.Journey, text layout) junitCase {
	// A viewer shows each element alone, so each announces the nonce.
	announcement := text.fence.Announcement() + "\n"
	test := junitCase{
		Name: OneLine(j.File), Class: OneLine(j.Engine), File: OneLine(j.File), Time: seconds(j.DurationMS),
		Output: &junitText{announcement + text.journey(j)},
	}
	switch statusOf(j) {
	case skipped:
		test.Skipped, test.Output = &junitProblem{Message: OneLine(j.Skipped)}, nil
	case failed:
		f := failureOf(j)
		test.Failure = &junitProblem{
			Message: failurePosition(j.File, f), Type: OneLine(f.Code), Text: announcement + text.earlierAttempts(j) + text.failure(j),
		}
	case passed, flaky:
	}
	return test
}

func junitCount(journeys []result.Journey) junitCounts {
	sum := count(journeys)
	var ms int64
	for _, j := range journeys {
		ms += j.DurationMS
	}
	return junitCounts{Tests: len(journeys), Failures: sum[failed], Skipped: sum[skipped], Time: seconds(ms)}
}

func seconds(ms int64) string { return strconv.FormatFloat(float64(ms)/1000, 'f', 3, 64) }
