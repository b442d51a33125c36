package facts

import (
	"path"

	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/eval/conform"
	"planwalk/explain/cause"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/provider"
)

// Start starts a chain. Equal roots are one Root.
func (t *Facts) Start(root cause.Root, certain bool) []cause.Cause {
	key := cause.RootKey{Kind: root.Kind, Subject: root.Subject, Detail: root.Detail, Start: root.Range.Start}
	known := t.known[key]
	if known == nil {
		known = &root
		t.known[key] = known
	}
	known.Secret = known.Secret || root.Secret
	return []cause.Cause{{Root: known, Certain: certain, Suffices: true}}
}

func (t *Facts) Untraceable(subject, detail string) []cause.Cause {
	return t.Start(cause.Root{Kind: cause.Unknown, Subject: subject, Detail: detail}, false)
}

func (t *Facts) DataRoot(address model.Instance, detail string) cause.Root {
	return cause.Root{Kind: cause.Data, Subject: address.String(), Range: t.Declaration(address), Detail: detail}
}

// FileArgument gives the file that an argument makes a pure data source read.
func FileArgument(block *config.Resource, name string, value cty.Value) (string, bool) {
	if name != "filename" || !provider.IsPure(block.ResourceName) {
		return "", false
	}
	file, ok := NameOf(value).Name()
	return path.Clean(file), ok
}

// VariableRoot places a root variable at the line that gives it its value, or at its block if no line does.
func (t *Facts) VariableRoot(name string) cause.Root {
	return t.variables.Get(name, func() cause.Root { return t.placeVariable(name) })
}

func (t *Facts) placeVariable(name string) cause.Root {
	variable := t.Now.Config.Root.Variables[name]
	root := cause.Root{Kind: cause.Variable, Subject: "var." + name, Range: variable.Range, After: t.Now.Variable(model.Root, name)}
	written := variable.Default
	if assignment, ok := t.Now.Assignment(name); ok {
		written = assignment.Value
	}
	if written != nil && (variable.TypeDefaults != nil || t.Now.Config.Wrapper().Passes(written) || conform.Alike(root.After, t.Now.ModuleScope(model.Root).Value(written))) {
		root.Range = written.Range()
	}
	return root
}

func FileText(scope *eval.Scope, name string) (string, bool) {
	tree := scope.Snapshot().Config.Files
	if tree == nil {
		return "", false
	}
	data, err := tree.ReadFile(name)
	return string(data), err == nil
}

// StepOf is the step of a chain that passes through a definition.
func (t *Facts) StepOf(d eval.Definition, read model.Path) cause.Step {
	narrowed, _ := t.Narrowed(Site{Now: d.Scope, Expression: d.Expression}, d.Path)
	shown := d.Path[max(0, len(d.Path)-len(read)):]
	return cause.Step{Subject: d.Module.Qualify(d.Name), Module: d.Module, Path: shown, Fold: d.Module.Static().Qualify(d.Name), Range: narrowed.Expression.Range(), After: d.Path.In(t.ValueIn(d.Scope, d.Expression))}
}
