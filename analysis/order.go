package analysis

import (
	"planwalk/eval"
	"planwalk/eval/recorded"
	"planwalk/explain/risk"
	"planwalk/graph/apply"
	"planwalk/model"
)

// Order is what each operation of the apply waits for.
func (a *Analysis) Order() *apply.Order { return a.order() }

// Remade lists the objects that are deleted and made again.
func (a *Analysis) Remade() risk.Remade { return a.remade() }

func (a *Analysis) findRemade() risk.Remade {
	renames := risk.RenameFinder{Plan: a.Plan, Config: a.Config, Catalog: a.catalog, Suppose: a.suppose}
	return risk.Remade{Renames: renames.Find(), SameNames: risk.SameNames(a.Plan, a.Config)}
}

// suppose evaluates the configuration under another plan.
func (a *Analysis) suppose(plan *model.Plan) *eval.Snapshot {
	return recorded.Planned(a.ctx, a.inputs(), plan)
}
