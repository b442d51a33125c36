package analysis

import (
	"slices"

	"github.com/hashicorp/hcl/v2"

	"planwalk/analysis/rewrite"
	"planwalk/analysis/stack"
	"planwalk/display"
	"planwalk/eval"
	"planwalk/eval/predict"
	"planwalk/loader"
	"planwalk/loader/config"
	"planwalk/model"
)

// With returns the edit with one more value, in place of any that it had for that variable.
func (e Edit) With(value config.Assignment) Edit {
	e.Values = append(slices.DeleteFunc(slices.Clone(e.Values), func(old config.Assignment) bool { return old.Name == value.Name }), value)
	return e
}

// Rewriting returns the edit with one more rewrite, in place of any that it had for that argument.
func (e Edit) Rewriting(next rewrite.Rewrite) Edit {
	e.Rewrites = append(slices.DeleteFunc(slices.Clone(e.Rewrites), func(old rewrite.Rewrite) bool { return old.Block == next.Block && old.Name == next.Name }), next)
	return e
}

// rewritten is an input with the edit's rewrites in its configuration.
func (e Edit) rewritten(input *loader.Input) (_ *loader.Input, err error) {
	if len(e.Rewrites) == 0 && e.Cure == nil {
		return input, nil
	}
	if input.Config.Sketch {
		return nil, errNeedsHCL
	}
	edited := *input
	if e.Cure.fits(input.Config) {
		edited.Config, err = e.Cure.Cure.Apply(input.Config)
	}
	if err == nil && len(e.Rewrites) > 0 {
		edited.Config, err = rewrite.Apply(edited.Config, e.Rewrites)
	}
	return &edited, err
}

// Toggling returns the edit with an instance marked for replacement, or no longer marked.
func (e Edit) Toggling(instance model.Instance) Edit {
	if at := slices.Index(e.Replace, instance); at >= 0 {
		e.Replace = slices.Delete(slices.Clone(e.Replace), at, at+1)
	} else {
		e.Replace = append(slices.Clone(e.Replace), instance)
	}
	return e
}

// Equal reports whether two edits suppose the same.
func (e Edit) Equal(other Edit) bool {
	return e.Destroy == other.Destroy && e.Cure == other.Cure && sameAssumptions(e.Assume, other.Assume) && slices.Equal(e.Replace, other.Replace) && slices.Equal(e.Rewrites, other.Rewrites) &&
		slices.EqualFunc(e.Values, other.Values, func(a, b config.Assignment) bool { return a.Name == b.Name && a.Raw == b.Raw })
}

func sameAssumptions(a, b []eval.Assumption) bool {
	return slices.EqualFunc(a, b, func(a, b eval.Assumption) bool { return a.Address() == b.Address() && a.Value.RawEquals(b.Value) })
}

// Assuming returns the edit with one more assumption, written as ADDRESS=VALUE, in place of any that it had for that address.
func (e Edit) Assuming(text string) (Edit, error) {
	assumption, err := eval.ParseAssumption(text)
	e.Assume = append(slices.DeleteFunc(slices.Clone(e.Assume), func(old eval.Assumption) bool { return old.Address() == assumption.Address() }), assumption)
	return e, err
}

// Premise is the analysis's edit, with the -destroy and -replace that a real plan was made with.
func (a *Analysis) Premise() Edit {
	edit := a.edit
	if a.Plan.Source == model.FromPlan {
		edit.Destroy = a.Plan.Destroy
		for _, change := range a.Plan.Changes {
			if change.Reason == model.ReplaceRequested {
				edit = edit.Toggling(change.Address)
			}
		}
	}
	return edit
}

// Suppositions spells each part of the what-if, fit to show.
func (a *Analysis) Suppositions() []string {
	const widestValue = 60
	var parts []string
	if a.edit.Destroy {
		parts = append(parts, "destroy")
	}
	if a.edit.Cure.fits(a.unedited.Config) {
		parts = append(parts, a.edit.Cure.Action)
	}
	for _, edit := range a.edit.Rewrites {
		parts = append(parts, edit.Words(a.Stack, a.Schema(edit.Block.Resource)))
	}
	a.Evaluate(func(s *eval.Snapshot) {
		for _, value := range a.edit.Values {
			if a.Config.Root.Variables[value.Name] != nil {
				parts = append(parts, a.Text("var."+value.Name)+" = "+display.Short(a.Secrets.Mask(s.Variable(model.Root, value.Name)), widestValue))
			}
		}
		for _, assumption := range a.edit.Assume {
			parts = append(parts, a.Text(assumption.Address())+" = "+display.Short(a.Secrets.Mask(assumption.Value), widestValue))
		}
		for _, instance := range a.edit.Replace {
			part := "replace " + a.Text(a.Address(instance))
			if s.InstanceScope(instance) == nil {
				part += " (no longer configured)"
			}
			parts = append(parts, part)
		}
	})
	return parts
}

// Objection is the first error that this analysis has and an earlier one had not, or nil. That prevent_destroy
// would stop the plan is no objection to a value: it is what the what-if finds out.
func (a *Analysis) Objection(earlier *Analysis) *hcl.Diagnostic {
	for _, fault := range a.Diagnostics {
		isOld := slices.ContainsFunc(earlier.Diagnostics, func(old *hcl.Diagnostic) bool { return stack.CompareDiagnostics(old, fault) == 0 })
		if fault.Severity == hcl.DiagError && !isOld && !predict.IsPrevention(fault) {
			return fault
		}
	}
	return nil
}

// Imagined reports whether the prediction starts from an imagined apply, for want of a state.
func (a *Analysis) Imagined() bool { return a.imagined }
