package repo

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/model"
	"planwalk/repo/discover"
	"planwalk/repo/terragrunt"
)

// This file finds the gaps of a stack that its own evaluation cannot see.

// inherited are those that come from a stack whose outputs it takes, where they leave no doubt in those outputs to pass on.
func (m *member) inherited() (gaps []model.Gap) {
	for name, other := range config.ByName(m.upstream) {
		if !m.compared || !other.isNeeded || len(m.now.Reads) == 0 && !slices.Contains(m.now.Unit.Reads, other.now.Dir) {
			continue
		}
		if a, _ := other.open(); a != nil && slices.ContainsFunc(a.Gaps, hidesUnseen) {
			gaps = append(gaps, model.Gap{
				Kind: model.GapStack, Subject: name, Hides: model.AnyVerb, IsInherited: true, Next: "Close the gaps of that stack.",
				Detail: "this stack reads its outputs, and they may change in ways that are not known",
			})
		}
	}
	return gaps
}

func hidesUnseen(gap model.Gap) bool {
	unseen := []model.GapKind{model.GapVariableFile, model.GapStack, model.GapCommand}
	return gap.Hides != 0 && (slices.Contains(unseen, gap.Kind) || len(gap.Reach) == 0 && (gap.Kind == model.GapEarlier || gap.Kind == model.GapFile))
}

// unreadParts are the commands and hooks of a unit. One hides nothing for as long as all that it could go by is as it was.
func (m *member) unreadParts() (gaps []model.Gap) {
	var was []terragrunt.Unread
	if m.was != nil {
		was = m.was.Unit.Unread
	}
	for _, part := range m.now.Unit.Unread {
		isSame := slices.ContainsFunc(was, func(old terragrunt.Unread) bool { return old.Digest == part.Digest })
		switch {
		case m.hasState && (part.Kind == model.GapFile || part.Kind == model.GapVariableFile): // The state holds what came of it.
			part.Hides = model.AnyVerb
		case m.was != nil && !isSame:
			part.Detail, part.Hides = part.Detail+"; it has changed, or a file that it may read has", model.AnyVerb
		case m.was != nil && part.RunsScript && m.scriptData != "":
			part.Detail, part.Hides = part.Detail+"; its script may read "+display.Safe(m.scriptData)+", which has changed", model.AnyVerb
		case part.OnlyIfEdited:
			continue
		case m.was == nil && part.Kind == model.GapFile:
			part.Hides = model.Creates
		}
		gaps = append(gaps, part.Gap)
	}
	for _, old := range was {
		if !slices.ContainsFunc(m.now.Unit.Unread, func(part terragrunt.Unread) bool { return part.Subject == old.Subject }) && old.Kind != model.GapVariable {
			gaps = append(gaps, model.Gap{Kind: model.GapEarlier, Subject: old.Subject, Detail: "the earlier version had it, and what it gave is not known", Next: old.Next, Hides: model.AnyVerb})
		}
	}
	return gaps
}

// unjoined are the stacks that it reads, or may, and whose outputs it does not get. They hide nothing unless the change touches such a stack.
func (r *round) unjoined(name string, touched map[string]bool) (gaps []model.Gap) {
	links := r.now.Links[name]
	hiddenBy := func(names []string) (changing []string, hides model.Verbs) {
		for _, other := range names {
			if touched[other] {
				changing, hides = append(changing, other), model.AnyVerb
			}
		}
		return changing, hides
	}
	if cut := r.cut[name]; cut != nil {
		_, hides := hiddenBy(cut)
		gaps = append(gaps, model.Gap{
			Kind: model.GapStack, Subject: display.List(cut, 3), Hides: hides, Next: "Take one of the dependencies out.",
			Detail: "it is on a cycle with this stack, so its outputs are not followed",
		})
	}
	changing, hides := hiddenBy(links.Perhaps)
	if changing == nil {
		changing = links.Perhaps
	}
	for i, read := range links.Unsettled {
		if i == 0 || read.Data != links.Unsettled[i-1].Data {
			gaps = append(gaps, model.Gap{
				Kind: model.GapStack, Subject: read.Data.String(), Range: read.Range, Hides: hides,
				Detail: "it is not known whose state it reads; it may be that of " + display.List(changing, 2),
				Next:   "Give its variables values, or give that stack's backend in planwalk.yaml.",
			})
		}
	}
	for _, dir := range links.Missing {
		gaps = append(gaps, model.Gap{
			Kind: model.GapStack, Subject: files.Relative(r.version.Root, dir), Detail: "this stack depends on it, and there is no such stack", Next: "Correct the path.",
		})
	}
	return gaps
}

// moved is the gap of a stack whose state is no longer where it was, or whose earlier version cannot be read.
func (m *member) moved() []model.Gap {
	switch {
	case m.was == nil || m.now.Err != nil || !m.edited:
	case (m.was.Err != nil || m.was.Config.Broken) && !m.hasState:
		return []model.Gap{{
			Kind: model.GapEarlier, Subject: m.name, Hides: model.AnyVerb, Next: "Name another version with --before.",
			Detail: "its earlier version cannot be read, so everything shows as a create",
		}}
	case m.was.Err == nil && !m.now.Config.Broken && m.now.Places[0] != m.was.Places[0]:
		return []model.Gap{{
			Kind: model.GapStack, Subject: "the state", Hides: model.AnyVerb, Next: "Move the state with `init -migrate-state` before you apply.",
			Detail: "its backend now names another place, and this prediction holds only if the state is moved there",
		}}
	}
	return nil
}

func removedGap(name string) model.Gap {
	return model.Gap{
		Kind: model.GapStack, Subject: display.Safe(name), Hides: model.Deletes | model.Forgets, Next: "Destroy it before you take it out, if its objects are to go.",
		Detail: "the change takes this stack out. No plan covers its objects: they stay, unless your CI destroys them",
	}
}

// unjoinedGaps are the unjoined ones, once it is known what the stacks that it may read do. Those have been settled.
func (m *member) unjoinedGaps() []model.Gap {
	gaps := slices.Clone(m.unjoined)
	mayChange := func(name string) bool {
		other := m.upstream[name]
		return other == nil || !other.compared || other.outputsChange() || other.analysis != nil && slices.ContainsFunc(other.analysis.Gaps, hidesUnseen)
	}
	for i, gap := range gaps {
		isRead := slices.ContainsFunc(m.now.Reads, func(read discover.Read) bool { return read.Range == gap.Range })
		if isRead && gap.Hides != 0 && !slices.ContainsFunc(m.perhaps, mayChange) {
			gaps[i].Hides = 0
		}
	}
	return gaps
}

// standingFault is the gap of a stack that cannot be planned, and that the change leaves as it was. It is nil for any other.
func (m *member) standingFault() []model.Gap {
	if !m.compared || m.edited || m.isProvoked || m.isNeeded && m.err == nil && m.analysis.Trusted() {
		return nil
	}
	fault := "it cannot be read"
	switch {
	case m.now.Err != nil:
		fault = strings.TrimSuffix(strings.Join(strings.Fields(m.Options.Presentable(m.now.Err.Error())), " "), ".")
	case m.now.Config.Diagnostics.HasErrors():
		first := m.now.Config.Diagnostics[slices.IndexFunc(m.now.Config.Diagnostics, func(d *hcl.Diagnostic) bool { return d.Severity == hcl.DiagError })]
		fault = first.Summary + " at " + display.Location(*first.Subject)
	case !m.isNeeded || m.err != nil:
		return nil
	}
	return []model.Gap{analysis.StandingGap(display.Safe(m.name), fault)}
}
