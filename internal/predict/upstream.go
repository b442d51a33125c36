package predict

import (
	"maps"

	"github.com/zclconf/go-cty/cty"

	"planwalk/internal/lang"
	"planwalk/internal/provider"
	"planwalk/model"
	"planwalk/model/term"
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
	if p.snapshot.Compares() {
		attributes[model.OpenAttribute] = term.Term{Source: term.Stack, Name: h.Stack}.Value()
	}
	return lang.Result{Value: cty.ObjectVal(attributes), Doubt: outputs.Doubt}, true
}
