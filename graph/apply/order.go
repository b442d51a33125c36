// Package apply puts a plan's operations in Terraform's order, and plays them on a virtual clock.
package apply

import (
	"fmt"

	"github.com/hashicorp/hcl/v2"

	"planwalk/graph"
	"planwalk/model"
)

// Order is all that an apply does, and what waits for what. It is never altered once it is built.
type Order struct {
	// Operations follow the plan's changes, and the joins come last.
	Operations []*Operation
	// Diagnostics report cycles. Terraform refuses a plan that has one.
	Diagnostics hcl.Diagnostics
	// Notices say where the order cannot be trusted.
	Notices []string
}

// Join is the action of an operation that takes no time and no slot. It lets N operations wait for M with N + M waits.
const Join model.Action = "join"

// Operation is one thing that is done to one object, or a join.
type Operation struct {
	// Index is its position in Order.Operations and in Timeline.Runs.
	Index int
	// ID is the action and the change's label: "create null_resource.join".
	ID     string
	Action model.Action
	// Change is nil for a join.
	Change *model.Change
	// createFirst says that create_before_destroy is in force for the object.
	createFirst  bool
	WaitsFor     []Wait
	Provisioners []Provisioner
}

// IsJoin reports whether the operation is a join.
func (o *Operation) IsJoin() bool { return o.Action == Join }

// Rule is why one operation waits for another.
type Rule uint8

// The rules. Gathering is no reason by itself: it ties a join to the operations that it stands for.
const (
	Gathering Rule = iota
	// Configured is an edge of the configuration's graph.
	Configured
	// Remembered is a dependency in the state, which stands in for configuration that is not at hand.
	Remembered
	// OldObjectFirst and NewObjectFirst order the objects of one address.
	OldObjectFirst
	NewObjectFirst
	// DependentDeletedFirst holds a delete, create or update until what depended on its block is deleted.
	DependentDeletedFirst
	// DependencyDeletedFirst holds a create or update until the deletes in the blocks that it depends on are done.
	DependencyDeletedFirst
	// DependentAppliedFirst and DependencyAppliedFirst are the two rules above, turned round by create_before_destroy.
	DependentAppliedFirst
	DependencyAppliedFirst
	// ChecksLast holds the data source of a check block until every create and update is done.
	ChecksLast
)

// Wait is one operation that must end first, and the reason.
type Wait struct {
	On   *Operation
	Rule Rule
	// Edge is set where the rule is Configured.
	Edge *graph.Edge

	// yielding marks a wait that is given up if it lies on a cycle.
	yielding bool
}

var ruleWords = map[Rule]string{
	Gathering:              "it belongs to a group that is waited for",
	Remembered:             "the state records a dependency on it",
	OldObjectFirst:         "the old object goes before the new one is made",
	NewObjectFirst:         "under create_before_destroy the old object stays until the new one is ready",
	DependentDeletedFirst:  "that object depends on this block, so it is deleted first",
	DependencyDeletedFirst: "this object depends on that block, whose deletes come first",
	DependentAppliedFirst:  "under create_before_destroy the old object stays until what depends on it has been applied",
	DependencyAppliedFirst: "under create_before_destroy the old object stays until what it depends on has been applied",
	ChecksLast:             "a check block reads its data source after every create and update",
}

// Why gives the reason as a clause: "triggers.members reads aws_instance.node (main.tf:18)".
func (w Wait) Why() string {
	if w.Rule != Configured {
		return ruleWords[w.Rule]
	}
	if w.On.IsJoin() || w.Edge.To == graph.BlockNode(w.On.Change.Address.Resource) {
		return w.Edge.Explain()
	}
	return fmt.Sprintf("%s, which leads to %s", w.Edge.Explain(), w.On.Change.Address.Block())
}

// telling is false for a wait that only passes another on.
func (w Wait) telling() bool {
	return w.Rule != Gathering && (w.Edge == nil || w.Edge.Reason != graph.Containment && w.Edge.Reason != graph.Completion)
}

func (w Wait) dependsOn() bool { return w.Edge != nil && w.Edge.Reason == graph.DependsOn }

// then is the wait that w and next make together, under the first reason that tells something.
func (w Wait) then(next Wait) Wait {
	if !w.telling() && next.Rule != Gathering {
		return next
	}
	w.On = next.On
	return w
}

// Blockers lists the operations that o waits for directly, looking through joins, each once and the nearest first.
func (o *Operation) Blockers() []Wait {
	var blockers []Wait
	seen := map[*Operation]bool{}
	for queue := append([]Wait(nil), o.WaitsFor...); len(queue) > 0; queue = queue[1:] {
		wait := queue[0]
		if seen[wait.On] {
			continue
		}
		seen[wait.On] = true
		if !wait.On.IsJoin() {
			blockers = append(blockers, wait)
			continue
		}
		for _, next := range wait.On.WaitsFor {
			queue = append(queue, wait.then(next))
		}
	}
	return blockers
}

func operationID(action model.Action, change *model.Change) string {
	return string(action) + " " + change.Label()
}
