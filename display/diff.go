package display

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
	"planwalk/model/term"
)

// DiffKind says what a line of a diff stands for.
type DiffKind uint8

// The kinds of line. A Note is planwalk's own remark, such as a count of what is hidden.
const (
	Unchanged DiffKind = iota
	Added
	Removed
	Changed
	Note
)

// Symbol is Terraform's sign for the kind, or a space.
func (k DiffKind) Symbol() Text { return Lit([...]literal{" ", "+", "-", "~", " "}[k]) }

// DiffLine is one line of a diff.
type DiffLine struct {
	// Depth is 0 for an attribute, and one more inside each document that a string holds.
	Depth int
	Kind  DiffKind
	// path leads to the attribute; within a document, to the string that holds it.
	path model.Path
	// Label names the attribute, or a key of a JSON document. Notes and lines of text have none.
	Label Text
	// Text is a value, "old → new", a line of a document, or a document's encodings in brackets.
	Text Text
	// Forces says that the attribute forces replacement.
	Forces bool
	// Unknown says that the attribute's new value is known only after the apply.
	Unknown bool
	// before and after are set, masked, where Text is "old → new".
	before, after model.Lazy
	mask          Masker
}

// Pair gives the two sides of "old → new", cut to width cells each. It reports false for any other line.
func (l DiffLine) Pair(width int) (before, after Text, ok bool) {
	if l.before.Get().IsNull() {
		return Text{}, Text{}, false
	}
	before, after = l.mask.pair(l.before.Get(), l.after.Get(), width)
	return before, after, true
}

// Plain lays the line out without colours.
func (l DiffLine) Plain() Text {
	var equals, remark Text
	if !l.Label.IsZero() && !l.Text.IsZero() {
		equals = Lit(" = ")
	}
	if l.Forces {
		remark = Lit("  # forces replacement")
	}
	return Concat(Repeat("    ", l.Depth), l.Kind.Symbol(), Lit(" "), l.Label, equals, l.Text, remark)
}

func (l DiffLine) String() string { return l.Plain().String() }

// valueWidth is the most cells that a diff gives one value.
const valueWidth = 160

// Diff lists how a value changes, with a line for each innermost attribute. Unchanged ones
// are only counted, unless they force replacement or showUnchanged is set.
func (m Masker) Diff(before, after cty.Value, forcing []model.Path, showUnchanged bool) []DiffLine {
	return m.DiffWithSchema(before, after, forcing, showUnchanged, nil)
}

// Schema tells what an object's JSON does not: which of its arrays are sets, and which hold nested blocks.
type Schema interface {
	IsSet(model.Path) bool
	IsBlocks(model.Path) bool
}

// DiffWithSchema is Diff for an object of a provider. The schema may be nil.
func (m Masker) DiffWithSchema(before, after cty.Value, forcing []model.Path, showUnchanged bool, schema Schema) []DiffLine {
	d := differ{mask: m, forcing: forcing, showUnchanged: showUnchanged, schema: schema}
	return d.run(m.set().Mask(before), m.set().Mask(after))
}

// differ compares two values, or two JSON documents within them.
type differ struct {
	mask          Masker
	forcing       []model.Path
	showUnchanged bool
	schema        Schema
	depth         int
	lines         []DiffLine
	hidden        int
	// deleted says that the whole value goes.
	deleted bool
}

func (d *differ) run(before, after cty.Value) []DiffLine {
	d.deleted = after.IsNull() && d.depth == 0
	d.compare(nil, before, after)
	d.addMissingForcers(before, after)
	if d.hidden > 0 {
		d.lines = append(d.lines, note(d.depth, Count(d.hidden, "unchanged attribute")+" hidden"))
	}
	return d.lines
}

func note(depth int, text string) DiffLine {
	return DiffLine{Depth: depth, Kind: Note, Text: Text{text: "(" + text + ")"}}
}

func (d *differ) compare(path model.Path, before, after cty.Value) {
	same := model.Same(before, after)
	switch {
	case same && after.IsNull():
	case !same && isNone(before) && isNone(after) && d.schema != nil && d.schema.IsBlocks(path): // A plan has [] for a block that is not written.
	case d.deleted && len(path) > 0 && term.Of(before) != nil: // Only an imagined apply gave it a value.
	case same && len(path) > 0 && !d.showUnchanged && !d.forcesWithin(path):
		d.hidden++
	case same && d.forcesAt(path):
		d.add(path, before, after, true)
	case d.descends(path, before, after):
		isSet := before.Type().IsSetType() || after.Type().IsSetType() || d.schema != nil && !model.IsMapping(before.Type()) && d.schema.IsSet(path)
		for _, pair := range align(before, after, d.forcesBelow(path), isSet) {
			inner := path.Join(pair.key)
			// A null element still holds a place in its list.
			if _, indexed := pair.key.Index(); indexed && pair.lone != Unchanged && pair.before.IsNull() && pair.after.IsNull() {
				d.lines = append(d.lines, d.line(inner, pair.lone, Lit("null"), d.forces(inner)))
				continue
			}
			d.compare(inner, pair.before, pair.after)
		}
	default:
		d.leaf(path, before, after, same)
	}
}

func isNone(value cty.Value) bool {
	return value.IsNull() || model.HasElements(value) && model.Length(value) == 0
}

// descends reports whether the values are shown by their elements, and not on one line.
func (d *differ) descends(path model.Path, before, after cty.Value) bool {
	if before.IsNull() {
		before, after = after, before
	}
	switch {
	case !canOpen(before):
		return false
	case model.IsMapping(before.Type()) && (after.IsNull() || canOpen(after) && model.IsMapping(after.Type())):
		return len(path) == 0 || hasContent(before) || hasContent(after)
	case after.IsNull():
		return !fitsInline(before)
	case !canOpen(after) || model.IsMapping(before.Type()) != model.IsMapping(after.Type()):
		return false
	}
	return !model.Same(before, after) || !fitsInline(after) || d.forcesBelow(path)
}

func hasContent(value cty.Value) bool {
	for _, element := range shown(value) {
		if !element.IsNull() {
			return true
		}
	}
	return false
}

func (d *differ) leaf(path model.Path, before, after cty.Value, same bool) {
	forces := len(path) > 0 && (d.forcesWithin(path) || !same && d.forces(path))
	if body, layers, ok := d.document(before, after); ok {
		d.lines = append(d.lines, d.line(path, kindOf(before, after), Text{text: layers}, forces))
		for _, line := range body {
			line.path = path
			d.lines = append(d.lines, line)
		}
		return
	}
	d.add(path, before, after, forces)
}

func (d *differ) add(path model.Path, before, after cty.Value, forces bool) {
	line := d.line(path, kindOf(before, after), Text{}, forces)
	line.Unknown = !after.IsKnown()
	switch line.Kind {
	case Changed:
		before, after = before.WithSameMarks(after), after.WithSameMarks(before)
		left, right := d.mask.pair(before, after, valueWidth)
		if left == right && term.Of(after) != nil && !after.IsMarked() {
			line.Text = Format("another %s", right)
			break
		}
		line.Text, line.before, line.after = Format("%s → %s", left, right), model.Ready(before), model.Ready(after)
	case Removed:
		line.Text = d.mask.short(before, valueWidth)
	case Unchanged:
		line.Text = d.mask.short(withMarksOf(after, before), valueWidth)
	default:
		line.Text = d.mask.short(after, valueWidth)
	}
	d.lines = append(d.lines, line)
}

// withMarksOf picks, of two values that hold the same data, a form that shows the secrets of neither.
func withMarksOf(value, other cty.Value) cty.Value {
	if other.ContainsMarked() && Value(value) != Value(other) {
		return value.Mark(model.Sensitive)
	}
	return value
}

func (d *differ) line(path model.Path, kind DiffKind, text Text, forces bool) DiffLine {
	return DiffLine{Depth: d.depth, Kind: kind, path: path, Label: Text{text: Safe(path.String())}, Text: text, Forces: forces, mask: d.mask}
}

func kindOf(before, after cty.Value) DiffKind {
	switch {
	case model.Same(before, after):
		return Unchanged
	case before.IsNull():
		return Added
	case after.IsNull():
		return Removed
	}
	return Changed
}

// addMissingForcers gives a line to each forcing path that has none yet, as when it is null on both sides.
func (d *differ) addMissingForcers(before, after cty.Value) {
	for _, path := range d.forcing {
		if len(path) > 1 && (before.IsMarked() || after.IsMarked()) {
			path = path[:1] // The keys below may be the secret.
		}
		if len(path) > 0 && !slices.ContainsFunc(d.lines, func(line DiffLine) bool { return line.Forces && line.path.Overlaps(path) }) {
			d.add(path, path.In(before), path.In(after), true)
		}
	}
}

// forces reports whether the path is or lies within one that forces replacement.
func (d *differ) forces(path model.Path) bool { return slices.ContainsFunc(d.forcing, path.HasPrefix) }

func (d *differ) forcesAt(path model.Path) bool {
	return len(path) > 0 && slices.ContainsFunc(d.forcing, func(forcing model.Path) bool { return slices.Equal(forcing, path) })
}

func (d *differ) forcesBelow(path model.Path) bool {
	return slices.ContainsFunc(d.forcing, func(forcing model.Path) bool { return len(forcing) > len(path) && forcing.HasPrefix(path) })
}

func (d *differ) forcesWithin(path model.Path) bool { return d.forcesAt(path) || d.forcesBelow(path) }
