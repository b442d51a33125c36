package trace

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/explain/cause"
	"planwalk/explain/facts"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/model/term"
)

// lens shows what would become of a value further down the chain. Where only a part of the value is used there,
// it tells the inputs that matter from those that merely change the value. A nil lens shows the value itself.
type lens func(cty.Value) cty.Value

// exactly finds which of an expression's inputs make its value at a path differ from the past, and follows those.
func (t *expressions) exactly(s facts.Site, path model.Path, view lens) []cause.Cause {
	if s.Earlier == nil {
		return nil
	}
	s, path = t.Narrowed(s, path)
	s = t.Shared(s)
	if view != nil {
		return t.examine(s, path, view)
	}
	return t.once(facts.Question{Site: s, Path: path.String()}, func() []cause.Cause { return t.examine(s, path, nil) })
}

func (t *expressions) examine(s facts.Site, path model.Path, view lens) []cause.Cause {
	if value := path.In(t.Value(s)); value.IsWhollyKnown() && model.Same(value, path.In(t.Old(s))) {
		return nil
	}
	if s.Was == nil {
		return t.edited(s.Expression.Range(), "was added", true)
	}
	if edit := t.LostKey(s, path); edit != nil {
		return t.edit(s, edit)
	}
	trial := t.newTrial(s, path, view)
	findings := trial.run()
	if view != nil && trial.base != cty.NilVal && model.Same(trial.base, trial.value) {
		return nil // Nothing shows through the lens, as when something else makes the outcome unknown.
	}
	var causes []cause.Cause
	for _, kept := range findings {
		causes = append(causes, cause.Weakened(cause.Within(t.follow(trial, kept.candidate), trial.movingPart(kept.read)), kept.proven, kept.suffices)...)
	}
	if !trial.value.IsWhollyKnown() || term.Any(trial.value, func(t *term.Term) bool { return slices.ContainsFunc(t.Leaves(), isMoment) }) {
		causes = append(causes, t.unknowns(trial)...)
	}
	return cause.Merged(causes)
}

// isMoment is true of plantimestamp(), whose value a comparison of two versions knows by name.
func isMoment(leaf *term.Term) bool { return leaf.Source == term.Moment }

// unknowns follows what is unknown in the past as well, which evaluating again cannot tell apart.
func (t *expressions) unknowns(trial *trial) []cause.Cause {
	var causes []cause.Cause
	for _, call := range trial.impure {
		root := cause.Root{Kind: cause.Impure, Subject: eval.FunctionName(call), Range: call.Range(), Detail: "gives a new value on every run"}
		causes = append(causes, t.Start(root, true)...)
	}
	for _, one := range trial.opaque[:min(len(trial.opaque), cause.MaxCauses)] {
		causes = append(causes, t.follow(trial, candidate{read: &one})...)
	}
	return causes
}

func (t *expressions) follow(trial *trial, c candidate) []cause.Cause {
	s := trial.Site
	switch {
	case c.edit != nil:
		return t.edit(s, c.edit)
	case c.file != "":
		return t.changedFile(s.Now, s.Earlier, c.file)
	}
	causes := t.reference(s, *c.read, nil)
	if c.read.Kind != config.ToResource && (trial.through != nil || t.Form(s.Expression).Computes) {
		causes = t.sharpened(causes, func() []cause.Cause { return t.reference(s, *c.read, trial.supposing(*c.read)) })
	}
	// Plan JSON lists an argument's references without saying what each is used for.
	return cause.Weakened(causes, !t.Now.Config.Sketch || len(config.References(s.Expression)) == 1, true)
}

// maxSuppositions bounds the work of looking through lenses, in elements evaluated.
const maxSuppositions = 300_000

// sharpened picks, from several causes of a value, those that matter where it is used. Past the bound, none is proven.
func (t *expressions) sharpened(causes []cause.Cause, throughLens func() []cause.Cause) []cause.Cause {
	switch {
	case len(causes) < 2 || t.Now.Config.Sketch || !causes[0].Certain:
		return causes
	case t.suppositions > maxSuppositions:
		return cause.Weakened(causes, false, true)
	}
	if fewer := throughLens(); len(fewer) > 0 {
		return fewer
	}
	return causes
}
