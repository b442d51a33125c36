package review

import (
	"slices"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/explain/cause"
)

// Cause is one root, with all that follows from it in every stack.
type Cause struct {
	Kind cause.Kind
	// Subject and Detail make a sentence. Values is "old → new", or empty.
	Subject, Detail, Values string
	Certain                 bool
	Commit                  string
	Place                   Place
	// Harm is that of the gravest change that follows.
	Harm    Harm
	Counts  display.Tally
	Effects []Effect
	// Fixes are the best first.
	Fixes []cause.Advice
}

// Effect is one change that follows from a cause.
type Effect struct{ Stack, Address string }

// causeKey tells that two stacks have one cause. What has no line is the stack's own.
type causeKey struct {
	kind                   cause.Kind
	stack, subject, values string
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
			Kind: group.Kind, Subject: group.Subject, Detail: group.Detail, Values: cause.Values(group.Before, group.After, valueWidth),
			Commit: group.Commit, Place: p.links.place(group.Range),
		}
		key := causeKey{fresh.Kind, "", fresh.Subject, fresh.Values, fresh.Place}
		if fresh.Place.File == "" || !group.Versioned() {
			key.stack = p.name
		}
		if b.causes[key] == nil {
			b.causes[key], b.Causes = fresh, append(b.Causes, fresh)
		}
		cause := b.causes[key]
		cause.Certain = cause.Certain || group.Certain
		for _, e := range group.Changes {
			cause.Counts.Add(e.Change)
			cause.Harm, cause.Effects = max(cause.Harm, harmOf(e.Change)), append(cause.Effects, Effect{p.name, p.Analysis.Label(e.Change)})
		}
		for _, fix := range group.Advice {
			if !slices.Contains(cause.Fixes, fix) {
				cause.Fixes = append(cause.Fixes, fix)
			}
		}
	}
}

// Outcome counts what follows from the cause: "2 replacements in app and dns".
func (c *Cause) Outcome() string {
	var stacks []string
	for _, effect := range c.Effects {
		if effect.Stack != "" && (stacks == nil || stacks[len(stacks)-1] != effect.Stack) {
			stacks = append(stacks, effect.Stack)
		}
	}
	if stacks == nil {
		return c.Counts.Nouns()
	}
	return c.Counts.Nouns() + " in " + display.List(stacks, 2)
}
