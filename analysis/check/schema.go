package check

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"planwalk/eval/funcs"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/provider"
	"planwalk/provider/catalog"
)

// findings reports what one provider's schema says, as warnings if the configuration uses another version of it.
type findings struct {
	*checker
	module   *config.Module
	provider string
}

func (f findings) report(at hcl.Range, summary, format string, args ...any) {
	diagnostic := model.Error(at, summary, format, args...)
	if caveat, mismatches := f.mismatches[f.provider]; mismatches {
		diagnostic.Severity, diagnostic.Detail = hcl.DiagWarning, diagnostic.Detail+caveat
		f.mismatches[f.provider] = " That too may be no fault." // The reason is given once.
	}
	f.add(diagnostic)
}

func (k *checker) resource(module *config.Module, resource *config.Resource) {
	owner, ok := k.provider(module, resource.Provider.Name)
	if !ok || owner.Namespace != "hashicorp" && !owner.FromUser {
		k.undeclaredProvider(module, resource)
	}
	if !ok || resource.Mode == model.Ephemeral {
		return
	}
	f := findings{k, module, owner.Name}
	if schema := k.catalog.Schema(resource.Mode, resource.Type); schema != nil {
		f.body(resource.Body, schema, resource.Type, resource.Range)
		if resource.Mode == model.Managed && !owner.FromUser {
			f.combinations(resource, k.rules.Get(resource.Type, func() []provider.Combination { return provider.CombinationsOf(resource.Type) }))
		}
		for _, path := range resource.IgnoreChanges {
			if name, _ := path[0].Name(); schema.Fields[name] == nil {
				f.report(resource.IgnoreRange, "Unsupported attribute", "%s has no argument %q to ignore.%s", resource.Type, name, config.DidYouMean(name, fieldNames(schema)))
			}
		}
		return
	}
	kind, otherKind, otherMode := "resource type", "data", model.Data
	if resource.Mode == model.Data {
		kind, otherKind, otherMode = "data source", "resource", model.Managed
	}
	hint := config.DidYouMean(resource.Type, k.catalog.Types(owner.Name, resource.Mode))
	if k.catalog.Schema(otherMode, resource.Type) != nil {
		hint = " Did you mean a " + otherKind + " block?"
	}
	f.report(resource.Range, "Invalid "+kind, "The %s provider has no %s %q.%s", owner.Name, kind, resource.Type, hint)
}

func (f findings) body(body *config.Body, schema *catalog.Schema, owner string, header hcl.Range) {
	names := fieldNames(schema)
	for _, argument := range body.Attributes {
		switch field := schema.Fields[argument.Name]; {
		case field == nil:
			f.report(argument.Range, "Unsupported argument", "%s has no argument %q.%s", owner, argument.Name, config.DidYouMean(argument.Name, names))
		case field.Block != nil && !strings.HasSuffix(argument.Range.Filename, ".json"):
			f.report(argument.Range, "Unsupported argument", "%s is a block of %s. Write it without the equals sign.", argument.Name, owner)
		case field.Block == nil && !field.IsBlockLike():
			f.value(argument, field, owner)
		}
	}
	for _, block := range body.Blocks {
		switch field := schema.Fields[block.Type]; {
		case field == nil:
			f.report(block.Range, "Unsupported block type", "%s has no %q block.%s", owner, block.Type, config.DidYouMean(block.Type, names))
		case field.Block != nil && block.ForEach != nil && f.module.Outline(block.ForEach).IsKnown() && model.Length(f.module.Outline(block.ForEach)) == 0:
			// Content that is never made is never read.
		case field.Block != nil:
			f.body(block.Body, field.Block, block.Type, block.Range)
		case !field.IsBlockLike():
			f.report(block.Range, "Unsupported block type", "%s is an argument of %s. Write it with an equals sign.", block.Type, owner)
		}
	}
	for _, name := range names {
		switch field := schema.Fields[name]; {
		case body.Sets(name):
		case field.Block == nil && field.Required:
			f.report(header, "Missing required argument", "%s needs the argument %q.", owner, name)
		case field.MinItems > 0:
			f.report(header, "Insufficient "+name+" blocks", "%s needs a %s block.", owner, name)
		}
	}
}

func (f findings) value(argument *config.Attribute, field *catalog.Field, owner string) {
	value := f.module.Outline(argument.Value)
	if !field.Required && !field.Optional && value.IsKnown() && !value.IsNull() {
		f.report(argument.Range, "Value for unconfigurable attribute", "The provider decides the %s of %s, so it cannot be set.", argument.Name, owner)
	} else if _, err := funcs.Convert(value, field.Type); err != nil {
		f.report(argument.Value.Range(), "Incorrect attribute value type", "The %s of %s has the wrong type: %s.", argument.Name, owner, err)
	}
}

func fieldNames(schema *catalog.Schema) []string { return slices.Sorted(maps.Keys(schema.Fields)) }
