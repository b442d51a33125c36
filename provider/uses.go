package provider

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
	"planwalk/provider/catalog"
)

// Use says by which arguments a provider's objects take on an identity, or join a security group. Hundreds of types have one, so they are
// found in the schemas.
type Use struct {
	Kind GrantKind
	// Provider starts the names of the types, and Of is the type of what they use.
	Provider, Of string
	// Endings are those of "TYPE.ARGUMENT", and Except those that do not count.
	Endings, Except Names
	// Namespace is the argument within which the name of what is used holds.
	Namespace string
}

// deepestUse is the depth of a cron job's spec.job_template.spec.template.spec.service_account_name. Some schemas nest almost without end.
const deepestUse = 6

// usesOf has a grant for each argument by which a type uses an identity or a group.
func usesOf(resourceType string) (grants []Grant) {
	uses := slices.DeleteFunc(slices.Clone(KnownAccess().Uses), func(use Use) bool { return !strings.HasPrefix(resourceType, use.Provider+"_") })
	if len(uses) == 0 {
		return nil
	}
	found := func(path string, computed bool) {
		endsIn := func(ending string) bool { return strings.HasSuffix(path, ending) }
		for _, use := range uses {
			if slices.ContainsFunc(use.Endings, endsIn) && !slices.ContainsFunc(use.Except, endsIn) {
				grants = append(grants, Grant{Kind: use.Kind, Role: Names{path[len(resourceType)+1:]}, RoleOf: use.Of, Namespace: use.Namespace, Defaulted: computed})
			}
		}
	}
	if schema := catalog.Builtin().Schema(model.Managed, resourceType); schema != nil {
		eachText(schema, resourceType, deepestUse, found)
	}
	slices.SortFunc(grants, func(x, y Grant) int { return slices.Compare(x.Role, y.Role) })
	return grants
}

// eachText visits the arguments that hold a text or several.
func eachText(schema *catalog.Schema, path string, depth int, visit func(path string, computed bool)) {
	for name, field := range schema.Fields {
		switch {
		case field.Block != nil && depth > 1:
			eachText(field.Block, path+"."+name, depth-1, func(path string, computed bool) { visit(path, computed || field.Computed) })
		case field.Block == nil && (field.Required || field.Optional):
			eachTextIn(field.Type, path+"."+name, func(path string) { visit(path, field.Computed) })
		}
	}
}

func eachTextIn(kind cty.Type, path string, visit func(path string)) {
	switch {
	case kind == cty.String:
		visit(path)
	case kind.IsListType() || kind.IsSetType():
		eachTextIn(kind.ElementType(), path, visit)
	case kind.IsObjectType():
		for name := range kind.AttributeTypes() {
			eachTextIn(kind.AttributeType(name), path+"."+name, visit)
		}
	}
}
