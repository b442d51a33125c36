package predict

import (
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/internal/lang"
	"planwalk/internal/provider"
	"planwalk/loader/config"
	"planwalk/model"
)

// StartsFromNothing tells the evaluator that nothing is taken to be applied, in this stack or in those that it reads.
func (p *predictor) StartsFromNothing() bool { return p.Imagined == nil && len(p.Prior.Objects) == 0 }

// handedOver is the result of a data source that reads the state of a stack which is at hand.
func (p *proposal) handedOver() (lang.Result, bool) {
	reader, reads := provider.ReadsState(p.address.Type)
	if !reads {
		return lang.Result{}, false
	}
	h := p.snapshot.ReadState(p.address, p.given.Values)
	if h == nil {
		return lang.Result{}, false
	}
	defaults := map[string]lang.Result{}
	if given, set := p.given.Values["defaults"]; set {
		for name, value := range lang.AttributesOf(given) {
			defaults[name] = lang.Result{Value: value, Doubt: p.given.Doubts["defaults"]}
		}
	}
	attributes, outputs := maps.Clone(p.given.Values), p.snapshot.Received(h, defaults, nil)
	attributes[model.OpenAttribute], attributes[reader.All] = cty.UnknownVal(cty.String), outputs.Value
	if reader.Public != "" {
		attributes[reader.All] = outputs.Value.Mark(model.Sensitive)
		attributes[reader.Public] = p.snapshot.Received(h, nil, func(output lang.Output) bool { return !output.Sensitive }).Value
	}
	return lang.Result{Value: cty.ObjectVal(attributes), Doubt: outputs.Doubt}, true
}

// sameFromOutside is the part of sameReferent for what comes from another stack or from a wrapper. It is true of all else.
func (p *predictor) sameFromOutside(now, earlier *lang.Scope, ref config.Reference) bool {
	if ref.Kind == config.ToWrapper || ref.Kind == config.ToVariable && now.Caller() == nil && !now.Referenced(ref).IsWhollyKnown() {
		d, _ := lang.Define(now, ref, nil)
		was, _ := lang.Define(earlier, ref, nil)
		if !p.sameInputs(d.Scope, d.Expression, was.Scope, was.Expression) {
			return false
		}
	}
	read, path := now.OutputPath(ref, config.PathOf(ref.Rest))
	readBefore, _ := earlier.OutputPath(ref, config.PathOf(ref.Rest))
	name, _ := append(path, model.NoKey)[0].Name()
	return slices.EqualFunc(read, readBefore, func(h, was *lang.Handover) bool { return h.Stack == was.Stack && h.Same(name) })
}
