package policy

import "github.com/jr-runner/jr/internal/rule"

// JudgeMock decides whether a step may answer requests in a server's place (M1).
func (p *Policy) JudgeMock() Decision {
	d := Decision{Rule: rule.Mock, Code: CodeMock, FailsStep: true}
	switch {
	case p.mocks:
		return allow(rule.Mock, "mocks are permitted")
	case p.file != nil && !p.file.mocks:
		d.Message, d.Suggestion = "the policy file permits no mocks", p.suggestPower("mocks", false, "--mocks", p.daemon)
	default:
		d.Message, d.Suggestion = "the host was started without --mocks", p.suggestPower("mocks", true, "--mocks", true)
	}
	return d
}

// JudgeDownload decides whether a download may be saved under a file name (F3).
func (p *Policy) JudgeDownload(name string) Decision {
	d := Decision{Rule: rule.Download, Code: CodeDownload}
	switch ext := executableExtension(name); {
	case ext != "":
		d.Message = name + " ends in " + ext + ", and jr saves no executable or installer"
	case !p.downloads:
		d.Message, d.Suggestion = "downloads are denied", p.suggestPower("downloads", p.file == nil || p.file.downloads, "--downloads DIR", true)
	default:
		return allow(rule.Download, "downloads are saved")
	}
	return d
}

// suggestPower names what is missing of a power that the policy file and a flag grant together.
func (p *Policy) suggestPower(key string, hasKey bool, flag string, needsFlag bool) string {
	if p.daemon {
		flag = "stop the host and start it again with " + flag
	}
	if hasKey {
		return flag
	}
	setting := `add "` + key + `: true" to ` + p.file.name
	if needsFlag {
		return setting + ", then " + flag
	}
	return setting
}

func (f *File) coversPowers(c Config) error {
	switch {
	case c.Mocks && !f.mocks:
		return f.exceeded("--mocks", `remove the flag, or add "mocks: true" to the file`)
	case c.Downloads && !f.downloads:
		return f.exceeded("--downloads", `remove the flag, or add "downloads: true" to the file`)
	}
	return nil
}
