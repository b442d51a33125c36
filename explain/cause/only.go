package cause

import (
	"slices"

	"planwalk/model"
)

// Only is the part of the report about the changes that keep accepts.
func (r *Report) Only(keep func(*Explanation) bool) *Report {
	part := &Report{ByChange: map[*model.Change]*Explanation{}, Text: r.Text}
	for _, e := range r.Changes {
		if keep(e) {
			part.Changes, part.ByChange[e.Change] = append(part.Changes, e), e
		}
	}
	part.Group()
	for _, move := range r.Moves {
		from, _ := model.ParseTarget(move.From)
		from.Key = model.NoKey // The moves of one block are of use only together.
		if slices.ContainsFunc(part.Changes, func(e *Explanation) bool { return from.Covers(e.Change.Address) }) {
			part.Moves = append(part.Moves, move)
		}
	}
	return part
}
