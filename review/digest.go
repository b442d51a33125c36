package review

import (
	"cmp"
	"slices"

	"planwalk/display"
	"planwalk/explain/risk"
	"planwalk/inspect/access"
	"planwalk/internal/memo"
	"planwalk/internal/parallel"
	"planwalk/model"
)

// Point is one line of the digest that a review opens with.
type Point struct {
	Sign display.Text
	// Subjects are addresses, and Words go on from them. On a line about access, they go on from its sentence.
	Subjects []display.Text
	Words    display.Text
	Access   *Access
	// Stacks is nil where all the changes are in one.
	Stacks []display.Text

	topic topic
}

// topic is what a point is about. They are in the order of what a reviewer needs first.
type topic uint8

const (
	dataLost topic = iota
	accessGained
	destroyed
	updated
	accessLost
	created
	mayDestroy
	doubted
	relabelled
	bookkeeping
)

// mostPoints is the length of a digest.
const mostPoints = 5

// Digest says in a few lines what matters most, and counts the lines that it leaves out.
// All that loses data is there. Of the rest, each topic has its first line before any has a second.
func (r *Report) Digest() (points []Point, omitted int) {
	all := r.points()
	slices.SortStableFunc(all, func(a, b Point) int { return cmp.Compare(a.topic, b.topic) })
	for len(points) < min(mostPoints, len(all)) && all[len(points)].topic == dataLost {
		points = append(points, all[len(points)])
	}
	topics := memo.GroupBy(all[len(points):], func(p Point) topic { return p.topic })
	for round := 0; len(points) < min(mostPoints, len(all)); round++ {
		for _, alike := range topics {
			if round < len(alike) && len(points) < mostPoints {
				points = append(points, alike[round])
			}
		}
	}
	slices.SortStableFunc(points, func(a, b Point) int { return cmp.Compare(a.topic, b.topic) })
	if !r.OnlyStack().IsZero() {
		for i := range points {
			points[i].Stacks = nil
		}
	}
	return points, len(all) - len(points)
}

// OnlyStack names the stack that has all the changes, if there is one.
func (r *Report) OnlyStack() display.Text {
	if stacks := stacksOf(r.where(func(c *Change) bool { return !c.IsOutput() && !c.EveryPlan })); len(stacks) == 1 {
		return stacks[0]
	}
	return display.Text{}
}

func (r *Report) points() (points []Point) {
	type object struct {
		stack   display.Text
		address model.Instance
	}
	grants := map[object]bool{}
	for _, grant := range r.Grants {
		grants[object{grant.Stack, grant.Address}] = true
	}
	// One who gains the same on several things has one line.
	for _, group := range memo.GroupBy(r.Access, func(one *Access) display.Text {
		anywhere := one.Line
		anywhere.On = access.Party{}
		return display.Concat(one.Sign(), anywhere.Words(one.Mask))
	}) {
		point := Point{Sign: group[0].Sign(), Access: group[0], topic: accessLost}
		if group[0].Gained {
			point.topic = accessGained
		}
		if others := len(distinct(group, func(one *Access) display.Text { return one.Words(one.Mask) })) - 1; others > 0 {
			point.Words = display.Format("and likewise for %d more", others)
		}
		for _, one := range group {
			point.Stacks = append(point.Stacks, one.Stacks...)
		}
		point.Stacks = distinct(point.Stacks, func(name display.Text) display.Text { return name })
		points = append(points, point)
	}
	tags := r.where(func(c *Change) bool { return c.OnlyTags && !c.EveryPlan })
	if len(tags) > 1 {
		point := Point{Sign: tags[0].Sign, Words: tagWords(tags), Stacks: stacksOf(tags), topic: relabelled}
		if len(tags) > len(r.Changes)/2 && len(r.Changes)-len(tags) > mostPoints { // They are what the change is about, and would be crowded out.
			point.topic = updated
		}
		points = append(points, point)
	}
	told := r.where(func(c *Change) bool {
		if c.IsOutput() || c.EveryPlan || c.isFollower() || c.Actions.Is(model.Read) || c.OnlyTags && len(tags) > 1 {
			return false
		}
		return c.Harm != Updates || !grants[object{c.Stack, c.change.Address}]
	})
	gists := make(map[*Change]display.Text, len(told))
	for i, gist := range parallel.Map(told, (*Change).gist) {
		gists[told[i]] = gist
	}
	type alike struct {
		topic      topic
		fate, gist display.Text
	}
	key := func(c *Change) alike { return alike{c.topic(), c.fate(), gists[c]} }
	for _, group := range memo.GroupBy(told, key) {
		same := key(group[0])
		blocks := addressesOf(Folded(group, func(*Change) display.Text { return display.Text{} }))
		point := Point{Sign: group[0].Sign, Subjects: blocks, Words: cmp.Or(same.fate, same.gist, display.Lit("updated")), Stacks: stacksOf(group), topic: same.topic}
		if !same.gist.IsZero() && !same.fate.IsZero() {
			point.Words = display.Format("%s; %s", same.gist, same.fate)
		}
		points = append(points, point)
	}
	return points
}

// gist says what an update edits, or what forces a replacement.
func (c *Change) gist() display.Text {
	switch {
	case !c.Actions.Replaces() && !c.Actions.Is(model.Update):
		return display.Text{}
	case c.files != nil:
		return display.Format("%s changed", display.Listed(c.files, 2))
	}
	return display.Gist(c.leaves())
}

func (c *Change) topic() topic {
	switch sure := c.Certain || c.change.SurelyDiffers; {
	case c.Harm == LosesData && c.Certain:
		return dataLost
	case c.Harm == Destroys && c.Certain:
		return destroyed
	case c.Harm == LosesData, c.Harm == Destroys && !sure:
		return mayDestroy
	case c.Harm == Minor:
		return bookkeeping
	case !sure:
		return doubted
	case c.Harm == Creates:
		return created
	}
	return updated
}

var fates = map[display.ChangeKind]display.Text{
	display.Replaced: display.Lit("replaced"), display.PerhapsReplaced: display.Lit("replaced"), display.Deleted: display.Lit("destroyed"),
	display.Created: display.Lit("created"), display.Forgotten: display.Lit("forgotten"), display.Imported: display.Lit("imported"), display.Moved: display.Lit("moved"),
}

// fate says what becomes of the object. It is empty for an update that is certain and stops nothing.
func (c *Change) fate() display.Text {
	kind := display.KindOf(c.change)
	fate := fates[kind]
	if kind == display.OtherChange {
		fate = c.Verb
	} else if risk.Stops(c.change) != nil && fate.IsZero() {
		fate = display.Lit("stopped meanwhile")
	}
	switch {
	case c.Certain || c.Harm == Minor:
	case fate.IsZero():
		fate = display.Lit("not certain")
	default:
		fate = display.Format("may be %s", fate)
	}
	if c.Harm == LosesData {
		fate = display.Format("%s, and %s", fate, public.Text(risk.DataWords(c.change)))
	}
	return fate
}
