// Package inputsview shows a module's variables, and edits one as a what-if.
package inputsview

import (
	"context"
	"slices"
	"strings"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/inspect/inputs"
	"planwalk/model"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

var (
	keyTryValue = shell.Key("enter", "try a value", "Suppose another value for a variable; on a module, go in")
	keyFlip     = shell.Key("space", "try the opposite", "Suppose the opposite of a true or false variable")
	keyOrigin   = shell.Key(shell.OriginKey, "what sets it", "Follow the value back to where it is written; on a module, all its variables, locals and outputs")
	keyUses     = shell.Key(shell.UsesKey, "what uses it", "Follow the value forward to what reads it")
)

// Guide starts the view's help.
var Guide = shell.Guide{
	Try: shell.Explain(
		"enter", "Try another value for the selected variable. Every view shows the result until u undoes it.",
		"space", "Try the opposite of a true or false variable.",
		"f", "Show only the variables that are required, set, switches or unused.",
	),
	Marks: shell.Explain(
		"switch", "It decides the count or for_each of some block",
		"what-if", "Its value is one that you are trying",
		"unused", "Nothing reads it",
		"conflict", "It is set together with a variable that excludes it",
		"↑", "The module around this one",
	),
}

// inputsView shows one module's variables and outputs, and leads to the modules around it.
type inputsView struct {
	shell  shell.Host
	whatIf *shell.WhatIf
	// described is of the analysis from. It stays on screen while that of a newer one is worked out.
	described *inputs.Interface
	from      *analysis.Analysis
	// kind is the one of analysis.InputFilters that is on, if any is.
	kind string
	// switches, if it is set, leaves only the variables that switch one block.
	switches *switches
	// folds holds the rows that the user has opened or closed, and cursor the row that they were last on.
	folds  map[string]bool
	cursor string
	// selected and query are the shell's selection and search as this view last saw them.
	selected shell.Selection
	query    string

	tree    widget.Tree[inputRow]
	details widget.Text
	source  widget.Source
	roomy   bool
}

// inputRow is a variable, a field within one, an output, a module, or else the heading of a group.
type inputRow struct {
	id     string
	input  *inputs.Input
	field  *inputs.Field
	output *inputs.Output
	module *model.Module
}

func New(s shell.Host, whatIf *shell.WhatIf) *inputsView {
	v := &inputsView{shell: s, whatIf: whatIf, folds: map[string]bool{}}
	v.tree.OnMove = v.choose
	v.tree.OnFold = func(node *widget.Node[inputRow]) { v.folds[node.Item.id] = node.Open }
	return v
}

func (v *inputsView) Load() {
	if v.described == nil {
		return
	}
	root, described := &widget.Node[inputRow]{}, v.described
	if v.switches != nil {
		for _, input := range shell.Matching(v.shell, v.switches.among(described), func(input *inputs.Input) string { return input.Name }) {
			v.addField(root, input, &input.Field)
		}
		v.tree.SetRoots(root.Children)
		return
	}
	outputs := &widget.Node[inputRow]{Item: inputRow{id: "Outputs"}, Open: v.isOpen("Outputs")}
	for _, i := range v.matches() {
		if i >= len(described.Inputs) {
			output := &described.Outputs[i-len(described.Inputs)]
			if v.kind == "" || v.kind == "sensitive" && output.Sensitive {
				outputs.Add(inputRow{id: "output." + output.Name, output: output}, false)
			}
		} else if input := described.Inputs[i]; v.kind == "" || input.Is(v.kind) {
			v.addField(root, input, &input.Field)
		}
	}
	if v.shell.Narrowing() == nil {
		v.addModules(root)
	}
	if outputs.Children != nil {
		root.Children = append(root.Children, outputs)
	}
	v.tree.SetRoots(root.Children)
}

// matches numbers the inputs and then the outputs, and gives those that the search finds: by name first, then by description.
// Only names are searched loosely, since any sentence has a word's letters in order.
func (v *inputsView) matches() []int {
	var names, texts []string
	for _, input := range v.described.Inputs {
		names, texts = append(names, strings.ToLower(input.Name)), append(texts, input.SearchText())
	}
	for _, output := range v.described.Outputs {
		names, texts = append(names, strings.ToLower(output.Name)), append(texts, output.SearchText())
	}
	var byName, byText []int
	for i := range names {
		if inputs.HasWords(names[i], v.shell.Query()) {
			byName = append(byName, i)
		} else if inputs.HasWords(texts[i], v.shell.Query()) {
			byText = append(byText, i)
		}
	}
	if byName == nil && byText == nil {
		return v.shell.Search(names)
	}
	return append(byName, byText...)
}

func (v *inputsView) isOpen(id string) bool {
	open, chosen := v.folds[id]
	return open || !chosen
}

func (v *inputsView) addField(parent *widget.Node[inputRow], input *inputs.Input, field *inputs.Field) {
	id := "var." + field.Path
	node := parent.Add(inputRow{id: id, input: input, field: field}, v.isOpen(id))
	for _, inner := range field.Fields {
		v.addField(node, input, inner)
	}
}

func (v *inputsView) addModules(root *widget.Node[inputRow]) {
	modules := v.described.Children
	if here := v.described.Module; !here.IsRoot() {
		modules = append([]model.Module{here.Parent()}, modules...)
	}
	if len(modules) > 0 {
		group := root.Add(inputRow{id: "Modules"}, v.isOpen("Modules"))
		for _, module := range modules {
			group.Add(inputRow{id: "to " + module.String(), module: &module}, false)
		}
	}
}

// reveal shows the module of a selected module or named value. For a resource it shows the root, whose values can be edited.
func (v *inputsView) Reveal() {
	s, module := v.shell, model.Root
	if v.switches != nil && s.Selection() != v.selected {
		v.switches = nil
		v.Load()
	}
	if s.Selection().IsModule && s.Analysis().Config.Module(s.Selection().Module) != nil {
		module = s.Selection().Module
	}
	if v.from != s.Analysis() || v.described.Module != module {
		v.fetch(s.Analysis(), module)
		return
	}
	s.Cancel(ReadingInputsJob)
	if s.Selection() != v.selected && s.Selection().Name != "" {
		v.cursor = s.Selection().Name
	}
	isNewSearch := s.Query() != v.query && s.Query() != ""
	v.selected, v.query = s.Selection(), s.Query()
	if isNewSearch || !v.tree.Reveal(func(row inputRow) bool { return row.id == v.cursor }) {
		if v.tree.SetCursor(0); v.shell.Narrowing() != nil && v.tree.Len() > 0 {
			v.choose()
		}
	}
	v.describe()
}

const ReadingInputsJob = "Reading the inputs"

func (v *inputsView) fetch(a *analysis.Analysis, module model.Module) {
	v.shell.Background(ReadingInputsJob, func(context.Context, func(string)) func() {
		found, err := inputs.FindModule(a.Stack, module.String())
		if err != nil {
			found = module
		}
		described := inputs.Describe(a.Stack, found)
		return func() {
			if s := v.shell; s.Shows(v) {
				if found != module && s.Selection().Module == module {
					selected := s.Selection()
					selected.Module = found
					s.Select(selected)
				}
				v.described, v.from = described, a
				v.Load()
				v.Reveal()
			}
		}
	})
}

func (v *inputsView) current() inputRow {
	if node := v.tree.Current(); node != nil {
		return node.Item
	}
	return inputRow{}
}

// choose makes the row under the cursor the selection of every view.
func (v *inputsView) choose() {
	row := v.current()
	if row.input != nil {
		v.shell.Select(shell.SelectNamed(v.described.Module, "var."+row.input.Name))
	} else if row.output != nil {
		v.shell.Select(shell.SelectNamed(v.described.Module, row.id))
	}
	v.cursor, v.selected = row.id, v.shell.Selection()
	v.describe()
}

func (v *inputsView) describe() {
	row, at := v.current(), v.Subject().At
	v.source.Show(v.from.Masker(), v.from.Source(at.Filename), at, nil)
	v.details.Set(func(width int) []widget.Line { return v.detailLines(row, width) })
}

func (v *inputsView) Only() string { return v.kind }

func (v *inputsView) ClearFilter() { v.setFilter("") }

// NextFilter skips the kinds of which there are none.
func (v *inputsView) NextFilter() {
	if v.described == nil {
		return
	}
	later := inputs.InputFilters[slices.Index(inputs.InputFilters, v.kind)+1:]
	v.setFilter(append(slices.DeleteFunc(slices.Clone(later), func(kind string) bool {
		return !slices.ContainsFunc(v.described.Inputs, func(input *inputs.Input) bool { return input.Is(kind) })
	}), "")[0])
}

func (v *inputsView) setFilter(kind string) {
	v.kind, v.switches = kind, nil
	v.shell.Refresh(shell.InputsKey)
}

func (v *inputsView) Panes() []widget.Scroller {
	switch {
	case v.tree.Len() == 0:
		return []widget.Scroller{&v.tree}
	case v.roomy && v.source.At().Filename != "":
		return []widget.Scroller{&v.tree, &v.details, &v.source}
	}
	return []widget.Scroller{&v.tree, &v.details}
}

func (v *inputsView) Actions() []shell.Action {
	row := v.current()
	enter := keyTryValue.Does(v.tree.Toggle).Hinted(shell.Fold).When(row.id != "" && row.output == nil)
	switch {
	case row.module != nil:
		enter = keyTryValue.Does(func() {
			v.cursor = ""
			v.shell.Follow(shell.InputsKey, shell.SelectModule(*row.module))
		}).Hinted("go in")
	case row.input != nil && v.described.Module.IsRoot():
		enter = keyTryValue.Does(func() { v.choose(); v.askValue(row.input, row.input.Editable(), display.Text{}) })
	case row.input != nil:
		call, editable := v.call()
		enter = keyTryValue.Does(func() { v.choose(); v.whatIf.AskArgument(call, row.input.Name) }).When(editable)
	}
	opposite, flips := v.opposite(row)
	follow := func(way shell.Binding) shell.Action {
		return way.Does(func() {
			switch v.choose(); {
			case row.input != nil || row.output != nil:
				v.shell.Open(way.Label())
			case row.module != nil:
				v.shell.Follow(way.Label(), shell.SelectModule(*row.module))
			default:
				v.shell.Follow(way.Label(), shell.SelectModule(v.described.Module))
			}
		}).When(v.described != nil)
	}
	return []shell.Action{
		enter,
		keyFlip.Does(func() { v.choose(); v.tryOpposite(row.input, opposite) }).When(flips),
		follow(keyOrigin), follow(keyUses),
	}
}

func (v *inputsView) Subject() shell.Subject {
	switch row := v.current(); {
	case row.input != nil:
		return shell.Subject{At: row.input.Range, Text: v.from.Masker().Text(v.described.Module.Qualify(row.id))}
	case row.output != nil:
		return shell.Subject{At: row.output.Range, Text: v.shell.Mask().Value(row.output.Value)}
	case row.module != nil && !row.module.IsRoot():
		return shell.Subject{At: v.from.Config.Call(*row.module).Range, Text: v.from.Masker().Text(row.module.String())}
	}
	return shell.Subject{}
}
