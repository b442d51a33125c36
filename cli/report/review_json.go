package report

import (
	"planwalk/display"
	"planwalk/explain/cause"
	"planwalk/model"
	"planwalk/repo/stackset"
	"planwalk/review"
)

type reviewJSON struct {
	FormatVersion string             `json:"format_version"`
	Source        model.Source       `json:"source"`
	Summary       string             `json:"summary"`
	Complete      bool               `json:"complete"`
	Stacks        []reviewStackJSON  `json:"stacks"`
	Risks         []riskJSON         `json:"risks"`
	Causes        []reviewCauseJSON  `json:"causes"`
	Changes       []reviewChangeJSON `json:"changes"`
	Outputs       []reviewChangeJSON `json:"outputs"`
	Remarks       []remarkJSON       `json:"remarks"`
	Gaps          []reviewGapJSON    `json:"gaps"`
}

type placeJSON struct {
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	URL  string `json:"url,omitempty"`
}

type reviewStackJSON struct {
	Name    string          `json:"name"`
	Status  stackset.Status `json:"status"`
	Summary string          `json:"summary"`
}

type riskJSON struct {
	Kind      review.RiskKind `json:"kind"`
	Stack     string          `json:"stack,omitempty"`
	Addresses []string        `json:"addresses"`
	Message   string          `json:"message"`
	Down      float64         `json:"down_seconds"`
	placeJSON
}

type reviewCauseJSON struct {
	Kind    cause.Kind `json:"kind"`
	Subject string     `json:"subject"`
	Note    string     `json:"note"`
	Values  string     `json:"values,omitempty"`
	Certain bool       `json:"certain"`
	Commit  string     `json:"commit,omitempty"`
	placeJSON
	Changes []addressJSON `json:"changes"`
	Fixes   []fixJSON     `json:"fixes"`
}

type addressJSON struct {
	Stack   string `json:"stack,omitempty"`
	Address string `json:"address"`
}

type fixJSON struct {
	Title string `json:"title"`
	Cost  string `json:"cost"`
	HCL   string `json:"hcl,omitempty"`
}

type reviewChangeJSON struct {
	addressJSON
	Actions   model.Actions `json:"actions"`
	Note      string        `json:"note,omitempty"`
	Certain   bool          `json:"certain"`
	LosesData bool          `json:"loses_data"`
	placeJSON
	Diff []diffJSON `json:"diff"`
}

type diffJSON struct {
	Kind   string `json:"kind"`
	Depth  int    `json:"depth"`
	Path   string `json:"path,omitempty"`
	Text   string `json:"text"`
	Forces bool   `json:"forces,omitempty"`
}

type remarkJSON struct {
	Kind string `json:"kind"`
	addressJSON
	Detail string `json:"detail"`
}

type reviewGapJSON struct {
	gapJSON
	Stacks []string `json:"stacks"`
}

var diffKinds = [...]string{display.Unchanged: "unchanged", display.Added: "added", display.Removed: "removed", display.Changed: "changed", display.Note: "note"}

// each is never nil, so that no list is null.
func each[T, U any](list []T, convert func(T) U) []U {
	converted := make([]U, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}

func placeOf(p review.Place) placeJSON { return placeJSON{p.File, p.Line, p.URL} }

func reviewDocument(r *review.Report) reviewJSON {
	d := reviewJSON{FormatVersion: formatVersion, Source: r.Source, Summary: r.Summary, Complete: r.Complete, Changes: []reviewChangeJSON{}, Outputs: []reviewChangeJSON{}}
	d.Stacks = each(r.Stacks, func(s *stackset.Stack) reviewStackJSON { return reviewStackJSON{s.Name, s.Status(), s.Summary()} })
	d.Risks = each(r.Risks, func(risk review.Risk) riskJSON {
		return riskJSON{risk.Kind, risk.Stack, each(risk.Addresses, plain), joined(" ", risk.Label, risk.Words), float64(risk.Down.Milliseconds()) / 1000, placeOf(risk.Place)}
	})
	d.Causes = each(r.Causes, func(c *review.Cause) reviewCauseJSON {
		return reviewCauseJSON{
			c.Kind, c.Subject, c.Detail, c.Values, c.Certain, c.Commit, placeOf(c.Place),
			each(c.Effects, func(e review.Effect) addressJSON { return addressJSON(e) }),
			each(c.Fixes, func(a cause.Advice) fixJSON { return fixJSON{a.Title, a.Cost, a.HCL} }),
		}
	})
	for _, c := range r.Changes {
		list := &d.Changes
		if c.IsOutput() {
			list = &d.Outputs
		}
		diff := each(c.Diff(), func(l display.DiffLine) diffJSON {
			return diffJSON{diffKinds[l.Kind], l.Depth, l.Label.String(), l.Text.String(), l.Forces}
		})
		*list = append(*list, reviewChangeJSON{addressJSON{c.Stack, c.Address}, c.Actions, c.Note, c.Certain, c.Harm == review.LosesData, placeOf(c.Place), diff})
	}
	d.Remarks = each(r.Remarks, func(one review.Remark) remarkJSON {
		return remarkJSON{one.Kind, addressJSON{one.Stack, one.Address}, one.Detail}
	})
	d.Gaps = each(r.Gaps, func(gap *review.Gap) reviewGapJSON {
		bare := gap.Gap
		bare.Reach = nil
		entry := reviewGapJSON{GapsJSON(nil, []model.Gap{bare})[0], each(gap.Stacks, plain)}
		entry.Reach = each(gap.Reached, plain)
		return entry
	})
	return d
}
