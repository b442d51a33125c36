package report

import (
	"slices"

	"planwalk/cli/stream"
	"planwalk/display"
	"planwalk/explain/cause"
	"planwalk/internal/parallel"
	"planwalk/model"
	"planwalk/repo/stackset"
	"planwalk/review"
)

type reviewJSON struct {
	FormatVersion version                        `json:"format_version"`
	Source        model.Source                   `json:"source"`
	Summary       display.Text                   `json:"summary"`
	Complete      bool                           `json:"complete"`
	Stacks        []reviewStackJSON              `json:"stacks"`
	Access        []accessJSON                   `json:"access"`
	Risks         []riskJSON                     `json:"risks"`
	Causes        []reviewCauseJSON              `json:"causes"`
	Changes       stream.Items[reviewChangeJSON] `json:"changes"`
	Outputs       stream.Items[reviewChangeJSON] `json:"outputs"`
	Remarks       []remarkJSON                   `json:"remarks"`
	Gaps          []reviewGapJSON                `json:"gaps"`
}

type placeJSON struct {
	File display.Text `json:"file,omitzero"`
	Line int          `json:"line,omitempty"`
	URL  display.Text `json:"url,omitzero"`
}

type reviewStackJSON struct {
	Name    display.Text    `json:"name"`
	Status  stackset.Status `json:"status"`
	Summary display.Text    `json:"summary"`
}

type riskJSON struct {
	Kind      review.RiskKind `json:"kind"`
	Stack     display.Text    `json:"stack,omitzero"`
	Addresses []display.Text  `json:"addresses"`
	Message   display.Text    `json:"message"`
	Down      float64         `json:"down_seconds"`
	placeJSON
}

type reviewCauseJSON struct {
	Kind    cause.Kind   `json:"kind"`
	Subject display.Text `json:"subject"`
	Note    display.Text `json:"note"`
	Values  display.Text `json:"values,omitzero"`
	Title   display.Text `json:"title"`
	Certain bool         `json:"certain"`
	Commit  display.Text `json:"commit,omitzero"`
	placeJSON
	Changes []addressJSON `json:"changes"`
	Fixes   []fixJSON     `json:"fixes"`
}

type addressJSON struct {
	Stack   display.Text `json:"stack,omitzero"`
	Address display.Text `json:"address"`
}

type fixJSON struct {
	Title display.Text     `json:"title"`
	Cost  display.Text     `json:"cost"`
	HCL   display.Verbatim `json:"hcl,omitzero"`
}

type reviewChangeJSON struct {
	addressJSON
	Actions   model.Actions `json:"actions"`
	Note      display.Text  `json:"note,omitzero"`
	Certain   bool          `json:"certain"`
	LosesData bool          `json:"loses_data"`
	EveryPlan bool          `json:"every_plan,omitempty"`
	OnlyTags  bool          `json:"only_tags,omitempty"`
	placeJSON
	Diff []diffJSON `json:"diff"`
}

type diffJSON struct {
	Kind   diffKind     `json:"kind"`
	Depth  int          `json:"depth"`
	Path   display.Text `json:"path,omitzero"`
	Text   display.Text `json:"text"`
	Forces bool         `json:"forces,omitempty"`
}

type remarkJSON struct {
	Kind display.Text `json:"kind"`
	addressJSON
	Detail display.Text `json:"detail"`
}

type reviewGapJSON struct {
	gapJSON
	Stacks []display.Text `json:"stacks"`
}

type diffKind string

var diffKinds = [...]diffKind{display.Unchanged: "unchanged", display.Added: "added", display.Removed: "removed", display.Changed: "changed", display.Note: "note"}

func placeOf(p review.Place) placeJSON { return placeJSON{p.File, p.Line, p.URL} }

func reviewDocument(r *review.Report) reviewJSON {
	d := reviewJSON{FormatVersion: formatVersion, Source: r.Source, Summary: r.Summary, Complete: r.Complete}
	d.Stacks = each(r.Stacks, func(s *stackset.Stack) reviewStackJSON {
		return reviewStackJSON{public.Text(s.Name), s.Status(), summaryOf(s)}
	})
	d.Access = each(r.Grants, func(g review.Grant) accessJSON { return accessEntry(g.Mask, g.Stack, g.Grant) })
	d.Risks = each(r.Risks, func(risk review.Risk) riskJSON {
		return riskJSON{risk.Kind, risk.Stack, orEmpty(risk.Addresses), joined(space, risk.Label, risk.Words), float64(risk.Down.Milliseconds()) / 1000, placeOf(risk.Place)}
	})
	d.Causes = each(r.Causes, func(c *review.Cause) reviewCauseJSON {
		return reviewCauseJSON{
			c.Kind, c.Subject, c.Detail, c.Values, c.Title.Sentence(), c.Certain, c.Commit, placeOf(c.Place),
			each(c.Effects, func(e review.Effect) addressJSON { return addressJSON(e) }),
			each(c.Fixes, func(fix review.Fix) fixJSON { return fixJSON{fix.Title, fix.Cost, fix.HCL} }),
		}
	})
	d.Changes = reviewChanges(slices.DeleteFunc(slices.Clone(r.Changes), (*review.Change).IsOutput))
	d.Outputs = reviewChanges(slices.DeleteFunc(slices.Clone(r.Changes), func(c *review.Change) bool { return !c.IsOutput() }))
	d.Remarks = each(r.Remarks, func(one review.Remark) remarkJSON {
		return remarkJSON{one.Kind, addressJSON{one.Stack, one.Address}, one.Detail}
	})
	d.Gaps = each(r.Gaps, func(gap *review.Gap) reviewGapJSON {
		return reviewGapJSON{gapEntry(gap.Mask, gap.Gap), orEmpty(gap.Stacks)}
	})
	return d
}

func reviewChanges(changes []*review.Change) stream.Items[reviewChangeJSON] {
	return stream.Items[reviewChangeJSON](parallel.Stream(changes, func(batch []*review.Change) []reviewChangeJSON { return each(batch, reviewChange) }))
}

func reviewChange(c *review.Change) reviewChangeJSON {
	diff := each(c.Diff(), func(l display.DiffLine) diffJSON {
		return diffJSON{diffKinds[l.Kind], l.Depth, l.Label, l.Text, l.Forces}
	})
	return reviewChangeJSON{addressJSON{c.Stack, c.Address}, c.Actions, c.Note, c.Certain, c.Harm == review.LosesData, c.EveryPlan, c.OnlyTags, placeOf(c.Place), diff}
}
