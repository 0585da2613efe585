package transcript

import "path/filepath"

// Baselines are the pictures that one journey expects on one engine. They lie in a folder beside its transcript.
type Baselines struct {
	location Location
	engine   string
}

// Baselines returns those of an engine.
func (l Location) Baselines(engine string) Baselines { return Baselines{l, engine} }

func (l Location) baselineFolder() string { return l.stem + ".screenshots" }

func (b Baselines) file(name string) string {
	return filepath.Join(b.location.baselineFolder(), name+"."+b.engine+".png")
}

// Path is where the baseline of that name is, or would be written.
func (b Baselines) Path(name string) string { return filepath.Join(b.location.folder, b.file(name)) }

// Read returns a baseline. The error is fs.ErrNotExist if there is none.
func (b Baselines) Read(name string) ([]byte, error) { return b.location.readFile(b.file(name)) }

// Write replaces a baseline whole.
func (b Baselines) Write(name string, png []byte) error {
	return b.location.write(b.file(name), string(png))
}
