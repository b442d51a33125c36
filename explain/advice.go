package explain

import (
	"fmt"
	"slices"
	"strings"

	"planwalk/display"
	"planwalk/eval"
	"planwalk/model"
)

// advise adds warnings, notes and advice to each explanation, and the moves to the report.
func (t *tracer) advise(report *Report) {
	offered := map[*model.Change][]Advice{}
	t.adviseTwins(report, offered)
	rewrites := map[string]Advice{}
	for _, e := range report.Changes {
		for _, level := range countLevels(e.Change.Address) {
			subject := level.subject(e.Change.Address)
			if !e.Change.Actions.Has(model.Delete) || !slices.ContainsFunc(e.Causes, func(c Cause) bool { return c.Kind == IndexShift && c.Subject == t.text(subject) }) {
				continue
			}
			if _, done := rewrites[subject]; !done && len(t.shiftOf(level).involved) > 0 {
				advice, moves := t.forEachAdvice(e.Change.Address, level)
				rewrites[subject], report.Moves = t.cleared(advice), append(report.Moves, moves...)
			}
			if advice, ok := rewrites[subject]; ok {
				offered[e.Change] = append(offered[e.Change], advice)
			}
		}
		e.Advice = offered[e.Change]
		for _, cause := range e.Causes {
			for _, advice := range cause.advice {
				e.Advice = append(e.Advice, t.cleared(advice))
			}
		}
		if len(e.Advice) == 0 && e.Change.Actions.Replaces() && !slices.ContainsFunc(e.Causes, func(c Cause) bool { return c.Kind == IndexShift }) {
			e.Advice = t.lifecycleAdvice(e)
		}
		t.remark(e)
	}
	for i, move := range report.Moves {
		report.Moves[i] = Move{t.text(move.From), t.text(move.To)}
	}
}

// adviseTwins offers one set of moved blocks for each block that loses objects to another address.
func (t *tracer) adviseTwins(report *Report, offered map[*model.Change][]Advice) {
	twins := t.twins()
	moves := map[model.Resource][]Move{}
	for _, pair := range twins {
		move := Move{pair.old.Address.String(), pair.fresh.Address.String()}
		report.Moves = append(report.Moves, move)
		moves[pair.old.Address.Block()] = append(moves[pair.old.Address.Block()], move)
	}
	advice := map[model.Resource]Advice{}
	for block, list := range moves {
		advice[block] = t.cleared(Advice{
			Title: "Move " + block.String() + " instead: the plan deletes and creates the same thing",
			Cost:  "Nothing, if it is the same thing. This goes in the root module.",
			HCL:   movedBlocks(list),
		})
	}
	for _, pair := range twins {
		offered[pair.old] = append(offered[pair.old], advice[pair.old.Address.Block()])
	}
}

func (t *tracer) cleared(advice Advice) Advice {
	return Advice{t.text(advice.Title), t.text(advice.Cost), display.SafeLines(t.Secrets.Scrub(advice.HCL))}
}

func (t *tracer) lifecycleAdvice(e *Explanation) []Advice {
	address := e.Change.Address
	lifecycle := func(line string) string {
		return resourceHeader(address) + " {\n  lifecycle {\n    " + line + "\n  }\n}"
	}
	var advice []Advice
	if paths := ignorable(e); paths != nil {
		list := strings.Join(paths, ", ")
		advice = append(advice, t.cleared(Advice{
			Title: fmt.Sprintf("Keep %s: ignore_changes = [%s]", address.Block(), list),
			Cost:  "Later changes of it are ignored too, until something else replaces the object.",
			HCL:   lifecycle("ignore_changes = [" + list + "]"),
		}))
	}
	if e.Change.Actions[0] == model.Delete && model.IsCloud(address.Type) && !holdsData(address.Type) {
		advice = append(advice, t.cleared(Advice{
			Title: fmt.Sprintf("Shorten the outage of %s: create_before_destroy", address.Block()),
			Cost:  "Names must not clash. It spreads to dependencies, and skips destroy-time provisioners.",
			HCL:   lifecycle("create_before_destroy = true"),
		}))
	}
	return advice
}

// ignorable lists the arguments that force a replacement, if ignoring them would be sound: none follows from
// another resource's change, which would leave the object pointing at something that is gone.
func ignorable(e *Explanation) []string {
	var paths []string
	for _, cause := range e.Causes {
		chain := cause.Chain()
		if len(chain) == 0 || len(cause.last.path) == 0 || cause.last.Note != forcesReplacement ||
			slices.ContainsFunc(chain[:len(chain)-1], func(s *Step) bool { return s.instance != nil && s.instance.Mode == model.Managed }) {
			return nil
		}
		// Only a map's key can be ignored apart from the rest.
		path := cause.last.path
		name, _ := path[0].Name()
		if len(path) == 2 && slices.Contains([]string{"triggers", "keepers", "tags", "labels"}, name) {
			name += path[1].String()
		}
		paths = append(paths, name)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func narrowerDependency(gate eval.Gate, data model.Instance) Advice {
	advice := Advice{
		Title: "Drop the depends_on of " + gate.Owner + ", if the data source does not need to wait",
		Cost:  "It is then read while planning, before that change is made.",
	}
	if gate.Owner != data.Resource.String() {
		advice.Title = "Narrow the depends_on of " + gate.Owner + ": pass a value to the one resource that must wait"
		advice.Cost = "The module gains a variable. All else in it, data sources included, no longer waits."
		advice.HCL = fmt.Sprintf("# In the module block, in place of depends_on:\nwait_for = %s\n\n# In the module:\nvariable \"wait_for\" {}\n\n"+
			"# In the resource that must wait:\ndepends_on = [var.wait_for]", gate.Reference.Subject())
	}
	return advice
}
