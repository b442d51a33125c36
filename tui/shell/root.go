package shell

import (
	"context"
	"slices"
	"strings"

	"planwalk/display"
	"planwalk/model"
	"planwalk/repo/stackset"
	"planwalk/repo/survey"
	"planwalk/tui/widget"
)

// The keys of the views at a repository's root, besides GraphKey.
const (
	OverviewKey     = "1"
	StacksKey       = "2"
	EnvironmentsKey = "4"
	TourKey         = "5"
	FindKey         = "/"
)

const (
	loadingJob   = "Loading"
	surveyingJob = "Reading every stack"
)

var keyFindAnything = Key(FindKey, "find anything", "Find a stack, a block, a name or a value in every stack")

// root is the views of a whole set, and the survey that they share.
type root struct {
	// Selected names the stack that the views of the root keep to.
	Selected string

	tabs []*Tab
	// beforeFind is where the search goes back to.
	beforeFind *Tab
	hasChange  bool
	// isArriving says that the set has only the stacks that have been evaluated so far.
	isArriving bool

	surveyor survey.Surveyor
	// surveyed is of all the stacks if isSurveyed, and otherwise of those that have been read.
	surveyed   *survey.Survey
	isSurveyed bool
	inventory  *survey.Inventory
}

// ShowStacksIn names the tabs of a repository's root. Whoever starts an explorer that may open one must call it.
func (s *Shell) ShowStacksIn(tabs ...*Tab) { s.Stacks.tabs = tabs }

func (k *Stacks) tabOf(key string) *Tab {
	if i := slices.IndexFunc(k.tabs, func(t *Tab) bool { return t.Key == key }); i >= 0 {
		return k.tabs[i]
	}
	return nil
}

func (k *Stacks) switchTo(t *Tab) {
	k.tab = t
	k.shell.enter(t)
}

// HasChange reports whether the set has a change to show.
func (k *Stacks) HasChange() bool { return k.hasChange }

// adopt takes a set that has been read, and keeps the last survey on screen until the next is made.
func (k *Stacks) adopt(set *stackset.Set) {
	k.shell.Cancel(surveyingJob)
	k.set, k.hasChange, k.isArriving, k.isSurveyed = set, set.HasChange(), false, false
	for _, t := range k.tabs {
		t.loaded = false
	}
}

// Refresh has the views of the root build their content again.
func (k *Stacks) Refresh() {
	for _, t := range k.tabs {
		t.loaded = false
	}
	if k.onTop() {
		k.shell.enter(k.tab)
	}
}

// Survey gives the stacks that have been read, and has the rest read. The views load again as those come in.
func (k *Stacks) Survey() *survey.Survey {
	if s, set := k.shell, k.set; !k.isSurveyed && !k.isArriving && !s.Working(surveyingJob) {
		s.Background(surveyingJob, func(ctx context.Context, _ func(string)) func() {
			whole, err := k.surveyor.Survey(ctx, set, nil)
			return func() {
				if err == nil {
					k.surveyed, k.inventory, k.isSurveyed = whole, nil, true
					k.Refresh()
				}
			}
		})
		s.keepQuiet(surveyingJob)
	}
	if k.surveyed == nil {
		k.surveyed = survey.Join(nil)
	}
	return k.surveyed
}

// IsSurveying reports whether the survey lacks some stacks, or has them as they were.
func (k *Stacks) IsSurveying() bool { return !k.isSurveyed }

// Inventory is that of the survey.
func (k *Stacks) Inventory() *survey.Inventory {
	if all := k.Survey(); k.inventory == nil {
		k.inventory = all.Inventory()
	}
	return k.inventory
}

// catchUp shows the stacks that have been read since the last tick. The first of them take the place of the loading screen.
func (k *Stacks) catchUp() {
	s := k.shell
	isLoading := s.Working(loadingJob)
	if !isLoading && !s.Working(surveyingJob) {
		return
	}
	sheets := k.surveyor.SoFar()
	// To wait for an eighth more keeps the cost of all the rounds in step with the number of stacks.
	if len(sheets) == 0 || k.surveyed != nil && len(sheets) <= len(k.surveyed.Sheets)*9/8 {
		return
	}
	k.surveyed, k.inventory = survey.Join(sheets), nil
	if isLoading {
		isFirst := k.set == nil
		k.set, k.isArriving = k.surveyed.Evaluated(&stackset.Set{Source: model.FromPrediction}), true
		if s.keepQuiet(loadingJob); isFirst {
			k.switchTo(k.tabOf(OverviewKey))
		}
	}
	k.Refresh()
}

// EnterAt shows a block in its stack.
func (k *Stacks) EnterAt(use *survey.Use) {
	s := k.shell
	k.enter(use.Sheet.Stack, func() {
		module := use.Module
		if len(use.Instances) > 0 {
			module = use.Instances[0].Address.Module
		}
		switch {
		case use.Kind == survey.Resource && len(use.Instances) > 0:
			goTo(s, SelectInstance(use.Instances[0].Address), ChangesKey)
		case use.Kind == survey.Resource || use.Kind == survey.Data:
			goTo(s, SelectInstance(use.Resource.Instance(model.NoKey)), GraphKey)
		case use.Kind == survey.Call:
			goTo(s, SelectModule(use.Module.Child(strings.TrimPrefix(use.Name, "module."), model.NoKey)), GraphKey)
		case use.Kind == survey.Local:
			goTo(s, SelectNamed(use.Module, use.Name), GraphKey)
		case use.Kind != survey.Provider:
			goTo(s, SelectNamed(module, use.Name), InputsKey)
		}
		s.history = nil // So that one esc leads back to the root.
	})
}

// actions switch between the views of the root.
func (k *Stacks) actions() (actions []Action) {
	for _, t := range k.tabs {
		if t.Key != FindKey {
			actions = append(actions, Key(t.Key, "", t.Name.String()).Does(func() { k.switchTo(t) }))
		}
	}
	actions = append(actions, keyFindAnything.Does(k.askFind))
	if k.tab.Key == FindKey {
		actions = append(actions, keyBack.Does(k.leaveFind))
	}
	return actions
}

func (k *Stacks) askFind() {
	s, find := k.shell, k.tabOf(FindKey)
	if k.tab != find {
		k.beforeFind = k.tab
	}
	find.Focus = 0
	k.switchTo(find)
	setQuery(s, "")
	s.Ask(&Prompt{Label: display.Lit("/"), change: func(query string) { setQuery(s, query) }, Dismiss: k.leaveFind, Accept: func(string) {
		if viewer, ok := find.View.(Chooser); ok {
			viewer.Choose()
		}
	}}, "")
}

// Chooser is a view that can make the row under its cursor the selection.
type Chooser interface{ Choose() }

func (k *Stacks) leaveFind() { k.switchTo(k.beforeFind) }

// blockChoices offers the best few blocks for what is typed into the palette.
func (k *Stacks) blockChoices(query string) (choices []Choice) {
	const most = 200
	for _, match := range k.Survey().Find(survey.ParseQuery(query)) {
		for _, use := range match.Uses {
			if choices = append(choices, Choice{use.Label(), k.shell.Mask().Text(use.Sheet.Name), true, func() { k.EnterAt(use) }}); len(choices) == most {
				return choices
			}
		}
	}
	return choices
}

// facts sums the set up. With no change to show, that is what it builds, and no gaps are counted.
func (k *Stacks) facts() (line widget.Line) {
	mask := k.shell.Mask()
	add := func(style widget.Style, text display.Text) {
		if line != nil {
			line = line.Add(widget.Muted, display.Lit(" · "))
		}
		line = line.Add(style, text)
	}
	if k.set.Name != "" {
		add(widget.Bold, mask.Text(k.set.Name))
	}
	if k.hasChange || k.tab.Key == StacksKey && !k.isArriving {
		for i, fact := range k.set.Facts() {
			if i == 1 && k.set.Source == model.FromPrediction {
				add(widget.Warning, mask.Text(fact))
			} else {
				add(widget.Plain, mask.Text(fact))
			}
		}
	} else {
		add(widget.Plain, display.Quantity(len(k.set.Stacks), "stack"))
		all := k.Inventory()
		if resources := display.Quantity(all.Resources, "resource"); all.AtLeast || !k.isSurveyed {
			add(widget.Plain, display.Format("at least %s", resources))
		} else {
			add(widget.Plain, resources)
		}
		if k.set.Against != "" && k.isSurveyed {
			add(widget.Muted, display.Format("no changes against %s", mask.Text(k.set.Against)))
		}
	}
	if k.isArriving || k.shell.Working(surveyingJob) {
		add(widget.Accent, display.Format("%s reading, %s so far", ownWords.Text(k.shell.spinner.View()), display.Int(len(k.Survey().Sheets))))
	}
	return line
}

// drawHeader names the set and the views, in two rows where one is too short. It returns what is left.
func (k *Stacks) drawHeader(c widget.Canvas) widget.Canvas {
	var labels []widget.Line
	for _, t := range k.tabs {
		label := widget.Accent.Line(ownWords.Text(t.Key)).Add(widget.Muted, display.Format(" %s", t.Name))
		if t == k.tab {
			label = (widget.Accent | widget.Reverse | widget.Bold).Line(label.Text())
		}
		labels = append(labels, label.Add(widget.Plain, display.Lit("  ")))
	}
	const roomForFacts = 85 // Even while they take less, so that the tabs keep still as stacks come in.
	top, rest := c.CutTop(1)
	title, tabRow := top.CutLeft(max(0, c.Width()-widget.Line(nil).Join(labels...).Width()-1))
	line := k.facts()
	if title.Width() < max(roomForFacts, line.Width()+2) {
		title = top
		tabRow, rest = rest.CutTop(1)
	}
	if brand := (widget.Accent | widget.Bold).Line(display.Lit("planwalk  ")); brand.Width()+line.Width()+2 <= title.Width() {
		line = brand.Join(line)
	}
	title.Put(1, 0, line.Truncate(title.Width()-2))
	x := 1
	for i, label := range labels {
		tabRow.Sub(x, 0, label.Width(), 1).OnClick(func(int, int) {
			if k.tabs[i].Key == FindKey {
				k.askFind()
			} else {
				k.switchTo(k.tabs[i])
			}
		})
		x = tabRow.Put(x, 0, label)
	}
	return rest
}
