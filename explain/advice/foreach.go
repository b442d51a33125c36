package advice

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/explain/cause"
	"planwalk/explain/facts"
	"planwalk/explain/shift"
	"planwalk/loader/config"
	"planwalk/model"
)

var keepOrder = cause.Advice{
	Title: "Keep the order: add items at the end of the list, and do not remove any from the middle",
	Cost:  "The next edit in the middle does the same. for_each with stable keys cures it for good.",
}

var useKeys = cause.Advice{
	Title: "Use for_each with a key for each item, so that its address does not depend on its position",
	Cost:  "Each object needs a moved block from its index to its key, and references by index must use keys.",
}

// editsTheMiddle reports whether the order is known to be the user's doing. It is not if they only added or removed at the end,
// or if a function orders the items.
func editsTheMiddle(e *cause.Explanation) (middle bool) {
	for _, one := range e.Causes {
		lists := [][2]cty.Value{{one.Before, one.After}}
		for _, step := range one.Chain() {
			if step.Part != nil && !step.Part.Counts() {
				return false
			}
			lists = append(lists, [2]cty.Value{step.Before, step.After})
		}
		isList := func(value cty.Value) bool {
			return value != cty.NilVal && model.HasElements(value) && model.IsSequence(value.Type())
		}
		if first := slices.IndexFunc(lists, func(pair [2]cty.Value) bool { return isList(pair[0]) && isList(pair[1]) }); first >= 0 {
			before, after := lists[first][0], lists[first][1]
			for i := range min(model.Length(before), model.Length(after)) {
				item := model.Path{model.IntKey(i)}
				middle = middle || !before.Type().IsSetType() && !model.Same(item.In(before), item.In(after))
			}
		}
	}
	return middle
}

// forEachAdvice rewrites a block whose count indexes slid as for_each, with the moves that keep its objects.
func (t *Adviser) forEachAdvice(e *cause.Explanation, level shift.CountLevel) (cause.Advice, []cause.Move) {
	address, otherwise := e.Change.Address, useKeys
	if editsTheMiddle(e) {
		otherwise = keepOrder
	}
	header, body, scope, name := t.shifts.CountedBlock(address, level)
	if scope == nil {
		return otherwise, nil
	}
	list, uses := indexedList(t.Now, body)
	if list == nil {
		return otherwise, nil
	}
	keys, forEach := stableKeys(scope.Value(list), t.Now.Config.Text(list.Range()))
	if keys == nil {
		return otherwise, nil
	}
	var moves []cause.Move
	origin := t.shifts.ShiftOf(level).Origin
	for _, index := range slices.Sorted(maps.Keys(origin)) {
		if index < len(keys) {
			moves = append(moves, cause.Move{From: name + model.IntKey(origin[index]).String(), To: name + keys[index].String()})
		}
	}
	lines := []string{header + " {", "  for_each = " + forEach + " # in place of count"}
	for _, use := range uses {
		lines = append(lines, fmt.Sprintf("  # each.value in place of %s", strings.Join(strings.Fields(t.Now.Config.Text(use.Range())), " ")))
	}
	return cause.Advice{
		Title: "Use for_each, so that each item keeps its address",
		Cost:  "References to " + name + "[N] must use keys. The moved blocks go in the root module.",
		HCL:   strings.Join(slices.Compact(lines), "\n") + "\n}\n\n" + movedBlocks(moves),
	}, moves
}

// indexedList finds the one list that a body picks from by count.index. It is nil if count.index has any other use.
func indexedList(snapshot *eval.Snapshot, body *config.Body) (list config.Expression, uses []config.Expression) {
	consistent := true
	for _, name := range eval.FieldNames(body) {
		facts.Visit(snapshot.Field(body, name), func(node hclsyntax.Node) {
			if picked := facts.PickedFrom(node); picked != nil {
				consistent = consistent && (list == nil || len(config.Edits(picked, list)) == 0)
				list, uses = picked, append(uses, node.(config.Expression))
			}
		})
	}
	others := slices.DeleteFunc(body.References(), func(ref config.Reference) bool { return ref.Kind != config.ToCount })
	if !consistent || len(others) != len(uses) {
		return nil, nil
	}
	return list, uses
}

// stableKeys gives a for_each key for each item of a list, and the expression that makes them. Items must be
// distinct strings, or objects that one attribute tells apart.
func stableKeys(list cty.Value, source string) ([]model.Key, string) {
	if list.ContainsMarked() {
		return nil, ""
	}
	if keys := distinctStrings(list, nil); keys != nil {
		return keys, "toset(" + source + ")"
	}
	attributes := []model.Key{model.StringKey("name"), model.StringKey("id"), model.StringKey("key")}
	for key := range model.Elements(model.Path{model.IntKey(0)}.In(list)) {
		attributes = append(attributes, key)
	}
	for _, attribute := range attributes {
		if keys := distinctStrings(list, model.Path{attribute}); keys != nil {
			return keys, fmt.Sprintf("{ for item in %s : item%s => item }", source, model.Path{attribute}.Suffix())
		}
	}
	return nil, ""
}

func distinctStrings(list cty.Value, path model.Path) []model.Key {
	var keys []model.Key
	seen := map[model.Key]bool{}
	for _, item := range model.Elements(list) {
		key, _ := model.KeyOf(path.In(item))
		if _, isName := key.Name(); !isName || seen[key] {
			return nil
		}
		keys, seen[key] = append(keys, key), true
	}
	return keys
}

func movedBlocks(moves []cause.Move) string {
	blocks := make([]string, len(moves))
	for i, move := range moves {
		blocks[i] = fmt.Sprintf("moved {\n  from = %s\n  to   = %s\n}", move.From, move.To)
	}
	return strings.Join(blocks, "\n\n")
}
