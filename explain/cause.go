package explain

import (
	"cmp"
	"slices"

	"github.com/hashicorp/hcl/v2"
)

type rootKey struct {
	kind            Kind
	subject, detail string
	start           hcl.Pos
}

// cause starts a chain. Equal roots are one Root.
func (t *tracer) cause(root Root, certain bool) []Cause {
	key := rootKey{root.Kind, root.Subject, root.Detail, root.Range.Start}
	known := t.roots[key]
	if known == nil {
		known = &root
		t.roots[key] = known
	}
	known.secret = known.secret || root.secret
	return []Cause{{Root: known, Certain: certain, suffices: true}}
}

func (t *tracer) untraceable(subject, detail string) []Cause {
	return t.cause(Root{Kind: Unknown, Subject: subject, Detail: detail}, false)
}

// through leads each cause on to one more step.
func (t *tracer) through(causes []Cause, step Step) []Cause {
	if len(causes) == 0 {
		return nil
	}
	extended := slices.Clone(causes)
	for i := range extended {
		next := step
		next.previous, extended[i].last = extended[i].last, &next
	}
	return extended
}

// weakened takes away the certainty or the sufficiency of causes where a hop lacks it.
func weakened(causes []Cause, certain, suffices bool) []Cause {
	if certain && suffices {
		return causes
	}
	causes = slices.Clone(causes)
	for i := range causes {
		causes[i].Certain = causes[i].Certain && certain
		causes[i].suffices = causes[i].suffices && suffices
	}
	return causes
}

// maxCauses bounds the causes that one value carries, so that a wide graph costs no more than a narrow one.
const maxCauses = 24

// merged keeps the best chain to each root: certain ones first, then each value's likeliest guess.
// What could not be traced comes last, and is dropped when something is certain.
func merged(lists ...[]Cause) []Cause {
	all := slices.Concat(lists...)
	slices.SortStableFunc(all, func(a, b Cause) int { return cmp.Or(cmp.Compare(a.tier(), b.tier()), cmp.Compare(a.rank, b.rank)) })
	var kept []Cause
	for _, cause := range all {
		known := slices.ContainsFunc(kept, func(other Cause) bool { return other.Kind == cause.Kind && other.Subject == cause.Subject })
		if !known && len(kept) < maxCauses && (cause.Certain || cause.Kind != Unknown || !all[0].Certain) {
			kept = append(kept, cause)
		}
	}
	return kept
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
