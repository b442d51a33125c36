package explain

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/eval"
	"planwalk/loader/config"
	"planwalk/model"
)

// place is a path within the value of an expression in a scope.
type place struct {
	scope      *eval.Scope
	expression config.Expression
	path       string
}

// candidate is one input of an expression that differs from the past. One of its fields is set.
type candidate struct {
	read *read
	edit *config.Edit
	file *eval.FileRead
}

// exactly finds which of an expression's inputs make its value at a path differ from the past, and follows those.
func (t *tracer) exactly(s site, path model.Path) []Cause {
	if s.earlier == nil {
		return nil
	}
	s, path = s.narrowed(path)
	return t.once(question{place: place{s.now, s.expression, path.String()}, earlier: s.earlier}, func() []Cause {
		value := path.In(s.value())
		if value.IsWhollyKnown() && model.Same(value, path.In(s.old())) {
			return nil
		}
		if s.was == nil {
			return t.edited(s.expression.Range(), "was added", true)
		}
		effects := s.now.Effects(s.expression)
		differing, opaque := t.candidates(s, path, effects)
		var causes []Cause
		for _, kept := range (&trial{site: s, path: path, all: differing, value: value}).run() {
			causes = append(causes, weakened(t.follow(s, kept.candidate), kept.proven, kept.suffices)...)
		}
		if !value.IsWhollyKnown() {
			causes = append(causes, t.unknowns(s, opaque, effects.Impure)...)
		}
		return merged(causes)
	})
}

// candidates lists the inputs that differ, and apart from them the reads that are unknown on both sides.
func (t *tracer) candidates(s site, path model.Path, effects eval.Effects) (differing []candidate, opaque []read) {
	for _, edit := range config.Edits(s.expression, s.was) {
		differing = append(differing, candidate{edit: &edit})
	}
	seen := map[string]bool{}
	for _, one := range feeds(s.now, s.expression, path).reads {
		if !declares(s.earlier, one.Reference) {
			continue // Only an edit can refer to something new.
		}
		now, was := s.now.Referenced(one.Reference), s.earlier.Referenced(one.Reference)
		for _, leaf := range changedLeaves(was, now, one.path) {
			if name := one.Subject() + leaf.Suffix(); !seen[name] {
				seen[name] = true
				if !leaf.In(now).IsKnown() && !leaf.In(was).IsKnown() {
					opaque = append(opaque, read{one.Reference, leaf})
				} else {
					differing = append(differing, candidate{read: &read{one.Reference, leaf}})
				}
			}
		}
	}
	for _, file := range slices.Concat(effects.Files, s.earlier.Effects(s.was).Files) {
		if !seen[file.Name] && eval.FileChanged(s.now, s.earlier, file.Name) {
			differing = append(differing, candidate{file: &file})
		}
		seen[file.Name] = true
	}
	return differing, opaque
}

func declares(scope *eval.Scope, ref config.Reference) bool {
	c := scope.Snapshot().Config
	module := c.Module(scope.Module())
	switch ref.Kind {
	case config.ToVariable:
		return module.Variables[ref.Name] != nil
	case config.ToLocal:
		return module.Locals[ref.Name] != nil || c.Sketch
	case config.ToResource:
		return module.Resources[ref.Resource] != nil
	case config.ToModule:
		return module.Calls[ref.Name] != nil
	}
	return ref.Kind == config.ToEach || ref.Kind == config.ToCount
}

// changedLeaves lists the innermost paths, within one that may have wildcards, at which a value differs or is unknown.
func changedLeaves(was, now cty.Value, within model.Path) []model.Path {
	if len(within) == 0 && now.IsWhollyKnown() {
		return model.Differences(was, now)
	}
	var steps []model.Key
	switch {
	case len(within) > 0 && within[0] != model.AnyKey:
		steps = within[:1]
	case model.HasElements(now) && model.HasElements(was) && !now.Type().IsSetType():
		for _, side := range []cty.Value{was, now} {
			for key := range model.Elements(side) {
				steps = append(steps, key)
			}
		}
		slices.SortFunc(steps, model.Key.Compare)
		steps = slices.DeleteFunc(slices.Compact(steps), func(key model.Key) bool { return key == model.StringKey(model.OpenAttribute) })
	case now.IsWhollyKnown() && model.Same(was, now):
		return nil
	default:
		return []model.Path{{}}
	}
	var leaves []model.Path
	for _, key := range steps {
		step := model.Path{key}
		innerWas, innerNow := step.In(was), step.In(now)
		if innerWas.IsNull() != innerNow.IsNull() && (model.HasElements(innerWas) || model.HasElements(innerNow)) {
			leaves = append(leaves, step) // An element that comes or goes is one change, whichever part of it is read.
			continue
		}
		for _, inner := range changedLeaves(innerWas, innerNow, within[min(1, len(within)):]) {
			leaves = append(leaves, step.Join(inner...))
		}
	}
	return leaves
}

// unknowns follows what is unknown in the past as well, which evaluating again cannot tell apart.
func (t *tracer) unknowns(s site, opaque []read, impure []*hclsyntax.FunctionCallExpr) []Cause {
	var causes []Cause
	for _, call := range impure {
		root := Root{Kind: Impure, Subject: eval.FunctionName(call), Range: call.Range(), Detail: "gives a new value on every run"}
		causes = append(causes, t.cause(root, true)...)
	}
	for _, one := range opaque[:min(len(opaque), maxCauses)] {
		causes = append(causes, t.follow(s, candidate{read: &one})...)
	}
	return causes
}

func (t *tracer) follow(s site, c candidate) []Cause {
	switch {
	case c.edit != nil:
		at := editedRange(s, *c.edit)
		root := Root{Kind: Expression, Subject: display.Location(at), Range: at, Detail: "was edited"}
		if before, after := s.earlier.Value(c.edit.Was), s.now.Value(c.edit.Now); before.IsKnown() && after.IsKnown() {
			root.Before, root.After = before, after
		}
		return t.cause(root, true)
	case c.file != nil:
		return t.changedFile(s.now, s.earlier, c.file.Name, true)
	}
	causes := t.reference(s, *c.read)
	// Plan JSON lists an argument's references without saying what each is used for.
	return weakened(causes, !t.Now.Config.Sketch || len(config.References(s.expression)) == 1, true)
}

// editedRange finds the line within an edit: the element that is new, where elements were added to an object or a list.
func editedRange(s site, edit config.Edit) hcl.Range {
	at := edit.Now.Range()
	switch edit.Now.(type) {
	case *hclsyntax.ObjectConsExpr, *hclsyntax.TupleConsExpr, *hclsyntax.FunctionCallExpr, *hclsyntax.TemplateExpr:
		old := config.Children(edit.Was)
		for i, part := range config.Children(edit.Now) {
			if i >= len(old) || len(config.Edits(part, old[i])) > 0 {
				if len(old) > 0 && len(old) < len(config.Children(edit.Now)) && part.Range().Start.Line != at.Start.Line {
					return part.Range()
				}
				break
			}
		}
	case *hclsyntax.LiteralValueExpr: // A run of lines in a heredoc is one literal.
		now, was := s.now.Snapshot().Config.Text(at), s.earlier.Snapshot().Config.Text(edit.Was.Range())
		if skipped := strings.Count(now[:commonPrefix(now, was)], "\n"); skipped > 0 {
			at.Start = hcl.Pos{Line: at.Start.Line + skipped, Column: 1, Byte: at.Start.Byte + strings.LastIndex(now[:commonPrefix(now, was)], "\n") + 1}
		}
	}
	return at
}

func commonPrefix(a, b string) int {
	i := 0
	for i < len(a) && i < len(b) && a[i] == b[i] {
		i++
	}
	return i
}

func (t *tracer) changedFile(now, earlier *eval.Scope, name string, certain bool) []Cause {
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
	return t.cause(root, certain)
}

func fileText(scope *eval.Scope, name string) (string, bool) {
	tree := scope.Snapshot().Config.Files
	if tree == nil {
		return "", false
	}
	data, err := tree.ReadFile(name)
	return string(data), err == nil
}
