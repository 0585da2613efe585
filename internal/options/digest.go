package options

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
)

// A Digest describes options for comparing, by the name of each flag. It holds no value, since a header's may be a token.
type Digest struct {
	// Safety has what bears on safety, and Preferences the rest. What is unset is in neither.
	Safety, Preferences map[string]string
	// HasRules says that something is set that the policy's fingerprint stands for.
	HasRules bool
}

// Digest goes through every field, so that a new one bears on safety unless its digest tag says otherwise:
//
//	path          it does, as the absolute path that it names
//	certificates  it does, with the absolute paths of its files
//	rules         it does, through the policy's fingerprint, which knows when two spellings are the same
//	preference    it does not
//	-             it is no setting of the operator's
func (o Options) Digest() Digest {
	d := Digest{Safety: map[string]string{}, Preferences: map[string]string{}}
	for field, value := range reflect.ValueOf(o).Fields() {
		d.add(cmp.Or(field.Tag.Get("flag"), field.Name), field.Tag.Get("digest"), value)
	}
	return d
}

func (d *Digest) add(name, tag string, value reflect.Value) {
	switch {
	case tag == "-":
	case tag == "preference":
		d.AddPreference(name, value.Interface())
	case value.IsZero() || value.Kind() == reflect.Slice && value.Len() == 0:
	case tag == "rules":
		d.HasRules = true
	case tag == "path":
		d.AddPath(name, value.String())
	case tag == "certificates":
		d.Safety[name] = sum(absoluteClientCerts(value.Interface().([]string)))
	default:
		d.Safety[name] = sum(value.Interface())
	}
}

// AddPath adds a file or folder that bears on safety.
func (d *Digest) AddPath(name, path string) {
	if path != "" {
		d.Safety[name] = sum(absolute(path))
	}
}

// AddPreference adds a setting that does not bear on safety. A number counts as set even if it is 0.
func (d *Digest) AddPreference(name string, value any) {
	if value != "" && value != false {
		d.Preferences[name] = sum(value)
	}
}

func sum(value any) string {
	switch v := value.(type) {
	case []string:
		value = strings.Join(slices.Compact(slices.Sorted(slices.Values(v))), "\n")
	case interface{ Name() string }:
		value = absolute(v.Name())
	case io.Writer:
		// Its contents change as it is written to.
		value = reflect.TypeOf(v)
	}
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, value)))
}

func absolute(path string) string {
	full, _ := filepath.Abs(path)
	return cmp.Or(full, path)
}
