package stackset

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/display/secret"
)

// ShareSecrets hides in every real plan the sensitive outputs of the others. A plan that reads one does not mark it.
func (s *Set) ShareSecrets() {
	var secrets []string
	opened := slices.DeleteFunc(slices.Clone(s.Stacks), func(stack *Stack) bool { return stack.Analysis == nil })
	for _, stack := range opened {
		for _, output := range stack.Analysis.Plan.Outputs {
			for _, value := range []cty.Value{output.Before.Get(), output.After.Get()} {
				if value.IsMarked() {
					plain, _ := value.UnmarkDeep()
					secrets = append(secrets, secret.InOutput(plain)...)
				}
			}
		}
	}
	slices.Sort(secrets)
	secrets = slices.Compact(secrets)
	for _, stack := range opened {
		stack.Analysis.Secrets.Add(secrets...)
		stack.Analysis.NumberHiddenKeys()
	}
}

// Masker hides the stack's secrets. One with no analysis has learned none.
func (s *Stack) Masker() display.Masker {
	if s.Analysis == nil {
		return display.Masker{}
	}
	return s.Analysis.Masker()
}

// Maskers hide the secrets of every stack.
func (s *Set) Maskers() (all display.Maskers) {
	for _, stack := range s.Stacks {
		if stack.Analysis != nil {
			all = append(all, stack.Masker())
		}
	}
	return all
}
