package origin

import (
	"context"

	"planwalk/eval"
	"planwalk/eval/recorded"
	"planwalk/loader/config"
	"planwalk/model"
)

// Assigned finds what gives a root variable the value that is in force. It reports false when the default, or nothing, does.
// A plan does not say where its values came from, so a file or a flag is named only if it gives the same.
func Assigned(s *eval.Snapshot, variable *config.Variable) (config.Assignment, bool) {
	if _, planned := s.Fixed[variable.Name]; planned {
		unfixed := s.Inputs
		unfixed.Fixed = nil
		if !model.Same(s.Variable(model.Root, variable.Name), recorded.Applied(context.Background(), unfixed, nil, nil).Variable(model.Root, variable.Name)) {
			return config.Assignment{Name: variable.Name, Origin: "the plan"}, true
		}
	}
	assignment, assigned := s.Assignment(variable.Name)
	return assignment, assigned && (variable.Nullable || assignment.Value == nil || !s.ModuleScope(model.Root).Value(assignment.Value).IsNull())
}
