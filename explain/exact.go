package explain

import (
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/loader/config"
	"planwalk/model"
)

// lens shows what would become of a value further down the chain. Where only a part of the value is used there,
// it tells the inputs that matter from those that merely change the value. A nil lens shows the value itself.
type lens func(cty.Value) cty.Value

// exactly finds which of an expression's inputs make its value at a path differ from the past, and follows those.
func (t *tracer) exactly(s site, path model.Path, through lens) []Cause {
	if s.earlier == nil {
		return nil
	}
	s, path = t.narrowed(s, path)
	s = t.shared(s)
	if through != nil {
		return t.examine(s, path, through)
	}
	return t.once(question{site: s, path: path.String()}, func() []Cause { return t.examine(s, path, nil) })
}

func (t *tracer) examine(s site, path model.Path, through lens) []Cause {
	if value := path.In(t.value(s)); value.IsWhollyKnown() && model.Same(value, path.In(t.old(s))) {
		return nil
	}
	if s.was == nil {
		return t.edited(s.expression.Range(), "was added", true)
	}
	if edit := t.lostKey(s, path); edit != nil {
		return t.edit(s, edit)
	}
	trial := t.newTrial(s, path, through)
	findings := trial.run()
	if through != nil && trial.base != cty.NilVal && model.Same(trial.base, trial.value) {
		return nil // Nothing shows through the lens, as when something else makes the outcome unknown.
	}
	var causes []Cause
	for _, kept := range findings {
		causes = append(causes, weakened(t.follow(trial, kept.candidate), kept.proven, kept.suffices)...)
	}
	if !trial.value.IsWhollyKnown() {
		causes = append(causes, t.unknowns(trial)...)
	}
	return merged(causes)
}

// unknowns follows what is unknown in the past as well, which evaluating again cannot tell apart.
func (t *tracer) unknowns(trial *trial) []Cause {
	var causes []Cause
	for _, call := range trial.impure {
		root := Root{Kind: Impure, Subject: eval.FunctionName(call), Range: call.Range(), Detail: "gives a new value on every run"}
		causes = append(causes, t.cause(root, true)...)
	}
	for _, one := range trial.opaque[:min(len(trial.opaque), maxCauses)] {
		causes = append(causes, t.follow(trial, candidate{read: &one})...)
	}
	return causes
}

func (t *tracer) follow(trial *trial, c candidate) []Cause {
	s := trial.site
	switch {
	case c.edit != nil:
		return t.edit(s, c.edit)
	case c.file != "":
		return t.changedFile(s.now, s.earlier, c.file)
	}
	causes := t.reference(s, *c.read, nil)
	if c.read.Kind != config.ToResource && (trial.through != nil || t.form(s.expression).computes) {
		causes = t.sharpened(causes, func() []Cause { return t.reference(s, *c.read, trial.supposing(*c.read)) })
	}
	// Plan JSON lists an argument's references without saying what each is used for.
	return weakened(causes, !t.Now.Config.Sketch || len(config.References(s.expression)) == 1, true)
}

// maxSuppositions bounds the work of looking through lenses, in elements evaluated.
const maxSuppositions = 300_000

// sharpened picks, from several causes of a value, those that matter where it is used. Past the bound, none is proven.
func (t *tracer) sharpened(causes []Cause, throughLens func() []Cause) []Cause {
	switch {
	case len(causes) < 2 || t.Now.Config.Sketch || !causes[0].Certain:
		return causes
	case t.suppositions > maxSuppositions:
		return weakened(causes, false, true)
	}
	if fewer := throughLens(); len(fewer) > 0 {
		return fewer
	}
	return causes
}
