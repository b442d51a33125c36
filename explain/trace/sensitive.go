package trace

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/eval"
	"planwalk/explain/cause"
	"planwalk/explain/facts"
	"planwalk/loader/config"
	"planwalk/model"
)

// This file traces a value that stays the same, and becomes sensitive or stops being so. Terraform plans an update for that.

// remarked lists the arguments that differ from a past only in what is sensitive.
func (t *Objects) remarked(past *eval.Snapshot, change *model.Change) (names []string) {
	if block := t.Now.Config.Resource(change.Address.Resource); block != nil {
		for _, name := range eval.FieldNames(block.Body) {
			if s := t.argumentSite(past, change.Address, facts.OldAddress(change), name); s.Was != nil && !eval.SameMarks(t.Value(s), t.Old(s)) {
				names = append(names, name)
			}
		}
	}
	return names
}

// sensitivity gives the causes of an update that changes no value.
func (t *Objects) sensitivity(change *model.Change) (causes []cause.Cause) {
	step := func(s facts.Site, name string) cause.Step {
		return cause.Step{Object: &change.Address, Path: model.Attribute(name), Range: s.Expression.Range(), Note: "is updated, and keeps its value"}
	}
	for _, name := range t.remarked(t.Past(), change) {
		s := t.argumentSite(t.Past(), change.Address, facts.OldAddress(change), name)
		causes = cause.Merged(causes, cause.Through(t.marking(s, nil), step(s, name)))
	}
	if causes != nil || t.Earlier != nil || t.Now.Config.Sketch {
		return causes
	}
	for _, name := range eval.FieldNames(t.Now.Config.Resource(change.Address.Resource).Body) {
		s, path := t.argumentSite(t.Assumed, change.Address, change.Address, name), model.Attribute(name)
		if s.Now == nil || eval.SameMarks(change.After.At(path), change.Before.At(path)) {
			continue
		}
		for _, one := range t.guesser.Suspects(s.Now, s.Expression, nil) {
			if root := one.Root; root.Kind == cause.Variable && root.After.IsMarked() {
				root = cause.Root{Kind: cause.Variable, Subject: root.Subject, Range: t.Now.Config.Root.Variables[root.Subject[len("var."):]].Range, Detail: "may have become sensitive"}
				causes = cause.Merged(causes, cause.Through(t.Start(root, false), step(s, name)))
			}
		}
	}
	return causes
}

// marking finds the declarations and edits that make an expression sensitive in other parts than it was.
func (t *Objects) marking(s facts.Site, path model.Path) []cause.Cause {
	if s.Now == nil || s.Expression == nil || s.Was == nil {
		return nil
	}
	return t.once(facts.Question{About: "marks", Site: s, Path: path.String()}, func() (causes []cause.Cause) {
		for _, edit := range t.Diff(s.Expression, s.Was).Edits {
			if now := t.ValueIn(s.Now, edit.Now); !eval.SameMarks(now, t.ValueIn(s.Earlier, edit.Was)) {
				causes = append(causes, t.expressions.edited(edit.At, "was edited, and its value "+turned(now.ContainsMarked()), true)...)
			}
		}
		for _, r := range t.Feeds(facts.Site{Now: s.Now, Expression: s.Expression}, path).Reads {
			if declares(s.Now, r.Reference) && declares(s.Earlier, r.Reference) && !eval.SameMarks(s.Now.Referenced(r.Reference), s.Earlier.Referenced(r.Reference)) {
				causes = append(causes, t.markingBehind(s, r)...)
			}
		}
		return cause.Merged(causes)
	})
}

func (t *Objects) markingBehind(s facts.Site, r facts.Read) []cause.Cause {
	module := s.Now.Module()
	if r.Kind == config.ToVariable {
		if now := s.Now.In.Declared.Variables[r.Name]; now.Sensitive != s.Earlier.In.Declared.Variables[r.Name].Sensitive {
			if module.IsRoot() {
				return t.Start(cause.Root{Kind: cause.Variable, Subject: r.Subject(), Range: now.Range, Detail: turned(now.Sensitive)}, true)
			}
			return t.redeclared(now.Range, r.Subject(), now.Sensitive)
		}
	}
	if r.Kind == config.ToResource {
		resource := r.Resource.In(module)
		key, _ := eval.SplitKey(t.Now.Config.Resource(resource).Repetition, r.Path)
		if change := t.Plan.ChangeOf(resource.Instance(key)); change != nil && change.Actions.Is(model.Update) {
			return t.change(change)
		}
		return nil
	}
	now, defined := eval.Define(s.Now, r.Reference, r.Path)
	was, wasDefined := eval.Define(s.Earlier, r.Reference, r.Path)
	switch {
	case !defined || !wasDefined:
		return nil
	case now.Secret != was.Secret && r.Kind == config.ToModule:
		return t.redeclared(now.Scope.In.Declared.Outputs[now.Name].Range, "output."+now.Name, now.Secret)
	}
	step := t.StepOf(now, r.Path)
	step.After = cty.NilVal
	return cause.Through(t.marking(facts.Site{Now: now.Scope, Expression: now.Expression, Earlier: was.Scope, Was: was.Expression}, now.Path), step)
}

func (t *Objects) redeclared(at hcl.Range, name string, sensitive bool) []cause.Cause {
	return t.Start(cause.Root{Kind: cause.Expression, Subject: display.Location(at), Range: at, Detail: "declares " + name + ", which " + turned(sensitive)}, true)
}

func turned(sensitive bool) string {
	if sensitive {
		return "became sensitive"
	}
	return "is no longer sensitive"
}
