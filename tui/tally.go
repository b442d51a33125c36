package tui

import (
	"strconv"

	"planwalk/model"
	"planwalk/tui/widget"
)

// kind sorts changes for counting and filtering, the most destructive first.
type kind uint8

const (
	unchanged kind = iota
	replaced
	deleted
	perhapsReplaced
	updated
	created
	read
	forgotten
	imported
	moved
	otherwise
	kindCount
)

var kinds = [kindCount]struct {
	verb, sign string
	style      widget.Style
}{
	unchanged:       {"no change", "", widget.Muted},
	replaced:        {"replace", "-/+", widget.Replace},
	deleted:         {"delete", "-", widget.Delete},
	perhapsReplaced: {"update or replace", "~?", widget.Warning},
	updated:         {"update", "~", widget.Update},
	created:         {"create", "+", widget.Create},
	read:            {"read", "<=", widget.Read},
	forgotten:       {"forget", ".", widget.Update},
	imported:        {"import", "←", widget.Read},
	moved:           {"move", "→", widget.Read},
	otherwise:       {"other", "?", widget.Update},
}

func kindOf(change *model.Change) kind {
	switch actions := change.Actions; {
	case actions.Replaces():
		return replaced
	case change.MayReplace:
		return perhapsReplaced
	case actions.Is(model.Delete):
		return deleted
	case actions.Is(model.Update):
		return updated
	case actions.Is(model.Create):
		return created
	case actions.Is(model.Read):
		return read
	case actions.Is(model.Forget):
		return forgotten
	case !actions.Idle():
		return otherwise
	case change.Importing:
		return imported
	case change.MovedFrom != nil:
		return moved
	}
	return unchanged
}

// sign is the symbol of a change, in its colour.
func sign(change *model.Change) widget.Line {
	k := kindOf(change)
	if k == replaced {
		return (kinds[k].style | widget.Bold).Line(change.Actions.Symbol())
	}
	return (kinds[k].style | widget.Bold).Line(kinds[k].sign)
}

// tally counts changes by kind.
type tally [kindCount]int

func (t *tally) add(change *model.Change) { t[kindOf(change)]++ }

// line lists the kinds of change that there are, as in "-/+4 +1".
func (t *tally) line() widget.Line {
	var line widget.Line
	for k := replaced; k < kindCount; k++ {
		if t[k] == 0 {
			continue
		}
		if line != nil {
			line = line.Add(widget.Plain, " ")
		}
		line = line.Add(kinds[k].style, kinds[k].sign+strconv.Itoa(t[k]))
	}
	return line
}

func tallyByResource(changes []*model.Change) map[model.Resource]*tally {
	totals := map[model.Resource]*tally{}
	for _, change := range changes {
		if totals[change.Address.Resource] == nil {
			totals[change.Address.Resource] = &tally{}
		}
		totals[change.Address.Resource].add(change)
	}
	return totals
}
