package lesson

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"planwalk/analysis"
	"planwalk/eval"
	"planwalk/model"
)

// Files lists a configuration's files, with the templates that its root module reads, in an order to read them in.
func Files(a *analysis.Analysis) []string {
	files := slices.Collect(maps.Keys(a.Config.Sources))
	a.Evaluate(func(snapshot *eval.Snapshot) {
		scope := snapshot.ModuleScope(model.Root)
		for expression := range a.Config.Root.Expressions() {
			if expression == nil {
				continue
			}
			for _, read := range scope.Effects(expression).Files {
				if eval.FunctionName(read.Call) == "templatefile" {
					files = append(files, read.Name)
				}
			}
		}
	})
	ranks := map[string]int{"main.tf": -1, "providers.tf": 1, "versions.tf": 1}
	slices.SortFunc(files, func(a, b string) int {
		return cmp.Or(cmp.Compare(ranks[a], ranks[b]), cmp.Compare(path.Dir(a), path.Dir(b)), cmp.Compare(a, b))
	})
	return slices.Compact(files)
}
