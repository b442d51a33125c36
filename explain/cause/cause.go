package cause

import (
	"cmp"
	"slices"

	"github.com/hashicorp/hcl/v2"
)

type RootKey struct {
	Kind            Kind
	Subject, Detail string
	Start           hcl.Pos
}

// Through leads each cause on to one more step.
func Through(causes []Cause, step Step) []Cause {
	if len(causes) == 0 {
		return nil
	}
	extended := slices.Clone(causes)
	for i := range extended {
		next := step
		next.Part, extended[i].part = extended[i].part, nil
		next.Previous, extended[i].Last, extended[i].Beside = extended[i].Last, &next, nil
	}
	return extended
}

// Weakened takes away the certainty or the sufficiency of causes where a hop lacks it.
func Weakened(causes []Cause, certain, suffices bool) []Cause {
	if certain && suffices {
		return causes
	}
	causes = slices.Clone(causes)
	for i := range causes {
		causes[i].Certain = causes[i].Certain && certain
		causes[i].Suffices = causes[i].Suffices && suffices
	}
	return causes
}

// MaxCauses bounds the causes that one value carries, so that a wide graph costs no more than a narrow one.
const MaxCauses = 24

// Merged keeps the best chain to each root: certain ones first, then each value's likeliest guess.
// What could not be traced comes last, and is dropped when something is certain.
func Merged(lists ...[]Cause) []Cause {
	all := slices.Concat(lists...)
	slices.SortStableFunc(all, func(a, b Cause) int {
		return cmp.Or(cmp.Compare(a.tier(), b.tier()), cmp.Compare(a.Rank, b.Rank), cmp.Compare(a.crossings, b.crossings))
	})
	var kept []Cause
	for _, cause := range all {
		known := slices.IndexFunc(kept, func(other Cause) bool {
			return other.Kind == cause.Kind && other.Subject == cause.Subject && other.Stack == cause.Stack
		})
		if known >= 0 && cause.Kind == Drift {
			kept[known].addBeside(cause)
		} else if known < 0 && len(kept) < MaxCauses && (cause.Certain || cause.Kind != Unknown || !all[0].Certain) {
			kept = append(kept, cause)
		}
	}
	return kept
}

func (c *Cause) addBeside(other Cause) {
	for _, step := range append([]*Step{other.Last}, other.Beside...) {
		isSame := func(kept *Step) bool { return slices.Equal(kept.Path, step.Path) }
		if c.Last != nil && step != nil && c.Last.Previous == nil && step.Previous == nil && !isSame(c.Last) && !slices.ContainsFunc(c.Beside, isSame) {
			c.Beside = append(slices.Clip(c.Beside), step)
		}
	}
}

func (c Cause) tier() int {
	switch {
	case c.Certain:
		return 0
	case c.Kind != Unknown:
		return 1
	}
	return 2
}

func Along(causes []Cause, steps []Step) []Cause {
	for _, step := range steps {
		causes = Through(causes, step)
	}
	return causes
}

// Within says of causes which part of the next step's expression they act through.
func Within(causes []Cause, part *Part) []Cause {
	if part == nil {
		return causes
	}
	causes = slices.Clone(causes)
	for i := range causes {
		causes[i].part = part
	}
	return causes
}
