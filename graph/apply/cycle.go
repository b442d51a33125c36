package apply

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"planwalk/graph"
)

// cycles reports the configuration's cycles or, if it has none, those that only this apply has.
func (b *builder) cycles() hcl.Diagnostics {
	diagnostics := b.graph.Diagnostics()
	if len(diagnostics) > 0 {
		return diagnostics
	}
	for _, loop := range graph.Loops(successors(b.operations)) {
		if waits := b.waitsAlong(loop); len(waits) > 0 {
			diagnostics = append(diagnostics, b.describeLoop(waits))
		}
	}
	return diagnostics
}

// waitsAlong folds the joins of a loop away. Each wait belongs to the operation that the one before it is on.
func (b *builder) waitsAlong(loop []int) []Wait {
	var waits []Wait
	var pending Wait
	// A loop starts at its lowest index, so at a real operation if it has one.
	for i, from := range loop {
		op, to := b.operations[from], b.operations[loop[(i+1)%len(loop)]]
		pending = pending.then(op.WaitsFor[slices.IndexFunc(op.WaitsFor, func(w Wait) bool { return w.On == to })])
		if !to.IsJoin() {
			waits, pending = append(waits, pending), Wait{}
		}
	}
	return waits
}

func (b *builder) describeLoop(waits []Wait) *hcl.Diagnostic {
	var names, lines []string
	var at hcl.Range
	advice := "The state's dependencies run against the configuration's. Apply in two steps: first remove the old references, then add the new."
	from := waits[len(waits)-1].On
	for _, wait := range waits {
		names, lines = append(names, from.ID), append(lines, fmt.Sprintf("%s waits for %s: %s", from.ID, wait.On.ID, wait.Why()))
		if wait.Edge != nil && at.Filename == "" {
			at = wait.Edge.Range
		}
		if wait.Rule == NewObjectFirst || wait.Rule == DependentAppliedFirst || wait.Rule == DependencyAppliedFirst {
			advice = fmt.Sprintf("create_before_destroy holds back the delete of %s. Apply in two steps, so that the other deletes "+
				"in the loop are done first, or apply a change of create_before_destroy by itself.", from.Change.Label())
		}
		from = wait.On
	}
	if at.Filename == "" {
		at = b.graph.Range(graph.BlockNode(from.Change.Address.Resource))
	}
	return graph.CycleDiagnostic(names, lines, advice, at)
}
