package risk

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"planwalk/model"
	"planwalk/provider"
)

// The conditions of a gate that are not actions.
const (
	DataLoss = "data-loss"
	Access   = "access"
	Drift    = "drift"
)

// Gate decides whether a plan may pass. The zero value lets every plan pass.
type Gate struct {
	verbs    model.Verbs
	dataLoss bool
	access   bool
	drift    bool
	allowed  []*regexp.Regexp
}

// FailOn adds conditions, as in "replace,data-loss".
func (g *Gate) FailOn(list string) error {
	for name := range strings.SplitSeq(list, ",") {
		name = strings.TrimSpace(name)
		if model.VerbNamed(name) == 0 && name != DataLoss && name != Access && name != Drift {
			return fmt.Errorf("the choices are %s, %s, %s and %s", strings.Join(model.AnyVerb.Names(), ", "), DataLoss, Access, Drift)
		}
		g.verbs, g.dataLoss = g.verbs|model.VerbNamed(name), g.dataLoss || name == DataLoss
		g.access, g.drift = g.access || name == Access, g.drift || name == Drift
	}
	return nil
}

// Allow exempts the objects of a type, or all at or under an address. * stands for any text, and all else for itself:
// module.cache covers module.cache["a"].aws_s3_bucket.b, but not module.cache_v2.
func (g *Gate) Allow(pattern string) error {
	if pattern == "" {
		return errors.New("name an address or a type")
	}
	allowed, err := regexp.Compile("^" + strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*") + `($|[.\[])`)
	g.allowed = append(g.allowed, allowed)
	return err
}

// Watches reports whether any of these actions may meet a condition.
func (g *Gate) Watches(verbs model.Verbs) bool { return g.access || g.watchedWithin(nil)&verbs != 0 }

// WatchesAccess reports whether a gain of access is a condition. Judge does not look for one.
func (g *Gate) WatchesAccess() bool { return g.access }

// WatchesDrift reports whether a change outside Terraform is a condition. Judge does not look for one.
func (g *Gate) WatchesDrift() bool { return g.drift }

// Exempts reports whether --allow covers an object, a block or a module.
func (g *Gate) Exempts(target model.Target) bool {
	return target.IsModule && g.allows(target.String()) || !target.IsModule && g.allowsInstance(target.Instance)
}

func (g *Gate) allows(spellings ...string) bool {
	return slices.ContainsFunc(g.allowed, func(pattern *regexp.Regexp) bool { return slices.ContainsFunc(spellings, pattern.MatchString) })
}

func (g *Gate) allowsInstance(address model.Instance) bool {
	return len(g.allowed) > 0 && g.allows(address.String(), address.Block().String(), address.Type)
}

// Verdict is what stops a plan at a gate.
type Verdict struct {
	// Matched are the changes that meet a condition. An update that may be a replacement counts as both.
	Matched []*model.Change
	// Untold are the destroyed objects of which it is not known whether they hold data.
	Untold []*model.Change
	// Hiding are the gaps that could hide a match, and Hidden is what they could hide.
	Hiding []model.Gap
	Hidden model.Verbs
}

// Judge holds a plan, and what its answer lacks, against the gate.
func (g *Gate) Judge(plan *model.Plan, gaps []model.Gap) (verdict Verdict) {
	for _, change := range plan.Changes {
		verbs := model.VerbNamed(change.Actions.Verb())
		if change.MayReplace {
			verbs |= model.Replaces
		}
		switch matches := verbs&g.verbs != 0; {
		case !matches && (!g.dataLoss || !Destroys(change)) || g.allowsInstance(change.Address):
		case matches || LosesData(change):
			verdict.Matched = append(verdict.Matched, change)
		case mayHoldData(change.Address.Type):
			verdict.Untold = append(verdict.Untold, change)
		}
	}
	for _, gap := range gaps {
		if hidden := gap.Hides & g.watchedWithin(gap.Reach); hidden != 0 {
			verdict.Hiding, verdict.Hidden = append(verdict.Hiding, gap), verdict.Hidden|hidden
		}
	}
	return verdict
}

func mayHoldData(resourceType string) bool {
	holds, known := provider.HoldsData(resourceType)
	return holds || !known
}

// watchedWithin is the actions that would meet a condition somewhere in a gap's reach. An empty reach is everywhere.
func (g *Gate) watchedWithin(reach []model.Target) (watched model.Verbs) {
	everywhere := g.verbs
	if g.dataLoss {
		everywhere |= model.Deletes | model.Replaces
	}
	for _, target := range reach {
		switch {
		case g.Exempts(target):
		case target.IsModule || mayHoldData(target.Type):
			return everywhere
		default:
			watched = g.verbs
		}
	}
	if len(reach) == 0 {
		return everywhere
	}
	return watched
}
