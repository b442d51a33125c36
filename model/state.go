package model

// State is what exists.
type State struct {
	Objects []*Object
	Outputs map[string]Lazy
	// Raw says that it was read from a state file. Only that form records CreateBeforeDestroy.
	Raw bool
	// Secrets holds the text of every value that the state marks as sensitive.
	Secrets []string
}

// Object is one real thing, or the last result of a data source.
type Object struct {
	Address             Instance
	Deposed             string
	Tainted             bool
	CreateBeforeDestroy bool
	// SchemaVersion is that of its type's schema when it was stored.
	SchemaVersion int64
	// Dependencies are the blocks that the object depended on, directly or not, when it was last applied.
	Dependencies []Resource
	Value        Lazy
	// Provider is the configuration that last applied it. It is nil if that is not on record, or is a default one of the root module.
	Provider *ProviderInstance
}

// ProviderInstance is a provider block, with the key that OpenTofu gives one that has for_each.
type ProviderInstance struct {
	Module      Module
	Type, Alias string
	Key         Key
}
