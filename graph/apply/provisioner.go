package apply

import (
	"planwalk/loader/config"
	"planwalk/model"
)

// Provisioner is one provisioner block, as one operation meets it.
type Provisioner struct {
	*config.Provisioner
	Runs bool
	// Certain is false where Runs assumes a `when` that plan JSON leaves out.
	Certain bool
	// Why is a clause that can follow "runs because" or "is skipped because".
	Why string
}

// provisioners lists, in written order, those of the operation's block or of the removed block that took its place.
func (b *builder) provisioners(op *Operation, block *config.Resource) []Provisioner {
	var written []*config.Provisioner
	if block != nil {
		written = block.Provisioners
	} else if removed := b.config.RemovedBlock(op.Change.Address); removed != nil {
		written = removed.Provisioners
	}
	var provisioners []Provisioner
	for _, source := range written {
		p := Provisioner{Provisioner: source, Certain: true, Why: b.barsProvisioners(op)}
		if p.Why == "" {
			p.Runs, p.Certain = source.OnDestroy == (op.Action == model.Delete), !b.config.Sketch
			p.Why = occasion(op, p)
		}
		provisioners = append(provisioners, p)
	}
	return provisioners
}

// barsProvisioners says why an operation runs none at all, or is empty.
func (b *builder) barsProvisioners(op *Operation) string {
	object := b.current(op.Change)
	switch {
	case op.Action == model.Create:
		return ""
	case op.Action == model.Forget:
		return "the object is forgotten, not destroyed"
	case op.Action != model.Delete:
		return "provisioners never run on an update in place"
	case op.Change.Deposed != "":
		return "provisioners do not run for a deposed object"
	case op.Change.Actions.CreatesFirst():
		if _, dependent := b.graph.CreateFirst(op.Change.Address.Resource); dependent.Name != "" {
			return "the old object is deposed first, under the create_before_destroy that it inherits from " + dependent.String()
		}
		return "the old object is deposed first, under create_before_destroy"
	case op.Change.Reason == model.ReplaceTainted || object != nil && object.Tainted:
		return "the object is tainted"
	}
	return ""
}

func occasion(op *Operation, p Provisioner) string {
	switch {
	case !p.Certain:
		return "it is taken to be a create-time provisioner; plan JSON leaves out `when`, so pass --config DIR to be sure"
	case !p.Runs && p.OnDestroy:
		return "it has when = destroy"
	case !p.Runs:
		return "it runs only when an object is created"
	case p.OnDestroy:
		return "it has when = destroy, and the object is destroyed"
	case op.Change.Actions.Replaces():
		return "a replacement creates a new object"
	}
	return "the object is created"
}
