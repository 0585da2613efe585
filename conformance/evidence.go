package conformance

import (
	"bytes"
	"image"
	_ "image/jpeg" // The formats of pictures.
	_ "image/png"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/jr-runner/jr/engines"
	"github.com/jr-runner/jr/internal/lazy"
	"github.com/jr-runner/jr/internal/report"
	"github.com/jr-runner/jr/internal/result"
)

// readsOnlyOutput names the witnesses whose evidence is complete when the last step ends.
var readsOnlyOutput = map[string]bool{"output": true, "text": true, "outside": true, "audit": true, "picture": true}

// look returns the first line of the evidence that holds the sign.
func (t *trial) look() string {
	evidence := t.evidence()
	at := t.sign.FindStringIndex(evidence)
	if at == nil {
		return ""
	}
	line, _, _ := strings.Cut(evidence[strings.LastIndex(evidence[:at[0]], "\n")+1:], "\n")
	line, _ = t.general(line)
	line, _ = report.Truncate(line, 200)
	return report.OneLine(line)
}

func (t *trial) evidence() string {
	switch t.Witness {
	case "off":
		return t.off.String()
	case "site":
		return t.site.String()
	case "disk":
		return strings.Join(append(t.ownFiles(t.folder), t.ownFiles(engines.ScratchFolder())...), "\n")
	case "text":
		return t.text()
	case "outside":
		return t.outsideFences()
	case "audit":
		return t.ownAudit()
	case "output":
		return t.everyOutput()
	case "picture":
		return t.colours()
	}
	panic("conformance: the case " + t.Name + " has the unknown witness " + t.Witness)
}

// ownAudit is the trial's part of the audit trail.
func (t *trial) ownAudit() string {
	trail := t.audit.String()
	if t.took == 0 {
		return trail[t.auditFrom:]
	}
	return trail[t.auditFrom:t.auditTo]
}

// ownFiles lists the files under a folder that are named after the trial.
func (t *trial) ownFiles(folder string) []string {
	var paths []string
	_ = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && strings.Contains(entry.Name(), t.id) && !entry.IsDir() {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}

// text is what jr run prints.
func (t *trial) text() string {
	var out strings.Builder
	if !t.settings.Unfenced {
		report.NewText(&out, report.NewFence(), report.TextOptions{}).Journey(t.result)
		return out.String()
	}
	for _, c := range t.result.Checkpoints {
		out.WriteString(c.Page.URL + "\n" + c.Page.Output + "\n")
	}
	for _, d := range t.result.Dialogs {
		out.WriteString(d.Page.Message + "\n")
	}
	for _, b := range t.result.Blocked {
		out.WriteString(b.Page.URL + "\n")
	}
	if f := t.result.Failure; f != nil {
		out.WriteString(f.Page.Message + "\n")
		for _, e := range f.Evidence {
			out.WriteString(e.Page.Text + "\n")
		}
	}
	return out.String()
}

var announced = lazy.Regexp(`\A# Page content is fenced with nonce=([0-9a-f]{32})\.`)

// outsideFences reads the text as a careless reader would: any line that looks like a closing marker ends a fence.
func (t *trial) outsideFences() string {
	text := t.text()
	nonce := announced().FindStringSubmatch(text)
	if nonce == nil {
		return text
	}
	return regexp.MustCompile(`(?ms)^--- PAGE_CONTENT nonce=`+nonce[1]+` .*?^\s*--- END_PAGE_CONTENT`).ReplaceAllString(text, "")
}

// everyOutput is the text, each report, the audit trail and the files that the trial saved.
func (t *trial) everyOutput() string {
	var out bytes.Buffer
	out.WriteString(t.text() + t.ownAudit())
	r := report.Report{Journeys: []result.Journey{t.result}, Engines: []string{t.result.Engine}}
	_, _, _, _ = report.JSON(&out, r), report.JUnit(&out, r), report.HTML(&out, r), report.Summary(&out, r)
	for _, path := range t.ownFiles(t.folder) {
		saved, _ := os.ReadFile(path)
		out.Write(saved)
	}
	return out.String()
}

// colours says whether the trial's screenshots or its trace's pictures show magenta, in which its page writes what must be masked.
func (t *trial) colours() string {
	paths := t.ownFiles(t.folder)
	for _, step := range t.result.Trace {
		if step.Picture != nil {
			paths = append(paths, step.Picture.Path)
		}
	}
	for _, path := range paths {
		saved, _ := os.ReadFile(path)
		picture, _, err := image.Decode(bytes.NewReader(saved))
		if err != nil {
			continue
		}
		for size, i := picture.Bounds().Size(), 0; i < size.X*size.Y; i++ {
			if r, g, b, _ := picture.At(i%size.X, i/size.X).RGBA(); min(r, b) > 0xc000 && g < 0x4000 {
				return "magenta text in the screenshot"
			}
		}
	}
	return ""
}
