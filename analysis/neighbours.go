package analysis

import (
	"planwalk/analysis/stack"
	"planwalk/eval"
	"planwalk/eval/predict"
	"planwalk/explain/cause"
	"planwalk/model"
)

// Neighbours is what one stack of a repository knows of the stacks that it reads.
type Neighbours interface {
	eval.Upstream
	// Causes explains a change at a path into a stack's outputs. Files are named from the reader's folder.
	Causes(stack string, within model.Path) []cause.Cause
	// Source gives the lines of a file of such a stack, cleared of its secrets, or nil.
	Source(file string) []string
	// Open gives such a stack, or nil, and the way to its folder from the reader's.
	Open(name string) (other *stack.Stack, dir string)
}

// Handover gives the outputs of a prediction that was opened with Neighbours, for the stacks that read them.
func (a *Analysis) Handover(when eval.When) (h *eval.Handover) {
	a.exclusively(func(predicted *eval.Snapshot) {
		switch {
		case when == eval.BeforeApply && a.imagined:
			h = predict.Outputs(a.from.snapshot)
		case when == eval.BeforeApply && a.input.State != nil:
			h = &eval.Handover{Stack: a.options.Neighbours.Reader(), Outputs: map[string]eval.Output{}}
			for name, value := range a.input.State.Outputs {
				h.Outputs[name] = eval.Output{Result: eval.Result{Value: value.Get()}, Sensitive: value.Get().IsMarked()}
			}
		case when == eval.AfterApply:
			h = predict.OutputsAfterApply(a.ctx, predicted)
		case a.imagined:
			stateless, _ := predict.Predict(a.ctx, a.inputs(), predict.Prediction{Graph: a.Graph()})
			h = predict.Outputs(stateless)
		default:
			h = predict.Outputs(predicted)
		}
	})
	for name, output := range h.Outputs {
		output.Value = a.Secrets.Mask(output.Value)
		h.Outputs[name] = output
	}
	return h
}

// OutputCauses explains a change at a path into the outputs. The causes are fit to show.
func (a *Analysis) OutputCauses(within model.Path) (causes []cause.Cause) {
	if why, err := a.Why(); err == nil {
		a.exclusively(func(*eval.Snapshot) { causes = why.outputs.Causes(within) })
	}
	return causes
}

// exclusively is Evaluate with sole use of the imagined apply as well.
func (a *Analysis) exclusively(use func(*eval.Snapshot)) {
	if a.imagined {
		a.imagining.Lock()
		defer a.imagining.Unlock()
	}
	a.Evaluate(use)
}
