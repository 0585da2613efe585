package guard

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/jr-runner/jr/internal/rule"
	"github.com/jr-runner/jr/policy"
)

func fileDecision(id string, err error, suggestion string) policy.Decision {
	if err == nil {
		return policy.Decision{Verdict: policy.Allow, Rule: id}
	}
	return policy.Decision{Rule: id, Code: policy.CodeFile, Message: err.Error(), Suggestion: suggestion}
}

// UploadPaths returns the paths of files to upload, which must be inside dir (F2).
func (g *Guard) UploadPaths(dir string, names []string) ([]string, error) {
	if dir == "" {
		return nil, g.enforce("UPLOAD", names[0], fileDecision(rule.Upload, errors.New("there is no folder to upload from"), "--upload-dir DIR"))
	}
	folder, err := policy.NewFolder(dir)
	if err != nil {
		return nil, err
	}
	paths := make([]string, len(names))
	for i, name := range names {
		if paths[i], err = folder.Resolve(name); err != nil && !errors.Is(err, policy.ErrOutside) {
			return nil, err
		}
		if err == nil && g.isStateFile(paths[i]) {
			return nil, g.enforce("UPLOAD", name, fileDecision(rule.State, errors.New(name+" is the state file, which no step may read"), ""))
		}
		if err := g.enforce("UPLOAD", name, fileDecision(rule.Upload, err, "")); err != nil {
			return nil, err
		}
	}
	return paths, nil
}

// isStateFile knows it under any name or link.
func (g *Guard) isStateFile(path string) bool {
	state, err := os.Stat(g.config.Options.State)
	if err != nil {
		return false
	}
	other, err := os.Stat(path)
	return err == nil && os.SameFile(state, other)
}

// ArtifactFolder returns the one folder that may be written to (F4), once it is known to hold the name.
func (g *Guard) ArtifactFolder(dir, name string) (*policy.Folder, error) {
	if dir == "" {
		return nil, g.enforce("SAVE", name, fileDecision(rule.Artifacts, errors.New("there is no folder to write to"), "--artifacts DIR"))
	}
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return nil, err
	}
	folder, err := policy.NewFolder(dir)
	if err != nil {
		return nil, err
	}
	if !folder.Contains(name) {
		err = fmt.Errorf("%s is outside the artifacts folder %s", name, folder.Dir())
	}
	if path := filepath.Join(folder.Dir(), name); err == nil && (g.isStateFile(path) || filepath.IsAbs(name) && g.isStateFile(name)) {
		return nil, g.enforce("SAVE", name, fileDecision(rule.State, errors.New(name+" is the state file, which no step may replace"), ""))
	}
	return folder, g.enforce("SAVE", name, fileDecision(rule.Artifacts, err, ""))
}

// Save writes a file inside dir. It checks the path before it makes the content.
func (g *Guard) Save(dir, name string, content func() ([]byte, error)) error {
	folder, err := g.ArtifactFolder(dir, name)
	if err != nil {
		return err
	}
	data, err := content()
	if err == nil {
		_, err = folder.WriteFile(name, data)
	}
	return err
}
