package lesson

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/graph"
	"planwalk/loader"
	"planwalk/loader/config"
	"planwalk/model"
)

// attemptsEach bounds the predictions that are made in search of one question.
const attemptsEach = 6

// ownKinds leaves out the kinds that this code can never give, since each attempt costs a prediction.
func (s *scene) ownKinds() []string {
	provisions := slices.ContainsFunc(s.Plan.Changes, func(change *model.Change) bool {
		block := s.Config.Resource(change.Address.Resource)
		return block != nil && len(block.Provisioners) > 0
	})
	return slices.DeleteFunc([]string{"addresses", "replaced", "together", "provisioners", "waits", "destroyed"}, func(kind string) bool {
		return kind == "provisioners" && !provisions || (kind == "together" || kind == "waits") && !s.orderIsSure()
	})
}

// About draws a round about the learner's own configuration. It sets any state aside, so that
// the code is all that the learner needs to know.
func About(ctx context.Context, input *loader.Input, seed uint32, most int) ([]*Question, error) {
	if input.Plan != nil {
		return nil, fmt.Errorf("%s is a plan or a state. Questions need a configuration's folder", input.Name)
	}
	input.State = nil
	base, err := analysis.Open(ctx, input, analysis.Options{Before: analysis.NoBefore})
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(base.Diagnostics, func(d *hcl.Diagnostic) bool { return d.Severity == hcl.DiagError }); i >= 0 {
		fault := base.Diagnostics[i]
		return nil, fmt.Errorf("%s: %s. Fix that first; `planwalk check` lists every error", cmp.Or(display.Location(*fault.Subject), input.Name), fault.Summary)
	}
	first, err := stage(base, scenario{})
	if err != nil {
		return nil, err
	}
	random, kinds, replaceable := newRandom(seed), first.ownKinds(), first.worthReplacing()
	start := random.IntN(len(kinds))
	var questions []*Question
	for attempt := 0; attempt < attemptsEach*most && len(questions) < most && ctx.Err() == nil; attempt++ {
		question := improvise(first, replaceable, kinds[(start+attempt)%len(kinds)], random)
		if question != nil && !slices.ContainsFunc(questions, func(q *Question) bool { return q.Premise == question.Premise && q.Prompt == question.Prompt }) {
			questions = append(questions, question)
		}
	}
	if len(questions) == 0 {
		return nil, cmp.Or(ctx.Err(), nothingToAsk(input.Name, base.NoticesAndGaps(nil)))
	}
	return questions, ctx.Err()
}

// nothingToAsk is one paragraph, with the first reason alone: a module that is not installed is seldom the only one.
func nothingToAsk(name string, notices []string) error {
	text := name + ": too little is certain about its resources to ask a question"
	if len(notices) > 0 {
		text += ". " + strings.TrimSuffix(notices[0], ".")
	}
	if len(notices) > 1 {
		text += ". `planwalk list` gives " + display.Count(len(notices)-1, "more reason")
	}
	return errors.New(text)
}

// improvise gives nil where the scenario that it draws makes no good question.
func improvise(first *scene, replaceable []*model.Change, kind string, random *rand.Rand) *Question {
	choices := []scenario{varied(first.Analysis, random)}
	suitsReplace := kind != "addresses" && kind != "destroyed"
	if change := pick(random, replaceable); suitsReplace && change != nil {
		choices = append(choices, scenario{replace: change.Address.String()})
	}
	if kind != "replaced" && kind != "destroyed" {
		choices = append(choices, scenario{})
	}
	if kind == "waits" || kind == "provisioners" {
		choices = append(choices, scenario{destroy: true})
	}
	staged := first
	if chosen := pick(random, choices); chosen.changes() {
		if staged, _ = stage(first.Analysis, chosen); staged == nil {
			return nil
		}
	}
	about := ""
	if op := pick(random, staged.operations()); op != nil {
		about = op.ID
	}
	question := staged.ask(kind, about)
	if question != nil && kind == "addresses" {
		question.Options = staged.tellingAddresses(question.Options)
	}
	if question != nil && kind == "replaced" && staged.replace != "" {
		question.Options = staged.nearReplacement(question.Options)
	}
	if question == nil || len(question.Options) < 2 || len(question.Holding()) == 0 {
		return nil
	}
	question.narrow(random, mostOptions)
	question.explain("Yes: ", "No: ")
	question.About = pick(random, question.Options).Show.Target
	return question
}

// worthReplacing prefers the instances that other resources depend on. With any other, the premise gives the whole answer away.
func (s *scene) worthReplacing() []*model.Change {
	all := slices.DeleteFunc(slices.Clone(s.Plan.Changes), func(change *model.Change) bool { return change.Address.Mode != model.Managed || !sure(change) })
	resources := s.Graph().Resources()
	needed := slices.DeleteFunc(slices.Clone(all), func(change *model.Change) bool {
		return len(resources.NeededBy(graph.BlockNode(change.Address.Block()))) == 0
	})
	if len(needed) == 0 {
		return all
	}
	return needed
}

// nearReplacement keeps to the replaced block and what depends on it, if those are enough: nobody would suspect the rest.
func (s *scene) nearReplacement(options []Option) []Option {
	const enough = 3
	target, _ := model.ParseInstance(s.replace)
	node := graph.BlockNode(target.Block())
	reached := append(s.Graph().Downstream(node), node)
	near := slices.DeleteFunc(slices.Clone(options), func(option Option) bool {
		return !option.Right && !slices.Contains(reached, graph.BlockNode(option.Show.Target.Block()))
	})
	if len(near) < enough {
		return options
	}
	return near
}

// tellingAddresses keeps to the blocks that a supposed change grows or shrinks. For a first apply it keeps to those with count or
// for_each, if there are any: in a large stack, the rest would crowd them out.
func (s *scene) tellingAddresses(options []Option) []Option {
	resized := map[model.Resource]bool{}
	for _, change := range s.Plan.Changes {
		if verb := change.Actions.Verb(); verb == "create" || verb == "delete" {
			resized[change.Address.Resource] = true
		}
	}
	telling := slices.DeleteFunc(slices.Clone(options), func(option Option) bool {
		return option.Show.View != Expand || !resized[option.Show.Target.Resource]
	})
	if len(telling) == 0 && !s.changes() {
		return options
	}
	return telling
}

// varied gives one variable another value that is likely to be valid, if there is a variable that it can vary.
func varied(a *analysis.Analysis, random *rand.Rand) scenario {
	const longestShown = 100
	var choices []scenario
	for name := range config.ByName(a.Config.Root.Variables) {
		value := valueOf(a, name)
		if value.ContainsMarked() || !value.IsWhollyKnown() || value.IsNull() || display.Width(display.Short(value, longestShown+1)) > longestShown {
			continue
		}
		if other := otherValue(value, random); other != cty.NilVal {
			choices = append(choices, scenario{set: map[string]cty.Value{name: other}})
		}
	}
	return pick(random, choices)
}

// otherValue leaves text alone: only a provider could say whether a made-up string is valid.
func otherValue(value cty.Value, random *rand.Rand) cty.Value {
	switch t := value.Type(); {
	case t == cty.Bool:
		return value.Not()
	case t == cty.Number && value.GreaterThan(cty.NumberIntVal(1)).True():
		return value.Add(cty.NumberIntVal(pick(random, []int64{-1, 1})))
	case t == cty.Number:
		return value.Add(cty.NumberIntVal(1))
	case model.IsSequence(t) && value.LengthInt() > 1:
		gone := random.IntN(value.LengthInt())
		return cty.TupleVal(slices.Delete(value.AsValueSlice(), gone, gone+1))
	case t.IsMapType() && value.LengthInt() > 1:
		entries, gone := value.AsValueMap(), random.IntN(value.LengthInt())
		delete(entries, slices.Sorted(maps.Keys(entries))[gone])
		return cty.MapVal(entries)
	}
	return cty.NilVal
}
