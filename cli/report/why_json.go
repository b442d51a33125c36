package report

import (
	"encoding/json"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/explain/cause"
	"planwalk/internal/memo"
	"planwalk/model"
	"planwalk/model/term"
)

type whyJSON struct {
	FormatVersion version          `json:"format_version"`
	Source        model.Source     `json:"source"`
	Basis         display.Verbatim `json:"basis"`
	Changes       []explainedJSON  `json:"changes"`
	Moves         []moveJSON       `json:"moves"`
	Advice        []adviceJSON     `json:"advice"`
	Reaches       []reachJSON      `json:"reaches"`
	Gaps          []gapJSON        `json:"gaps"`
	Access        []accessJSON     `json:"access"`
}

type explainedJSON struct {
	Address  display.Text       `json:"address"`
	Actions  model.Actions      `json:"actions"`
	Deposed  display.Verbatim   `json:"deposed,omitzero"`
	Causes   []causeJSON        `json:"causes"`
	Warnings []display.Verbatim `json:"warnings"`
	Notes    []display.Verbatim `json:"notes"`
}

type causeJSON struct {
	Kind cause.Kind `json:"kind"`
	stepJSON
	Certain bool             `json:"certain"`
	Commit  display.Verbatim `json:"commit,omitzero"`
	Chain   []stepJSON       `json:"chain"`
}

type stepJSON struct {
	Subject display.Verbatim `json:"subject"`
	Note    display.Verbatim `json:"note,omitzero"`
	File    display.Verbatim `json:"file,omitzero"`
	Line    int              `json:"line,omitempty"`
	Before  json.RawMessage  `json:"before,omitempty"`
	After   json.RawMessage  `json:"after,omitempty"`
	Stack   display.Verbatim `json:"stack,omitzero"`
	Through display.Verbatim `json:"through,omitzero"`
}

type moveJSON struct {
	From display.Verbatim `json:"from"`
	To   display.Verbatim `json:"to"`
}

type adviceJSON struct {
	Title display.Verbatim `json:"title"`
	Cost  display.Verbatim `json:"cost"`
	HCL   display.Verbatim `json:"hcl,omitzero"`
}

type reachJSON struct {
	From    display.Text   `json:"from"`
	Reaches []display.Text `json:"reaches"`
}

func (w *WhyAnswer) Document() whyJSON {
	mask := w.Analysis.Masker()
	causes := CauseDocuments{Mask: mask, Rename: func(file string) string { return file }}
	document := whyJSON{formatVersion, w.Analysis.Plan.Source, mask.Verbatim(w.Basis), []explainedJSON{}, []moveJSON{}, []adviceJSON{}, []reachJSON{}, gapsJSON(mask, slices.Concat(w.Gaps(), w.Access.Gaps)), accessEntries(mask, w.Access)}
	told := map[cause.Advice]bool{}
	for _, e := range w.Changes {
		entry := explainedJSON{
			mask.Address(e.Change.Address), e.Change.Actions, public.Verbatim(e.Change.Deposed), each(e.Causes, causes.Document),
			each(e.Warnings, mask.Verbatim), each(e.Notes, mask.Verbatim),
		}
		document.Changes = append(document.Changes, entry)
		for _, advice := range e.Advice {
			if !told[advice] {
				document.Advice, told[advice] = append(document.Advice, adviceJSON{mask.Verbatim(advice.Title), mask.Verbatim(advice.Cost), mask.Verbatim(advice.HCL)}), true
			}
		}
	}
	for _, move := range w.Moves {
		document.Moves = append(document.Moves, moveJSON{mask.Verbatim(move.From), mask.Verbatim(move.To)})
	}
	for _, one := range w.Reaches {
		entry := reachJSON{one.From, []display.Text{}}
		for _, reached := range one.Reached {
			entry.Reaches = append(entry.Reaches, mask.Text(reached.Node.String()))
		}
		document.Reaches = append(document.Reaches, entry)
	}
	return document
}

// CauseDocuments spells causes, and each root and step once: the chains of a block's instances share all but their last.
type CauseDocuments struct {
	Mask display.Masker
	// Rename gives each file the name that it has in the document.
	Rename func(string) string
	roots  memo.Cache[*cause.Root, stepJSON]
	steps  memo.Cache[*cause.Step, stepJSON]
}

// Document is a cause with its chain.
func (d *CauseDocuments) Document(cause cause.Cause) causeJSON {
	root := d.roots.Get(cause.Root, func() stepJSON {
		r := cause.Relocated(d.Rename)
		return stepJSON{
			Subject: d.Mask.Verbatim(r.Subject), Note: d.Mask.Verbatim(r.Detail), File: public.Verbatim(r.Range.Filename), Line: r.Range.Start.Line,
			Before: valueJSON(d.Mask, r.Before), After: valueJSON(d.Mask, r.After), Stack: public.Verbatim(r.Stack),
		}
	})
	chain := cause.Chain()
	document := causeJSON{cause.Kind, root, cause.Certain, d.Mask.Verbatim(cause.Commit), make([]stepJSON, len(chain))}
	for i, step := range chain {
		document.Chain[i] = d.steps.Get(step, func() stepJSON {
			entry := stepJSON{
				Subject: d.Mask.Verbatim(step.Subject), Note: d.Mask.Verbatim(step.Note), File: public.Verbatim(d.Rename(step.Range.Filename)), Line: step.Range.Start.Line,
				Before: valueJSON(d.Mask, step.Before), After: valueJSON(d.Mask, step.After), Stack: public.Verbatim(step.Stack),
			}
			if step.Part != nil {
				entry.Through = d.Mask.Verbatim(step.Part.String())
			}
			return entry
		})
	}
	return document
}

// valueJSON spells a step's value as text, in which an unknown and a secret can say what they are.
func valueJSON(mask display.Masker, value cty.Value) json.RawMessage {
	const most = 400
	switch {
	case value == cty.NilVal:
		return nil
	case value.Type() == cty.String && !value.IsMarked() && term.In(value):
		return display.JSON(cty.StringVal(display.Truncate(mask.Verbatim(value.AsString()).String(), most)))
	case value.Type() == cty.String && value.IsKnown() && !value.IsNull() && !value.IsMarked() && len(value.AsString()) <= most:
		return mask.JSON(value)
	}
	return display.JSON(cty.StringVal(mask.Short(value, most).String()))
}
