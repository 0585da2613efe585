package journeyfmt

import (
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ReadFile returns a journey file's bytes, for [Parse] or [Format]. It refuses a file over [MaxSize] with an [Errors],
// having read no more than that.
func ReadFile(path string) ([]byte, error) {
	f, err := os.Open(path) //nolint:gosec // Reading the caller's file is the purpose.
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	src, err := io.ReadAll(io.LimitReader(f, MaxSize+1))
	if err != nil {
		return nil, err
	}
	if len(src) > MaxSize {
		return nil, tooLarge(path)
	}
	return src, nil
}

func tooLarge(name string) Errors {
	return Errors{{File: name, Message: fmt.Sprintf("the journey is larger than the limit of %d MiB; split it into several", MaxSize>>20)}}
}

var lineBreaks = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// decode turns a file into lines of valid UTF-8.
func decode(name string, src []byte) ([]string, error) {
	if len(src) > MaxSize {
		return nil, tooLarge(name)
	}
	src, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), src)
	if err != nil {
		return nil, Errors{{File: name, Message: "the file cannot be decoded (" + err.Error() + "); save it as UTF-8"}}
	}
	var lines []string
	for line := range strings.Lines(lineBreaks.Replace(string(src))) {
		line = strings.TrimSuffix(line, "\n")
		lines = append(lines, line)
		if bad := checkEncoding(line); bad != nil {
			return nil, Errors{bad.locate(name, len(lines), line)}
		}
	}
	return lines, nil
}

func checkEncoding(line string) *problem {
	for i, r := range line {
		if r == 0 {
			return &problem{i, i + 1, "the file holds a NUL byte, so it is UTF-16 or not text at all; save it as UTF-8"}
		}
		if r == utf8.RuneError && !strings.HasPrefix(line[i:], string(utf8.RuneError)) {
			return &problem{i, i + 1, fmt.Sprintf("the byte 0x%02X is not valid UTF-8; save the file as UTF-8", line[i])}
		}
	}
	return nil
}
