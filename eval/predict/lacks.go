package predict

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
	"planwalk/model/term"
)

// This file says why two values that hold tokens could not be told apart.

// undecided is a finding for which a comparison came out unsure. It counts as a difference only where the change itself asks for one.
func (f finding) undecided(c term.Comparison) []finding {
	f.ofTerms = true
	if c.Where != cty.NilVal {
		f.doubt, f.lacks = fmt.Sprintf("%s changes only where %s", f.path, term.Condition(c.Where)), lacksOf(term.LeavesOf(c.Where))
		return []finding{f}
	}
	if c.Verdict != term.Unsure {
		return []finding{f}
	}
	now, was := term.LeavesOf(c.Now), term.LeavesOf(c.Was)
	for _, leaf := range now {
		if slices.Contains(was, leaf) {
			continue
		}
		var old *term.Term
		if i := slices.IndexFunc(was, func(one *term.Term) bool { return one.Source == leaf.Source }); i >= 0 {
			old = was[i]
		}
		if reason, likely := whyOther(leaf, old); reason != "" {
			f.doubt, f.suspect, f.inherited = fmt.Sprintf("%s comes from %s", f.path, reason), !likely, !likely
			f.lacks, f.turnsOn = lacksOf([]*term.Term{leaf}), []string{leaf.Name}
			if leaf.Source == term.Lookup {
				f.lacks = append(f.lacks, f.undecided(term.Compare(cty.TupleVal(leaf.Args), cty.TupleVal(old.Args)))[0].lacks...)
			}
			return []finding{f}
		}
	}
	f.doubt = fmt.Sprintf("whether %s changes turns on %s, which planwalk cannot look up", f.path, strings.TrimPrefix(term.Origin(cty.TupleVal([]cty.Value{c.Now, c.Was})), "from "))
	f.lacks = lacksOf(slices.Concat(now, was))
	for _, leaf := range slices.Concat(now, was) {
		f.turnsOn = append(f.turnsOn, leaf.Name)
	}
	return []finding{f}
}

// whyOther says why a leaf may not be what it was, and whether that is likely. old is the one that it takes the place of, or nil.
func whyOther(leaf, old *term.Term) (reason string, likely bool) {
	switch {
	case leaf.Source == term.Unsettled:
		return leaf.Name + ", which this change may alter", false
	case leaf.Source == term.Stack && old != nil:
		return "the outputs of " + leaf.Name + ", which this change may alter", false
	case leaf.Source == term.Module && old != nil:
		return leaf.Name + ", which is not at hand and is not called as it was", false
	case leaf.Source == term.File && editOf(leaf) != "":
		return "a function that " + editOf(leaf), false
	case leaf.Source == term.Unevaluated:
		return leaf.Name, false
	case leaf.Source != term.Lookup || old == nil || len(leaf.Args) == 0 || len(old.Args) == 0:
		return "", false
	}
	if edited := editOf(leaf); edited != "" {
		return leaf.Name + ", which " + edited, false
	}
	if !leaf.Args[0].RawEquals(old.Args[0]) {
		return "", false
	}
	if term.Compare(cty.TupleVal(leaf.Args), cty.TupleVal(old.Args)).Verdict == term.Differs {
		return leaf.Name + ", which now asks for something else", true
	}
	return leaf.Name + ", which may now ask for something else", false
}

// lacksOf names the gaps that some leaves stand for.
func lacksOf(leaves []*term.Term) (lacks []model.Lack) {
	for _, leaf := range leaves {
		switch leaf.Source {
		case term.Variable:
			lacks = append(lacks, model.Lack{Kind: model.GapVariable, Subject: leaf.Name})
		case term.Lookup:
			lacks = append(lacks, model.Lack{Kind: model.GapData, Subject: leaf.Block})
		case term.Module:
			lacks = append(lacks, model.Lack{Kind: model.GapModule, Subject: leaf.Block})
		case term.Workspace:
			lacks = append(lacks, model.Lack{Kind: model.GapWorkspace, Subject: "terraform.workspace"})
		case term.Environment:
			if leaf.Block != "" {
				lacks = append(lacks, model.Lack{Kind: model.GapEnvironment, Subject: leaf.Block})
			}
		case term.Unsettled:
			lacks = append(lacks, model.Lack{Kind: model.GapProvider, Subject: leaf.Block})
		}
	}
	return lacks
}

// editOf tells of the edited file that a lookup, a module or a file function may read. It is the last of such a leaf's arguments.
func editOf(leaf *term.Term) string {
	edited, _ := model.TextOf(leaf.Args[len(leaf.Args)-1])
	return edited
}
