package stacksview

import (
	"slices"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/provider"
	"planwalk/repo/survey"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

// OverviewGuide starts the help of the inventory.
var OverviewGuide = shell.Guide{
	Try: shell.Explain(
		"j k", "Read what the repository builds, by cloud and service.",
		"enter", "List the blocks of a service, and then go to one in its stack. esc comes out again.",
		"/", "Find a name or a value in every stack.",
	),
	Marks: shell.Explain(
		"app +2", "The block is in the stack app, and in two more",
		"3 parts", "Objects that only serve another, such as the policy of a bucket",
	),
}

// NewOverview returns the view of what a repository builds.
func NewOverview(s shell.Host, stacks *shell.Stacks) *outline {
	v := newOutline(s, stacks)
	v.build = v.overview
	v.empty = func() (why, next display.Text) {
		return display.Lit("No stack here builds a resource."), display.Lit("Press 2 for the stacks.")
	}
	return v
}

func (v *outline) overview(root *branch) display.Text {
	all, mask := v.stacks.Inventory(), v.shell.Mask()
	for i, cloud := range all.Clouds {
		label := widget.Bold.Line(mask.Text(cloud.Name))
		if len(cloud.Regions) > 0 {
			label = label.Add(widget.Muted, display.Format(", in %s", display.Quantity(len(cloud.Regions), "region")))
		}
		node := v.add(root, &topic{key: "cloud " + cloud.Name, label: label, note: noted(widget.Muted.Line(display.Int(cloud.Count))), details: func(width int) []widget.Line {
			return v.cloudLines(all, cloud, width)
		}}, i == 0)
		for _, service := range cloud.Services {
			v.addBlocks(node, "service "+cloud.Name+service.Name, mask.Text(service.Name), serviceNote(service), display.Text{}, service.Blocks)
		}
	}
	count := func(blocks []*survey.Block) widget.Line {
		return widget.Muted.Line(display.Quantity(len(blocks), "block"))
	}
	if all.Stores != nil {
		v.addBlocks(root, "stores", display.Lit("Holds data"), count(all.Stores), display.Lit("To destroy or replace one of these loses what it stores."), all.Stores)
	}
	if all.Public != nil {
		v.addBlocks(root, "public", display.Lit("Open to the internet"), count(all.Public),
			display.Lit("These are known to be open. Others may be, through values that are not known or types that planwalk does not read."), all.Public)
	}
	v.addModules(root, all.Modules)
	v.addUnread(root, all.Unread)
	return display.Lit("What is here")
}

func serviceNote(service *survey.Service) widget.Line {
	const countWidth = 5
	switch {
	case service.Count == 0:
		return widget.Muted.Line(display.Quantity(service.Parts, "part"))
	case 2*service.Stores > service.Count:
		return widget.Muted.Line(display.Lit("hold data")).Add(widget.Plain, display.Int(service.Count).PadLeft(countWidth))
	}
	return widget.Plain.Line(display.Int(service.Count))
}

// cloudLines sums the whole repository up, since the list may be too short to show it.
func (v *outline) cloudLines(all *survey.Inventory, cloud *survey.Cloud, width int) []widget.Line {
	mask := v.shell.Mask()
	var services, others, also []display.Text
	for _, service := range cloud.Services {
		if service.Count > 0 {
			services = append(services, display.Format("%s %s", mask.Text(service.Name), display.Int(service.Count)))
		}
	}
	for _, other := range all.Clouds {
		if other != cloud && other.Name != provider.Helpers {
			others = append(others, display.Format("%s %s", mask.Text(other.Name), display.Int(other.Count)))
		}
	}
	for _, part := range []struct {
		count int
		words display.Text
	}{
		{len(all.Stores), display.Format("%s with data", display.Quantity(len(all.Stores), "block"))},
		{len(all.Public), display.Format("%d open to the internet", len(all.Public))},
		{len(all.Modules), display.Quantity(len(all.Modules), "module")},
		{len(all.Unread), display.Format("%s not fully read", display.Quantity(len(all.Unread), "stack"))},
	} {
		if part.count > 0 {
			also = append(also, part.words)
		}
	}
	return slices.Concat(
		shell.FactLines(display.Lit("Builds"), widget.Plain, display.Join(services, " · "), width),
		shell.FactLines(display.Lit("Elsewhere"), widget.Plain, display.Join(others, " · "), width),
		shell.FactLines(display.Lit("In all"), widget.Plain, display.Join(also, " · "), width),
		shell.FactLines(display.Lit("Regions"), widget.Plain, display.Listed(mask.Texts(cloud.Regions), shownStacks), width),
	)
}

// addBlocks adds a heading, whose details list its blocks with their sizes.
func (v *outline) addBlocks(parent *branch, key string, name display.Text, note widget.Line, about display.Text, blocks []*survey.Block) *branch {
	const shownBlocks, sizedBlocks, fewSizes = 60, 12, 2
	node := v.add(parent, &topic{key: key, label: widget.Plain.Line(name), note: noted(note), details: func(width int) (lines []widget.Line) {
		if !about.IsZero() {
			lines = widget.Muted.Wrap(about, width)
		}
		for i, block := range blocks[:min(len(blocks), shownBlocks)] {
			lines = append(lines, widget.Spread(widget.Address.Line(block.First().Label()), widget.Muted.Line(v.where(block).Shorten(width/2)), width))
			if i >= sizedBlocks {
				continue
			}
			for _, line := range v.valueLines(block, max(width-2, 1), func(use *survey.Use) []survey.Leaf {
				sizes := use.Sizes()
				return sizes[:min(len(sizes), fewSizes)]
			}) {
				lines = append(lines, widget.Plain.Line(display.Lit("  ")).Join(line))
			}
		}
		return append(lines, more(len(blocks)-shownBlocks)...)
	}}, false)
	for _, block := range blocks {
		node.Add(v.blockTopic(key, block, nil), false)
	}
	return node
}

func (v *outline) addModules(root *branch, modules []*survey.Module) {
	if modules == nil {
		return
	}
	label := func(module *survey.Module) widget.Line {
		return widget.Address.Line(module.Calls[0].First().Sheet.Masker().Text(module.Source))
	}
	note := func(module *survey.Module) widget.Line {
		line := widget.Muted.Line(display.Quantity(module.Stacks, "stack"))
		if len(module.Versions) > 1 {
			return widget.Warning.Line(display.Format("%d versions  ", len(module.Versions))).Join(line)
		}
		return line
	}
	node := v.add(root, &topic{key: "modules", label: widget.Plain.Line(display.Lit("Modules")), note: noted(widget.Muted.Line(display.Int(len(modules)))), details: func(width int) (lines []widget.Line) {
		for _, module := range modules {
			lines = append(lines, widget.Spread(label(module), note(module), width))
		}
		return lines
	}}, false)
	for _, module := range modules {
		key := "module " + module.Source
		calls := v.add(node, &topic{key: key, label: label(module), note: noted(note(module)), details: func(width int) (lines []widget.Line) {
			for _, call := range module.Calls {
				first := call.First()
				lines = append(lines, widget.Spread(widget.Address.Line(first.Label()), widget.Accent.Line(first.Sheet.Masker().Text(first.Version)), width))
				lines = append(lines, widget.Hang(widget.Plain.Line(display.Lit("  ")), widget.Muted, display.Listed(v.counted(call), shownStacks), width)...)
			}
			return lines
		}}, false)
		for _, call := range module.Calls {
			calls.Add(v.blockTopic(key+call.First().Version, call, nil), false)
		}
	}
}

func (v *outline) addUnread(root *branch, sheets []*survey.Sheet) {
	if sheets == nil {
		return
	}
	node := v.add(root, &topic{key: "unread", label: widget.Warning.Line(display.Lit("Not fully read")), note: noted(widget.Muted.Line(display.Quantity(len(sheets), "stack"))),
		details: func(width int) []widget.Line {
			return widget.Plain.Wrap(display.Lit("These stacks have errors, or call modules that are not installed. What that code builds is not counted here, and is not searched."), width)
		}}, false)
	for _, sheet := range sheets {
		t := v.stackTopic("unread", sheet.Stack)
		t.at, t.details = sheet.Unread[0].Range, func(width int) []widget.Line {
			return foldedGapLines(sheet.Masker(), analysis.Fold(sheet.Unread), width)
		}
		node.Add(t, false)
	}
}
