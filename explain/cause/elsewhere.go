package cause

import (
	"cmp"
	"slices"
	"strings"

	"planwalk/model"
)

// Relocated copies the root, with its file named as it is from another folder.
func (r *Root) Relocated(rename func(string) string) *Root {
	moved := *r
	switch colon := strings.LastIndex(r.Subject, ":"); {
	case r.Kind == File:
		moved.Subject = rename(r.Subject)
	case r.Kind == Expression && colon >= 0:
		moved.Subject = rename(r.Subject[:colon]) + r.Subject[colon:]
	}
	moved.Range.Filename = rename(r.Range.Filename)
	return &moved
}

// FromStack copies causes that one stack has traced and made fit to show, for the chains of a stack that reads its outputs.
// Their addresses mean nothing there, so they become plain text under the stack's name.
func FromStack(causes []Cause, stack string, rename func(string) string) []Cause {
	causes = slices.Clone(causes)
	for i, one := range causes {
		root := one.Relocated(rename)
		if root.Stack == "" && root.Kind != File && root.Kind != Expression { // A file is the same for every stack that reads it.
			root.Stack, root.Detail = stack, "of "+stack+" "+root.Detail
		}
		root.Advice, causes[i].Root, causes[i].Last, causes[i].crossings = nil, root, nil, one.crossings+1
		for _, step := range shortened(one.Chain()) {
			next := *step
			if next.Range.Filename = rename(step.Range.Filename); next.Stack == "" {
				next.Stack, next.Subject, next.Fold = stack, stack+" › "+step.Subject, stack+" › "+step.Fold
				next.Object, next.Module, next.Path = nil, model.Root, nil
			}
			next.Previous, causes[i].Last = causes[i].Last, &next
		}
	}
	return causes
}

// shortened leaves the middle out of a chain that has come through many stacks, so that each further one costs no more than the last.
func shortened(chain []*Step) []*Step {
	const kept = 30
	if len(chain) <= 2*kept+1 {
		return chain
	}
	skipped := &Step{Subject: "…", Fold: "…", Stack: cmp.Or(chain[kept].Stack, "…"), Note: "further steps, which are left out", Concealed: true}
	return slices.Concat(chain[:kept], []*Step{skipped}, chain[len(chain)-kept:])
}
