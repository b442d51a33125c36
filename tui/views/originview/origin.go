// Package originview shows the way that a value takes: back to where it is written, or forward to what uses it.
package originview

import (
	"context"

	"github.com/zclconf/go-cty/cty"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/inspect/origin"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

var (
	keyUnfold  = shell.Key("enter", "show the way", "Show each step of the way, or fold them")
	keyBack    = shell.Key(shell.OriginKey, "what sets this", "Start again from the selected step, and go back")
	keyForward = shell.Key(shell.UsesKey, "what uses this", "Start again from the selected step, and go forward")
)

// Guide starts the view's help.
var Guide = shell.Guide{
	Try: shell.Explain(
		"enter", "Show each step that the value takes. The source follows the cursor.",
		shell.OriginKey+" "+shell.UsesKey, "Start again from the selected step: back to where it is set, or forward to what uses it.",
		"e", "Open the line in your editor.",
	),
	Marks: shell.Explain(
		"←  →", "The row above takes its value from this one; it hands its value to this one",
		"by", "A condition or a key, which picks the value of the row above",
		"as above", "What follows from here is listed further up",
		"and further", "The list stops here. Start again from this row for the rest.",
	),
}

const followingJob = "Following the value"

type node = widget.Node[*origin.Hop]

// originView follows the selection one way.
type originView struct {
	shell  shell.Host
	stacks *shell.Stacks
	// key is shell.OriginKey or shell.UsesKey.
	key string

	// trails start at subject, in the analysis from. published is the selection as this view last saw or set it.
	trails             []*origin.Hop
	subject, published shell.Selection
	from               *analysis.Analysis

	// starts holds the trails that the search leaves.
	starts map[*origin.Hop]bool
	tree   widget.Tree[*origin.Hop]
	source widget.Source
}

// New makes the view that a key opens.
func New(s shell.Host, stacks *shell.Stacks, key string) *originView {
	v := &originView{shell: s, stacks: stacks, key: key}
	v.tree.OnMove = v.choose
	v.tree.OnFold = func(*node) { v.describe() }
	return v
}

func (v *originView) Load() {
	var add func(parent *node, hop *origin.Hop, open bool)
	add = func(parent *node, hop *origin.Hop, open bool) {
		row := parent.Add(hop, open)
		for _, next := range hop.Next {
			add(row, next, true)
		}
	}
	root, found := &node{}, shell.Matching(v.shell, v.trails, func(hop *origin.Hop) string { return hop.Label })
	v.starts = map[*origin.Hop]bool{}
	for _, trail := range found {
		v.starts[trail] = true
		add(root, trail, len(found) == 1)
	}
	v.tree.SetRoots(root.Children)
}

func (v *originView) Reveal() {
	switch s := v.shell; {
	case s.Selection() != v.published || v.from == nil:
		v.start(s.Selection())
	case s.Analysis() != v.from:
		v.start(v.subject)
	default:
		v.describe()
	}
}

func (v *originView) start(from shell.Selection) {
	s, a := v.shell, v.shell.Analysis()
	if from == (shell.Selection{}) {
		from.IsModule = true
	}
	if from != v.subject {
		v.trails = nil
		s.ClearQuery()
	}
	v.subject, v.published, v.from = from, s.Selection(), nil
	v.tree.SetRoots(nil)
	subject, readers := origin.Subject{Target: from.Target, Name: from.Name}, v.stacks.Readers()
	s.Background(followingJob+" "+v.key, func(context.Context, func(string)) func() {
		var trails []*origin.Hop
		if v.key == shell.OriginKey {
			trails = origin.Back(a.Stack, subject)
		} else {
			trails = origin.Forward(a.Stack, subject, readers)
		}
		return func() {
			if v.trails, v.from = trails, a; s.Shows(v) {
				v.Load()
				v.tree.SetCursor(0)
				v.describe()
			} else {
				s.Refresh(v.key)
			}
		}
	})
}

// choose makes the row under the cursor the selection of every view, if it is one that they know.
func (v *originView) choose() {
	if row := v.tree.Current(); row != nil && row.Item.Subject != (origin.Subject{}) {
		v.shell.Select(shell.Selection{Target: row.Item.Subject.Target, Name: row.Item.Subject.Name})
		v.published = v.shell.Selection()
	}
	v.describe()
}

// shown is the hop whose place a row gives. A folded row answers with the end of its way.
func (v *originView) shown(row *node) *origin.Hop {
	if row.Open {
		return row.Item
	}
	way := row.Item.Way()
	return way[len(way)-1]
}

func (v *originView) describe() {
	if row := v.tree.Current(); row != nil {
		hop := v.shown(row)
		v.source.Show(v.shell.Mask(), hop.Source(), hop.At, nil)
	}
}

func (v *originView) hasSource() bool { return v.tree.Len() > 0 && v.source.At().Filename != "" }

func (v *originView) Panes() []widget.Scroller {
	if v.hasSource() {
		return []widget.Scroller{&v.tree, &v.source}
	}
	return []widget.Scroller{&v.tree}
}

func (v *originView) Actions() []shell.Action {
	row := v.tree.Current()
	unfold := keyUnfold.Does(v.tree.Toggle).When(row != nil && len(row.Children) > 0)
	if row != nil && row.Open {
		unfold = unfold.Hinted(shell.Fold)
	}
	restart := func(way shell.Binding) shell.Action {
		return way.Does(func() {
			if v.choose(); way.Label() == v.key {
				v.start(v.shell.Selection())
			} else {
				v.shell.Open(way.Label())
			}
		}).When(row != nil && row.Item.Subject != origin.Subject{})
	}
	return []shell.Action{unfold, restart(keyBack), restart(keyForward)}
}

func (v *originView) Subject() shell.Subject {
	row := v.tree.Current()
	switch {
	case row == nil:
		return shell.Subject{}
	case row.Item.Value == cty.NilVal:
		return shell.Subject{At: v.shown(row).At, Text: v.shell.Mask().Text(row.Item.Label)}
	}
	return shell.Subject{At: v.shown(row).At, Text: v.shell.Mask().Value(row.Item.Value)}
}

func (v *originView) name() display.Text {
	if name := v.shell.Label(v.subject); !name.IsZero() {
		return name
	}
	return display.Lit("the root module")
}
