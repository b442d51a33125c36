package apply

import (
	"slices"

	"planwalk/graph"
	"planwalk/model"
)

// role is the part that an operation plays in the ordering of deletes.
type role uint8

const (
	// maker is a create, an update or a read.
	maker role = iota
	// earlyDelete is a plain delete, which comes before the makers around it.
	earlyDelete
	// lateDelete is under create_before_destroy.
	lateDelete
)

type blockRole struct {
	block model.Resource
	role  role
}

// cohort is the operations of one resource that play one role and have the same dependencies.
type cohort struct {
	*group
	resource     model.Resource
	role         role
	dependencies []model.Resource
}

// orderDeletes follows dependencies backwards for deletes, and puts them before or after the creates and updates nearby.
//
// The invariant: no object is deleted while another still uses it, and nothing is made on top of what is about to go.
// With an instance that depends on a subnet, and both replaced:
//
//	delete instance → delete subnet → create subnet → create instance
//
// create_before_destroy turns the edges between a delete and a maker around, and leaves those between deletes:
//
//	create subnet → create instance → delete instance → delete subnet
//
// The dependencies are those stored with each object, since its block may be gone or read something else by now.
func (b *builder) orderDeletes() {
	if len(b.removals) == 0 {
		return
	}
	b.orderWithinAddresses()
	peers, cohorts := b.sortIntoRoles()
	providers := b.providers()
	// Where create_before_destroy is a guess, a cycle that the engine did not report is the guess's fault.
	guessed := b.likelyCreateFirst != nil && !b.plan.Errored
	for _, c := range cohorts {
		for _, block := range c.dependencies {
			of := func(r role) *group { return peers.seenFrom(c.resource.Module, block.Module, blockRole{block, r}) }
			if c.role == maker {
				b.hold(c.group, of(earlyDelete), Wait{Rule: DependencyDeletedFirst, yielding: guessed})
				b.hold(of(lateDelete), c.group, Wait{Rule: DependentAppliedFirst, yielding: guessed})
				continue
			}
			// A provider may be configured from the very resource that is replaced, so these give way between two.
			why := Wait{Rule: DependentDeletedFirst, yielding: !b.plan.Destroy && providers(block) != providers(c.resource.Block())}
			b.hold(of(earlyDelete), c.group, why)
			b.hold(of(lateDelete), c.group, why)
			why.yielding = why.yielding || guessed
			if c.role == earlyDelete {
				b.hold(of(maker), c.group, why)
			} else {
				why.Rule = DependencyAppliedFirst
				b.hold(c.group, of(maker), why)
			}
		}
	}
}

// orderWithinAddresses orders the two halves of a replacement, and a deposed object with the current one:
//
//	-/+ a.b   delete a.b → create a.b
//	+/- a.b   create a.b → delete a.b
func (b *builder) orderWithinAddresses() {
	makers := make(map[model.Instance]*Operation, len(b.applied))
	for _, op := range b.applied {
		makers[op.Change.Address] = op
	}
	for _, removal := range b.removals {
		switch op := makers[removal.Change.Address]; {
		case op == nil:
		case removal.createFirst:
			removal.wait(op, Wait{Rule: NewObjectFirst})
		default:
			op.wait(removal, Wait{Rule: OldObjectFirst})
		}
	}
}

// sortIntoRoles gathers operations that wait alike, so that N instances which depend on M cost N + M edges.
func (b *builder) sortIntoRoles() (groups[blockRole], []*cohort) {
	peers := newGroups[blockRole]()
	var cohorts []*cohort
	var latest [lateDelete + 1]*cohort
	finder := b.newDependencyFinder()
	for _, op := range slices.Concat(b.applied, b.removals) {
		r, takesPart := b.roleOf(op)
		if !takesPart {
			continue
		}
		resource := op.Change.Address.Resource
		dependencies := finder.of(op.Change)
		if c := latest[r]; c == nil || c.resource != resource || !slices.Equal(c.dependencies, dependencies) {
			latest[r] = &cohort{&group{}, resource, r, dependencies}
			cohorts = append(cohorts, latest[r])
		}
		latest[r].members = append(latest[r].members, op)
	}
	for _, c := range cohorts {
		peers.add(blockRole{c.resource.Block(), c.role}, c.members...)
	}
	return peers, cohorts
}

// roleOf also says whether the operation is ordered at all. Terraform orders a forget as a delete, and OpenTofu does not.
func (b *builder) roleOf(op *Operation) (r role, takesPart bool) {
	switch op.Action {
	case model.Create, model.Update, model.Read:
		return maker, true
	case model.Delete, model.Forget:
		if op.createFirst {
			r = lateDelete
		} else {
			r = earlyDelete
		}
		return r, op.Action == model.Delete || b.config.Engine != model.Tofu
	}
	return r, false
}

// providers returns a memoised look-up of a block's provider configuration.
func (b *builder) providers() func(model.Resource) graph.Node {
	known := map[model.Resource]graph.Node{}
	return func(block model.Resource) graph.Node {
		if _, found := known[block]; !found {
			known[block] = b.providerEdge(block).To
		}
		return known[block]
	}
}

// orderChecks holds the data sources of check blocks until every create and update has ended.
func (b *builder) orderChecks() {
	var checks, others group
	for _, op := range b.applied {
		block := b.config.Resource(op.Change.Address.Resource)
		if op.Change.Reason == model.ReadCheckNested || block != nil && block.InCheck {
			checks.members = append(checks.members, op)
		} else if op.Change.Address.Mode == model.Managed {
			others.members = append(others.members, op)
		}
	}
	if len(checks.members) > 0 && len(others.members) > 0 {
		b.hold(&checks, &others, Wait{Rule: ChecksLast})
	}
}
