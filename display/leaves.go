package display

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
	"planwalk/model/payload"
	"planwalk/model/term"
)

// Leaf is an innermost place where two values differ. A diff shows them all, while a sentence names the first few.
type Leaf struct {
	// Path has the names that lead to it, also through JSON text. Indexes say little to a reader, and are left out.
	Path Text
	Kind DiffKind
	// Before and After are empty for what is too large to stand in a sentence.
	Before, After Text
	// isElement says that it comes to, or goes from, the list at Path.
	isElement bool
	// lines counts those that differ in a text of several, and elements those that come or go and are too large to spell.
	lines, elements int
	// where is the condition under which it differs, if there is one.
	where Text
}

// leafWidth is the most cells that a sentence gives one value.
const leafWidth = 56

// Leaves lists where two values differ, which are at a path that is fit to show. isSet tells which arrays are sets, and may be nil.
func (m Masker) Leaves(at model.Path, before, after cty.Value, isSet func(model.Path) bool) []Leaf {
	w := leafWalk{mask: m, isSet: isSet}
	w.compare(at, m.set().Mask(before), m.set().Mask(after))
	return w.leaves
}

type leafWalk struct {
	mask   Masker
	isSet  func(model.Path) bool
	leaves []Leaf
	// depth counts the documents that it is in.
	depth int
}

func isBlank(value cty.Value) bool { return value.IsNull() || canOpen(value) && !hasContent(value) }

func (w *leafWalk) compare(path model.Path, before, after cty.Value) {
	switch {
	case model.Same(before, after), isBlank(before) && isBlank(after):
	case canOpen(before) && canOpen(after) && model.IsMapping(before.Type()) && model.IsMapping(after.Type()),
		canOpen(after) && model.IsMapping(after.Type()) && before.IsNull() && after.LengthInt() == 1,
		canOpen(before) && model.IsMapping(before.Type()) && after.IsNull() && before.LengthInt() == 1:
		for _, pair := range alignByKey(before, after) {
			w.compare(path.Join(pair.key), pair.before, pair.after)
		}
	case isBlank(before):
		w.add(path, Leaf{Kind: Added, After: w.brief(after)})
	case isBlank(after):
		w.add(path, Leaf{Kind: Removed, Before: w.brief(before)})
	case isList(before) && isList(after):
		w.elements(path, before, after)
	case w.depth > 0 && isList(before) != isList(after): // A policy writes a list of one without its brackets.
		w.elements(path, asList(before), asList(after))
	case w.cases(path, before, after):
	case !w.documents(path, before, after):
		left, right := w.mask.pair(before, after, leafWidth)
		w.add(path, Leaf{Kind: Changed, Before: left, After: right})
	}
}

// cases tells of a value that turns on a condition by the one case that differs: 1000 → 2000 where the workspace is "prod".
func (w *leafWalk) cases(path model.Path, before, after cty.Value) bool {
	if before.IsMarked() || after.IsMarked() || term.Of(before) == nil && term.Of(after) == nil {
		return false
	}
	differing := slices.DeleteFunc(term.Outcomes(after, before), func(pair [2]cty.Value) bool { return model.Same(pair[0], pair[1]) })
	where := term.Compare(after, before).Where
	if len(differing) != 1 || where == cty.NilVal {
		return false
	}
	left, right := w.mask.Pair(differing[0][1], differing[0][0], leafWidth)
	w.add(path, Leaf{Kind: Changed, Before: left, After: right, where: w.mask.Text(term.Condition(where))})
	return true
}

func isList(value cty.Value) bool { return canOpen(value) && model.IsSequence(value.Type()) }

func asList(value cty.Value) cty.Value {
	if isList(value) {
		return value
	}
	return cty.TupleVal([]cty.Value{value})
}

// elements takes a block that leaves a set, and one that joins it, for one that was edited, if as many go as come.
func (w *leafWalk) elements(path model.Path, before, after cty.Value) {
	isSet := before.Type().IsSetType() || after.Type().IsSetType() || w.depth > 0 || w.isSet != nil && w.isSet(path)
	lone := map[DiffKind][]pair{}
	for _, pair := range align(before, after, false, isSet) {
		if pair.lone == Unchanged {
			w.compare(path.Join(pair.key), pair.before, pair.after)
		} else {
			lone[pair.lone] = append(lone[pair.lone], pair)
		}
	}
	if len(lone[Removed]) == len(lone[Added]) && (len(lone[Added]) == 1 || len(lone[Added]) > 1 && canOpen(lone[Added][0].after)) {
		for i, came := range lone[Added] {
			w.compare(path.Join(came.key), lone[Removed][i].before, came.after)
		}
		return
	}
	for _, kind := range []DiffKind{Added, Removed} {
		counted := Leaf{Kind: kind}
		for _, pair := range lone[kind] {
			switch {
			case kind == Added && !w.brief(pair.after).IsZero():
				w.add(path, Leaf{Kind: kind, After: w.brief(pair.after), isElement: true})
			case kind == Removed && !w.brief(pair.before).IsZero():
				w.add(path, Leaf{Kind: kind, Before: w.brief(pair.before), isElement: true})
			default:
				counted.elements++
			}
		}
		if counted.elements > 0 {
			w.add(path, counted)
		}
	}
}

// documents looks into two strings that are JSON, or have several lines. It reports false for any others.
func (w *leafWalk) documents(path model.Path, before, after cty.Value) bool {
	old, oldOK := readDocument(before)
	now, nowOK := readDocument(after)
	switch found := len(w.leaves); {
	case !oldOK || !nowOK || w.depth >= payload.MaxDepth:
		return false
	case old.isJSON && now.isJSON:
		w.depth++
		w.compare(path, old.json, now.json)
		if w.depth--; len(w.leaves) == found {
			w.add(path, Leaf{Kind: Changed})
		}
	case old.isPlainLine() && now.isPlainLine():
		return false
	default:
		was, is, leaf := documentLines(old.Text), documentLines(now.Text), Leaf{Kind: Changed}
		edits := lcs.DiffLines(was, is)
		for _, edit := range edits {
			leaf.lines += max(edit.End-edit.Start, edit.ReplEnd-edit.ReplStart)
		}
		if leaf.lines == 1 && edits[0].End > edits[0].Start && edits[0].ReplEnd > edits[0].ReplStart {
			line := func(text string) cty.Value { return cty.StringVal(strings.TrimSpace(text)) }
			leaf.Before, leaf.After = w.mask.pair(line(was[edits[0].Start]), line(is[edits[0].ReplStart]), leafWidth)
		}
		w.add(path, leaf)
	}
	return true
}

// brief spells a value that fits in a sentence whole.
func (w *leafWalk) brief(value cty.Value) Text {
	text := w.mask.short(value, 2*leafWidth+1)
	if text.Width() > 2*leafWidth || canOpen(value) && text.Width() > leafWidth || term.Of(value) != nil || !value.IsKnown() {
		return Text{}
	}
	return text
}

func (w *leafWalk) add(path model.Path, leaf Leaf) {
	names := slices.DeleteFunc(slices.Clone(path), func(key model.Key) bool { _, isIndex := key.Index(); return isIndex })
	leaf.Path = w.mask.Text(names.String())
	w.leaves = append(w.leaves, leaf)
}

// words tell the leaf, after its path unless that is the subject's.
func (l Leaf) words() Text {
	verb, value := Lit("gains"), l.After
	if l.Kind == Removed {
		verb, value = Lit("loses"), l.Before
	}
	switch {
	case !l.where.IsZero():
		return Format("%s %s → %s where %s", l.Path, l.Before, l.After, l.where)
	case l.Kind == Changed && l.Before != l.After:
		return Format("%s %s → %s", l.Path, l.Before, l.After)
	case l.lines > 0:
		return Format("%s changes in %s", l.Path, Quantity(l.lines, "line"))
	case l.Kind == Changed:
		return Format("%s changes", l.Path)
	case l.elements > 0:
		return Format("%s %s %s", l.Path, verb, Quantity(l.elements, "element"))
	case l.isElement:
		return Format("%s %s %s", l.Path, verb, value)
	case l.Path.IsZero() && l.Kind == Removed:
		return Lit("is removed")
	case l.Path.IsZero() && value.IsZero():
		return Lit("is added")
	case l.Path.IsZero():
		return Format("is now %s", value)
	case value.IsZero() || l.Kind == Removed:
		return Format("%s %s", verb, l.Path)
	}
	return Format("%s %s = %s", verb, l.Path, value)
}

// Gist tells the first few leaves in a clause, and counts the others: `port 80 → 443, gains tags.team = "web"`.
func Gist(leaves []Leaf) Text {
	const most, widest = 3, 90
	var clauses []Text
	width, told := 0, 0
	for i, leaf := range leaves {
		clause := leaf.words().TrimLeft(" ")
		if i > 0 && leaf == leaves[i-1] && leaf.Kind == Changed {
			told++
			continue
		}
		if last := leaves[max(0, i-1)]; i > 0 && leaf.isElement && last.isElement && leaf.Path == last.Path {
			if leaf.Path = (Text{}); leaf.Kind != last.Kind {
				clause = leaf.words().TrimLeft(" ")
			} else {
				clause = Concat(leaf.Before, leaf.After)
			}
		}
		if width += clause.Width(); i > 0 && (len(clauses) == most || width > widest) {
			break
		}
		clauses, told = append(clauses, clause), told+1
	}
	if told < len(leaves) {
		return Format("%s and %s more", Join(clauses, ", "), Int(len(leaves)-told))
	}
	return Join(clauses, ", ")
}
