package plantext

import (
	"fmt"
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/loader/plan"
	"planwalk/model"
	"planwalk/model/abridged"
)

// draft is one plan, as far as its text has been read.
type draft struct {
	name, prefix string
	run          *run
	engine       model.Engine
	entries      []*entry
	actions      []action
	outputs      []*item
	checks       []model.FailedCheck
	ids          map[model.Instance]string
	// totals is nil without a "Plan:" line.
	totals *totals
	// introduced says that the line above the list of changes was there, and ended that the plan's last word was.
	introduced, ended             bool
	givesReasons, failed, partial bool
	unread, firstUnread           int
	// isGiven says that it stands for a plan that the log holds as JSON.
	isGiven bool
	// lack says how the log as a whole is incomplete, if it is this plan that must tell.
	lack string
	// sum tells a plan that is printed twice from another.
	sum uint64
}

// noteUnread takes the number of lines before the one at fault.
func (d *draft) noteUnread(number int) {
	if d.unread++; d.unread == 1 {
		d.firstUnread = number + 1
	}
}

func (d *draft) isEmpty() bool { return len(d.entries)+len(d.outputs)+len(d.actions) == 0 }

// changes gives the plan without its gaps.
func (d *draft) changes() *model.Plan {
	plan := &model.Plan{Source: model.FromPlan, Errored: d.failed, Checks: d.checks, Variables: map[string]cty.Value{}, Relevant: map[model.Instance][]model.Path{}}
	d.entries = withoutListed(d.entries)
	for _, e := range d.entries {
		switch change := e.finish(); e.section {
		case drifted:
			// The text has only the drift that matters.
			plan.Drift, plan.Relevant[change.Address] = append(plan.Drift, change), []model.Path{{}}
		case deferred:
			change.Doubt = "it is put off until a later plan"
			plan.Deferred = append(plan.Deferred, change)
		default:
			plan.Changes = append(plan.Changes, change)
		}
		plan.Secrets = append(plan.Secrets, e.secrets()...)
	}
	for _, it := range d.outputs {
		plan.Outputs = append(plan.Outputs, outputOf(it))
	}
	for _, a := range d.actions {
		plan.Invocations = append(plan.Invocations, a.finish())
	}
	return plan
}

// withoutListed keeps the last entry for each object, since a comment may list the headings before it gives the plan.
func withoutListed(entries []*entry) []*entry {
	type object struct {
		section section
		address model.Instance
		deposed string
	}
	last := make(map[object]*entry, len(entries))
	for _, e := range entries {
		last[object{e.section, e.change.Address, e.change.Deposed}] = e
	}
	return slices.DeleteFunc(entries, func(e *entry) bool {
		return e.values == nil && last[object{e.section, e.change.Address, e.change.Deposed}] != e
	})
}

func (d *draft) finish(p *model.Plan) {
	if d.lack != "" {
		p.Gaps = append(p.Gaps, model.Gap{Kind: model.GapPartial, Subject: "the plan", Detail: d.lack, Next: "Fix what stopped it and plan again, or give the whole log.", Hides: model.AnyVerb})
	}
	if d.isGiven {
		return
	}
	p.Gaps = append(p.Gaps, d.gaps(totalsOf(p))...)
	plan.Finish(p, d.givesReasons, d.partial)
	p.Destroy = p.Destroy && (d.partial || !d.keepsAny(p))
	// What was only refreshed is known by its id. Package unabridge adds what changes, once it has the dependencies.
	p.Prior = &model.State{Secrets: p.Secrets}
	for _, address := range slices.SortedFunc(maps.Keys(d.ids), model.Instance.Compare) {
		p.Prior.Objects = append(p.Prior.Objects, &model.Object{Address: address, Value: model.Later(func() cty.Value {
			attributes := map[string]cty.Value{}
			if id := d.ids[address]; id != "" && id != "-" {
				attributes["id"] = cty.StringVal(display.Safe(id))
			}
			return abridged.Object(attributes, abridged.Uncounted)
		})})
	}
}

// keepsAny reports whether an object was refreshed and stays, which none does under -destroy. Before 1.1 no delete had a reason.
func (d *draft) keepsAny(plan *model.Plan) bool {
	stays := maps.Clone(d.ids)
	for _, change := range slices.Concat(plan.Changes, plan.Drift) {
		delete(stays, change.Address)
	}
	return slices.ContainsFunc(slices.Collect(maps.Keys(stays)), func(address model.Instance) bool { return address.Mode == model.Managed })
}

// reach lists the resources whose text is at fault.
func (d *draft) reach(isFaulty func(*term) bool) (targets []model.Target) {
	for _, e := range d.entries {
		if e.values.has(isFaulty) {
			targets = append(targets, model.Target{Instance: e.change.Address})
		}
	}
	return targets
}

const (
	subject  = "the plan's text"
	giveJSON = "Give the saved plan or its `terraform show -json`, which has all of it."
	giveAll  = "Give the whole log, or the saved plan."
)

func (d *draft) gaps(found totals) []model.Gap {
	var gaps []model.Gap
	lacks := func(hides model.Verbs, format string, args ...any) {
		gaps = append(gaps, model.Gap{Kind: model.GapPartial, Subject: subject, Detail: fmt.Sprintf(format, args...), Next: giveAll, Hides: hides})
	}
	switch {
	case d.totals != nil && !d.totals.agrees(found):
		lacks(model.AnyVerb, `it is cut short or altered: its "Plan:" line has %s, and it lists %s`, d.totals, found)
	case d.totals == nil && (!d.ended || found != totals{}):
		lacks(model.AnyVerb, `it is cut short: it ends before its "Plan:" line`)
	case d.totals != nil && !d.introduced:
		lacks(model.Reads|model.Forgets, `its start is missing, and its "Plan:" line does not count reads, moves or what is forgotten`)
	}
	damaged := d.reach(func(t *term) bool { return t.damaged || t.kind >= heredoc && !t.closed })
	if d.unread > 0 {
		lacks(0, "%s of it could not be read, from line %d on, so some values are missing", display.Count(d.unread, "line"), d.firstUnread)
		gaps[len(gaps)-1].Reach = damaged
	} else if damaged != nil {
		lacks(0, "it lacks the values of some resources")
		gaps[len(gaps)-1].Reach = damaged
	}
	if masked := d.reach((*term).isMasked); masked != nil {
		gaps = append(gaps, model.Gap{
			Kind: model.GapPartial, Subject: subject, Reach: masked, Next: giveJSON,
			Detail: "a CI system has masked parts of its values, first in " + masked[0].String(),
		})
	}
	if at := slices.IndexFunc(d.entries, func(e *entry) bool { return e.values.guessed }); at >= 0 {
		gaps = append(gaps, model.Gap{
			Kind: model.GapPartial, Subject: subject, Next: giveJSON,
			Detail: "its signs were moved to the margin, so an unchanged item of a YAML list may show as a removed line, first in " + d.entries[at].change.Label(),
		})
	}
	return append(gaps, model.Gap{
		Kind: abridged.Gap, Subject: subject, Next: giveJSON,
		Detail: "it leaves out what does not change, secrets, variables, and what data sources returned",
	})
}
