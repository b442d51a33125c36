// Package catalog knows providers' resource types: their arguments and blocks, and which of them force replacement.
package catalog

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/go-version"

	"planwalk/model"
)

//go:embed catalog.zip
var embedded string

// Catalog is a set of providers. It is safe for concurrent use, and its zero value is empty.
type Catalog struct {
	archive *archive

	// A catalog made by With holds the user's providers, over the catalog that it was made from.
	user []Contents
	base *Catalog

	schemas sync.Map // typeKey to *Schema
}

// Contents is one provider with all of its types.
type Contents struct {
	Provider
	Types map[model.Mode]map[string]*Schema
	// Settings describes the provider block. The archive leaves it out.
	Settings *Schema
	// read, if it is set, gives the schemas, and Types has only their names.
	read func(model.Mode, string) *Schema
}

type typeKey struct {
	mode model.Mode
	name string
}

var builtin = sync.OnceValue(func() *Catalog { return &Catalog{archive: openArchive(embedded)} })

// Builtin is the catalog embedded in the binary.
func Builtin() *Catalog { return builtin() }

// Schema describes a type, or is nil for an unknown one.
func (c *Catalog) Schema(mode model.Mode, typeName string) *Schema {
	key := typeKey{mode, typeName}
	schema, ok := c.schemas.Load(key)
	if !ok {
		schema, _ = c.schemas.LoadOrStore(key, c.find(mode, typeName))
	}
	return schema.(*Schema)
}

func (c *Catalog) find(mode model.Mode, typeName string) *Schema {
	if c.archive != nil {
		return c.archive.schema(mode, typeName)
	}
	for _, p := range c.user {
		if schema, has := p.Types[mode][typeName]; has && p.read != nil {
			return p.read(mode, typeName)
		} else if has {
			return schema
		}
	}
	// The user's schema of a provider is complete, so a type that it lacks does not exist in their version.
	prefix, _, _ := strings.Cut(typeName, "_")
	if c.base == nil || c.userProvider(prefix) != nil {
		return nil
	}
	return c.base.Schema(mode, typeName)
}

// Provider finds a provider by its type name, such as "aws".
func (c *Catalog) Provider(name string) (Provider, bool) {
	switch p := c.userProvider(name); {
	case p != nil:
		return p.Provider, true
	case c.archive != nil:
		return c.archive.provider(name)
	case c.base != nil:
		return c.base.Provider(name)
	}
	return Provider{}, false
}

// Types lists a provider's type names, sorted.
func (c *Catalog) Types(provider string, mode model.Mode) []string {
	switch p := c.userProvider(provider); {
	case p != nil:
		return sortedKeys(p.Types[mode])
	case c.archive != nil:
		return c.archive.types(provider, mode)
	case c.base != nil:
		return c.base.Types(provider, mode)
	}
	return nil
}

func (c *Catalog) userProvider(name string) *Contents {
	if i := slices.IndexFunc(c.user, func(p Contents) bool { return p.Name == name }); i >= 0 {
		return &c.user[i]
	}
	return nil
}

// MajorsAhead is by how many major versions the catalog's provider is newer than a locked one. It is zero for a provider that is the user's own.
func (p Provider) MajorsAhead(locked string) int {
	own, unversioned := version.NewVersion(p.Version)
	other, err := version.NewVersion(locked)
	if p.FromUser || unversioned != nil || err != nil {
		return 0
	}
	return own.Segments()[0] - other.Segments()[0]
}
