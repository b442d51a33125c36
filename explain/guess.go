package explain

import (
	"cmp"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
)

// maxGuesses is how many rival guesses one value gets.
const maxGuesses = 4

// guess ranks the inputs of an expression by how well they fit the plan's old and new value. None is certain.
func (t *tracer) guess(s site, path model.Path, before, after cty.Value) []Cause {
	return t.rank(t.suspects(s.now, s.expression, path), before, after)
}

func (t *tracer) rank(suspects []suspect, before, after cty.Value) []Cause {
	type scored struct {
		suspect
		fit   fit
		score float64
	}
	clue := newClue(before, after)
	ranked := make([]scored, len(suspects))
	for i, one := range suspects {
		match := clue.fit(one.texts, one.holds)
		ranked[i] = scored{one, match, float64(match) + one.prior}
	}
	slices.SortStableFunc(ranked, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	var causes []Cause
	for i, one := range ranked {
		// Each input whose value is new in the result is a guess in its own right. The rest are alternatives.
		leads := i == 0 || one.fit == arrives && one.root.Kind != Expression
		if len(causes) >= maxGuesses && !leads {
			break
		}
		cause := t.along(t.cause(one.root, false), one.steps)
		if !leads {
			cause[0].rank = len(causes)
		}
		causes = merged(causes, cause)
	}
	return causes
}

func (t *tracer) along(causes []Cause, steps []Step) []Cause {
	for _, step := range steps {
		causes = t.through(causes, step)
	}
	return causes
}
