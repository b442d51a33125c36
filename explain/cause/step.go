package cause

import "planwalk/model"

// Instance is the resource instance that the step is about, if it is about one.
func (s *Step) Instance() (model.Instance, bool) {
	if s.Object == nil {
		return model.Instance{}, false
	}
	return *s.Object, true
}

// Owner is the address in the configuration of the block, local, variable or output that holds the step's value.
func (s *Step) Owner() string {
	if s.Object != nil {
		return s.Object.Block().String()
	}
	return s.Fold
}

// Through names the part of the expression that moved the value: "through length(var.zones)". It is empty if there is none to name.
func (s *Step) Through() string {
	if s.Part == nil || s.Part.Whole {
		return ""
	}
	return "through " + s.Part.String()
}
