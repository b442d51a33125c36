package review

import (
	"cmp"
	"slices"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/explain/cause"
)

// Cause is one root, with all that follows from it in every stack.
type Cause struct {
	Kind cause.Kind
	// Subject and Detail make a sentence. Values is "old → new", or empty.
	Subject, Detail, Values display.Text
	// Title is how text and Markdown tell it.
	Title   cause.Title
	Certain bool
	Commit  display.Text
	Place   Place
	// Harm is that of the gravest change that follows.
	Harm    Harm
	Effects []Effect
	// Fixes are the best first.
	Fixes []Fix

	// Also has the places of further edits that are told as part of this one.
	Also []Place

	changes []*Change
}

// Fix is a piece of advice.
type Fix struct {
	Title, Cost display.Text
	// HCL is text to copy. HasBlock says that it tells more than the title does.
	HCL      display.Verbatim
	HasBlock bool
}

// Effect is one change that follows from a cause.
type Effect struct{ Stack, Address display.Text }

// causeKey tells that two stacks have one cause. What has no line is the stack's own.
type causeKey struct {
	kind                   cause.Kind
	stack, subject, values display.Text
	place                  Place
}

func (b *builder) addCauses(p part, why *analysis.Why) {
	const valueWidth = 40
	if b.causes == nil {
		b.causes = map[causeKey]*Cause{}
	}
	for _, group := range p.Causes(why) {
		if group.Alternative {
			continue
		}
		fresh := &Cause{
			Kind: group.Kind, Subject: p.mask.Text(group.Subject), Detail: p.mask.Text(group.Detail), Values: p.mask.Text(cause.Values(group.Before, group.After, valueWidth)),
			Title: group.Title(p.mask), Commit: p.mask.Text(group.Commit), Place: p.links.place(group.Range),
		}
		key := causeKey{fresh.Kind, display.Text{}, fresh.Subject, fresh.Values, fresh.Place}
		if fresh.Place.File.IsZero() || !group.Versioned() {
			key.stack = p.name
		}
		if b.causes[key] == nil {
			b.causes[key], b.Causes = fresh, append(b.Causes, fresh)
		}
		cause := b.causes[key]
		if cause.Title != fresh.Title { // The one edit comes to other values in each stack, so only its own are told.
			if cause.Title.Subject != fresh.Title.Subject {
				cause.Title.Subject = fresh.Subject
			}
			cause.Title.Words = cmp.Or(fresh.Values, fresh.Detail)
		}
		cause.Certain = cause.Certain || group.Certain
		for _, e := range group.Changes {
			cause.changes = append(cause.changes, b.entries[e.Change])
			cause.Harm, cause.Effects = max(cause.Harm, harmOf(e.Change)), append(cause.Effects, Effect{p.name, p.mask.Label(e.Change)})
		}
		for _, advice := range group.Advice {
			fix := Fix{p.mask.Text(advice.Title), p.mask.Text(advice.Cost), p.mask.Verbatim(advice.HCL), advice.HCL != "" && !advice.Brief()}
			if !advice.Undoes && !slices.Contains(cause.Fixes, fix) {
				cause.Fixes = append(cause.Fixes, fix)
			}
		}
	}
}

// Outcome counts what follows from the cause: "2 replacements in app and dns".
func (c *Cause) Outcome() display.Text {
	var stacks []display.Text
	for _, effect := range c.Effects {
		if !effect.Stack.IsZero() && !slices.Contains(stacks, effect.Stack) {
			stacks = append(stacks, effect.Stack)
		}
	}
	if stacks == nil {
		return c.Nouns()
	}
	return display.Format("%s in %s", c.Nouns(), display.Listed(stacks, 2))
}

// Nouns is Outcome without the stacks.
func (c *Cause) Nouns() display.Text { return public.Text(display.Nouns(objectsOf(c.changes))) }
