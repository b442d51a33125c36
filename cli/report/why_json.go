package report

import (
	"encoding/json"

	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/explain/cause"
	"planwalk/internal/memo"
	"planwalk/model"
	"planwalk/model/term"
)

type whyJSON struct {
	FormatVersion string          `json:"format_version"`
	Source        model.Source    `json:"source"`
	Basis         string          `json:"basis"`
	Changes       []explainedJSON `json:"changes"`
	Moves         []moveJSON      `json:"moves"`
	Advice        []adviceJSON    `json:"advice"`
	Reaches       []reachJSON     `json:"reaches"`
	Gaps          []gapJSON       `json:"gaps"`
}

type explainedJSON struct {
	Address  string        `json:"address"`
	Actions  model.Actions `json:"actions"`
	Deposed  string        `json:"deposed,omitempty"`
	Causes   []causeJSON   `json:"causes"`
	Warnings []string      `json:"warnings"`
	Notes    []string      `json:"notes"`
}

type causeJSON struct {
	Kind cause.Kind `json:"kind"`
	stepJSON
	Certain bool       `json:"certain"`
	Commit  string     `json:"commit,omitempty"`
	Chain   []stepJSON `json:"chain"`
}

type stepJSON struct {
	Subject string          `json:"subject"`
	Note    string          `json:"note,omitempty"`
	File    string          `json:"file,omitempty"`
	Line    int             `json:"line,omitempty"`
	Before  json.RawMessage `json:"before,omitempty"`
	After   json.RawMessage `json:"after,omitempty"`
	Stack   string          `json:"stack,omitempty"`
	Through string          `json:"through,omitempty"`
}

type moveJSON struct {
	From string `json:"from"`
	To   string `json:"to"`
}

type adviceJSON struct {
	Title string `json:"title"`
	Cost  string `json:"cost"`
	HCL   string `json:"hcl,omitempty"`
}

type reachJSON struct {
	From    string   `json:"from"`
	Reaches []string `json:"reaches"`
}

func (w *WhyAnswer) Document() whyJSON {
	document := whyJSON{formatVersion, w.Analysis.Plan.Source, w.Basis, []explainedJSON{}, []moveJSON{}, []adviceJSON{}, []reachJSON{}, GapsJSON(w.Analysis, w.Gaps())}
	told := map[cause.Advice]bool{}
	for _, e := range w.Changes {
		entry := explainedJSON{w.Analysis.Address(e.Change.Address), e.Change.Actions, e.Change.Deposed, []causeJSON{}, orEmpty(e.Warnings), orEmpty(e.Notes)}
		for _, cause := range e.Causes {
			entry.Causes = append(entry.Causes, causeDocument(cause))
		}
		document.Changes = append(document.Changes, entry)
		for _, advice := range e.Advice {
			if !told[advice] {
				document.Advice, told[advice] = append(document.Advice, adviceJSON{advice.Title, advice.Cost, advice.HCL}), true
			}
		}
	}
	for _, move := range w.Moves {
		document.Moves = append(document.Moves, moveJSON(move))
	}
	for _, one := range w.Reaches {
		entry := reachJSON{one.From, []string{}}
		for _, reached := range one.Reached {
			entry.Reaches = append(entry.Reaches, reached.Node.String())
		}
		document.Reaches = append(document.Reaches, entry)
	}
	return document
}

func causeDocument(cause cause.Cause) causeJSON {
	return (&CauseDocuments{Rename: func(file string) string { return file }}).Document(cause)
}

// CauseDocuments spells causes, and each root and step once: the chains of a block's instances share all but their last.
type CauseDocuments struct {
	// Rename gives each file the name that it has in the document.
	Rename func(string) string
	roots  memo.Cache[*cause.Root, stepJSON]
	steps  memo.Cache[*cause.Step, stepJSON]
}

// Document is a cause with its chain.
func (d *CauseDocuments) Document(cause cause.Cause) causeJSON {
	root := d.roots.Get(cause.Root, func() stepJSON {
		r := cause.Relocated(d.Rename)
		return stepJSON{r.Subject, r.Detail, r.Range.Filename, r.Range.Start.Line, valueJSON(r.Before), valueJSON(r.After), r.Stack, ""}
	})
	chain := cause.Chain()
	document := causeJSON{cause.Kind, root, cause.Certain, cause.Commit, make([]stepJSON, len(chain))}
	for i, step := range chain {
		document.Chain[i] = d.steps.Get(step, func() stepJSON {
			entry := stepJSON{step.Subject, step.Note, d.Rename(step.Range.Filename), step.Range.Start.Line, valueJSON(step.Before), valueJSON(step.After), step.Stack, ""}
			if step.Part != nil {
				entry.Through = step.Part.String()
			}
			return entry
		})
	}
	return document
}

// valueJSON spells a step's value as text, in which an unknown and a secret can say what they are.
func valueJSON(value cty.Value) json.RawMessage {
	const most = 400
	switch {
	case value == cty.NilVal:
		return nil
	case value.Type() == cty.String && !value.IsMarked() && term.In(value):
		return display.JSON(cty.StringVal(display.Truncate(term.Spell(value.AsString()), most)))
	case value.Type() == cty.String && value.IsKnown() && !value.IsNull() && !value.IsMarked() && len(value.AsString()) <= most:
		return display.JSON(value)
	}
	return display.JSON(cty.StringVal(display.Short(value, most)))
}
