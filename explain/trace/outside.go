package trace

import (
	"bytes"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/eval"
	"planwalk/explain/cause"
	"planwalk/explain/facts"
	"planwalk/loader/config"
	"planwalk/model"
)

// This file follows chains out of the root module: into the stacks that it reads, and into the files of its wrapper.

// Output gives the causes of a change at a path into the root module's outputs, for a stack that reads it.
func (t *Objects) Output(within model.Path) (causes []cause.Cause) {
	names := slices.Sorted(maps.Keys(t.Now.Config.Root.Outputs))
	if name, isName := append(within, model.NoKey)[0].Name(); isName {
		names = []string{name}
	}
	within = within[min(1, len(within)):]
	for _, name := range names {
		now, was := t.Now.Config.Root.Outputs[name], t.Past().Config.Root.Outputs[name]
		switch {
		case now != nil && was != nil:
			s := t.atRoot(now.Value, was.Value)
			step := cause.Step{Subject: "output." + name, Path: within, Range: now.Value.Range(), Before: within.In(t.Old(s)), After: within.In(t.Value(s))}
			if now.Sensitive {
				step.Path, step.Before, step.After = nil, step.Before.Mark(model.Sensitive), step.After.Mark(model.Sensitive)
			}
			if !step.After.IsKnown() {
				step.Note = "becomes unknown"
			}
			causes = cause.Merged(causes, cause.Through(t.expressions.exactly(s, within, nil), step))
		case now != nil:
			causes = cause.Merged(causes, t.expressions.edited(now.Range, "is a new output", true))
		case was != nil:
			causes = cause.Merged(causes, t.expressions.edited(was.Range, "declared output."+name+", which is gone", true))
		}
	}
	return t.behindCopies(causes)
}

// atRoot is the site of an expression of the root module or of its wrapper.
func (t *shared) atRoot(now, was config.Expression) facts.Site {
	return facts.Site{Now: t.Now.ModuleScope(model.Root), Expression: now, Earlier: t.Past().ModuleScope(model.Root), Was: was}
}

// handedOver gives the causes of a change in what a data source reads of another stack. The path starts within the instance.
func (t *Objects) handedOver(data model.Instance, within model.Path) []cause.Cause {
	if h := t.Now.StateRead(data); h != nil && t.Upstream != nil {
		return t.Upstream(h.Stack, within[min(1, len(within)):])
	}
	return nil
}

// dependency gives the causes of a change in what a wrapper reads of another stack. It reports false for any other name.
func (t *expressions) dependency(s facts.Site, r facts.Read) ([]cause.Cause, bool) {
	if r.Kind != config.ToWrapper {
		return nil, false
	}
	now, isDependency := t.Now.Config.Wrapper().Dependencies[r.Name]
	if !isDependency {
		return nil, false
	}
	step := cause.Step{Subject: r.Name, Path: r.Path, Range: now.Path.Range(), Before: r.Path.In(s.Earlier.Referenced(r.Reference)), After: r.Path.In(s.Now.Referenced(r.Reference))}
	var causes []cause.Cause
	read, _ := s.Now.OutputPath(r.Reference, nil)
	if was := s.Earlier.Snapshot().Config.Wrapper().Dependencies[r.Name]; was.Dir != now.Dir {
		causes = t.exactly(t.atRoot(now.Path, was.Path), nil, nil)
	} else if read != nil && t.Upstream != nil {
		causes = t.Upstream(read[0].Stack, r.Path)
	}
	switch {
	case causes != nil:
	case step.After.IsKnown():
		causes = t.Start(cause.Root{Kind: cause.Data, Subject: r.Name, Range: step.Range, Detail: returnsOther}, true)
	default:
		causes = t.Untraceable(r.Name, "is not known")
	}
	return cause.Through(causes, step), true
}

// givenBy gives the causes of a change in a root variable of a stack, where they lie beyond the line that now sets it.
func (t *expressions) givenBy(earlier *eval.Scope, r facts.Read) []cause.Cause {
	if t.Upstream == nil {
		return nil
	}
	root := t.VariableRoot(r.Name)
	root.Before = earlier.Referenced(r.Reference)
	if was, _ := earlier.Snapshot().Assignment(r.Name); was.Value != nil && was.Range.Filename != root.Range.Filename && t.isEdited(was.Range.Filename) && !t.isEdited(root.Range.Filename) {
		root.Range, root.Detail = hcl.Range{Filename: was.Range.Filename, Start: hcl.InitialPos, End: hcl.InitialPos}, "is no longer set here"
		return t.Start(root, true)
	}
	now, isPassed := eval.Define(t.Now.ModuleScope(model.Root), r.Reference, r.Path)
	was, wasPassed := eval.Define(earlier, r.Reference, r.Path)
	if !isPassed || !wasPassed || len(now.Expression.Variables()) == 0 && !t.Form(now.Expression).Computes {
		return nil
	}
	s := facts.Site{Now: now.Scope, Expression: now.Expression, Earlier: earlier, Was: was.Expression}
	causes := t.exactly(s, r.Path, nil)
	if causes == nil { // Its type may reorder, convert or fill in the value.
		causes = t.exactly(s, nil, nil)
	}
	for _, one := range causes {
		one.Secret = one.Secret || now.Secret
	}
	return cause.Through(causes, cause.Step{Subject: root.Subject, Path: r.Path, Range: now.Expression.Range(), Before: r.Path.In(root.Before), After: r.Path.In(root.After)})
}

func (t *shared) isEdited(file string) bool {
	return !bytes.Equal(t.Now.Config.Sources[file], t.Past().Config.Sources[file])
}

// behindCopies leads on from the roots in files that nobody edited: those that are generated, and those of a module that is now
// called at another source or version.
func (t *Objects) behindCopies(causes []cause.Cause) []cause.Cause {
	if t.Earlier == nil || t.Upstream == nil && !t.Now.Config.Fetches() {
		return causes
	}
	var all []cause.Cause
	for _, one := range causes {
		behind := t.behindRoot.Get(one.Root, func() []cause.Cause { return t.behind(one.Root) })
		if behind == nil {
			all = append(all, one)
			continue
		}
		steps := []cause.Step{{Subject: one.Subject, Range: one.Range, Before: one.Before, After: one.After, Note: one.Detail}}
		if one.IsEdit { // Nobody edited the copy.
			steps[0].Note = "differs"
		}
		if one.Secret {
			steps[0].Before, steps[0].After = cty.NilVal, cty.NilVal
		}
		for _, step := range one.Chain() {
			steps = append(steps, *step)
		}
		all = append(all, cause.Weakened(cause.Along(behind, steps), one.Certain, one.Suffices)...)
	}
	return cause.Merged(all)
}

func (t *Objects) behind(root *cause.Root) []cause.Cause {
	file := root.Range.Filename
	if file == "" && root.Kind == cause.Expression {
		file = root.Subject[:max(0, strings.LastIndex(root.Subject, ":"))]
	}
	if !root.Versioned() || root.Stack != "" || file == "" {
		return nil
	}
	if now, was := t.Now.Config.Wrapper(), t.Earlier.Config.Wrapper(); now != nil && was != nil {
		if now.Generated[file].Contents != nil || was.Generated[file].Contents != nil {
			return t.generation(now.Generated[file].Contents, was.Generated[file].Contents, root.Range.Start.Line)
		}
		if config.IsSource(file) && now.Source != nil && was.Source != nil && (t.Now.Config.Sources[file] != nil || t.Earlier.Config.Sources[file] != nil) {
			if causes := t.expressions.exactly(t.atRoot(now.Source, was.Source), nil, nil); causes != nil {
				return causes
			}
		}
	}
	return t.otherCall(file)
}

// generation gives the causes of a change at one line of a generated file.
func (t *Objects) generation(now, was config.Expression, line int) []cause.Cause {
	switch {
	case now == nil:
		return t.expressions.edited(was.Range(), "generated a file that is gone", true)
	case was == nil:
		return t.expressions.edited(now.Range(), "generates a new file", true)
	}
	s := t.atRoot(now, was)
	return t.expressions.sharpened(t.expressions.exactly(s, nil, nil), func() []cause.Cause {
		return t.expressions.exactly(s, nil, func(value cty.Value) cty.Value {
			text, known := model.TextOf(value)
			if lines := strings.Split(text, "\n"); known && line > 0 && line <= len(lines) {
				return cty.StringVal(lines[line-1])
			}
			return value
		})
	})
}

// otherCall is the cause for a file of a module whose block, or one around it, names another source or version than it did.
func (t *Objects) otherCall(file string) []cause.Cause {
	for _, c := range []*config.Config{t.Now.Config, t.Earlier.Config} {
		for address, module := range c.Modules() {
			if address.IsRoot() || !strings.HasPrefix(file, path.Clean(c.Files.Origin(module.Dir))+"/") {
				continue
			}
			for _, outer := range address.Lineage() {
				if now, was := t.Now.Config.Call(outer), t.Earlier.Config.Call(outer); now != nil && was != nil && (now.Source != was.Source || now.Version != was.Version) {
					spell := func(call *config.Call) cty.Value {
						return cty.StringVal(strings.TrimSpace(call.Source + " " + call.Version))
					}
					return t.Start(cause.Root{
						Kind: cause.Expression, Subject: display.Location(now.Range), Range: now.Range,
						Detail: "takes " + outer.String() + " from another source or version", Before: spell(was), After: spell(now),
					}, true)
				}
			}
		}
	}
	return nil
}
