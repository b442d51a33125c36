package shell

import (
	"slices"

	"planwalk/display"
	"planwalk/model"
	"planwalk/tui/widget"
)

// Sign is the symbol of a change, in its colour.
func Sign(change *model.Change) widget.Line {
	k := display.KindOf(change)
	if k == display.Replaced {
		return (Styles[k] | widget.Bold).Line(ownWords.Text(change.Actions.Symbol()))
	}
	return (Styles[k] | widget.Bold).Line(ownWords.Text(k.Sign()))
}

// Counts tells the replacements that create first from those that delete first, which a tally does not.
type Counts struct {
	display.Tally
	createsFirst int
	// doubted counts those of them that are not certain. It is nil if all are.
	doubted *Counts
}

// Add counts one more.
func (c *Counts) Add(change *model.Change) {
	if c.count(change); change.Certain() || change.MayReplace && change.SurelyDiffers {
		return
	}
	if c.doubted == nil {
		c.doubted = &Counts{}
	}
	c.doubted.count(change)
}

// byCertainty spells the changes that are certain, and the others.
func (c *Counts) byCertainty(spell func(*Counts) widget.Line) (sure, doubted widget.Line) {
	if c.doubted == nil {
		return spell(c), nil
	}
	rest := Counts{createsFirst: c.createsFirst - c.doubted.createsFirst}
	for kind, count := range c.Tally {
		rest.Tally[kind] = count - c.doubted.Tally[kind]
	}
	return spell(&rest), spell(c.doubted)
}

func (c *Counts) count(change *model.Change) {
	kind := display.KindOf(change)
	if c.Tally[kind]++; kind == display.Replaced && change.Actions.CreatesFirst() {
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
	Kind  display.ChangeKind
	Sign  display.Text
	Count int
}

// Shares has no entry for a sign that no change has. The unchanged come first, and then the most destructive.
func (c *Counts) Shares() []Share {
	var shares []Share
	for k := range display.ChangeKinds {
		if k == display.Replaced {
			shares = append(shares, Share{k, ownWords.Text(k.Sign()), c.Tally[k] - c.createsFirst}, Share{k, display.Lit("+/-"), c.createsFirst})
		} else {
			shares = append(shares, Share{k, ownWords.Text(k.Sign()), c.Tally[k]})
		}
	}
	return slices.DeleteFunc(shares, func(share Share) bool { return share.Count == 0 })
}

// Line lists the kinds of change that there are, as in "-/+4 +/-1 +1". It is nil if there are none.
func (c *Counts) Line() widget.Line {
	var line widget.Line
	for _, share := range c.Shares() {
		if share.Kind == display.NoChange {
			continue
		}
		if line != nil {
			line = line.Add(widget.Plain, display.Lit(" "))
		}
		line = line.Add(Styles[share.Kind], display.Concat(share.Sign, display.Int(share.Count)))
	}
	return line
}

// Words is Line spelled out, as in "4 to replace, 1 to create".
func (c *Counts) Words() widget.Line { return tallyWords(c.Tally) }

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
var Styles = [display.ChangeKinds]widget.Style{
	display.NoChange: widget.Muted, display.Replaced: widget.Replace, display.Deleted: widget.Delete, display.PerhapsReplaced: widget.Warning,
	display.Updated: widget.Update, display.Created: widget.Create, display.Read: widget.Read, display.Forgotten: widget.Update,
	display.Imported: widget.Read, display.Moved: widget.Read, display.OtherChange: widget.Update,
}
