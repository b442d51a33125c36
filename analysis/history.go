package analysis

import (
	"context"
	"fmt"
	"slices"
	"time"

	"planwalk/display"
	"planwalk/eval"
	"planwalk/explain/cause"
	"planwalk/explain/facts"
	"planwalk/explain/trace"
	"planwalk/loader/git"
)

// The search of git history gives up after this many commits, or this long.
const (
	maxCommits    = 50
	maxSearchTime = 3 * time.Second
)

// version is the configuration at one commit.
type version struct {
	git.Commit
	snapshot *eval.Snapshot
}

// searchHistory finds the newest commit that gives the most of the plan's old values, if that is more than toBeat.
// If there is none, the basis says what was tried, and is empty where there is no history.
func (a *Analysis) searchHistory(inputs facts.Inputs, objects oldObjects, toBeat float64) earlier {
	repo, err := git.Open(a.ctx, a.Dir)
	if err != nil {
		return earlier{}
	}
	a.releaseLater(repo.Close)
	ctx, cancel := context.WithTimeout(a.ctx, maxSearchTime)
	defer cancel()
	commits, _ := repo.History(ctx, maxCommits, append(a.folders(), trace.FilesRead(inputs)...)...)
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
	switch {
	case len(versions) == 0:
		return earlier{}
	case best < 0:
		return earlier{basis: fmt.Sprintf("Git history (%s searched) does not give the plan's old values, so edits are only possible causes. %s", display.Count(len(versions), "commit"), namingHelps)}
	}
	basis := fmt.Sprintf("Compared with commit %s, the newest that gives the plan's old values.", describe(versions[best].Commit))
	if toBeat < 1 {
		basis = fmt.Sprintf("Compared with commit %s. No commit gives all of the plan's old values, and this one gives the most.", describe(versions[best].Commit))
	}
	return earlier{versions[best].snapshot, func(root *cause.Root) string { return blame(root, inputs.Now, versions[:best+1]) }, basis}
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
func blame(root *cause.Root, now *eval.Snapshot, versions []version) string {
	if !root.Versioned() {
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
