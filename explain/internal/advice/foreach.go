package advice

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/explain/internal/cause"
	"planwalk/explain/internal/facts"
	"planwalk/explain/internal/shift"
	"planwalk/internal/lang"
	"planwalk/loader/config"
	"planwalk/model"
)

var keepOrder = cause.Advice{
	Title: "Keep the order: add items at the end of the list, and do not remove any from the middle",
	Cost:  "The next edit in the middle does the same. for_each with stable keys cures it for good.",
}

// forEachAdvice rewrites a block whose count indexes slid as for_each, with the moves that keep its objects.
func (t *Adviser) forEachAdvice(address model.Instance, level shift.CountLevel) (cause.Advice, []cause.Move) {
	header, body, scope, name := t.shifts.CountedBlock(address, level)
	if scope == nil {
		return keepOrder, nil
	}
	list, uses := indexedList(t.Now, body)
	if list == nil {
		return keepOrder, nil
	}
	keys, forEach := stableKeys(scope.Value(list), t.Now.Config.Text(list.Range()))
	if keys == nil {
		return keepOrder, nil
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
func indexedList(snapshot *lang.Snapshot, body *config.Body) (list config.Expression, uses []config.Expression) {
	consistent := true
	for _, name := range lang.FieldNames(body) {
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
