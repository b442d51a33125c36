package report

import (
	"slices"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/graph"
	"planwalk/inspect/diagram"
	"planwalk/model"
)

type graphJSON struct {
	FormatVersion version         `json:"format_version"`
	Source        model.Source    `json:"source"`
	Nodes         []graphNodeJSON `json:"nodes"`
	Edges         []graphEdgeJSON `json:"edges"`
	Cycles        []cycleJSON     `json:"cycles"`
	Gaps          []gapJSON       `json:"gaps"`
}

type graphNodeJSON struct {
	Address display.Text `json:"address"`
	Kind    display.Text `json:"kind"`
	Module  display.Text `json:"module,omitzero"`
	// Action is the most destructive of Actions, which counts the changes by their verb.
	Action  display.Text         `json:"action,omitzero"`
	Actions map[display.Text]int `json:"actions,omitempty"`
	// Instances is null where the number is unknown or does not apply.
	Instances *int         `json:"instances"`
	Certain   bool         `json:"certain"`
	Remark    display.Text `json:"remark,omitzero"`
	File      display.Text `json:"file,omitzero"`
	Line      int          `json:"line,omitempty"`
}

type graphEdgeJSON struct {
	From      display.Text   `json:"from"`
	To        display.Text   `json:"to"`
	Kind      display.Text   `json:"kind"`
	Argument  display.Text   `json:"argument,omitzero"`
	Why       display.Text   `json:"why"`
	Via       []display.Text `json:"via"`
	Redundant bool           `json:"redundant"`
	File      display.Text   `json:"file,omitzero"`
	Line      int            `json:"line,omitempty"`
}

type cycleJSON struct {
	Edges  []graphEdgeJSON `json:"edges"`
	Advice display.Text    `json:"advice"`
}

func GraphDocument(a *analysis.Analysis, whole *diagram.Diagram, picture *diagram.Picture) graphJSON {
	mask := a.Masker()
	document := graphJSON{formatVersion, a.Plan.Source, []graphNodeJSON{}, []graphEdgeJSON{}, []cycleJSON{}, gapsJSON(mask, a.Gaps)}
	for _, box := range picture.Boxes {
		document.Nodes = append(document.Nodes, nodeEntry(mask, box))
	}
	for i, arrow := range picture.Arrows {
		entries := []graphEdgeJSON{{Kind: display.Lit("state"), Why: display.Lit(diagram.Remembered), Via: []display.Text{}}}
		if len(arrow.Edges) > 0 {
			entries = edgeEntries(mask, arrow.Edges)
		}
		for _, entry := range entries {
			entry.From, entry.To, entry.Redundant = mask.Text(arrow.From.Node.String()), mask.Text(arrow.To.Node.String()), picture.Redundant[i]
			document.Edges = append(document.Edges, entry)
		}
	}
	for _, cycle := range whole.Cycles {
		_, advice := cycle.Weakest()
		document.Cycles = append(document.Cycles, cycleJSON{edgeEntries(mask, cycle.Edges), mask.Text(advice)})
	}
	return document
}

func nodeEntry(mask display.Masker, box *diagram.Box) graphNodeJSON {
	entry := graphNodeJSON{
		Address: mask.Text(box.Node.String()), Kind: public.Text(box.Node.Kind.String()), Module: mask.Text(box.Home().String()), Actions: map[display.Text]int{},
		Certain: !box.Uncounted, Remark: mask.Text(box.Remark()), File: mask.Text(box.Range.Filename), Line: box.Range.Start.Line,
	}
	if box.Node.Kind != graph.Resource && box.Node.Kind != graph.Placeholder && !box.Folded {
		return entry
	}
	if !box.Uncounted {
		entry.Instances = &box.Instances
	}
	if len(box.Shares) > 0 {
		entry.Action = mask.Text(box.Shares[0].Change.Actions.Verb())
	} else if !box.Uncounted {
		entry.Action = public.Text(string(model.NoOp))
	}
	for _, change := range box.Changes {
		entry.Actions[mask.Text(change.Actions.Verb())]++
		entry.Certain = entry.Certain && change.Certain()
	}
	return entry
}

func edgeEntries(mask display.Masker, edges []graph.Edge) []graphEdgeJSON {
	entries := make([]graphEdgeJSON, len(edges))
	for i, edge := range edges {
		entries[i] = graphEdgeJSON{
			From: mask.Text(edge.To.String()), To: mask.Text(edge.From.String()), Kind: public.Text(edge.Reason.String()), Argument: mask.Text(edge.Argument),
			Why: mask.Text(edge.Words()), Via: []display.Text{}, File: mask.Text(edge.Range.Filename), Line: edge.Range.Start.Line,
		}
		for _, node := range slices.Backward(edge.Via) {
			entries[i].Via = append(entries[i].Via, mask.Text(node.String()))
		}
	}
	return entries
}
