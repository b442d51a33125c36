package shell

import (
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

// CountsLine lists the kinds of change that there are, as in "-/+4 +1".
func CountsLine(t *tally.Counts) widget.Line {
	var line widget.Line
	for k := tally.Replaced; k < tally.KindCount; k++ {
		if t[k] == 0 {
			continue
		}
		if line != nil {
			line = line.Add(widget.Plain, " ")
		}
		line = line.Add(Styles[k], k.Sign()+strconv.Itoa(t[k]))
	}
	return line
}

func TallyByResource(changes []*model.Change) map[model.Resource]*tally.Counts {
	totals := map[model.Resource]*tally.Counts{}
	for _, change := range changes {
		if totals[change.Address.Resource] == nil {
			totals[change.Address.Resource] = &tally.Counts{}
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
