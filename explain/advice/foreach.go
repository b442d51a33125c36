package advice

import (
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/explain/cause"
	"planwalk/explain/cure"
	"planwalk/explain/edit"
	"planwalk/explain/shift"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/model/term"
)

var keepOrder = cause.Advice{
	Title:  "Keep the order: add items at the end of the list, and do not remove any from the middle",
	Cost:   "The next edit in the middle does the same. for_each with stable keys cures it for good.",
	Undoes: true,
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

// rekeyings proposes for_each for each list whose items slid to other indexes.
func (t *Adviser) rekeyings(report *cause.Report) (all []*proposal) {
	byBlock := map[hcl.Range]*proposal{}
	for _, e := range report.Changes {
		for _, level := range shift.CountLevels(e.Change.Address) {
			subject := t.Text(level.Subject(e.Change.Address))
			slid := func(c cause.Cause) bool { return c.Kind == cause.IndexShift && c.Subject == subject }
			if !e.Change.Actions.Has(model.Delete) || !slices.ContainsFunc(e.Causes, slid) || len(t.shifts.ShiftOf(level).Involved) == 0 {
				continue
			}
			target, err := model.ParseTarget(level.Subject(e.Change.Address))
			if err != nil {
				continue
			}
			header := t.header(target)
			if byBlock[header] == nil {
				all = append(all, t.forEachAdvice(e, target, byBlock)...)
			}
			byBlock[header].to = append(byBlock[header].to, e.Change)
		}
	}
	return all
}

// header is where a resource or module block starts. It is zero if that is not at hand.
func (t *Adviser) header(block model.Target) hcl.Range {
	if call := t.Now.Config.Call(block.Module); block.IsModule && call != nil {
		return call.Range
	}
	return t.Declaration(block.Instance)
}

// forEachAdvice rewrites a block whose count indexes slid as for_each, with the moves that keep its objects. The blocks that count
// the same list go with it, and so does every instance of their module, since they share its text.
func (t *Adviser) forEachAdvice(e *cause.Explanation, block model.Target, byBlock map[hcl.Range]*proposal) []*proposal {
	inWords := &proposal{Advice: useKeys}
	if editsTheMiddle(e) {
		inWords.Advice = keepOrder
	}
	byBlock[t.header(block)] = inWords
	home := block.Module
	if block.IsModule {
		home = home.Parent()
	}
	r := rekeying{Counted: t.source.CountedWith(t.Now.Config.Module(home), t.header(block))}
	if r.Counted == nil {
		return []*proposal{inWords}
	}
	for module := range t.Now.AllModules() {
		if module.Declared.Dir == t.Now.Config.Module(home).Dir {
			r.homes, r.lists = append(r.homes, module.Address), append(r.lists, t.Secrets.Mask(module.Scope.Value(r.List)))
		}
	}
	var found bool
	if r.keying, found = stableKeys(r.lists); !found {
		return []*proposal{inWords}
	}
	for _, member := range r.blocksIn(home) {
		byBlock[t.header(member)] = &proposal{} // Keys are of no use to one that is left out.
	}
	r, one := t.bestRekeying(r)
	names := slices.Sorted(maps.Keys(r.Members))
	for _, member := range r.blocksIn(home) {
		byBlock[t.header(member)] = one
	}
	header, list := t.Now.Config.Text(t.header(r.blocksIn(home)[0])), strings.Join(strings.Fields(t.Now.Config.Text(r.List.Range())), " ")
	one.otherwise, one.Title = inWords.Advice, "Use for_each in "+display.List(names, 2)+", so that each item keeps its address"
	one.Cost = "References must use keys. The moved blocks go in the root module, and fit this state alone."
	one.HCL = fmt.Sprintf("%s {\n  for_each = %s # in place of count\n  # each.value in place of %s[count.index]\n}\n\n%s", header, r.ForEach(r.keying), list, cure.Spell(one.Cure.Blocks))
	if r.pins {
		one.Cost += " A reference to a fixed index stays with the object that it read before."
	}
	if !filepath.IsLocal(t.header(block).Filename) {
		one.Cure.Free, one.Cost = false, "The module lies outside this stack. Each other stack that calls it needs moved blocks of its own, or loses these objects."
	}
	return []*proposal{one, inWords}
}

// rekeying is one way to give keys to the blocks that count a list.
type rekeying struct {
	*edit.Counted
	keying edit.Keying
	// homes are the instances of the module that holds the blocks, and lists the list in each.
	homes []model.Module
	lists []cty.Value
	// pins has queue.q[0] follow the item that was there before, and not the one that is there now.
	pins bool
}

func (r rekeying) blocksIn(home model.Module) (blocks []model.Target) {
	for name := range config.ByName(r.Members) {
		member, _ := model.ParseTarget(name)
		blocks = append(blocks, member.Within(home))
	}
	return blocks
}

// bestRekeying settles by trial what the source does not tell. A block with rule_number = 100 + count.index may be replaced
// whatever its keys, and is then left alone. After an item is put in front, queue.q[0] may be meant for either item.
func (t *Adviser) bestRekeying(r rekeying) (rekeying, *proposal) {
	const mostLeftOut = 6
	best := t.rekeyed(r)
	destroys := func(one *proposal) int {
		if outcome, isHarmless := t.prover.Effect([]*cure.Cure{one.Cure}); isHarmless {
			return outcome.Destroyed[1]
		}
		return math.MaxInt
	}
	positional := r.Positional()
	for _, name := range positional[:min(len(positional), mostLeftOut)] {
		fewer := r
		if fewer.Counted = r.Without(name); len(fewer.Members) > 0 {
			if other := t.rekeyed(fewer); destroys(other) <= destroys(best) {
				r, best = fewer, other
			}
		}
	}
	pinned := r
	pinned.pins = true
	if other := t.rekeyed(pinned); !slices.Equal(other.Cure.Splices, best.Cure.Splices) && destroys(other) < destroys(best) {
		return pinned, other
	}
	return r, best
}

func (t *Adviser) rekeyed(r rekeying) *proposal {
	one := &proposal{Advice: cause.Advice{Cure: &cure.Cure{Goal: cure.Rekey, Free: true}}}
	for i, home := range r.homes {
		keys := distinctKeys(r.lists[i], r.keying.Attribute)
		moves, changes, slid := t.movesToKeys(r.blocksIn(home), keys)
		one.moves, one.Cure.For = append(one.moves, moves...), append(one.Cure.For, changes...)
		if !home.IsRoot() {
			continue
		}
		r.keying.Keys = slices.Clone(keys)
		for index, from := range slid.Origin {
			if r.pins && max(index, from) < len(keys) {
				r.keying.Keys[from] = keys[index]
			}
		}
	}
	one.Cure.Patch = cure.Patch{Splices: r.Rekeyed(r.keying), Blocks: movedBlocks(one.moves)}
	return one
}

// movesToKeys moves the objects of blocks that count one list from their old indexes to their keys, and lists their changes.
func (t *Adviser) movesToKeys(blocks []model.Target, keys []model.Key) (moves []cause.Move, all []*model.Change, slid *shift.Shift) {
	slid, isNew := &shift.Shift{}, make([]map[int]bool, len(blocks))
	for i, block := range blocks {
		changes, name := t.Plan.ChangesOf(block.Resource), block.String()
		if isNew[i] = map[int]bool{}; block.IsModule {
			changes = slices.DeleteFunc(slices.Clone(t.Plan.Changes), func(change *model.Change) bool { return !block.Covers(change.Address) })
		}
		for _, change := range changes {
			for _, level := range shift.CountLevels(change.Address) {
				if level.Subject(change.Address) != name || change.Address.Mode != model.Managed {
					continue
				}
				if found := t.shifts.ShiftOf(level); len(found.Involved) > len(slid.Involved) {
					slid = found
				}
				allNew, seen := isNew[i][level.Index()]
				isNew[i][level.Index()] = (allNew || !seen) && change.Actions.Is(model.Create)
			}
		}
		all = append(all, changes...)
	}
	for i, block := range blocks {
		for index, key := range keys {
			from, known := slid.Origin[index]
			if !known { // An item that was edited where it stands keeps its object.
				from, known = index, !slid.Involved[index]
			}
			if known && !isNew[i][from] {
				moves = append(moves, cause.Move{From: t.stored(block, from), To: block.String() + key.String()})
			}
		}
	}
	return moves, all, slid
}

// stored is where the state has an instance of a count. The move from queue.q to queue.q[0] is implied only while no moved block names it.
func (t *Adviser) stored(block model.Target, index int) string {
	change := t.Plan.ChangeOf(block.Resource.Instance(model.IntKey(index)))
	names := func(moved *config.Moved) bool { return moved.To.ResourceName == block.ResourceName }
	if change != nil && change.MovedFrom != nil && *change.MovedFrom == block.Instance && !slices.ContainsFunc(t.Now.Config.Module(block.Module).Moved, names) {
		return block.String()
	}
	return block.String() + model.IntKey(index).String()
}

// stableKeys finds what tells the items of each list apart: the items themselves, or one attribute of theirs.
func stableKeys(lists []cty.Value) (edit.Keying, bool) {
	paths, allStrings := []model.Path{nil, model.Attribute("name"), model.Attribute("id"), model.Attribute("key")}, true
	for _, list := range lists {
		if list.ContainsMarked() || !model.HasElements(list) || !model.IsSequence(list.Type()) || list.Type().IsSetType() {
			return edit.Keying{}, false
		}
		for _, item := range model.Elements(list) {
			allStrings = allStrings && item.Type() == cty.String
		}
		for key := range model.Elements(model.Path{model.IntKey(0)}.In(list)) {
			paths = append(paths, model.Path{key})
		}
	}
	for _, path := range paths {
		if !slices.ContainsFunc(lists, func(list cty.Value) bool { return len(distinctKeys(list, path)) < model.Length(list) }) {
			return edit.Keying{IsSet: allStrings, Attribute: path}, true
		}
	}
	return edit.Keying{}, false
}

// distinctKeys is nil unless a path leads to another string or whole number in each item.
func distinctKeys(list cty.Value, path model.Path) (keys []model.Key) {
	seen := map[model.Key]bool{}
	for _, item := range model.Elements(list) {
		key, isKey := model.KeyOf(path.In(item))
		if number, isNumber := key.Index(); isNumber {
			key = model.StringKey(strconv.Itoa(number))
		}
		if !isKey || seen[key] || term.In(path.In(item)) {
			return nil
		}
		keys, seen[key] = append(keys, key), true
	}
	return keys
}

func movedBlocks(moves []cause.Move) []cure.Block {
	blocks := make([]cure.Block, len(moves))
	for i, move := range moves {
		blocks[i] = cure.Moved(move.From, move.To)
	}
	return blocks
}
