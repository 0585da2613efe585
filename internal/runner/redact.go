package runner

import (
	"reflect"
	"strings"
	"unicode/utf16"

	"github.com/jr-runner/jr/internal/axtree"
	"github.com/jr-runner/jr/internal/report"
	"github.com/jr-runner/jr/internal/result"
)

// clean is how any text leaves a session: secrets become references (S2), and local files get their file: URLs.
func (s *Session) clean(text string) string { return s.secrets.Redact(s.files.Display(text)) }

// clip cleans before it cuts, since half a secret could not be found afterwards.
func (s *Session) clip(text string, limit int) string {
	text, _ = report.Truncate(s.clean(text), limit)
	return text
}

// redact cleans every string in what a pointer leads to, so that a new field cannot be forgotten.
// Results and archives pass through it before they are encoded.
// A field tagged redact:"-" holds only words of jr's own.
func (s *Session) redact(pointer any) { s.redactValue(reflect.ValueOf(pointer)) }

func (s *Session) redactValue(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		v.SetString(s.clean(v.String()))
	case reflect.Pointer:
		if !v.IsNil() {
			s.redactValue(v.Elem())
		}
	case reflect.Slice:
		for i := range v.Len() {
			s.redactValue(v.Index(i))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Type().Field(i); field.IsExported() && field.Tag.Get("redact") != "-" {
				s.redactValue(v.Field(i))
			}
		}
	case reflect.Map, reflect.Interface:
		panic("runner: cannot redact a " + v.Kind().String())
	default:
	}
}

// release redacts a result, and then cuts its page text to length. It takes the output of each
// checkpoint in the result, and then that of a check whose failure is the result's.
func (s *Session) release(r *result.Journey, outputs ...output) {
	s.redact(r)
	for i := range r.Checkpoints {
		page := &r.Checkpoints[i].Page
		page.URL, _ = report.Truncate(page.URL, maxMessage)
	}
	if r.Failure != nil {
		page := &r.Failure.Page
		page.Message = s.cutMessage(page.Message)
		page.URL, _ = report.Truncate(page.URL, maxMessage)
	}
	s.printOutputs(r, outputs)
	if len(s.scope.Variables) > 0 {
		for i, out := range outputs {
			if i < len(r.Checkpoints) {
				s.outputs.checkpoints = append(s.outputs.checkpoints, out)
			} else {
				s.outputs.failures = append(s.outputs.failures, failedCheck{r.Failure, out})
			}
		}
	}
}

// keptOutputs are a journey's outputs before they were redacted and cut.
type keptOutputs struct {
	checkpoints []output
	failures    []failedCheck
}

type failedCheck struct {
	failure *result.Failure
	out     output
}

// redactAgain is for a whole journey: a secret that a resolver gave late may stand in an earlier
// step's result. The outputs are printed anew, since they were cut before it was known.
func (s *Session) redactAgain(r *result.Journey) {
	if len(s.scope.Variables) > 0 {
		s.redact(r)
		s.printOutputs(r, s.outputs.checkpoints)
		for _, check := range s.outputs.failures {
			s.printOutputs(&result.Journey{Failure: check.failure}, []output{check.out})
		}
	}
}

// printOutputs comes after redact, which could not tell jr's words in an output from the page's.
func (s *Session) printOutputs(r *result.Journey, outputs []output) {
	for i, out := range outputs {
		text := s.clean(out.text)
		if out.render != nil {
			text = out.render(s.clean)
		}
		if i == len(r.Checkpoints) {
			r.Failure.Page.Message = s.cutMessage(text)
			return
		}
		c := &r.Checkpoints[i]
		if c.Page.Output, c.Page.OutputTruncated = report.Truncate(s.partOf(text, out), s.setup.MaxOutput); c.Page.OutputTruncated && out.part != nil {
			c.NextOffset = out.part.Offset + s.setup.MaxOutput
		}
	}
}

func (s *Session) cutMessage(message string) string {
	if limit := s.setup.MaxOutput; limit != 0 {
		// A small limit on output must not hide why a step failed.
		message, _ = report.Truncate(message, max(limit, maxURL))
	}
	return message
}

// redactVerdict redacts the failure that Hooks.Verify has added.
func (s *Session) redactVerdict(f *result.Failure) {
	diff := f.Page.Diff
	s.redact(f)
	if s.guard.HasSecrets() {
		f.Page.Diff = redactDiff(diff, s.clean)
	}
}

// redactDiff cleans the lines that come from the verified transcript. The others are from outputs, and clean already.
func redactDiff(diff string, clean func(string) string) string {
	lines := strings.Split(diff, "\n")
	for i, line := range lines {
		if removed, ok := strings.CutPrefix(line, "-"); ok {
			lines[i] = "-" + axtree.RedactLine(removed, clean)
			if i == len(lines)-2 && strings.HasPrefix(lines[i+1], "[truncated") {
				// The cut may have gone through a secret.
				lines[i] = "-…"
			}
		}
	}
	return strings.Join(lines, "\n")
}

// dialogLimit is the length, in UTF-16 units, from which Firefox or Chromium cuts a dialog's message.
const dialogLimit = 10_000

// dialogMessage is clip for a dialog's message, which may arrive with half a secret at its end.
func (s *Session) dialogMessage(message string) string {
	if s.guard.HasSecrets() && len(utf16.Encode([]rune(message))) >= dialogLimit {
		return "(left out: browsers cut a message this long, perhaps in the middle of a secret)"
	}
	return s.clip(message, maxMessage)
}
