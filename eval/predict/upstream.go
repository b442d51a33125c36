package predict

import (
	"maps"

	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/model"
	"planwalk/model/term"
	"planwalk/provider"
)

// StartsFromNothing tells the evaluator that nothing is taken to be applied, in this stack or in those that it reads.
func (p *predictor) StartsFromNothing() bool { return p.Imagined == nil && len(p.Prior.Objects) == 0 }

// handedOver is the result of a data source that reads the state of a stack which is at hand.
func (p *proposal) handedOver() (eval.Result, bool) {
	reader, reads := provider.ReadsState(p.address.Type)
	if !reads {
		return eval.Result{}, false
	}
	h := p.snapshot.ReadState(p.address, p.given.Values)
	if h == nil {
		return eval.Result{}, false
	}
	defaults := map[string]eval.Result{}
	if given, set := p.given.Values["defaults"]; set {
		for name, value := range eval.AttributesOf(given) {
			defaults[name] = eval.Result{Value: value, Doubt: p.given.Doubts["defaults"]}
		}
	}
	attributes, outputs := maps.Clone(p.given.Values), p.snapshot.Received(h, defaults, nil)
	attributes[model.OpenAttribute], attributes[reader.All] = cty.UnknownVal(cty.String), outputs.Value
	if reader.Public != "" {
		attributes[reader.All] = outputs.Value.Mark(model.Sensitive)
		attributes[reader.Public] = p.snapshot.Received(h, nil, func(output eval.Output) bool { return !output.Sensitive }).Value
	}
	if p.snapshot.Compares() {
		attributes[model.OpenAttribute] = term.Term{Source: term.Stack, Name: h.Stack}.Value()
	}
	return eval.Result{Value: cty.ObjectVal(attributes), Doubt: outputs.Doubt}, true
}
