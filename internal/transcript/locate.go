package transcript

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Folder is the name of the folder that holds transcripts. A search for journeys should skip it.
const Folder = ".snapshots"

const (
	journeySuffix  = ".journey"
	verifiedSuffix = ".verified" + journeySuffix
)

// Is reports whether path names a transcript, which ends in .journey like a journey.
func Is(path string) bool { return strings.HasSuffix(path, verifiedSuffix) }

// Location is where the transcripts of one journey are, or would be written.
type Location struct {
	// folder is a .snapshots folder, and stem the journey's path in it without the suffix.
	folder, stem string
	journey      string
}

// Locate finds the place for the transcripts of the journey in file. named is
// the argument that led to it: a folder above it, or the file itself.
//
// Transcripts that exist are found however the journey was named. New ones join
// the nearest .snapshots that holds their subtree, or else go beside the named folder.
func Locate(named, file string) (Location, error) {
	cwd, err := os.Getwd()
	if err != nil {
		return Location{}, fmt.Errorf("cannot locate the transcript of %s: %w", file, err)
	}
	absolute := func(path string) string {
		if filepath.IsAbs(path) {
			return filepath.Clean(path)
		}
		return filepath.Join(cwd, path)
	}
	journey, dir := absolute(file), absolute(cmp.Or(named, "."))
	home := filepath.Dir(dir)
	switch dir {
	case journey:
		dir, home = home, filepath.Dir(home)
	case cwd:
		home = dir // `jr test .` must not write outside the project.
	}
	if !strings.HasPrefix(journey, strings.TrimSuffix(dir, separator)+separator) {
		return Location{}, fmt.Errorf("cannot locate the transcript of %s: it is not under %s", file, named)
	}
	if isDir(filepath.Join(dir, Folder)) {
		home = dir
	}
	place := choose(journey, under(filepath.Dir(dir), journey), under(home, journey))
	if relative, err := filepath.Rel(cwd, place.folder); err == nil && !filepath.IsAbs(file) {
		place.folder = relative
	}
	return place, nil
}

const separator = string(filepath.Separator)

func choose(journey string, beside, fresh Location) Location {
	places := []Location{beside}
	for dir := journey; dir != filepath.Dir(dir); {
		dir = filepath.Dir(dir)
		places = append(places, under(dir, journey))
	}
	for _, fits := range []func(Location) bool{Location.holdsTranscript, Location.holdsSubtree} {
		if at := slices.IndexFunc(places, fits); at >= 0 {
			return places[at]
		}
	}
	return fresh
}

// under returns the journey's place in the .snapshots of dir, one of its ancestors.
func under(dir, journey string) Location {
	relative := strings.TrimPrefix(strings.TrimPrefix(journey, dir), separator)
	return Location{folder: filepath.Join(dir, Folder), stem: strings.TrimSuffix(relative, journeySuffix), journey: journey}
}

// Path returns the transcript that applies on engine: its override if there is one, else the shared one.
func (l Location) Path(engine string) string { return filepath.Join(l.folder, l.nameFor(engine)) }

func (l Location) sharedName() string { return l.stem + verifiedSuffix }

func (l Location) overrideName(engine string) string { return l.stem + "." + engine + verifiedSuffix }

func (l Location) nameFor(engine string) string {
	// If there is a b.firefox.journey, then b.firefox.verified.journey is its transcript and no override.
	namesake := strings.TrimSuffix(l.journey, journeySuffix) + "." + engine + journeySuffix
	if exists(filepath.Join(l.folder, l.overrideName(engine))) && !exists(namesake) {
		return l.overrideName(engine)
	}
	return l.sharedName()
}

func (l Location) holdsTranscript() bool {
	return isDir(filepath.Join(l.folder, l.baselineFolder())) || slices.ContainsFunc([]string{"chromium", "firefox", "webkit"}, func(engine string) bool {
		return exists(l.Path(engine))
	})
}

func (l Location) holdsSubtree() bool {
	top, _, nested := strings.Cut(l.stem, separator)
	return nested && isDir(filepath.Join(l.folder, top))
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
