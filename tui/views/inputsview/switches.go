package inputsview

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/analysis"
	"planwalk/analysis/rewrite"
	"planwalk/display"
	"planwalk/inspect/inputs"
	"planwalk/model"
	"planwalk/tui/shell"
)

// switches is the question "which variable switches this off?".
type switches struct {
	// block is what is asked about, and modules are those around it. All are spelled as a Switch spells them.
	block    string
	modules  []string
	isModule bool
}

func switchesOf(a *analysis.Analysis, target model.Target) *switches {
	block := rewrite.BlockOf(target)
	question := &switches{block: a.Text(block.String()), isModule: block.IsModule}
	for _, module := range block.Module.Lineage() {
		question.modules = append(question.modules, a.Text(module.String()))
	}
	return question
}

func (q *switches) concerns(block inputs.Switch) bool {
	return block.Address == q.block || slices.Contains(q.modules, block.Address) || q.isModule && strings.HasPrefix(block.Address, q.block+".")
}

func isFlag(input *inputs.Input) bool {
	return input.Value != cty.NilVal && input.Value.Type() == cty.Bool
}

// among lists the flags first. For a block, those that switch least else lead, and for a module those that switch most of it.
func (q *switches) among(described *inputs.Interface) []*inputs.Input {
	var flags, others []*inputs.Input
	for _, input := range described.Inputs {
		switch {
		case !slices.ContainsFunc(input.Switches, q.concerns):
		case isFlag(input):
			flags = append(flags, input)
		default:
			others = append(others, input)
		}
	}
	slices.SortStableFunc(flags, func(a, b *inputs.Input) int {
		if q.isModule {
			a, b = b, a
		}
		return cmp.Compare(len(a.Switches), len(b.Switches))
	})
	return append(flags, others...)
}

// level is the outermost module with a flag that switches the block, or else with any variable that does. It may be nil.
func (q *switches) level(a *analysis.Analysis, innermost model.Module) (best *inputs.Interface) {
	for _, module := range append([]model.Module{model.Root}, innermost.Lineage()...) {
		found, err := inputs.FindModule(a.Stack, module.String())
		if err != nil {
			continue
		}
		described := inputs.Describe(a.Stack, found)
		if all := q.among(described); len(all) > 0 && isFlag(all[0]) {
			return described
		} else if len(all) > 0 && best == nil {
			best = described
		}
	}
	return best
}

// Answer implements shell.Answerer.
func (v *inputsView) Answer(question shell.Question) {
	if question != shell.WhatSwitchesIt {
		return
	}
	s, a, target := v.shell, v.shell.Analysis(), v.shell.Selection().Target
	s.Background(ReadingInputsJob, func(context.Context, func(string)) func() {
		asked := switchesOf(a, target)
		described := asked.level(a, target.Module)
		return func() {
			switch {
			case !s.Shows(v):
			case described == nil:
				s.GoBack()
				s.Say(display.Lit("No variable is known to switch it. E tries another count."))
			default:
				v.described, v.from, v.switches, v.kind = described, a, asked, ""
				s.ClearQuery()
				v.Load()
				v.tree.SetCursor(0)
				v.choose()
				v.Reveal()
			}
		}
	})
}

// WayOut implements shell.Nested.
func (v *inputsView) WayOut() func() {
	if v.switches == nil {
		return nil
	}
	return func() {
		v.setFilter("")
		v.shell.GoBack()
	}
}
