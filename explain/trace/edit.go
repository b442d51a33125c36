package trace

import (
	"strings"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/eval"
	"planwalk/explain/cause"
	"planwalk/explain/facts"
	"planwalk/loader/config"
	"planwalk/model"
)

func (t *expressions) edited(at hcl.Range, detail string, certain bool) []cause.Cause {
	if at.Filename == "" {
		return t.Untraceable("the configuration", "is not at hand: --config DIR would give the line")
	}
	return t.Start(cause.Root{Kind: cause.Expression, Subject: display.Location(at), Range: at, Detail: detail}, certain)
}

// rewritten is the cause for an expression that has another form than it had.
func (t *expressions) rewritten(at hcl.Range) []cause.Cause {
	causes := t.edited(at, "was edited", true)
	causes[0].IsEdit = causes[0].Kind == cause.Expression
	return causes
}

// unset is the cause for an argument that a block has lost.
func (t *expressions) unset(header hcl.Range, name string, past *eval.Scope, was config.Expression) []cause.Cause {
	root := cause.Root{Kind: cause.Expression, Subject: display.Location(header), Range: header, Detail: "no longer sets " + name, Gone: cause.RemovalAt(past.Snapshot(), was.Range())}
	return t.Start(root, true)
}

// edit gives the cause for an edit that changes a value: the edit itself, unless it only says the same another way.
func (t *expressions) edit(s facts.Site, edit *config.Edit) []cause.Cause {
	root := cause.Root{Kind: cause.Expression, Subject: display.Location(edit.At), Range: edit.At, Detail: "was edited", IsEdit: edit.Was != nil && edit.Now != nil}
	before, after := t.ValueIn(s.Earlier, edit.Was), t.ValueIn(s.Now, edit.Now)
	switch {
	case edit.Was == nil:
		root.Detail = "was added"
	case edit.Now == nil:
		root.Detail, root.Gone = "lost an element", cause.RemovalAt(s.Earlier.Snapshot(), edit.Was.Range())
	default:
		if causes := t.behindRewrite(facts.Site{Now: s.Now, Expression: edit.Now, Earlier: s.Earlier, Was: edit.Was}); causes != nil {
			return causes
		}
		root.Redirect = redirect(s, edit)
	}
	if before.IsKnown() && after.IsKnown() {
		root.Before, root.After = before, after
	}
	// A piece of a secret is not known to be one.
	root.Secret = t.holdsSecret.Get(s, func() bool { return t.Value(s).ContainsMarked() || t.Old(s).ContainsMarked() })
	return t.Start(root, true)
}

// behindRewrite traces past an edit that changes nothing itself: the old form gives the same today,
// or what it refers to was only renamed, moved or given a name.
func (t *expressions) behindRewrite(s facts.Site) []cause.Cause {
	if value := t.Value(s); value.IsWhollyKnown() && model.Same(value, s.Now.Value(s.Was)) {
		return t.exactly(facts.Site{Now: s.Now, Expression: s.Was, Earlier: s.Earlier, Was: s.Was}, nil, nil)
	}
	if ref, ok := facts.PlainReference(s.Expression); ok && ref.Kind == config.ToResource {
		return t.behindMove(s, ref)
	}
	now, nowPath := t.unfolded(s.Now, s.Expression, s.Earlier)
	was, wasPath := t.unfolded(s.Earlier, s.Was, s.Now)
	if now.Expression == s.Expression && was.Expression == s.Was || nowPath.String() != wasPath.String() || len(t.Diff(now.Expression, was.Expression).Edits) > 0 {
		return nil
	}
	return t.exactly(facts.Site{Now: now.Scope, Expression: now.Expression, Earlier: was.Scope, Was: was.Expression}, nowPath, nil)
}

// unfolded puts its definition in place of a reference to a local or an output that the other version does not have.
func (t *expressions) unfolded(scope *eval.Scope, expression config.Expression, other *eval.Scope) (facts.Scoped, model.Path) {
	if ref, ok := facts.PlainReference(expression); ok && !declares(other, ref) {
		if d, defined := eval.Define(scope, ref, config.PathOf(ref.Rest)); defined {
			return facts.Scoped{Scope: d.Scope, Expression: d.Expression}, d.Path
		}
	}
	return facts.Scoped{Scope: scope, Expression: expression}, nil
}

// behindMove follows a reference that was edited to keep up with a moved block.
func (t *expressions) behindMove(s facts.Site, ref config.Reference) []cause.Cause {
	old, isReference := facts.PlainReference(s.Was)
	if !isReference || old.Kind != config.ToResource || !declares(s.Now, ref) || !declares(s.Earlier, old) {
		return nil
	}
	locate := func(scope *eval.Scope, ref config.Reference) (model.Instance, model.Path) {
		resource := ref.Resource.In(scope.Module())
		key, path := eval.SplitKey(scope.Snapshot().Config.Resource(resource).Repetition, config.PathOf(ref.Rest))
		return resource.Instance(key), path
	}
	address, path := locate(s.Now, ref)
	from, oldPath := locate(s.Earlier, old)
	if change := t.Plan.ChangeOf(address); change == nil || facts.OldAddress(change) != from || path.String() != oldPath.String() {
		return nil
	}
	return t.objects.attribute(address, path)
}

func (t *expressions) changedFile(now, earlier *eval.Scope, name string) []cause.Cause {
	return t.once(facts.Question{About: "file " + name, Site: facts.Site{Earlier: earlier.Snapshot().ModuleScope(model.Root)}}, func() []cause.Cause { return t.compareFile(now, earlier, name) })
}

func (t *expressions) compareFile(now, earlier *eval.Scope, name string) []cause.Cause {
	shown := name
	if tree := t.Now.Config.Files; tree != nil {
		shown = tree.Origin(name)
	}
	root := cause.Root{Kind: cause.File, Subject: shown, Range: hcl.Range{Filename: shown, Start: hcl.InitialPos, End: hcl.InitialPos}, Detail: "changed"}
	text, exists := facts.FileText(now, name)
	old, existed := facts.FileText(earlier, name)
	switch {
	case !exists:
		root.Detail, root.Range = "was removed", hcl.Range{}
	case !existed:
		root.Detail = "was added"
	case text == old:
		root.Detail = "gained or lost its executable bit"
	case utf8.ValidString(text) && utf8.ValidString(old):
		root.Before, root.After = cty.StringVal(old), cty.StringVal(text)
		root.Range.Start.Line += strings.Count(text[:facts.CommonPrefix(text, old)], "\n")
		root.Range.End = root.Range.Start
	}
	return t.Start(root, true)
}
