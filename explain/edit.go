package explain

import (
	"strings"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/eval"
	"planwalk/loader/config"
	"planwalk/model"
)

func (t *tracer) edited(at hcl.Range, detail string, certain bool) []Cause {
	if at.Filename == "" {
		return t.untraceable("the configuration", "is not at hand: --config DIR would give the line")
	}
	return t.cause(Root{Kind: Expression, Subject: display.Location(at), Range: at, Detail: detail}, certain)
}

// unset is the cause for an argument that a block has lost.
func (t *tracer) unset(header hcl.Range, name string, past *eval.Scope, was config.Expression) []Cause {
	root := Root{Kind: Expression, Subject: display.Location(header), Range: header, Detail: "no longer sets " + name, gone: removalAt(past.Snapshot(), was.Range())}
	return t.cause(root, true)
}

// edit gives the cause for an edit that changes a value: the edit itself, unless it only says the same another way.
func (t *tracer) edit(s site, edit *config.Edit) []Cause {
	root := Root{Kind: Expression, Subject: display.Location(edit.At), Range: edit.At, Detail: "was edited"}
	before, after := t.valueIn(s.earlier, edit.Was), t.valueIn(s.now, edit.Now)
	switch {
	case edit.Was == nil:
		root.Detail = "was added"
	case edit.Now == nil:
		root.Detail, root.gone = "lost an element", removalAt(s.earlier.Snapshot(), edit.Was.Range())
	default:
		if causes := t.behindRewrite(site{s.now, edit.Now, s.earlier, edit.Was}); causes != nil {
			return causes
		}
	}
	if before.IsKnown() && after.IsKnown() {
		root.Before, root.After = before, after
	}
	// A piece of a secret is not known to be one.
	root.secret = t.holdsSecret.get(s, func() bool { return t.value(s).ContainsMarked() || t.old(s).ContainsMarked() })
	return t.cause(root, true)
}

// behindRewrite traces past an edit that changes nothing itself: the old form gives the same today,
// or what it refers to was only renamed, moved or given a name.
func (t *tracer) behindRewrite(s site) []Cause {
	if value := t.value(s); value.IsWhollyKnown() && model.Same(value, s.now.Value(s.was)) {
		return t.exactly(site{s.now, s.was, s.earlier, s.was}, nil, nil)
	}
	if ref, ok := plainReference(s.expression); ok && ref.Kind == config.ToResource {
		return t.behindMove(s, ref)
	}
	now, nowPath := t.unfolded(s.now, s.expression, s.earlier)
	was, wasPath := t.unfolded(s.earlier, s.was, s.now)
	if now.expression == s.expression && was.expression == s.was || nowPath.String() != wasPath.String() || len(t.diff(now.expression, was.expression).Edits) > 0 {
		return nil
	}
	return t.exactly(site{now.scope, now.expression, was.scope, was.expression}, nowPath, nil)
}

// unfolded puts its definition in place of a reference to a local or an output that the other version does not have.
func (t *tracer) unfolded(scope *eval.Scope, expression config.Expression, other *eval.Scope) (scoped, model.Path) {
	if ref, ok := plainReference(expression); ok && !declares(other, ref) {
		if d, defined := t.define(scope, read{ref, config.PathOf(ref.Rest)}); defined {
			return scoped{d.scope, d.expression}, d.path
		}
	}
	return scoped{scope, expression}, nil
}

// behindMove follows a reference that was edited to keep up with a moved block.
func (t *tracer) behindMove(s site, ref config.Reference) []Cause {
	old, isReference := plainReference(s.was)
	if !isReference || old.Kind != config.ToResource || !declares(s.now, ref) || !declares(s.earlier, old) {
		return nil
	}
	locate := func(scope *eval.Scope, ref config.Reference) (model.Instance, model.Path) {
		resource := ref.Resource.In(scope.Module())
		key, path := splitKey(scope.Snapshot().Config.Resource(resource).Repetition, config.PathOf(ref.Rest))
		return resource.Instance(key), path
	}
	address, path := locate(s.now, ref)
	from, oldPath := locate(s.earlier, old)
	if change := t.changes[address]; change == nil || oldAddress(change) != from || path.String() != oldPath.String() {
		return nil
	}
	return t.attribute(address, path)
}

func commonPrefix(a, b string) int {
	i := 0
	for i < len(a) && i < len(b) && a[i] == b[i] {
		i++
	}
	return i
}

func (t *tracer) changedFile(now, earlier *eval.Scope, name string) []Cause {
	return t.once(question{about: "file " + name, site: site{earlier: earlier.Snapshot().ModuleScope(model.Root)}}, func() []Cause { return t.compareFile(now, earlier, name) })
}

func (t *tracer) compareFile(now, earlier *eval.Scope, name string) []Cause {
	root := Root{Kind: File, Subject: name, Range: hcl.Range{Filename: name, Start: hcl.InitialPos, End: hcl.InitialPos}, Detail: "changed"}
	text, exists := fileText(now, name)
	old, existed := fileText(earlier, name)
	switch {
	case !exists:
		root.Detail, root.Range = "was removed", hcl.Range{}
	case !existed:
		root.Detail = "was added"
	case utf8.ValidString(text) && utf8.ValidString(old):
		root.Before, root.After = cty.StringVal(old), cty.StringVal(text)
		root.Range.Start.Line += strings.Count(text[:commonPrefix(text, old)], "\n")
		root.Range.End = root.Range.Start
	}
	return t.cause(root, true)
}

func fileText(scope *eval.Scope, name string) (string, bool) {
	tree := scope.Snapshot().Config.Files
	if tree == nil {
		return "", false
	}
	data, err := tree.ReadFile(name)
	return string(data), err == nil
}
