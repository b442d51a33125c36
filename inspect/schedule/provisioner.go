package schedule

import (
	"slices"
	"time"

	"github.com/zclconf/go-cty/cty"

	"planwalk/analysis"
	"planwalk/analysis/stack"
	"planwalk/display"
	"planwalk/display/secret"
	"planwalk/eval"
	"planwalk/graph/apply"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/provider"
)

// Provisioner is a provisioner as one operation meets it, with its arguments resolved.
type Provisioner struct {
	*apply.Provisioner
	// Number is its position in its block, from 1.
	Number int
	// Arguments and Connection are in written order. One that is skipped has neither.
	Arguments, Connection []Setting
}

// Setting is an argument that is fit to show. A part that is not known stands in «».
type Setting struct {
	Name string
	// Lines are the lines of a text, or of each element of a list.
	Lines []string
	// partial says that some part is not known.
	partial bool
}

// Provisioners resolves the commands and connections of all that ProvisionersOf lists. Nothing is run.
func Provisioners(a *stack.Stack, run *apply.Run) []Provisioner {
	var provisioners []Provisioner
	for i, p := range ProvisionersOf(run) {
		provisioners = append(provisioners, Provisioner{Provisioner: p, Number: i + 1})
	}
	if len(run.Provisioners) == 0 {
		return provisioners
	}
	a.Evaluate(func(snapshot *eval.Snapshot) {
		op, written := run.Operation, provisioners[:len(run.Provisioners)]
		scope := provisionerScope(a, snapshot, op)
		// Credentials come first, so that a command which repeats one is cleared of it.
		for _, p := range written {
			for _, argument := range connection(a, op, p.Provisioner) {
				if isCredential(argument.Name) {
					a.Secrets.AddMarked(scope.Value(argument.Value).Mark(model.Sensitive))
				}
			}
		}
		for i := range written {
			if p := &written[i]; p.Runs {
				p.resolve(a, scope, connection(a, op, p.Provisioner))
			}
		}
	})
	return provisioners
}

func (p *Provisioner) resolve(a *stack.Stack, scope *eval.Scope, connection []*config.Attribute) {
	for _, argument := range attributesOf(p.Body) {
		p.Arguments = append(p.Arguments, setting(a, scope, argument))
	}
	if p.Type == "local-exec" {
		return
	}
	for _, argument := range connection {
		if isCredential(argument.Name) {
			p.Connection = append(p.Connection, Setting{Name: display.Safe(argument.Name), Lines: []string{secret.Placeholder}})
		} else {
			p.Connection = append(p.Connection, setting(a, scope, argument))
		}
	}
}

func isCredential(name string) bool { return slices.Contains(provider.CredentialArguments, name) }

func attributesOf(body *config.Body) []*config.Attribute {
	if body == nil {
		return nil
	}
	return body.Attributes
}

// connection lays a provisioner's own connection block over that of its resource, argument by argument.
func connection(a *stack.Stack, op *apply.Operation, p *apply.Provisioner) []*config.Attribute {
	var shared *config.Body
	if block := a.Config.Resource(op.Change.Address.Resource); block != nil {
		shared = block.Connection
	} else if removed := a.Config.RemovedBlock(op.Change.Address); removed != nil {
		shared = removed.Connection
	}
	own := p.Connection
	inherited := slices.DeleteFunc(slices.Clone(attributesOf(shared)), func(argument *config.Attribute) bool {
		return own.Attribute(argument.Name) != nil
	})
	return append(inherited, attributesOf(own)...)
}

// provisionerScope needs no configuration for a delete, whose instance or module may be gone from it:
// a destroy-time provisioner may read only self, its key, path and terraform.
func provisionerScope(a *stack.Stack, snapshot *eval.Snapshot, op *apply.Operation) *eval.Scope {
	address, self := op.Change.Address, op.Change.After
	if op.Action == model.Delete {
		self = op.Change.Before
	} else if scope := snapshot.InstanceScope(address); scope != nil {
		return scope.WithSelf(self.Get())
	}
	scope := snapshot.ModuleScope(address.Module)
	if scope == nil {
		scope = scopeOfGoneModule(a, snapshot, address.Module)
	}
	if _, numbered := address.Key.Index(); numbered {
		scope = scope.With("count", cty.ObjectVal(map[string]cty.Value{"index": address.Key.Value()}))
	} else if _, named := address.Key.Name(); named {
		scope = scope.With("each", cty.ObjectVal(map[string]cty.Value{"key": address.Key.Value(), "value": cty.DynamicVal}))
	}
	return scope.WithSelf(self.Get())
}

func scopeOfGoneModule(a *stack.Stack, snapshot *eval.Snapshot, address model.Module) *eval.Scope {
	path := map[string]cty.Value{"module": cty.DynamicVal, "root": cty.StringVal("."), "cwd": cty.DynamicVal}
	if module := a.Config.Module(address); module != nil && !a.Config.Sketch {
		path["module"] = cty.StringVal(module.Dir)
	}
	// The root module's names must not pass for those of the module that is gone.
	scope := snapshot.ModuleScope(model.Root).With("path", cty.ObjectVal(path))
	return scope.With("var", cty.DynamicVal).With("local", cty.DynamicVal)
}

// ProvisionersOf lists the provisioners of a run's block in written order, and then any that only a replayed log has.
func ProvisionersOf(run *apply.Run) []*apply.Provisioner {
	var all []*apply.Provisioner
	for i := range run.Provisioners {
		all = append(all, &run.Provisioners[i])
	}
	for _, segment := range run.Segments {
		if segment.Provisioner != nil && !slices.Contains(all, segment.Provisioner) {
			all = append(all, segment.Provisioner)
		}
	}
	return all
}

// SegmentOf finds a provisioner's stretch of a run or, given nil, the provider's. It is nil if there is none.
func SegmentOf(run *apply.Run, p *apply.Provisioner) *apply.Segment {
	for i := range run.Segments {
		if run.Segments[i].Provisioner == p {
			return &run.Segments[i]
		}
	}
	return nil
}

// SegmentStatus is the state of a provisioner's segment once a number of events have happened.
// The clock settles the last one of a delete, which no event ends.
func (s *Schedule) SegmentStatus(run *apply.Run, segment *apply.Segment, step int, clock time.Duration) apply.Status {
	switch status := run.StatusAfter(step); {
	case status > apply.Running:
		return segment.Status
	case status < apply.Running || segment.Status == apply.Skipped:
		return apply.Waiting
	}
	// A provisioner's only event is where it starts, so the run's latest event tells which segment it is in.
	var latest *apply.Provisioner
	for _, event := range slices.Backward(s.Events[:step]) {
		if event.Run == run {
			latest = event.Provisioner
			break
		}
	}
	position := func(p *apply.Provisioner) int {
		return slices.IndexFunc(run.Segments, func(other apply.Segment) bool { return other.Provisioner == p })
	}
	switch now, own := position(latest), position(segment.Provisioner); {
	case latest == nil || now < own:
		return apply.Waiting
	case now > own || clock >= segment.End && own < len(run.Segments)-1 && run.Segments[own+1].Provisioner == nil:
		return segment.Status
	}
	return apply.Running
}

// ProvisionedOperations lists those of a change's operations that have provisioners, whether or not they run.
func ProvisionedOperations(a *analysis.Analysis, change *model.Change) []*apply.Operation {
	// Most blocks have none, and then there is no need to put the whole plan in order.
	if block := a.Config.Resource(change.Address.Resource); block != nil && len(block.Provisioners) == 0 {
		return nil
	}
	var operations []*apply.Operation
	for _, op := range a.Order().Operations {
		if op.Change == change && len(op.Provisioners) > 0 {
			operations = append(operations, op)
		}
	}
	return operations
}
