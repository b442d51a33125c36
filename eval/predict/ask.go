package predict

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/eval/conform"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/model/term"
	"planwalk/provider"
	"planwalk/provider/catalog"
	"planwalk/provider/protocol"
)

// This file lets an installed provider settle what the comparison of arguments has found.

// consultation is how far a proposal has got with its provider.
type consultation struct {
	// asWritten holds the arguments before they were conformed: a provider does its own respelling, and must not meet it done.
	asWritten map[string]cty.Value
	// wouldHelp says that a provider could settle a doubt, and none is at hand.
	wouldHelp bool
	// foreseen holds the plan for each attribute that is not written: cty.NilVal if it stays as it is. One that is not here is not known.
	foreseen    map[string]cty.Value
	isValidated bool
}

func (p *proposal) keepAsWritten() {
	if p.snapshot.Providers[p.providerName()] == nil {
		return
	}
	p.asWritten = map[string]cty.Value{}
	for name, value := range p.given.Values {
		isNoBlocks := p.block.Body.Attribute(name) == nil && value.RawEquals(cty.EmptyTupleVal)
		if !isNoBlocks {
			p.asWritten[name] = term.Settled(value)
		}
	}
}

func (p *proposal) providerName() string {
	return providerType(p.scope.In.Declared, p.block.Provider.Name)
}

// installed is the block's provider, or nil if that is not to be asked.
func (p *proposal) installed() protocol.Provider {
	if p.applied != nil {
		return nil
	}
	return p.snapshot.Providers[p.providerName()]
}

// isProbed reports whether the catalog's facts were probed from this very version of the provider.
func (p *proposal) isProbed() bool {
	known, ok := p.snapshot.Catalog.Provider(p.providerName())
	return ok && !known.FromUser
}

// isUncharted reports whether the catalog has no facts of the type, from any version.
func (p *proposal) isUncharted() bool {
	return p.schema != nil && (p.schema.Foreign || catalog.Builtin().Schema(p.address.Mode, p.address.Type) == nil)
}

// canAsk is false of a provider that planwalk works out for itself, and of a block whose plan reads a file: it runs in an empty folder.
func (p *proposal) canAsk() bool {
	facts := provider.Facts(p.address.Type)
	return p.address.Mode == model.Managed && model.IsCloud(p.address.Type) && facts.Runs == "" && p.origin().Type == p.address.Type && !p.readsFile(facts)
}

func (p *proposal) readsFile(facts *provider.Type) bool {
	tree := p.snapshot.Config.Files
	if tree == nil {
		return false
	}
	for _, names := range p.namedFiles(tree, facts) {
		if slices.ContainsFunc(names, func(name string) bool { _, err := tree.Stat(name); return err == nil }) {
			return true
		}
	}
	return false
}

func (f finding) argument() string {
	name, _ := f.path[0].Name()
	return name
}

// isForProvider reports whether a finding has a doubt that is about the provider, and not about the values.
func (f finding) isForProvider() bool {
	return !f.inherited && !f.ofTerms && !f.overFill && !f.marksOnly && f.turnsOn == nil &&
		(f.doubt != "" || f.forcing == catalog.Unprobed || f.forcing == catalog.Depends)
}

// consult puts the provider's answer in the place of what was found in the arguments. An argument whose value is itself in doubt
// is held as it was while the provider is asked, and keeps its findings.
func (p *proposal) consult(found []finding, given map[string]cty.Value, before cty.Value) []finding {
	asked, isOpen := p.installed(), slices.ContainsFunc(found, finding.isForProvider)
	if asked == nil {
		lacksSchema := p.schema == nil && (p.Imagined == nil || slices.ContainsFunc(found, func(f finding) bool { return f.overFill }))
		p.wouldHelp = p.snapshot.Providers == nil && (isOpen || lacksSchema) && p.canAsk()
		return found
	}
	// A state does not tell what was written. With no defaults to go by, any object may have lost an argument that matters.
	isEdited := len(found) > 0 || !p.isProbed() && (p.past == nil || p.isRewritten())
	if !isEdited || p.address.Mode != model.Managed || !model.IsCloud(p.address.Type) {
		if len(found) > 0 {
			p.validate()
		}
		return found
	}
	if p.validate(); p.isProbed() && !isOpen {
		return found
	}
	answer, err := p.question(asked, found, given, before)
	if err != nil {
		return p.unanswered(found, err)
	}
	p.foreseen = answer.foreseen
	return append(answer.findings, slices.DeleteFunc(found, func(f finding) bool { return !f.marksOnly && !answer.held[f.argument()] })...)
}

func (p *proposal) isRewritten() bool {
	given, made := p.asWritten, p.past.made[p.origin()].asWritten
	for _, name := range slices.Concat(slices.Collect(maps.Keys(given)), slices.Collect(maps.Keys(made))) {
		if !p.ignores(name) && !isSame(cmp.Or(given[name], model.Null), cmp.Or(made[name], model.Null)) {
			return true
		}
	}
	return false
}

// unanswered says why in each doubt that the provider was to settle. What has no facts in the catalog stays in doubt altogether.
func (p *proposal) unanswered(found []finding, err error) []finding {
	// An objection may quote a value, in a form that is not known for a secret.
	if objection, ok := errors.AsType[protocol.Objection](err); ok && p.holdsSecret() {
		err = errors.New("it objects to the change")
	} else if ok {
		err = fmt.Errorf("it objects: %s", objection.Summary)
	}
	reason := fmt.Sprintf("; the %s provider could not settle that, since %v", p.providerName(), err)
	if p.isUncharted() && !slices.ContainsFunc(found, func(f finding) bool { return f.isForProvider() && f.forcing != catalog.InPlace }) {
		found = append(found, finding{path: model.Attribute("id"), suspect: true, doubt: "an argument that was removed may go unnoticed"})
	}
	for i, f := range found {
		if f.isForProvider() {
			found[i].unanswered = reason
		}
	}
	return found
}

// reason adds to a doubt of the finding's why its provider has not settled it.
func (f finding) reason(doubt string) string {
	if doubt == "" {
		return ""
	}
	return doubt + f.unanswered
}

// foreseenRecomputed is recomputed by the provider's own plan.
func (p *proposal) foreseenRecomputed() map[string]cty.Value {
	answers := map[string]cty.Value{}
	for name, value := range p.foreseen {
		if value == cty.NilVal || !value.IsKnown() {
			answers[name] = cty.BoolVal(value != cty.NilVal)
		}
	}
	return answers
}

func (p *proposal) holdsSecret() bool {
	var holds func(*catalog.Schema) bool
	holds = func(schema *catalog.Schema) bool {
		return slices.ContainsFunc(slices.Collect(maps.Values(schema.Fields)), func(f *catalog.Field) bool { return f.Sensitive || f.Block != nil && holds(f.Block) })
	}
	prior := p.prior.Current[p.address]
	return p.schema == nil || holds(p.schema) || cty.ObjectVal(p.given.Values).ContainsMarked() || prior != nil && prior.Value.Get().ContainsMarked()
}

// answer is what a provider has made of an edit.
type answer struct {
	findings []finding
	foreseen map[string]cty.Value
	// held are the arguments that were left as they were.
	held map[string]bool
}

var errReadsFiles = errors.New("it would have to read your files")

func (p *proposal) question(asked protocol.Provider, found []finding, given map[string]cty.Value, before cty.Value) (answer, error) {
	schema, err := asked.Schema(model.Managed, p.address.Type)
	switch {
	case err != nil:
		return answer{}, err
	case p.origin().Type != p.address.Type:
		return answer{}, errors.New("the object moves from another type")
	case !p.canAsk():
		return answer{}, errReadsFiles
	}
	e := edit{proposal: p, asked: asked, own: schema, settings: settings{}, now: maps.Clone(p.asWritten), held: map[string]bool{}}
	maps.Copy(e.settings, p.providerSettings(p.scope.In, p.block.Provider))
	for name := range schema.Fields {
		if p.ignoresPartOf(name) && !p.ignores(name) {
			e.now[name] = cmp.Or(given[name], model.Null)
		}
		doubt := p.given.Doubts[name]
		e.held[name] = p.ignores(name) || doubt.Hard || doubt.Reason != "" && !cmp.Or(given[name], model.Null).IsWhollyKnown()
	}
	if p.past != nil {
		return e.fromImagined(found, before)
	}
	return e.fromState(before)
}

// edit is one question to a provider.
type edit struct {
	*proposal
	asked    protocol.Provider
	own      *catalog.Schema
	settings settings
	now      map[string]cty.Value
	held     map[string]bool
}

func (e edit) fromState(before cty.Value) (answer, error) {
	object := e.prior.Current[e.address]
	stored, _ := object.Value.Get().UnmarkDeep()
	if !stored.IsWhollyKnown() || term.In(stored) {
		return answer{}, protocol.ErrMadeUp
	}
	prior, err := e.asked.Upgrade(e.address.Type, object.SchemaVersion, stored)
	if err != nil {
		return answer{}, err
	}
	arguments := map[string]cty.Value{}
	for name, value := range e.now {
		arguments[name], _ = value.UnmarkDeep()
		e.held[name] = e.held[name] || term.In(value)
	}
	for name, field := range e.own.Fields {
		if e.held[name] && (field.Optional || field.Required) {
			arguments[name] = prior.GetAttr(name)
		} else if e.held[name] {
			delete(arguments, name)
		}
	}
	written, err := protocol.Shape(e.own, arguments)
	if err != nil {
		return answer{}, err
	}
	isWithheld := len(provider.Withheld(e.settings)) > 0
	// The environment may supply a location that is not written, and is taken to give the one that the object has.
	for _, name := range provider.Locations {
		if at := model.Attribute(name).In(before); !model.IsBlank(at) && conform.IsUnset(e.settings[name]) {
			e.settings[name] = at
		}
	}
	plan, err := e.asked.Plan(e.address.Type, e.settings, prior, written)
	if err != nil {
		return answer{}, err
	}
	read := e.read(prior, plan)
	for i, f := range read.findings {
		// What the provider works out for itself may come from its own block, which is mostly made up.
		if name, field := f.argument(), e.field(f.argument()); field != nil && field.Computed && conform.IsUnset(e.now[name]) {
			planned := plan.Planned.GetAttr(name)
			isDefault := field.Default != cty.NilVal && model.Same(field.Default, planned)
			if isWithheld || provider.IsMadeUp(planned) || planned.IsKnown() && !isDefault && !model.IsBlank(planned) && name != provider.AllTags {
				read.findings[i] = f.unlikely("its provider plans another %s, which may come from settings that it was not given")[0]
				delete(read.foreseen, name)
			}
		}
	}
	return read, nil
}

// read turns a plan into findings, as Terraform does: any difference from the prior object is an update.
func (e edit) read(prior cty.Value, plan protocol.Answer) answer {
	a := answer{foreseen: map[string]cty.Value{}, held: e.held}
	forced := map[string]bool{}
	for _, path := range plan.Replaces(prior) {
		if found := (finding{path: pathOf(path), forcing: catalog.Forces}); len(found.path) > 0 && !e.ignores(found.argument()) {
			a.findings, forced[found.argument()] = append(a.findings, found), true
		}
	}
	slices.SortFunc(a.findings, func(a, b finding) int { return strings.Compare(a.path.String(), b.path.String()) })
	var consequences []finding
	for name, field := range config.ByName(e.own.Fields) {
		was, now, found := prior.GetAttr(name), plan.Planned.GetAttr(name), finding{path: model.Attribute(name), forcing: catalog.InPlace}
		isKept, isWritten := protocol.Equal(was, now), !conform.IsUnset(e.now[name])
		switch {
		case isWritten:
		case isKept:
			a.foreseen[name] = cty.NilVal
		case field.Sensitive:
			a.foreseen[name] = now.Mark(model.Sensitive)
		case field.Block == nil:
			a.foreseen[name] = now
		}
		switch {
		case isKept, forced[name], e.ignores(name) && plan.Legacy:
		case e.held[name], !isWritten && field.Computed && !now.IsKnown(), plan.Legacy && now.IsKnown() && model.IsBlank(was) && model.IsBlank(now):
			consequences = append(consequences, found)
		default:
			a.findings = append(a.findings, found)
		}
	}
	if a.findings == nil {
		a.findings = consequences
	}
	return a
}

// pathOf ends a path at an element of a set, which has no key.
func pathOf(path cty.Path) (steps model.Path) {
	for _, step := range path {
		key, ok := model.NoKey, false
		switch step := step.(type) {
		case cty.GetAttrStep:
			key, ok = model.StringKey(step.Name), true
		case cty.IndexStep:
			key, ok = model.KeyOf(step.Key)
		}
		if !ok {
			break
		}
		steps = append(steps, key)
	}
	return steps
}
