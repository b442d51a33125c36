package repo

import (
	"slices"

	"planwalk/display/secret"
	"planwalk/loader"
	"planwalk/model"
	"planwalk/provider"
)

// learnStoredSecrets finds, in a stack's own state, the outputs that the stacks before it declare sensitive.
// A state keeps what it has read from another without the marks.
func (m *member) learnStoredSecrets(input *loader.Input) {
	var names []string
	for _, other := range m.upstream {
		if other.now.Config != nil {
			for name, output := range other.now.Config.Root.Outputs {
				if output.Sensitive {
					names = append(names, name)
				}
			}
		}
	}
	if input.State == nil || names == nil {
		return
	}
	found := slices.Clip(input.State.Secrets)
	for _, object := range input.State.Objects {
		if reader, reads := provider.ReadsState(object.Address.Type); reads && object.Address.Mode == model.Data {
			for key, value := range model.Elements(model.Attribute(reader.All).In(object.Value.Get())) {
				if name, _ := key.Name(); slices.Contains(names, name) {
					found = append(found, secret.InOutput(value)...)
				}
			}
		}
	}
	input.State.Secrets = found
}
