package runner

import (
	"reflect"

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
// Results, archives, questions and audit lines all pass through it before they are encoded.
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

// release redacts a result and then cuts its page text to length.
func (s *Session) release(r *result.Journey) {
	s.redact(r)
	limit := s.setup.MaxOutput
	for i := range r.Checkpoints {
		page := &r.Checkpoints[i].Page
		page.Output, page.OutputTruncated = report.Truncate(page.Output, limit)
		page.URL, _ = report.Truncate(page.URL, maxMessage)
	}
	if r.Failure != nil {
		page := &r.Failure.Page
		if limit != 0 {
			// A small limit on output must not hide why a step failed.
			page.Message, _ = report.Truncate(page.Message, max(limit, maxURL))
		}
		page.URL, _ = report.Truncate(page.URL, maxMessage)
	}
}
