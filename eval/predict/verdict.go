package predict

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/eval/conform"
	"planwalk/model"
	"planwalk/model/term"
	"planwalk/provider"
	"planwalk/provider/catalog"
)

// finding is a place where the configuration and the state differ, or may.
type finding struct {
	path    model.Path
	forcing catalog.Forcing
	// doubt says why it may be no difference to the provider. A suspect finding is likelier none than one.
	doubt   string
	suspect bool
	// inherited says that the doubt comes from what the argument reads.
	inherited bool
	// overFill says that the only doubt is what the old value was, in an imagined apply.
	overFill bool
	// marksOnly says that the value is the same, and only what is sensitive in it differs.
	marksOnly bool
	// everyPlan says that it would be found without the change too.
	everyPlan bool
	// ofTerms says that the doubt is whether two values with tokens differ, and lacks are the leaves that this turns on.
	ofTerms bool
	lacks   []model.Lack
	// turnsOn names all that the doubt comes from, where that is known.
	turnsOn []string
	// unanswered says why its provider has not settled it, if that was asked.
	unanswered string
}

// likely is the finding as a difference that its provider may not see. The reason names the path.
func (f finding) likely(reason string) []finding {
	f.doubt = fmt.Sprintf(reason, f.path)
	return []finding{f}
}

// unlikely is the finding as a difference that its provider probably does not see.
func (f finding) unlikely(reason string) []finding {
	f.suspect = true
	return f.likely(reason)
}

// verdict sums up the findings for one instance.
type verdict struct {
	// changed are the arguments that differ, or likely do. doubted are those whose tokens may stand for other values, and likely do not.
	changed, doubted map[string]bool
	lacks            []model.Lack
	// ownDoubt says that some finding with a doubt is this change's.
	ownDoubt bool
	// hedged says that some finding has a doubt, even if the action has none.
	hedged bool
	// revalued says that more has changed than what is sensitive. inherited is as for a finding.
	revalued, inherited bool
	replacePaths        []model.Path
	mayReplace          bool
	// mayMissRemoval says that an argument which forces replacement could have been taken out unnoticed.
	mayMissRemoval bool
	doubt          string
	// surelyChanged says that some finding has no doubt.
	surelyChanged bool
	// follows is as for a change.
	follows *model.Change
}

func (p *proposal) judge(given map[string]cty.Value, before cty.Value) verdict {
	v := verdict{changed: map[string]bool{}, doubted: map[string]bool{}, mayMissRemoval: p.schema == nil && p.Imagined == nil && !p.block.IgnoreAll}
	var surelyForced bool
	var forcedDoubt, replaceDoubt, changeDoubt string
	findings := p.findings(given, before)
	v.follows = p.leaderOf(findings)
	for _, found := range findings {
		v.inherited = v.inherited || found.inherited
		v.hedged = v.hedged || found.doubt != ""
		v.ownDoubt = v.ownDoubt || found.doubt != "" && !found.everyPlan
		v.lacks = append(v.lacks, found.lacks...)
		if name, _ := found.path[0].Name(); found.suspect && found.ofTerms {
			v.doubted[name] = true
		} else if !found.suspect {
			v.changed[name], v.revalued = true, v.revalued || !found.marksOnly
			v.surelyChanged = v.surelyChanged || found.doubt == ""
		}
		changeDoubt = cmp.Or(changeDoubt, found.reason(found.doubt))
		switch {
		case found.forcing == catalog.Forces && !found.suspect:
			v.replacePaths = append(v.replacePaths, found.path)
			surelyForced = surelyForced || found.doubt == ""
			forcedDoubt = cmp.Or(forcedDoubt, found.reason(found.doubt))
		case found.forcing != catalog.InPlace:
			replaceDoubt = cmp.Or(replaceDoubt, found.reason(cmp.Or(found.doubt, fmt.Sprintf("only its provider can tell whether changing %s forces replacement", found.path))))
		}
	}
	switch {
	case surelyForced:
	case v.replacePaths != nil:
		v.doubt = forcedDoubt
	case replaceDoubt != "":
		v.doubt, v.mayReplace = replaceDoubt, true
	case !v.surelyChanged:
		v.doubt = changeDoubt
	}
	return v
}

// leaderOf finds the uncertain change that all the findings come from. It is nil if one of them has a reason of its own.
func (p *proposal) leaderOf(findings []finding) (leader *model.Change) {
	for _, found := range findings {
		if found.everyPlan {
			continue
		}
		if found.turnsOn == nil || slices.ContainsFunc(found.turnsOn, func(name string) bool { return p.doubted[name] == nil }) {
			return nil
		}
		nearest := p.doubted[found.turnsOn[0]]
		leader = cmp.Or(leader, nearest.Follows, nearest)
	}
	return leader
}

func withoutIndexes(path model.Path) string {
	return slices.DeleteFunc(slices.Clone(path), func(step model.Key) bool { _, isIndex := step.Index(); return isIndex }).String()
}

func (p *proposal) findings(given map[string]cty.Value, before cty.Value) []finding {
	all := p.providerFindings(given, before)
	if p.address.Mode == model.Managed && p.sources() == sourcesUnknown {
		all = append(all, finding{path: model.Attribute("source_dir"), suspect: true, doubt: "it is made again if a file in source_dir has changed, which its state does not tell"})
	}
	if p.block.IgnoreAll {
		return all
	}
	if p.address.Mode == model.Managed { // For a data source, read puts the doubt on the result.
		if argument, doubt := p.fileDoubt(); doubt != "" {
			all = append(all, finding{path: model.Attribute(argument), forcing: catalog.Unprobed, suspect: true, doubt: "it " + doubt})
		}
	}
	c := comparison{resourceType: p.address.Type, observed: p.observations(), rules: p.rules(), exact: p.Imagined != nil, cloud: model.IsCloud(p.address.Type), data: p.address.Mode == model.Data}
	question := sync.OnceValue(func() *conform.Question { return conform.NewQuestion(p.schema, given, before) })
	names := c.names(p.schema, given, before)
	if p.past != nil { // An imagined object leaves out the blocks that only its provider could complete.
		names = slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(names, maps.Keys(p.past.made[p.origin()].arguments)))))
	}
	var inArguments []finding
	for _, name := range names {
		if byCase, isChoice := p.choiceFindings(c, name, given, before); isChoice {
			inArguments = append(inArguments, byCase...)
		} else if !p.ignores(name) {
			found := p.applyRules(p.argumentFindings(c, name, cmp.Or(given[name], model.Null), before), question)
			if found == nil && !slices.ContainsFunc(p.block.IgnoreChanges, model.Attribute(name).Overlaps) {
				found = p.unseenByNewer(name, cmp.Or(given[name], model.Null))
			}
			inArguments = append(inArguments, found...)
		}
	}
	all = append(all, p.consult(inArguments, given, before)...)
	if c.exact {
		all = append(all, p.drift(given, question)...)
	}
	if p.schema == nil && !c.exact {
		all = append(all, finding{path: model.Attribute("id"), forcing: catalog.InPlace, suspect: true,
			doubt: "its type is not in the catalog, so an argument that was removed would go unnoticed"})
	}
	return all
}

// choiceFindings weighs an argument that is one of several values, case by case, since what a provider does may turn on the value:
//
//	instance_type = ⟨prod⟩ ? "t3.medium" : "t3.small"     was "t3.small", and is an update where ⟨prod⟩ holds
func (p *proposal) choiceFindings(c comparison, name string, given map[string]cty.Value, before cty.Value) (all []finding, isChoice bool) {
	now, was, field := given[name], p.writtenBefore(name), p.field(name)
	if term.Of(now) == nil && term.Of(was) == nil || conform.IsUnset(now) || conform.IsUnset(was) || field == nil || field.Block != nil || p.ignores(name) {
		return nil, false
	}
	compared, pairs := term.Compare(now, was), term.Outcomes(now, was)
	if compared.Verdict == term.Same || pairs == nil {
		return nil, false
	}
	for _, pair := range pairs {
		if isSame(pair[0], pair[1]) {
			continue
		}
		arguments, stored := maps.Clone(given), eval.AttributesOf(before)
		arguments[name], stored[name] = eval.Converted(pair[0], field.Type), eval.Converted(pair[1], field.Type)
		if stored[name].IsNull() { // Its provider filled it in, as it does any that is not written.
			stored[name] = cmp.Or(field.Default, stored[name])
			if field.Computed {
				stored[name] = cty.UnknownVal(field.ValueType())
			}
		}
		old := cty.ObjectVal(stored)
		all = append(all, p.applyRules(p.argumentFindings(c, name, arguments[name], old), func() *conform.Question { return conform.NewQuestion(p.schema, arguments, old) })...)
	}
	for i, found := range all {
		if compared.Verdict == term.Unsure && found.doubt == "" {
			all[i] = found.undecided(compared)[0]
		}
	}
	return all, true
}

func (p *proposal) argumentFindings(c comparison, name string, given, before cty.Value) []finding {
	path, doubt := model.Attribute(name), p.given.Doubts[name]
	was := path.In(before)
	written := p.writtenBefore(name)
	if eval.IsOpen(before.Type()) && !before.Type().HasAttribute(name) {
		if !conform.IsUnset(written) {
			was = written
		} else if !given.IsNull() {
			was = cty.DynamicVal
		}
	}
	var all []finding
	switch {
	case written != cty.NilVal && (!model.IsWhollyKnown(was) || term.In(was) || term.In(given)) && isSame(given, written):
		if field := p.field(name); !eval.SameMarks(given, written) && (field == nil || !field.Sensitive) {
			all = []finding{{path: path, forcing: catalog.InPlace, marksOnly: true}}
		}
	case p.isRetyped(name, given, before):
		all = []finding{{path: path, forcing: forcingOf(p.field(name))}}
		// What a provider's object holds in state has lost its type, so only a change of value shows for sure.
		if p.Imagined == nil && model.Same(given, was) && p.readsProviderObject() {
			all = nil
		}
	default:
		all = c.field(p.schema, path, given, was)
	}
	if len(all) == 0 && doubt.Hard {
		all = []finding{{path: path, forcing: forcingOf(p.field(name)), suspect: true}}
	}
	for i := range all {
		found := &all[i]
		switch forcing, settled := conform.ForcingFor(p.address.Type, name, given, was); {
		case found.marksOnly:
			p.weighMarks(found)
		case settled && !doubt.Hard:
			found.forcing = forcing
		case p.seen[typeArgument{p.address.Type, withoutIndexes(found.path)}]:
			found.forcing = catalog.Forces
		}
		if doubt.Hard || doubt.Reason != "" && !found.path[1:].In(given).IsWhollyKnown() {
			found.doubt, found.inherited = fmt.Sprintf("%s may change, since %s", name, doubt.Reason), doubt.Hard
			found.turnsOn = []string{doubt.Object}
		}
	}
	return all
}

func (p *proposal) readsProviderObject() bool {
	return slices.ContainsFunc(p.storedDependencies(p.address.Block()), func(block model.Resource) bool { return block.Type != provider.Builtin })
}

// isRetyped reports whether an argument of terraform_data has another type, which counts as a change.
// The state inside plan JSON has no types.
func (p *proposal) isRetyped(name string, given, before cty.Value) bool {
	takesAnyType := p.address.Type == provider.Builtin && (name == "input" || name == "triggers_replace")
	if !takesAnyType || !p.Prior.Raw || p.origin().Type != provider.Builtin || p.ignoresPartOf(name) {
		return false
	}
	was, stored := eval.AttributesOf(before)[name]
	return stored && model.IsWhollyKnown(given) && model.IsWhollyKnown(was) && !term.In(given) && !term.In(was) && !given.Type().Equals(was.Type())
}

// weighMarks doubts a change of what is sensitive where planwalk's marks may not be Terraform's: it also hides
// the output of a terraform_data that has a secret input, and it lacks some of a cloud provider's own marks.
func (p *proposal) weighMarks(found *finding) {
	echoed := slices.ContainsFunc(p.storedDependencies(p.address.Block()), func(block model.Resource) bool { return p.echoes[block] })
	if echoed || model.IsCloud(p.address.Type) {
		found.doubt = fmt.Sprintf("%s has the same value, but may have changed whether it is sensitive", found.path)
		found.suspect = echoed || p.Imagined == nil
	}
}

func forcingOf(field *catalog.Field) catalog.Forcing {
	if field == nil {
		return catalog.Unprobed
	}
	return field.Replace
}
