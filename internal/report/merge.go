package report

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Merge joins shards into the report that one run would have given. Every engine
// that appears needs each shard exactly once. A report with no shard counts as 1/1.
func Merge(reports []Report) (Report, error) {
	if len(reports) == 0 {
		return Report{}, errors.New("no reports to merge; name the JSON file of each shard")
	}
	first := reports[0]
	merged := Report{Plan: first.Plan}
	sources := map[job]string{}
	var problems []error
	for i, r := range reports {
		if r.shard().Count != first.shard().Count {
			return Report{}, fmt.Errorf("%s is shard %s but %s is shard %s; merge the shards of one run only",
				first.name(0), first.shard(), r.name(i), r.shard())
		}
		if r.Plan != first.Plan {
			return Report{}, fmt.Errorf("%s and %s split different lists of journeys; run every shard on the same commit, with the same paths and tags",
				first.name(0), r.name(i))
		}
		for _, engine := range enginesOf(r.Engines, r.Journeys) {
			key := job{engine, r.shard().Index}
			if earlier, doubled := sources[key]; doubled {
				problems = append(problems, fmt.Errorf("shard %s on %s is in both %s and %s; leave one out",
					r.shard(), OneLine(engine), earlier, r.name(i)))
			}
			sources[key] = r.name(i)
		}
		merged.Engines = append(merged.Engines, r.Engines...)
		merged.Journeys = append(merged.Journeys, r.Journeys...)
		merged.Interrupted = merged.Interrupted || r.Interrupted
	}
	merged.Engines = enginesOf(merged.Engines, merged.Journeys)
	for _, engine := range merged.Engines {
		problems = append(problems, missingShards(engine, first.shard().Count, sources))
	}
	if err := errors.Join(problems...); err != nil {
		return Report{}, err
	}
	Sort(merged.Journeys)
	return merged, nil
}

// job is one cell of a CI matrix.
type job struct {
	engine string
	shard  int
}

func missingShards(engine string, total int, sources map[job]string) error {
	const listed = 10
	var missing []string
	for index := 1; index <= total; index++ {
		if _, found := sources[job{engine, index}]; !found {
			missing = append(missing, Shard{Index: index, Count: total}.String())
		}
	}
	if len(missing) == 0 {
		return nil
	}
	list := strings.Join(missing[:min(len(missing), listed)], ", ")
	if len(missing) > listed {
		list += fmt.Sprintf(" and %d more", len(missing)-listed)
	}
	return fmt.Errorf("missing on %s: shard %s; add each one's report, or run it again", OneLine(engine), list)
}

func (r Report) shard() Shard {
	if r.Shard == nil {
		return Shard{Index: 1, Count: 1}
	}
	return *r.Shard
}

func (r Report) name(place int) string { return cmp.Or(r.source, "report "+strconv.Itoa(place+1)) }
