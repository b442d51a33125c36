package shell

import (
	"slices"
	"strconv"

	"planwalk/internal/tally"
	"planwalk/model"
	"planwalk/tui/widget"
)

// Sign is the symbol of a change, in its colour.
func Sign(change *model.Change) widget.Line {
	k := tally.KindOf(change)
	if k == tally.Replaced {
		return (Styles[k] | widget.Bold).Line(change.Actions.Symbol())
	}
	return (Styles[k] | widget.Bold).Line(k.Sign())
}

// Counts tells the replacements that create first from those that delete first, which a tally does not.
type Counts struct {
	tally.Counts
	createsFirst int
}

// Add counts one more.
func (c *Counts) Add(change *model.Change) {
	kind := tally.KindOf(change)
	if c.Counts[kind]++; kind == tally.Replaced && change.Actions.CreatesFirst() {
		c.createsFirst++
	}
}

// CountsOf counts some changes.
func CountsOf(changes []*model.Change) *Counts {
	counts := &Counts{}
	for _, change := range changes {
		counts.Add(change)
	}
	return counts
}

// Share is the changes that have one sign.
type Share struct {
	Kind  tally.Kind
	Sign  string
	Count int
}

// Shares has no entry for a sign that no change has. The unchanged come first, and then the most destructive.
func (c *Counts) Shares() []Share {
	var shares []Share
	for k := range tally.KindCount {
		if k == tally.Replaced {
			shares = append(shares, Share{k, k.Sign(), c.Counts[k] - c.createsFirst}, Share{k, "+/-", c.createsFirst})
		} else {
			shares = append(shares, Share{k, k.Sign(), c.Counts[k]})
		}
	}
	return slices.DeleteFunc(shares, func(share Share) bool { return share.Count == 0 })
}

// Line lists the kinds of change that there are, as in "-/+4 +/-1 +1". It is nil if there are none.
func (c *Counts) Line() widget.Line {
	var line widget.Line
	for _, share := range c.Shares() {
		if share.Kind == tally.Unchanged {
			continue
		}
		if line != nil {
			line = line.Add(widget.Plain, " ")
		}
		line = line.Add(Styles[share.Kind], share.Sign+strconv.Itoa(share.Count))
	}
	return line
}

func TallyByResource(changes []*model.Change) map[model.Resource]*Counts {
	totals := map[model.Resource]*Counts{}
	for _, change := range changes {
		if totals[change.Address.Resource] == nil {
			totals[change.Address.Resource] = &Counts{}
		}
		totals[change.Address.Resource].Add(change)
	}
	return totals
}

// Styles has the colour of each kind of change.
var Styles = [tally.KindCount]widget.Style{
	tally.Unchanged: widget.Muted, tally.Replaced: widget.Replace, tally.Deleted: widget.Delete, tally.PerhapsReplaced: widget.Warning,
	tally.Updated: widget.Update, tally.Created: widget.Create, tally.Read: widget.Read, tally.Forgotten: widget.Update,
	tally.Imported: widget.Read, tally.Moved: widget.Read, tally.Other: widget.Update,
}
