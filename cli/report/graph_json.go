package report

import (
	"slices"

	"planwalk/analysis"
	"planwalk/graph"
	"planwalk/inspect/diagram"
	"planwalk/model"
)

type graphJSON struct {
	FormatVersion string          `json:"format_version"`
	Source        model.Source    `json:"source"`
	Nodes         []graphNodeJSON `json:"nodes"`
	Edges         []graphEdgeJSON `json:"edges"`
	Cycles        []cycleJSON     `json:"cycles"`
	Gaps          []gapJSON       `json:"gaps"`
}

type graphNodeJSON struct {
	Address string `json:"address"`
	Kind    string `json:"kind"`
	Module  string `json:"module,omitempty"`
	// Action is the most destructive of Actions, which counts the changes by their verb.
	Action  string         `json:"action,omitempty"`
	Actions map[string]int `json:"actions,omitempty"`
	// Instances is null where the number is unknown or does not apply.
	Instances *int   `json:"instances"`
	Certain   bool   `json:"certain"`
	Remark    string `json:"remark,omitempty"`
	File      string `json:"file,omitempty"`
	Line      int    `json:"line,omitempty"`
}

type graphEdgeJSON struct {
	From      string   `json:"from"`
	To        string   `json:"to"`
	Kind      string   `json:"kind"`
	Argument  string   `json:"argument,omitempty"`
	Why       string   `json:"why"`
	Via       []string `json:"via"`
	Redundant bool     `json:"redundant"`
	File      string   `json:"file,omitempty"`
	Line      int      `json:"line,omitempty"`
}

type cycleJSON struct {
	Edges  []graphEdgeJSON `json:"edges"`
	Advice string          `json:"advice"`
}

func GraphDocument(a *analysis.Analysis, whole *diagram.Diagram, picture *diagram.Picture) graphJSON {
	document := graphJSON{formatVersion, a.Plan.Source, []graphNodeJSON{}, []graphEdgeJSON{}, []cycleJSON{}, GapsJSON(a, a.Gaps)}
	for _, box := range picture.Boxes {
		document.Nodes = append(document.Nodes, nodeEntry(a, box))
	}
	for i, arrow := range picture.Arrows {
		entries := []graphEdgeJSON{{Kind: "state", Why: diagram.Remembered, Via: []string{}}}
		if len(arrow.Edges) > 0 {
			entries = edgeEntries(a, arrow.Edges)
		}
		for _, entry := range entries {
			entry.From, entry.To, entry.Redundant = a.Text(arrow.From.Node.String()), a.Text(arrow.To.Node.String()), picture.Redundant[i]
			document.Edges = append(document.Edges, entry)
		}
	}
	for _, cycle := range whole.Cycles {
		_, advice := cycle.Weakest()
		document.Cycles = append(document.Cycles, cycleJSON{edgeEntries(a, cycle.Edges), a.Text(advice)})
	}
	return document
}

func nodeEntry(a *analysis.Analysis, box *diagram.Box) graphNodeJSON {
	entry := graphNodeJSON{
		Address: a.Text(box.Node.String()), Kind: box.Node.Kind.String(), Module: a.Text(box.Home().String()), Actions: map[string]int{},
		Certain: !box.Uncounted, Remark: box.Remark(), File: a.Text(box.Range.Filename), Line: box.Range.Start.Line,
	}
	if box.Node.Kind != graph.Resource && box.Node.Kind != graph.Placeholder && !box.Folded {
		return entry
	}
	if !box.Uncounted {
		entry.Instances = &box.Instances
	}
	if len(box.Shares) > 0 {
		entry.Action = a.Text(box.Shares[0].Change.Actions.Verb())
	} else if !box.Uncounted {
		entry.Action = string(model.NoOp)
	}
	for _, change := range box.Changes {
		entry.Actions[a.Text(change.Actions.Verb())]++
		entry.Certain = entry.Certain && change.Certain()
	}
	return entry
}

func edgeEntries(a *analysis.Analysis, edges []graph.Edge) []graphEdgeJSON {
	entries := make([]graphEdgeJSON, len(edges))
	for i, edge := range edges {
		entries[i] = graphEdgeJSON{
			From: a.Text(edge.To.String()), To: a.Text(edge.From.String()), Kind: edge.Reason.String(), Argument: a.Text(edge.Argument),
			Why: a.Text(edge.Words()), Via: []string{}, File: a.Text(edge.Range.Filename), Line: edge.Range.Start.Line,
		}
		for _, node := range slices.Backward(edge.Via) {
			entries[i].Via = append(entries[i].Via, a.Text(node.String()))
		}
	}
	return entries
}
