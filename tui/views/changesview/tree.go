package changesview

import (
	"slices"
	"strings"

	"planwalk/display"
	"planwalk/inspect/changes"
	"planwalk/model"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

type section uint8

const (
	plannedSection section = iota
	missingSection
	outputSection
	extraSection
	driftSection
	otherDriftSection
	tagSection
	unknownSection
	quietSection
)

var sections = [...]struct{ title, about display.Text }{
	missingSection:    {display.Lit("Modules not installed"), display.Lit("Their source is not at hand, so planwalk cannot look inside them.")},
	outputSection:     {display.Lit("Outputs"), display.Lit("Outputs of the root module that change.")},
	driftSection:      {display.Lit("Changed outside Terraform"), display.Lit("Refreshing found these different from the state. The plan starts from what it found.")},
	extraSection:      {display.Lit("Also in this plan"), display.Lit("Failed checks, actions to invoke, deferred changes and ephemeral resources.")},
	otherDriftSection: {display.Lit("Other drift"), display.Lit("These changed outside Terraform too, in ways that do not matter to this plan.")},
	unknownSection:    {display.Lit("Not known"), display.Lit("A gap keeps planwalk from telling whether these change. Press " + shell.ProblemsKey + " to see it.")},
	tagSection:        {display.Lit("Only tags"), display.Lit("These updates change nothing but tags.")},
	quietSection:      {display.Lit("Unchanged"), display.Lit("Nothing happens to these.")},
}

type rowKind uint8

const (
	sectionRow rowKind = iota
	moduleRow
	blockRow
	objectRow
	outputRow
	placeholderRow
	extraRow
)

// rowKey identifies a row across analyses.
type rowKey struct {
	kind    rowKind
	section section
	shell.Selection
}

type changeRow struct {
	rowKey
	change  *model.Change
	output  *model.OutputChange
	extra   *changes.Extra
	inBlock bool
	// count and totals are of all that lies below the row.
	count  int
	totals *shell.Counts
}

type changeNode = widget.Node[changeRow]

// openUpTo is the most instances that a block shows before it is unfolded.
const openUpTo = 12

func (v *changesView) build() []*changeNode {
	s := v.shell
	found := v.found()
	planned, quiet := make([]*model.Change, 0, len(found)), []*model.Change(nil)
	var unknown, tags []*model.Change
	for _, change := range found {
		switch {
		case !s.Filter().Admits(change):
		case change.Quiet() && change.Could != 0:
			unknown = append(unknown, change)
		case change.Quiet():
			quiet = append(quiet, change)
		case v.hideTags && v.tagChanges()[change]:
			tags = append(tags, change)
		default:
			planned = append(planned, change)
		}
	}
	root := &changeNode{}
	v.leaves = slices.Grow(v.leaves[:0], len(s.Analysis().Plan.Changes)+len(s.Analysis().Plan.Drift))
	v.addChanges(root, plannedSection, planned)
	v.addChanges(v.addSection(root, tagSection, len(tags), false), tagSection, tags)
	if s.Filter() != shell.NoFilter {
		return root.Children
	}
	var placeholders, outputs []changeRow
	for _, module := range s.Analysis().Placeholders() {
		placeholders = append(placeholders, changeRow{rowKey: rowKey{placeholderRow, missingSection, shell.SelectModule(module.Address)}})
	}
	for _, output := range s.Analysis().Plan.Outputs {
		if !output.Actions.Is(model.NoOp) {
			outputs = append(outputs, changeRow{rowKey: rowKey{outputRow, outputSection, shell.SelectNamed(model.Root, "output."+output.Name)}, output: output})
		}
	}
	v.addRows(root, missingSection, placeholders)
	v.addRows(root, outputSection, outputs)
	var extras []changeRow
	for _, extra := range changes.Extras(s.Analysis()) {
		extras = append(extras, changeRow{rowKey: rowKey{extraRow, extraSection, shell.SelectNamed(model.Root, extra.Address)}, extra: &extra})
	}
	v.addRows(root, extraSection, extras)
	drift, otherDrift := s.Analysis().SplitDrift()
	drift, otherDrift = shell.Matching(s, drift, s.Analysis().Label), shell.Matching(s, otherDrift, s.Analysis().Label)
	v.addChanges(v.addSection(root, driftSection, len(drift), true), driftSection, drift)
	v.addChanges(v.addSection(root, otherDriftSection, len(otherDrift), false), otherDriftSection, otherDrift)
	v.addChanges(v.addSection(root, unknownSection, len(unknown), true), unknownSection, unknown)
	v.addChanges(v.addSection(root, quietSection, len(quiet), len(planned) == 0), quietSection, quiet)
	return root.Children
}

func (v *changesView) tagChanges() map[*model.Change]bool {
	if a := v.shell.Analysis(); v.tagged != a.Plan {
		v.tagged, v.onlyTags = a.Plan, map[*model.Change]bool{}
		for _, change := range a.Plan.Changes {
			if changes.OnlyTags(a, change) {
				v.onlyTags[change] = true
			}
		}
	}
	return v.onlyTags
}

// found lists the changes that match the search.
func (v *changesView) found() []*model.Change {
	a := v.shell.Analysis()
	if v.shell.Query() == "" {
		return a.Plan.Changes
	}
	if v.labelled != a.Plan {
		v.labelled, v.labels = a.Plan, make([]string, len(a.Plan.Changes))
		for i, change := range a.Plan.Changes {
			v.labels[i] = strings.ToLower(a.Label(change))
		}
	}
	matches := v.shell.Search(v.labels)
	found := make([]*model.Change, len(matches))
	for i, match := range matches {
		found[i] = a.Plan.Changes[match]
	}
	return found
}

func (v *changesView) addRows(root *changeNode, in section, rows []changeRow) {
	rows = shell.Matching(v.shell, rows, func(row changeRow) string { return v.shell.Label(row.Selection).String() })
	parent := v.addSection(root, in, len(rows), true)
	for _, row := range rows {
		parent.Add(row, false)
	}
}

// addSection gives nil for a section with nothing in it.
func (v *changesView) addSection(root *changeNode, in section, count int, open bool) *changeNode {
	if count == 0 {
		return nil
	}
	return v.addGroup(root, changeRow{rowKey: rowKey{section: in}, count: count}, open)
}

func (v *changesView) addGroup(parent *changeNode, row changeRow, open bool) *changeNode {
	if chosen, has := v.folds[row.rowKey]; has {
		open = chosen
	}
	row.totals = &shell.Counts{}
	return parent.Add(row, open || v.shell.Query() != "")
}

// addChanges relies on the order of a plan's changes, in which those of one block are adjacent.
func (v *changesView) addChanges(top *changeNode, in section, changes []*model.Change) {
	modules := map[model.Module]*changeNode{}
	for len(changes) > 0 {
		resource := changes[0].Address.Resource
		count := slices.IndexFunc(changes, func(change *model.Change) bool { return change.Address.Resource != resource })
		if count < 0 {
			count = len(changes)
		}
		parent := top
		for _, module := range resource.Module.Lineage() {
			if modules[module] == nil {
				modules[module] = v.addGroup(parent, changeRow{rowKey: rowKey{moduleRow, in, shell.SelectModule(module)}}, true)
			}
			parent = modules[module]
			parent.Item.include(changes[:count])
		}
		if count > 1 {
			parent = v.addGroup(parent, changeRow{rowKey: rowKey{blockRow, in, shell.SelectInstance(resource.Instance(model.NoKey))}}, count <= openUpTo)
			parent.Item.include(changes[:count])
		}
		parent.Children = slices.Grow(parent.Children, count)
		for _, change := range changes[:count] {
			v.leaves = append(v.leaves, changeNode{Item: changeRow{rowKey: rowKey{objectRow, in, shell.SelectChange(change)}, change: change, inBlock: count > 1}})
			parent.Children = append(parent.Children, &v.leaves[len(v.leaves)-1])
		}
		changes = changes[count:]
	}
}

func (r *changeRow) include(changes []*model.Change) {
	r.count += len(changes)
	for _, change := range changes {
		r.totals.Add(change)
	}
}
