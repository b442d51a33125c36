package expansion

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/analysis/stack"
	"planwalk/display"
	"planwalk/eval"
	"planwalk/loader/config"
	"planwalk/model"
)

// varyingArgument is the innermost part of a body that reads the instance's index, key or value.
type varyingArgument struct {
	path       model.Path
	expression config.Expression
}

func (r Repeater) isIterator(ref config.Reference) bool {
	if len(r.Nesting) == 0 {
		return ref.Kind == config.ToCount || ref.Kind == config.ToEach
	}
	// A reference is parsed without its context, so an iterator looks like a resource type or a bare word.
	return slices.ContainsFunc(r.Nesting, func(block *config.Block) bool {
		return block.ForEach != nil && (ref.Resource.Type == block.Iterator || ref.Kind == config.Invalid && ref.Name == block.Iterator)
	})
}

func varyingArguments(r Repeater) []varyingArgument {
	var found []varyingArgument
	var inExpression func(path model.Path, expression config.Expression)
	inExpression = func(path model.Path, expression config.Expression) {
		if object, ok := expression.(*hclsyntax.ObjectConsExpr); ok && !slices.ContainsFunc(object.Items, hasComputedKey) {
			for _, item := range object.Items {
				name, _ := item.KeyExpr.Value(nil)
				key, _ := model.KeyOf(name)
				inExpression(path.Join(key), item.ValueExpr)
			}
		} else if slices.ContainsFunc(config.References(expression), r.isIterator) {
			found = append(found, varyingArgument{path, expression})
		}
	}
	var inBody func(path model.Path, body *config.Body)
	inBody = func(path model.Path, body *config.Body) {
		for _, attribute := range body.Attributes {
			inExpression(path.Join(model.StringKey(attribute.Name)), attribute.Value)
		}
		seen := map[string]int{}
		for _, block := range body.Blocks {
			if block.ForEach == nil {
				inBody(path.Join(model.StringKey(block.Type), model.IntKey(seen[block.Type])), block.Body)
				seen[block.Type]++
			}
		}
	}
	if r.body != nil {
		inBody(nil, r.body)
	}
	return found
}

func hasComputedKey(item hclsyntax.ObjectConsItem) bool {
	name, diagnostics := item.KeyExpr.Value(nil)
	return diagnostics.HasErrors() || name.Type() != cty.String
}

// chooseComparison picks the attribute that tells instances apart, preferring one that changes.
func (e *Expansion) chooseComparison() {
	var witness *model.Change
	for _, member := range e.Members {
		for _, change := range member.Changes {
			if witness == nil || informativeness(change) > informativeness(witness) {
				witness = change
			}
		}
	}
	if witness == nil || informativeness(witness) == 0 {
		return
	}
	before, after := e.stack.Values(witness)
	differs := func(path model.Path) bool {
		return path.In(after).IsWhollyKnown() && !model.Same(path.In(before), path.In(after))
	}
	paths := slices.Concat(witness.ReplacePaths, model.Differences(before, after))
	paths = slices.DeleteFunc(paths, func(path model.Path) bool { return len(path) == 0 || !differs(path) })
	if !e.Owner.IsModule && len(e.varying) > 0 {
		forces := func(path model.Path) bool {
			return slices.ContainsFunc(witness.ReplacePaths, path.Overlaps) && !model.Same(path.In(before), path.In(after))
		}
		best := slices.IndexFunc(e.varying, func(v varyingArgument) bool { return forces(v.path) && differs(v.path) })
		if best < 0 {
			best = max(0, slices.IndexFunc(e.varying, func(v varyingArgument) bool { return differs(v.path) }))
		}
		e.varying[0], e.varying[best] = e.varying[best], e.varying[0]
		if len(paths) == 0 || !forces(paths[0]) || forces(e.varying[0].path) {
			paths = []model.Path{e.varying[0].path}
		}
	}
	if len(paths) == 0 {
		return
	}
	e.Compares, e.compared = true, paths[0]
	for i, member := range e.Members {
		same := slices.IndexFunc(member.Changes, func(change *model.Change) bool {
			return !e.Owner.IsModule || change.Address.Block() == witness.Address.Block() && change.Address.Key == witness.Address.Key
		})
		if same >= 0 {
			e.Members[i].witness = member.Changes[same]
		}
	}
}

// informativeness ranks changes by how much they say about old against new. One with no old object says nothing.
func informativeness(change *model.Change) int {
	switch {
	case change.Actions.Replaces():
		return 3
	case change.Actions.Is(model.Update):
		return 2
	case change.Actions.Is(model.Create) || change.Actions.Is(model.Read):
		return 0
	}
	return 1
}

// Compared names the attribute whose old and new values Compare gives.
func (e *Expansion) Compared() string { return e.stack.Text(e.compared.String()) }

// Compare gives a member's old and new value, each null if there is none. If the new one is what a nearby index had,
// from is that member's label.
func (e *Expansion) Compare(index int) (was, now cty.Value, from string) {
	const farthestShift = 8
	was, now = e.values(index)
	_, numbered := e.Members[index].key.Index()
	if !numbered || now.IsNull() || !now.IsWhollyKnown() || now.ContainsMarked() || model.Same(was, now) {
		return was, now, ""
	}
	for distance := 1; distance <= farthestShift; distance++ {
		for _, other := range []int{index + distance, index - distance} {
			if other < 0 || other >= len(e.Members) {
				continue
			}
			if old, current := e.values(other); model.Same(old, now) && !model.Same(old, current) {
				return was, now, e.Members[other].Label
			}
		}
	}
	return was, now, ""
}

func (e *Expansion) values(index int) (was, now cty.Value) {
	if len(e.Nesting) > 0 {
		return e.Members[index].was, e.Members[index].now
	}
	change := e.Members[index].witness
	if change == nil {
		return model.Null, model.Null
	}
	mask := e.stack.Secrets.Mask
	was, now = mask(change.Before.At(e.compared)), mask(change.After.At(e.compared))
	return was.WithSameMarks(now), now.WithSameMarks(was)
}

// Arguments evaluates, for one member, the arguments that vary, with the index or key put in.
// The one that best tells instances apart is first. A member that is no longer configured has none.
func (e *Expansion) Arguments(index int) []Operand {
	a, member := e.stack, e.Members[index]
	if member.scope == nil {
		return nil
	}
	var operands []Operand
	a.Evaluate(func(*eval.Snapshot) {
		for _, v := range e.varying {
			value := member.scope.Value(v.expression)
			if !e.Owner.IsModule && len(member.Changes) > 0 && member.Changes[0].After.At(v.path).ContainsMarked() {
				value = value.Mark(model.Sensitive)
			}
			at := v.expression.Range()
			operands = append(operands, Operand{a.Text(v.path.String()), written(a, at, e.substitutions(v, member)), a.Secrets.Mask(value), at})
		}
	})
	return operands
}

// substitution is text to stand in place of a range of source.
type substitution struct {
	at   hcl.Range
	text string
}

func (e *Expansion) substitutions(v varyingArgument, member Member) []substitution {
	const longest = 40
	var found []substitution
	for _, traversal := range v.expression.Variables() {
		if e.isIterator(config.ParseReference(traversal)) {
			at := traversal.SourceRange()
			value := e.stack.Secrets.Mask(member.scope.Value(&hclsyntax.ScopeTraversalExpr{Traversal: traversal, SrcRange: at}))
			if value.IsKnown() && value.Type().IsPrimitiveType() {
				found = append(found, substitution{at, display.Short(value, longest)})
			}
		}
	}
	slices.SortFunc(found, func(a, b substitution) int { return cmp.Compare(a.at.Start.Byte, b.at.Start.Byte) })
	return found
}

// written spells a range of source on one line. If a secret has been taken out of its lines, all of it is hidden.
func written(a *stack.Stack, at hcl.Range, substitutions []substitution) string {
	text, lines := a.Config.Text(at), a.Source(at.Filename)
	if text == "" || at.End.Line > len(lines) {
		return ""
	}
	if !strings.Contains(strings.Join(lines[at.Start.Line-1:at.End.Line], "\n"), strings.ReplaceAll(text, "\r\n", "\n")) {
		return display.Sensitive
	}
	var out strings.Builder
	done := 0
	for _, s := range substitutions {
		if from, to := s.at.Start.Byte-at.Start.Byte, s.at.End.Byte-at.Start.Byte; from >= done && to <= len(text) {
			out.WriteString(text[done:from] + s.text)
			done = to
		}
	}
	out.WriteString(text[done:])
	joined := strings.Split(out.String(), "\n")
	for i := range joined {
		joined[i] = strings.TrimSpace(joined[i])
	}
	return display.Safe(strings.Join(joined, " "))
}
