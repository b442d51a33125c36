// Package perpetual recognises the diffs that come back on every plan. They look like drift, though nobody changed anything.
package perpetual

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/eval/conform"
	"planwalk/internal/memo"
	"planwalk/model"
	"planwalk/provider"
)

// Finder looks at one plan.
type Finder struct {
	plan   *model.Plan
	rivals memo.Cache[*provider.Contested, map[string][]*rival]
}

// New returns a finder.
func New(plan *model.Plan) *Finder { return &Finder{plan: plan} }

// Diff is why an argument never settles.
type Diff struct {
	// Because is set for a misplaced value, and Rivals for a contested one.
	Because string
	Rivals  []model.Instance
	Fix     string
	// Proven says that the values bear it out.
	Proven bool
	// Surplus and Missing say that the object also has, or lacks, something that this does not account for.
	Surplus, Missing bool
}

// Whole reports whether nothing is left for a change by hand to explain.
func (d *Diff) Whole() bool { return d.Proven && !d.Surplus && !d.Missing }

// Between explains why an object has another value in an argument than it should have. It is nil if no known reason applies.
func (f *Finder) Between(address model.Instance, argument string, has, wants model.Lazy) *Diff {
	path := model.Attribute(argument)
	for _, rule := range provider.Perpetual().Misplaced {
		if slices.Contains(rule.Types, address.Type) && (argument == rule.Argument || argument == rule.Within) {
			if diff := misplaced(rule, argument, has.At(path), wants.At(path)); diff != nil {
				return diff
			}
		}
	}
	for _, rule := range provider.Perpetual().Contested {
		if slices.Contains(rule.Types, address.Type) && slices.Contains(rule.Arguments, argument) {
			if diff := contested(rule, f.rivalsOf(rule, address, has), path, has.At(path), wants.At(path)); diff != nil {
				return diff
			}
		}
	}
	return nil
}

// Mirrors reports whether an argument, where it is not written, only reflects what other resources manage.
func Mirrors(resourceType, argument string) bool {
	return slices.ContainsFunc(provider.Perpetual().Contested, func(rule *provider.Contested) bool {
		return slices.Contains(rule.Types, resourceType) && slices.Contains(rule.Arguments, argument)
	})
}

func misplaced(rule *provider.Misplaced, argument string, has, wants cty.Value) *Diff {
	given := func(value cty.Value) (all []string) {
		if argument == rule.Argument {
			return leaves(value)
		}
		for _, block := range model.Elements(value) {
			all = append(all, leaves(model.Attribute(rule.Argument).In(block))...)
		}
		return all
	}
	stored := given(has)
	isLost := func(text string) bool { return rule.Written.MatchString(text) && !slices.Contains(stored, text) }
	if !slices.ContainsFunc(given(wants), isLost) || rule.Stored != nil && !slices.ContainsFunc(stored, rule.Stored.MatchString) {
		return nil
	}
	return &Diff{Because: rule.Because, Fix: rule.Fix, Proven: true, Surplus: model.Length(has) > model.Length(wants)}
}

func contested(rule *provider.Contested, rivals []*rival, path model.Path, has, wants cty.Value) *Diff {
	if len(rivals) == 0 || !wants.IsKnown() {
		return nil
	}
	diff := &Diff{Fix: rule.Fix, Proven: rule.Match != provider.MatchNone}
	blame := func(fits func(version cty.Value) bool) (found bool) {
		for _, one := range rivals {
			if slices.ContainsFunc(one.versions, func(version model.Lazy) bool { return !version.Get().IsNull() && fits(version.Get()) }) {
				if found = true; !slices.Contains(diff.Rivals, one.address) {
					diff.Rivals = append(diff.Rivals, one.address)
				}
			}
		}
		return found
	}
	switch rule.Match {
	case provider.MatchNone:
		blame(func(cty.Value) bool { return true })
	case provider.MatchWhole:
		blame(func(version cty.Value) bool {
			return conform.Alike(path.In(version), has) || slices.Equal(leaves(path.In(version)), leaves(has))
		})
	default:
		held, wanted := atomsOf(has), atomsOf(wants)
		for _, one := range held {
			if !slices.ContainsFunc(wanted, one.covers) && !blame(one.isIn) {
				diff.Surplus = true
			}
		}
		diff.Missing = slices.ContainsFunc(wanted, func(one atom) bool {
			return !slices.ContainsFunc(held, func(other atom) bool { return other.covers(one) })
		})
	}
	if diff.Rivals == nil {
		return nil
	}
	return diff
}
