package drift

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/eval"
	"planwalk/explain/facts"
	"planwalk/loader/config"
	"planwalk/model"
)

// Edit is how to make the configuration say what was set by hand. Its Range is zero if the source is not at hand.
type Edit struct {
	// Name is the argument, or the variable or local that it is given.
	Name  string
	Value cty.Value
	Range hcl.Range
	// Adds says that the argument is not written, and that Range is its block.
	Adds bool
}

// Keep finds the line behind a value. It follows plain references, so that memory_size = var.memory leads to the variable file.
func Keep(now *eval.Snapshot, address model.Instance, value Value) Edit {
	block, scope := now.Config.Resource(address.Resource), now.InstanceScope(address)
	if block == nil || scope == nil || now.Config.Sketch {
		return Edit{}
	}
	name, _ := value.Path[0].Name()
	edit := Edit{Name: value.Path.String(), Value: value.Now.WithSameMarks(value.Was), Range: block.Range}
	expression, path := now.Field(block.Body, name), value.Path[1:]
	if edit.Adds = expression == nil; edit.Adds {
		return edit
	}
	known := facts.New(facts.Inputs{Plan: &model.Plan{}, Now: now})
	const mostHops = 32 // Locals may refer to each other in a circle.
	for range mostHops {
		var s facts.Site
		s, path = known.Narrowed(facts.Site{Now: scope, Expression: expression}, path)
		edit.Range = s.Expression.Range()
		ref, isPlain := facts.PlainReference(s.Expression)
		if !isPlain {
			break
		}
		path = config.PathOf(ref.Rest).Join(path...)
		if ref.Kind == config.ToVariable && scope.Module().IsRoot() && now.Config.Root.Variables[ref.Name] != nil {
			edit.Name, edit.Range = ref.Subject()+path.Suffix(), known.VariableRoot(ref.Name).Range
			break
		}
		d, defined := eval.Define(scope, ref, path)
		if !defined {
			break
		}
		if ref.Kind != config.ToEach {
			edit.Name = ref.Subject() + path.Suffix()
		}
		scope, expression, path = d.Scope, d.Expression, d.Path
	}
	return edit
}

// Words spell the edit, at its place as the reader knows it: "set var.days to 90 at main.tf:5".
func (e Edit) Words(mask display.Masker, at hcl.Range) display.Text {
	const longest = 40
	name, value, place := mask.Text(e.Name), mask.Value(e.Value), mask.Location(at)
	switch fits := value.Width() <= longest && !e.Value.ContainsMarked(); {
	case e.Adds && fits:
		return display.Format("add %s = %s to the block at %s", name, value, place)
	case e.Adds:
		return display.Format("add %s to the block at %s", name, place)
	case e.Value.IsNull():
		return display.Format("take out %s at %s", name, place)
	case fits:
		return display.Format("set %s to %s at %s", name, value, place)
	}
	return display.Format("edit %s at %s", name, place)
}
