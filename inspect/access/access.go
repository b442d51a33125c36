// Package access says who gains or loses access by a plan. It compares what the whole stack grants before and after, and not the text of
// single resources, so a rule that is reordered, respelled or moved to another resource is no change.
//
// Each object that package provider lists is read into statements. Those on one holder, such as a role or a security group, are held against
// each other: what one side allows and no statement of the other covers is a difference. What cannot be read is a gap.
package access

import (
	"cmp"
	"slices"

	"planwalk/analysis"
	"planwalk/model"
	"planwalk/provider"
)

// Gap is the kind of gap for a grant that cannot be read.
const Gap model.GapKind = "access"

// Diff is how access changes. Its grants are not masked.
type Diff struct {
	// Grants has the plan's gains first, and the wide ones first among those. What changed outside Terraform comes last.
	Grants []Grant
	// Gaps are the changes that may give access which cannot be read. They are fit to show, and each reaches one block.
	Gaps []model.Gap
	// Unread are the objects behind the gaps.
	Unread []model.Instance
}

// Grant is one thing that someone may now do, or no longer.
type Grant struct {
	Gained bool
	// Address is the object that grants it. Through is the one that attaches it, or that holds the policy attached, if there is another.
	Address, Through model.Instance
	Who, On          Party
	What, Condition  string
	// Deny says that it comes of a Deny that goes, if it is gained, or of one that is added.
	Deny bool
	// Wide is for a wildcard action or principal, the whole internet, or an owner's role.
	Wide bool
	// Partly says that some of what is lost is kept.
	Partly bool
	// Certain is false where it turns on a value that is not known.
	Certain bool
	// Drift says that it was done outside Terraform, and not by the plan.
	Drift bool
	form  form
	// isPublic says that it is for anyone on the internet.
	isPublic bool
}

// Party is who has access, or what to.
type Party struct {
	// Object is set if it is one of the stack's. Text is then what follows its name, such as "/*".
	Object model.Instance
	Text   string
	// noun says what kind of thing a bare name is.
	noun string
}

// Of compares what a stack grants before and after its plan.
func Of(a *analysis.Analysis) *Diff {
	diff := &Diff{}
	if a == nil || a.Plan == nil {
		return diff
	}
	mayAlterAccess := func(change *model.Change) bool {
		return (!change.Actions.Idle() || change.Could != 0) && change.Deposed == "" && Concerns(change.Address) && !keepsItsUses(a, change)
	}
	byPlan, byHand := slices.ContainsFunc(a.Plan.Changes, mayAlterAccess), slices.ContainsFunc(a.Plan.Drift, mayAlterAccess)
	if !byPlan && !byHand {
		return diff
	}
	known := index(a)
	if byPlan {
		diff.add(known, false, planned(known, a.Plan.Changes))
	}
	if byHand {
		diff.add(known, true, drifted(known))
	}
	slices.SortStableFunc(diff.Grants, func(x, y Grant) int { return cmp.Or(x.Rank()-y.Rank(), x.Address.Compare(y.Address)) })
	return diff
}

// Rank is lowest for what matters most.
func (g Grant) Rank() (rank int) {
	for _, later := range []bool{g.Drift, !g.Gained, !g.Wide} {
		if rank *= 2; later {
			rank++
		}
	}
	return rank
}

// Concerns reports whether an object is of a type that grants access.
func Concerns(address model.Instance) bool {
	return address.Mode == model.Managed && provider.Grants(address.Type) != nil
}

func (d *Diff) add(known *objects, drift bool, versions []version) {
	grants, lacks := compare(known, versions)
	for _, grant := range grants {
		grant.Drift = drift
		d.Grants = append(d.Grants, grant)
	}
	if drift {
		return
	}
	seen := map[model.Instance]bool{}
	for _, lack := range lacks {
		if !seen[lack.address] {
			seen[lack.address] = true
			d.Unread = append(d.Unread, lack.address)
			d.Gaps = append(d.Gaps, model.Gap{
				Kind: Gap, Subject: known.Text(known.Address(lack.address)), Detail: "what it grants cannot be compared, since " + lack.why.detail, Next: lack.why.next,
				Range: known.Declaration(lack.address.Resource), Reach: []model.Target{{Instance: lack.address.Block().Instance(model.NoKey)}},
			})
		}
	}
}

// Gains lists what the plan itself gives.
func (d *Diff) Gains() []Grant {
	return slices.DeleteFunc(slices.Clone(d.Grants), func(g Grant) bool { return !g.Gained || g.Drift })
}

// Only keeps what some objects have a part in.
func (d *Diff) Only(keep func(model.Instance) bool) *Diff {
	only := &Diff{Grants: slices.DeleteFunc(slices.Clone(d.Grants), func(g Grant) bool { return !keep(g.Address) && (g.Through == model.Instance{} || !keep(g.Through)) })}
	for i, address := range d.Unread {
		if keep(address) {
			only.Unread, only.Gaps = append(only.Unread, address), append(only.Gaps, d.Gaps[i])
		}
	}
	return only
}

// reason is why a grant cannot be read.
type reason struct{ detail, next string }

const readIt = "Read its diff, and exempt it with --allow if it is fine."

var (
	notKnown   = &reason{"a part of it is not known yet", readIt}
	noCode     = &reason{"a part of it is known only after apply", "Give the configuration with --config."}
	isSecret   = &reason{"it holds a secret", "Pass --show-sensitive where the output is safe."}
	notShown   = &reason{"the plan's text leaves a part of it out", "Give the configuration with --config, or the plan as JSON."}
	notPolicy  = &reason{"it is not a policy that planwalk can read", readIt}
	notRead    = &reason{"planwalk does not read rules of this type", readIt}
	mayDeny    = &reason{"it takes away a policy that is defined elsewhere, which may hold a Deny", readIt}
	maybeThere = &reason{"it is not known whether it exists as it is written", readIt}
	tooLarge   = &reason{"it makes too many grants", readIt}
)
