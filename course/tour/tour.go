// Package tour shows a newcomer round a repository: its stacks and modules, the inputs that matter most, what holds data, and
// what is dangerous to edit. It reads the code alone, and all of its text is fit to show.
package tour

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"planwalk/display"
	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/model"
	"planwalk/repo/stackset"
	"planwalk/repo/survey"
)

// Tour is some stops, and what they lack.
type Tour struct {
	Name  string
	Stops []*Stop
	// Gaps are those that can hide a block from the tour.
	Gaps []model.Gap

	// folder is the start that all the stacks' names share, with its slash.
	folder string
}

// Brief gives the names of stacks without the folder that they are all in.
func (t *Tour) Brief(stacks ...string) (names []string) {
	for _, name := range stacks {
		names = append(names, strings.TrimPrefix(name, t.folder))
	}
	return names
}

func sharedFolder(stacks []*stackset.Stack) string {
	if len(stacks) < 2 {
		return ""
	}
	for dir := path.Dir(stacks[0].Name); dir != "." && dir != "/"; dir = path.Dir(dir) {
		if !slices.ContainsFunc(stacks, func(stack *stackset.Stack) bool { return !strings.HasPrefix(stack.Name, dir+"/") }) {
			return dir + "/"
		}
	}
	return ""
}

// Stop is one topic. Its items come in order of weight.
type Stop struct {
	Name, Title, Summary string
	Items                []*Item

	index map[string]*Item
}

// Item is a thing to know of. One that several stacks share, in a module, appears once. Detail has code between backticks.
type Item struct {
	Subject, Note, Detail string
	Stacks                []string
	// At is relative to the tour's folder, and is zero if no line is behind it.
	At hcl.Range
	// Source gives the lines of that file, cleared of secrets.
	Source func() []string
	// Mask hides the secrets of the stack that the item comes from.
	Mask display.Masker

	weight int
}

// Build makes the tour of a set from its survey.
func Build(set *stackset.Set, all *survey.Survey) *Tour {
	set, inventory := all.Evaluated(set), all.Inventory()
	stacks, modules := &Stop{Name: "stacks", Title: "Stacks"}, &Stop{Name: "modules", Title: "Modules"}
	inputs, data := &Stop{Name: "inputs", Title: "Inputs that matter most"}, &Stop{Name: "data", Title: "What holds data"}
	dangers, unseen := &Stop{Name: "dangers", Title: "Dangerous to edit"}, &Stop{Name: "gaps", Title: "What this tour could not see"}
	t := &Tour{Name: display.Safe(set.Name), Stops: []*Stop{stacks, builds(inventory), modules, inputs, data, public(inventory), dangers}, folder: sharedFolder(set.Stacks)}
	untold := map[string]bool{}
	for _, sheet := range all.Sheets {
		stack := sheet.Stack
		v := newVisit(stack)
		v.describe(set, t)
		v.gaps(unseen, sheet.Unread)
		t.Gaps = append(t.Gaps, sheet.Unread...)
		if stack.Analysis != nil {
			v.modules(modules)
			v.inputs(inputs)
			v.blocks(data, dangers, untold)
		}
	}
	for _, item := range modules.Items {
		item.Note, item.weight = "used by "+display.Count(len(item.Stacks), "stack"), len(item.Stacks)
	}
	if stacks.Summary = display.Count(len(stacks.Items), "stack"); t.folder != "" {
		stacks.Summary += ", all in " + display.Safe(t.folder[:len(t.folder)-1])
	}
	stacks.Summary += ". A stack is a root module with a state of its own." + ordered(stacks, "Those that others need come first, and then the largest.")
	modules.Summary = counted(modules, "module", "called") + ordered(modules, "The most widely used come first: an edit to a local one reaches every stack that calls it.")
	inputs.Summary = counted(inputs, "root variable", "known to reach a resource") + ordered(inputs, "Those that can force a replacement come first.")
	data.Summary = counted(data, "resource block", "known to store something") + ordered(data, "The unguarded and the most used come first.")
	if len(untold) > 0 {
		data.Summary += " planwalk cannot tell for " + display.Count(len(untold), "other type") + ": " + display.List(sortedKeys(untold), 2) + "."
	}
	dangers.Summary = counted(dangers, "place", "known where a small edit replaces something") + " The list is not complete, so always read the plan."
	if unseen.Summary = "The other stops lack whatever lies behind these."; len(unseen.Items) > 0 {
		t.Stops = append(t.Stops, unseen)
		for _, stop := range []*Stop{inputs, data, dangers} {
			stop.Summary += " Some code could not be read: see the last stop."
		}
	}
	for _, stop := range t.Stops {
		slices.SortStableFunc(stop.Items, func(a, b *Item) int { return b.weight - a.weight })
	}
	return t
}

func counted(stop *Stop, noun, rest string) string {
	switch len(stop.Items) {
	case 0:
		return "No " + noun + " is " + rest + "."
	case 1:
		return "1 " + noun + " is " + rest + "."
	}
	return display.Count(len(stop.Items), noun) + " are " + rest + "."
}

// ordered gives the sentence on a stop's order, if it has enough items to have one.
func ordered(stop *Stop, sentence string) string {
	if len(stop.Items) < 2 {
		return ""
	}
	return " " + sentence
}

func sortedKeys(set map[string]bool) (keys []string) {
	for key := range config.ByName(set) {
		keys = append(keys, key)
	}
	return keys
}

// visit is the look at one stack.
type visit struct {
	*stackset.Stack
	// planned has the blocks with an instance. It is nil where errors may have hidden some.
	planned map[model.Resource]bool
}

func newVisit(stack *stackset.Stack) *visit {
	v := &visit{Stack: stack}
	if a := stack.Analysis; a != nil && a.Trusted() && !a.Diagnostics.HasErrors() {
		v.planned = map[model.Resource]bool{}
		for _, change := range a.Plan.Changes {
			v.planned[change.Address.Block()] = true
		}
	}
	return v
}

// add keeps one item for each key. Of the stacks that share it, the one in which it weighs the most gives the words.
func (v *visit) add(stop *Stop, key string, at hcl.Range, item Item) {
	clean := display.Safe
	if v.Analysis != nil {
		clean, item.Mask = v.Analysis.Text, v.Analysis.Masker()
	}
	item.Subject, item.Note, item.Detail = clean(item.Subject), clean(item.Note), clean(item.Detail)
	if at.Filename != "" && v.Analysis != nil {
		item.At, item.Source = v.Place(at), func() []string { return v.Analysis.Source(at.Filename) }
		item.At.Filename = clean(item.At.Filename)
	}
	if stop.index == nil {
		stop.index = map[string]*Item{}
	}
	kept := stop.index[key]
	if kept == nil {
		kept = &item
		stop.index[key], stop.Items = kept, append(stop.Items, kept)
	} else if item.weight > kept.weight {
		item.Stacks = kept.Stacks
		*kept = item
	}
	if name := clean(v.Name); !slices.Contains(kept.Stacks, name) {
		kept.Stacks = append(kept.Stacks, name)
	}
}

// addAt is add for an item that its place tells from all others.
func (v *visit) addAt(stop *Stop, at hcl.Range, item Item) {
	v.add(stop, fmt.Sprint(v.File(at.Filename), at.Start.Byte), at, item)
}

func (v *visit) describe(set *stackset.Set, t *Tour) {
	item, at := Item{Subject: v.Name, Note: "cannot be read"}, hcl.Range{}
	var sentences, readers []string
	if a := v.Analysis; a != nil {
		blocks, providers := 0, map[string]bool{}
		for _, block := range v.managed() {
			blocks, providers[block.Provider.Name] = blocks+1, true
		}
		item.weight, item.Note, at = blocks, display.Count(blocks, "block"), firstBlock(a.Config.Root)
		switch partial := len(a.Placeholders()) > 0 || !a.Trusted(); {
		case partial && blocks == 0:
			item.Note = "size not known"
		case partial:
			item.Note = "at least " + item.Note
		}
		if len(providers) > 0 {
			sentences = append(sentences, "It uses "+display.List(sortedKeys(providers), 5)+".")
		}
		if missing := len(a.Placeholders()); missing > 0 {
			sentences = append(sentences, "The code behind "+display.Count(missing, "module call")+" is not installed.")
		}
		if backend := a.Config.Root.Backend; backend != nil {
			at, sentences = backend.Range, append(sentences, "Its state is in "+stateOf(backend)+".")
		}
	}
	if v.Terragrunt {
		sentences = append(sentences, "It is run through Terragrunt.")
	}
	if len(v.DependsOn) > 0 {
		sentences = append(sentences, "It is applied after "+display.List(t.Brief(v.DependsOn...), 3)+".")
	}
	for _, other := range set.Stacks {
		if slices.Contains(other.DependsOn, v.Name) {
			readers = append(readers, other.Name)
		}
	}
	if readers != nil {
		item.weight += perStore * len(readers)
		item.Note += fmt.Sprint(", needed by ", len(readers))
		sentences = append(sentences, "A change to its outputs can reach "+display.List(t.Brief(readers...), 3)+".")
	}
	item.Detail = strings.Join(sentences, " ")
	v.add(t.Stops[0], v.Name, at, item)
}

// firstBlock is a place in the stack's own files, and not in a module that others may share.
func firstBlock(root *config.Module) hcl.Range {
	for _, call := range config.ByName(root.Calls) {
		return call.Range
	}
	for _, block := range root.SortedResources() {
		return block.Range
	}
	return hcl.Range{}
}

func stateOf(backend *config.Block) string {
	if len(backend.Labels) == 0 {
		return "the workspace that its `" + backend.Type + "` block names"
	}
	return "the `" + backend.Labels[0] + "` backend"
}

func (v *visit) gaps(stop *Stop, unread []model.Gap) {
	for _, gap := range unread {
		v.add(stop, gap.String(), v.unplaced(gap.Range), Item{Subject: v.Name, Note: gap.Subject, Detail: strings.TrimPrefix(gap.String(), gap.Subject+": ")})
	}
}

// unplaced undoes Place, and so names a file as the stack's own analysis does.
func (v *visit) unplaced(at hcl.Range) hcl.Range {
	if at.Filename != "" {
		at.Filename = files.Relative(v.Dir, at.Filename)
	}
	return at
}

func (v *visit) modules(stop *Stop) {
	c := v.Analysis.Config
	for address, module := range c.Modules() {
		if !address.IsRoot() && !isLocal(c.Call(address)) { // What a published module calls is its own affair.
			continue
		}
		for _, call := range config.ByName(module.Calls) {
			item := Item{Subject: strings.TrimSpace(call.Source + " " + call.Version), Detail: "It is not installed, so its resources are not in this tour."}
			if isLocal(call) {
				item.Subject = v.File(c.Files.Origin(path.Join(module.Dir, call.Source)))
			}
			if called := call.Module; called != nil {
				item.Detail = fmt.Sprintf("It has %s, %s and %s.", display.Count(len(called.Resources), "resource or data block"),
					display.Count(len(called.Variables), "input"), display.Count(len(called.Outputs), "output"))
			}
			v.add(stop, item.Subject, call.Range, item)
		}
	}
	// Terragrunt names a unit's module, where plain Terraform would call it.
	if root := c.Root; v.Terragrunt && len(root.Resources) > 0 {
		at := root.SortedResources()[0].Range
		if dir := path.Dir(v.File(at.Filename)); dir != v.Dir {
			v.add(stop, dir, at, Item{Subject: dir, Detail: "Terragrunt runs it as a root module."})
		}
	}
}

func isLocal(call *config.Call) bool {
	return call != nil && (strings.HasPrefix(call.Source, "./") || strings.HasPrefix(call.Source, "../"))
}
