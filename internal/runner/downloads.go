package runner

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/jr-runner/jr/internal/guard"
	"github.com/jr-runner/jr/internal/page"
	"github.com/jr-runner/jr/journeyfmt"
	"github.com/jr-runner/jr/policy"
)

func (s *Session) onDownload(d page.Download) {
	s.guard.DownloadDenied(guard.PageDownload{URL: d.URL, Name: d.Name, Open: d.Open})
}

// awaitDownloads keeps a step, and so the journey, from ending before the files that it asked for are whole.
func awaitDownloads(ctx context.Context, s *Session) error {
	if !s.guard.SavesDownloads() {
		return nil
	}
	return s.page.Retry(ctx, s.page.LoadTimeout(), func(context.Context) error {
		_, pending, err := s.guard.Downloads()
		if pending > 0 {
			return page.NotYet("a download has not finished")
		}
		return err
	})
}

func downloadProbe(s *Session, m journeyfmt.MatchDownload, not bool) (expected string, look probe, err error) {
	glob, err := policy.CompileGlob(m.Glob, false)
	expected, want := "a download named "+quote(s, m.Glob), ""
	if err == nil && m.Contains != nil {
		want, err = s.text(*m.Contains)
		expected += " that contains " + quote(s, want)
	}
	if m.LargerThan != nil {
		expected += fmt.Sprintf(", larger than %d bytes", *m.LargerThan)
	}
	settled, looked, seen := !not, 0, observation{received: "no download"}
	return expected, func(ctx context.Context) (observation, error) {
		if !settled {
			// What the last action began must have been heard of before its absence means anything.
			if err := awaitRequests(ctx, s); err != nil {
				return observation{}, err
			}
			settled = true
		}
		ended, pending, err := s.guard.Downloads()
		for ; err == nil && !seen.holds && looked < len(ended); looked++ {
			d := ended[looked]
			if d.Err != nil {
				seen.received = fmt.Sprintf("%s, which was not saved: %v", quote(s, d.Name), d.Err)
				continue
			}
			seen.received = fmt.Sprintf("%s, of %d bytes", quote(s, d.Name), d.Size)
			if glob.Match(d.Name) && (m.LargerThan == nil || d.Size > *m.LargerThan) {
				seen.holds, err = fileContains(d.Path, want)
			}
		}
		if err == nil && !seen.holds && pending > 0 {
			err = page.NotYet("a download that has not finished")
		}
		return seen, err
	}, err
}

// fileContains reads in pieces that overlap by the length of the text.
func fileContains(path, text string) (bool, error) {
	file, err := os.Open(path)
	if err != nil {
		return false, err
	}
	defer file.Close()
	piece := make([]byte, 1<<20+len(text))
	for offset := int64(0); ; offset += 1 << 20 {
		n, err := file.ReadAt(piece, offset)
		if found := bytes.Contains(piece[:n], []byte(text)); found || errors.Is(err, io.EOF) {
			return found, nil
		} else if err != nil {
			return false, err
		}
	}
}
