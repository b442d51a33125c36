// Package guess ranks the inputs that feed a value when there is no earlier version to compare with. It goes by the plan's old and
// new value: in "prod-1.4.0" → "prod-1.5.0", the input that is now "1.5.0" is the likeliest. No guess is ever certain.
package guess

import (
	"cmp"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/explain/cause"
	"planwalk/explain/facts"
	"planwalk/model"
)

// Guesser remembers the suspects of each expression.
type Guesser struct {
	*facts.Facts
	suspected map[facts.Question][]Suspect
}

// New returns a guesser.
func New(known *facts.Facts) *Guesser { return &Guesser{known, map[facts.Question][]Suspect{}} }

// maxGuesses is how many rival guesses one value gets.
const maxGuesses = 4

// Guess ranks the inputs of an expression by how well they fit the plan's old and new value. None is certain.
func (t *Guesser) Guess(s facts.Site, path model.Path, before, after cty.Value) []cause.Cause {
	return t.Rank(t.Suspects(s.Now, s.Expression, path), before, after)
}

func (t *Guesser) Rank(suspects []Suspect, before, after cty.Value) []cause.Cause {
	type scored struct {
		Suspect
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
	var causes []cause.Cause
	for i, one := range ranked {
		// Each input whose value is new in the result is a guess in its own right. The rest are alternatives.
		leads := i == 0 || one.fit == arrives && one.Root.Kind != cause.Expression
		if len(causes) >= maxGuesses && !leads {
			break
		}
		found := cause.Along(t.Start(one.Root, false), one.Steps)
		if !leads {
			found[0].Rank = len(causes)
		}
		causes = cause.Merged(causes, found)
	}
	return causes
}
