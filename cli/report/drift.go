package report

import (
	"encoding/json"

	"github.com/hashicorp/hcl/v2"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/explain/drift"
	"planwalk/model"
	"planwalk/repo/stackset"
)

// driftSections has what was changed by hand, if anything was. With only, it has just those objects. place may be nil.
func driftSections(a *analysis.Analysis, only func(drift.Object) bool, place func(hcl.Range) hcl.Range) []section {
	s, folded := section{title: display.Lit("Changed outside Terraform"), stacked: true}, 0
	for _, object := range a.Drift() {
		switch {
		case only != nil && !only(object):
		case object.Relevant:
			for _, words := range a.DriftWords(object, place) {
				s.rows = append(s.rows, []display.Text{a.Masker().Label(object.Change), words})
			}
		case object.ByHand():
			folded++
		}
	}
	if folded > 0 {
		s.note = display.Format("Not shown: %s whose drift does not matter to this plan. `planwalk list --format json` has all.", display.Quantity(folded, "object"))
	} else if s.rows == nil {
		return nil
	}
	return []section{s}
}

func stackDrift(stack *stackset.Stack) []section {
	if stack.Drifted() == 0 {
		return nil
	}
	return driftSections(stack.Analysis, nil, stack.Place)
}

func stackedRows(rows [][]display.Text) (lines []display.Text) {
	for i, row := range rows {
		if i == 0 || row[0].String() != rows[i-1][0].String() {
			lines = append(lines, display.Format("    %s", row[0]))
		}
		lines = append(lines, hanging(display.Lit("      · "), row[1], plain)...)
	}
	return lines
}

// untracedDrift is the drift that no cause tells of, such as all that a refresh-only plan has.
func (w *WhyAnswer) untracedDrift() []section {
	if w.Narrowed {
		return nil
	}
	traced := map[model.Instance]bool{}
	for _, e := range w.Changes {
		traced[e.Change.Address] = true
	}
	return driftSections(w.Analysis, func(object drift.Object) bool {
		return object.Relevant && (!traced[object.Address] || !object.AllUndone())
	}, nil)
}

type driftJSON struct {
	Address  display.Text     `json:"address"`
	Actions  model.Actions    `json:"actions"`
	Relevant bool             `json:"relevant"`
	ByHand   bool             `json:"by_hand"`
	Values   []driftValueJSON `json:"values"`
}

type driftValueJSON struct {
	Path   display.Text     `json:"path"`
	Before json.RawMessage  `json:"before"`
	After  json.RawMessage  `json:"after"`
	Undone bool             `json:"undone"`
	Access bool             `json:"access"`
	File   display.Verbatim `json:"file,omitzero"`
	Line   int              `json:"line,omitempty"`
}

func driftsJSON(a *analysis.Analysis) []driftJSON {
	var relevant, rest []driftJSON
	for _, object := range a.Drift() {
		edits, mask := a.KeepingEdits(object), a.Masker()
		entry := driftJSON{mask.Address(object.Address), object.Actions, object.Relevant, object.ByHand(), []driftValueJSON{}}
		was, now := a.Values(object.Change)
		for i, value := range object.Values {
			old, found, at := value.Path.In(was), value.Path.In(now), edits[i].Range
			entry.Values = append(entry.Values, driftValueJSON{
				mask.Text(value.Path.String()), mask.JSON(old.WithMarks(found.Marks())), mask.JSON(found.WithMarks(old.Marks())),
				value.Undone, value.Access, public.Verbatim(at.Filename), at.Start.Line,
			})
		}
		if object.Relevant {
			relevant = append(relevant, entry)
		} else {
			rest = append(rest, entry)
		}
	}
	return orEmpty(append(relevant, rest...))
}
