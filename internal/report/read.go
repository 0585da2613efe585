package report

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxReportBytes = 256 << 20

// Read loads a report that JSON wrote.
func Read(path string) (Report, error) {
	file, err := os.Open(path) //nolint:gosec // The user names the file.
	if err != nil {
		return Report{}, fmt.Errorf("cannot read a report: %w", err)
	}
	defer func() { _ = file.Close() }()
	r, err := decode(file, maxReportBytes)
	if err != nil {
		return Report{}, fmt.Errorf("%s: %w", OneLine(path), err)
	}
	r.source = OneLine(path)
	relocate(r.Journeys, filepath.Dir(path))
	return r, nil
}

func decode(in io.Reader, limit int64) (Report, error) {
	const remedy = "make one with `jr test --json`"
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(in, unicode.BOMOverride(transform.Nop)), limit+1))
	if err != nil {
		return Report{}, err
	}
	if int64(len(data)) > limit {
		return Report{}, fmt.Errorf("the report is over the limit of %d MiB; use more shards or a lower --max-output", limit>>20)
	}
	var doc document
	err = json.Unmarshal(data, &doc)
	// Another version's fields may have other types, so the version is judged before err.
	switch {
	case doc.Version != 0 && doc.Version != formatVersion:
		return Report{}, fmt.Errorf("the report has version %d and this jr reads version %d; use the same jr for every shard and the merge",
			doc.Version, formatVersion)
	case err != nil:
		return Report{}, fmt.Errorf("not a complete JSON report (%w); %s", err, remedy)
	case doc.Version == 0 || doc.Journeys == nil:
		return Report{}, errors.New(`not a jr report: it lacks "version" or "journeys"; ` + remedy)
	case doc.Shard != nil && !doc.Shard.valid():
		return Report{}, fmt.Errorf("there is no shard %s; %s", doc.Shard, remedy)
	}
	for i, j := range doc.Journeys {
		if j.File == "" || j.Engine == "" {
			return Report{}, fmt.Errorf(`journey %d lacks "file" or "engine"; %s`, i+1, remedy)
		}
	}
	return doc.Report, nil
}
