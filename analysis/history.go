package analysis

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/explain"
	"planwalk/loader/git"
	"planwalk/model"
)

// The search of git history gives up after this many commits, or this long.
const (
	maxCommits    = 50
	maxSearchTime = 10 * time.Second
)

// earlier is the configuration that was last applied. Its snapshot is nil if none was found.
type earlier struct {
	snapshot *eval.Snapshot
	blame    func(*explain.Root) string
	basis    string
}

func (a *Analysis) findEarlier(inputs explain.Inputs, objects oldObjects) (earlier, error) {
	switch {
	case a.imagined:
		return earlier{snapshot: a.baseline.snapshot, basis: "Compared with an imagined apply of " + a.baseline.name + "."}, nil
	case a.Config.Sketch:
		return earlier{basis: "Only plan JSON is at hand, so causes reach as far as its references do. --config DIR would give more."}, nil
	case a.namesBefore():
		before, err := a.namedBefore()
		if err != nil {
			return earlier{}, err
		}
		snapshot, _ := a.bestFit(inputs, objects, before)
		return earlier{snapshot: snapshot, basis: "Compared with " + cmp.Or(a.options.Before, "the earlier configuration") + "."}, nil
	}
	best := earlier{basis: "The configuration that was last applied is not at hand, so edits to it are only possible causes. --before DIR or --before GIT_REF would settle them."}
	_, toBeat := a.bestFit(inputs, objects, a.inputs())
	if opened := a.openedInputs(); a.input != a.opened || len(a.Edit.Values) > 0 || a.input.Plan == nil {
		if snapshot, fit := a.bestFit(inputs, objects, opened); fit > toBeat || fit == 1 {
			best, toBeat = earlier{snapshot: snapshot, basis: "Compared with the configuration as it was opened."}, fit
		}
	}
	if toBeat < 1 && a.options.Before != NoBefore && a.Dir != "" {
		if found, ok := a.searchHistory(inputs, objects, toBeat); ok {
			return found, nil
		}
	}
	if best.snapshot == nil && toBeat == 1 {
		best.basis = "Today's configuration gives the old values, so no edit to it is a cause."
	}
	return best, nil
}

// openedInputs is the configuration as it was opened, before any what-if or --var.
func (a *Analysis) openedInputs() eval.Inputs {
	if a.opened.Plan != nil {
		inputs := a.inputsOf(a.opened.Config, a.opened.Values)
		inputs.Fixed = a.opened.Plan.Variables
		return inputs
	}
	if a.input == a.opened && len(a.Edit.Values) == 0 && a.opened.Config.Files != nil {
		if inputs, err := a.earlierInputs(a.opened.Config.Files); err == nil {
			return inputs
		}
	}
	return a.inputsOf(a.opened.Config, a.opened.Values)
}

// bestFit evaluates a version with the old objects, and says what share of the plan's old values it gives.
// A variable that was passed in some way that files do not show is tried both at its filed value and at today's.
func (a *Analysis) bestFit(inputs explain.Inputs, objects oldObjects, version eval.Inputs) (best *eval.Snapshot, bestShare float64) {
	filed := eval.Applied(a.ctx, a.inputsOf(a.Config, a.Config.Values), nil, nil)
	then := eval.Applied(a.ctx, version, nil, nil)
	unset, passed := map[string]cty.Value{}, map[string]cty.Value{}
	for name := range a.Config.Root.Variables {
		today, filedToday, filedThen := inputs.Now.Variable(model.Root, name), filed.Variable(model.Root, name), then.Variable(model.Root, name)
		if !filedThen.IsKnown() {
			unset[name], passed[name] = today, today
		} else if !eval.Alike(filedToday, today) && model.Same(filedThen, filedToday) {
			passed[name] = today
		}
	}
	variants := []map[string]cty.Value{passed, unset}
	if version.Fixed != nil {
		variants = []map[string]cty.Value{version.Fixed}
	}
	for _, version.Fixed = range slices.CompactFunc(variants, func(a, b map[string]cty.Value) bool { return len(a) == len(b) }) {
		snapshot, share := objects.under(a, version), 1.0
		if reproduced, total := explain.Reproduced(inputs, snapshot); total > 0 {
			share = float64(reproduced) / float64(total)
		}
		if best == nil || share > bestShare {
			best, bestShare = snapshot, share
		}
	}
	return best, bestShare
}

// version is the configuration at one commit.
type version struct {
	git.Commit
	snapshot *eval.Snapshot
}

// searchHistory finds the newest commit that gives the most of the plan's old values, if that is more than toBeat.
func (a *Analysis) searchHistory(inputs explain.Inputs, objects oldObjects, toBeat float64) (earlier, bool) {
	repo, err := git.Open(a.ctx, a.Dir)
	if err != nil {
		return earlier{}, false
	}
	a.releases = append(a.releases, repo.Close)
	ctx, cancel := context.WithTimeout(a.ctx, maxSearchTime)
	defer cancel()
	commits, _ := repo.History(ctx, maxCommits, a.folders()...)
	var versions []version
	best := -1
	for _, commit := range commits {
		if toBeat == 1 || ctx.Err() != nil {
			break
		}
		tree, err := repo.Tree(a.ctx, commit.Hash)
		if err != nil {
			continue
		}
		then, err := a.earlierInputs(tree)
		if err != nil {
			continue
		}
		snapshot, share := a.bestFit(inputs, objects, then)
		if versions = append(versions, version{commit, snapshot}); share > toBeat {
			best, toBeat = len(versions)-1, share
		}
	}
	if best < 0 {
		return earlier{}, false
	}
	basis := fmt.Sprintf("Compared with commit %s, the newest that gives the plan's old values.", describe(versions[best].Commit))
	if toBeat < 1 {
		basis = fmt.Sprintf("Compared with commit %s. No commit gives all of the plan's old values, and this one gives the most.", describe(versions[best].Commit))
	}
	return earlier{versions[best].snapshot, func(root *explain.Root) string { return blame(root, inputs.Now, versions[:best+1]) }, basis}, true
}

// folders lists what a commit must touch to matter: the modules' folders and the variable files.
func (a *Analysis) folders() []string {
	var paths []string
	for _, module := range a.Config.Modules() {
		paths = append(paths, module.Dir)
	}
	for _, assignment := range a.input.Values {
		if assignment.Value != nil {
			paths = append(paths, assignment.Origin)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func describe(commit git.Commit) string {
	return fmt.Sprintf("%s %q", commit.Hash[:min(7, len(commit.Hash))], commit.Subject)
}

// blame names the commit that brought a root to how it is now. The versions run from the newest to the one last applied.
func blame(root *explain.Root, now *eval.Snapshot, versions []version) string {
	if root.Kind != explain.Variable && root.Kind != explain.File && root.Kind != explain.Expression || root.Range.Filename == "" {
		return ""
	}
	for i, then := range versions {
		switch {
		case i < len(versions)-1 && root.HoldsIn(now, then.snapshot):
		case i == 0:
			return "not committed"
		default:
			return describe(versions[i-1].Commit)
		}
	}
	return ""
}
