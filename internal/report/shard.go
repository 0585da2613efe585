package report

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

const maxShards = 10_000

// Shard is one of Count parts of a run. Index counts from 1.
type Shard struct {
	Index int `json:"index"`
	Count int `json:"count"`
}

// ParseShard reads "I/N".
func ParseShard(text string) (Shard, error) {
	before, after, _ := strings.Cut(text, "/")
	index, indexErr := strconv.Atoi(strings.TrimSpace(before))
	total, totalErr := strconv.Atoi(strings.TrimSpace(after))
	shard := Shard{Index: index, Count: total}
	if indexErr != nil || totalErr != nil || !shard.valid() {
		return Shard{}, fmt.Errorf("%q is not a shard; write I/N, such as 1/3, with I from 1 to N and N at most %d", text, maxShards)
	}
	return shard, nil
}

func (s Shard) valid() bool { return 1 <= s.Index && s.Index <= s.Count && s.Count <= maxShards }

// String returns "I/N".
func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

// Split returns this shard's files, sorted. They are dealt out in turn, which
// spreads a folder of slow journeys over all the shards.
func (s Shard) Split(files []string) []string {
	var mine []string
	for i, file := range slices.Sorted(slices.Values(files)) {
		if i%s.Count == s.Index-1 {
			mine = append(mine, file)
		}
	}
	return mine
}

// Plan is a digest of the names of all a run's files, in any order. Shards with the
// same plan split the same list. It leaves out the engines, as each job may run its own.
func Plan(files []string) string {
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = filepath.ToSlash(file)
	}
	slices.Sort(names)
	return fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(strings.Join(names, "\x00"))))
}
