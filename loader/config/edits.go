package config

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Edit is a part of an expression, and what stood in its place in an earlier version.
// Was is nil for an element that was added, and Now for one that was removed.
type Edit struct {
	Now, Was Expression
	// At is where it is today: for an element that was removed, what held it.
	At hcl.Range
}

// Diff is how two versions of an expression differ. Layout, comments and the order of an object's keys do not count.
type Diff struct {
	// Edits are the innermost places that differ.
	Edits []*Edit
	// Reshaped says that the outermost node itself gained or lost an element.
	Reshaped bool
	build    builder
}

// builder makes a copy of a node, with some of the edits in it undone.
type builder func(undoing) Expression

type undoing struct {
	edits    map[*Edit]bool
	restored map[Expression]Expression
}

// Compare finds the edits that lead from one version of an expression to another.
func Compare(now, was Expression) *Diff {
	d := &Diff{}
	d.build, d.Reshaped = d.compare(now, was)
	return d
}

// Edits lists the innermost places where two versions of an expression differ.
func Edits(now, was Expression) []*Edit { return Compare(now, was).Edits }

// Undo builds today's expression without some edits. Each old part stands in a node of its own, which restored maps
// to it, since it may refer to things that are gone.
func (d *Diff) Undo(edits map[*Edit]bool) (expression Expression, restored map[Expression]Expression) {
	u := undoing{edits, map[Expression]Expression{}}
	return d.build(u), u.restored
}

func (u undoing) restore(was Expression) Expression {
	holder := &hclsyntax.ParenthesesExpr{Expression: was, SrcRange: was.Range()}
	u.restored[holder] = was
	return holder
}

func (d *Diff) add(now, was Expression, at hcl.Range) *Edit {
	d.Edits = append(d.Edits, &Edit{now, was, at})
	return d.Edits[len(d.Edits)-1]
}

func (d *Diff) compare(now, was Expression) (build builder, reshaped bool) {
	now, was = Unwrap(now), Unwrap(was)
	nowShape, nowParts := dissect(now)
	wasShape, wasParts := dissect(was)
	if nowShape != wasShape {
		edit := d.add(now, was, now.Range())
		return func(u undoing) Expression {
			if u.edits[edit] {
				return u.restore(was)
			}
			return now
		}, false
	}
	earlier := len(d.Edits)
	var rows []func(undoing) []Expression
	for _, pair := range align(now, nowParts, wasParts) {
		rows, reshaped = append(rows, d.compareRow(pair, now.Range())), reshaped || pair.now == nil || pair.was == nil
	}
	if len(d.Edits) == earlier {
		return func(undoing) Expression { return now }, false
	}
	return func(u undoing) Expression {
		var parts []Expression
		for _, row := range rows {
			parts = append(parts, row(u)...)
		}
		return withParts(now, parts)
	}, reshaped
}

func (d *Diff) compareRow(pair row, container hcl.Range) func(undoing) []Expression {
	var builders []builder
	var edit *Edit
	switch {
	case pair.was == nil:
		edit = d.add(last(pair.now), nil, hcl.RangeBetween(pair.now[0].Range(), last(pair.now).Range()))
	case pair.now == nil:
		edit = d.add(nil, last(pair.was), container)
	default:
		for i, part := range pair.now {
			build, _ := d.compare(part, pair.was[i])
			builders = append(builders, build)
		}
	}
	return func(u undoing) (parts []Expression) {
		if edit != nil && !u.edits[edit] {
			return pair.now
		}
		for i, part := range pair.was {
			if edit != nil {
				parts = append(parts, u.restore(part))
			} else {
				parts = append(parts, builders[i](u))
			}
		}
		return parts
	}
}

func last(element []Expression) Expression { return element[len(element)-1] }

// row is an element in both versions: one part, or a key and its value. A side is nil where it has no such element.
type row struct{ now, was []Expression }

// align pairs the elements of two nodes of the same shape.
func align(node Expression, now, was []Expression) []row {
	elements := func(parts []Expression, width int) [][]Expression { return slices.Collect(slices.Chunk(parts, width)) }
	switch node.(type) {
	case *hclsyntax.ObjectConsExpr:
		return alignByKey(elements(now, 2), elements(was, 2))
	case *hclsyntax.TupleConsExpr, *hclsyntax.TemplateExpr:
		return alignByLikeness(elements(now, 1), elements(was, 1))
	}
	if len(now) != len(was) {
		return alignByLikeness(elements(now, 1), elements(was, 1))
	}
	return alignByPosition(elements(now, 1), elements(was, 1))
}
