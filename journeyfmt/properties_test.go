package journeyfmt

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"pgregory.net/rapid"
)

// checkProperties asserts what holds for any bytes: errors are safe to print, and formatting changes no meaning.
func checkProperties(t *testing.T, src []byte) {
	t.Helper()
	j, err := Parse("t", src)
	if err != nil {
		unprintable := func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) }
		if errs, _ := errors.AsType[Errors](err); len(errs) == 0 || !utf8.ValidString(err.Error()) || strings.ContainsFunc(err.Error(), unprintable) {
			t.Fatalf("unsafe error %q", err)
		}
		return
	}
	formatted, err := Format("t", src)
	if err != nil {
		t.Fatal(err)
	}
	if again, err := Parse("t", formatted); err != nil || !reflect.DeepEqual(j, again) {
		t.Fatalf("formatting %q as %q changed its meaning: %v", src, formatted, err)
	}
	if again, err := Format("t", formatted); err != nil || !bytes.Equal(again, formatted) {
		t.Fatalf("formatting %q again gave %q, %v", formatted, again, err)
	}
	if _, err := json.Marshal(j); err != nil {
		t.Fatal(err)
	}
	for _, step := range j.Steps {
		if line, err := step.JourneyLine(nil); line != step.String() && !strings.ContainsFunc(step.String(), breaksLine) &&
			// These are spelled so that they keep their meaning.
			(err != nil || !strings.Contains(line, "${") && !strings.Contains(line, "--escapes")) {
			t.Fatalf("%s was saved as %q, %v", step, line, err)
		}
	}
	export, err := Batch(j, BatchOptions{BaseURL: "http://a.test/", Dir: "testdata"})
	if err == nil && export.Skipped == "" && len(export.Commands)+len(export.LeftOut) < len(j.Steps) {
		t.Fatalf("the batch of %q lost a step silently", src)
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range allCommands {
		f.Add([]byte(c.line))
	}
	for _, c := range errorCases {
		f.Add([]byte(strings.Replace(c.src, "»", "", 1)))
	}
	f.Add([]byte("\ufeff# @tags a # b\r\nallow *.a.test\r\nfeature !a env:b,c\r\n back # d\r\nend"))
	f.Fuzz(checkProperties)
}

// awkward makes text out of the pieces that the grammar gives a meaning.
var awkward = rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{
	"a", "é", "5", " ", "\t", "\u00a0", "\n", "\r", `"`, "'", `\`, "#", "-", "--exact", "--not", "$env:X", "@e1", "find", "\ufeff", "${x}",
}), 0, 4), func(pieces []string) string { return strings.Join(pieces, "") })

func TestNormalisedFormSplitsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		oneLine := awkward.Filter(func(s string) bool { return !strings.ContainsAny(s, "\r\n") })
		args := rapid.SliceOf(oneLine).Draw(t, "args")
		if got, err := Split(join(args)); err != nil || !slices.Equal(got, args) {
			t.Fatalf("%s splits into %q, %v", join(args), got, err)
		}
	})
}

func TestSavedLineMeansTheSameOrIsRefused(t *testing.T) {
	saved := 0
	rapid.Check(t, func(t *rapid.T) {
		target := Target{By: rapid.SampledFrom([]By{ByCSS, ByRole, ByLabel}).Draw(t, "by"), Value: awkward.Draw(t, "value")}
		if target.By == ByRole {
			target.Name = awkward.Draw(t, "name")
		}
		step, err := ParseArgs([]string{"fill", "@e1", awkward.Draw(t, "text")})
		if err != nil {
			return
		}
		line, err := step.JourneyLine(map[string]Target{"e1": target})
		if err != nil {
			return
		}
		saved++
		want, _ := step.Command.(Fill)
		want.Target = target
		j, err := Parse("t", []byte("back\n"+line+"\nback\n"))
		if err != nil || len(j.Steps) != 3 || j.Steps[2].Line != 3 || !reflect.DeepEqual(j.Steps[1].Command, want) {
			t.Fatalf("%q reads as %+v, %v", line, j, err)
		}
	})
	if saved == 0 {
		t.Error("every step was refused")
	}
}
