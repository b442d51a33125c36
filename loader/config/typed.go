package config

// FaultOf says what is wrong with a reference that is not written in the module, but is read as if it stood in a block that is
// repeated in that way. Both texts are empty if nothing is.
func (c *Config) FaultOf(ref Reference, module *Module, repetition Repetition, hasSelf bool) (summary, detail string) {
	return validator{Config: c, module: module}.fault(ref, context{Repetition: repetition, self: hasSelf})
}
