package gaps

import (
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"planwalk/display"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/provider/catalog"
)

// Schemas gives a type's schema in one version of a provider, or nil, and says whether its defaults are known.
type Schemas func(model.ResourceName) (schema *catalog.Schema, hasDefaults bool)

// bump holds where two versions of a provider differ, of all that a configuration uses.
type bump struct{ dropped, defaults, untold map[string]bool }

// describeBump says in a sentence or two what the new version of a provider means for the code.
func describeBump(c *config.Config, was, now Schemas) string {
	b := bump{map[string]bool{}, map[string]bool{}, map[string]bool{}}
	blocks := map[model.ResourceName][]*config.Body{}
	for _, module := range c.Modules() {
		for name, resource := range module.Resources {
			kind := model.ResourceName{Mode: name.Mode, Type: name.Type}
			blocks[kind] = append(blocks[kind], resource.Body)
		}
	}
	for kind, bodies := range blocks {
		old, hadDefaults := was(kind)
		if old == nil {
			continue
		}
		name := kind.Type
		if kind.Mode == model.Data {
			name = "data." + name
		}
		schema, hasDefaults := now(kind)
		if schema == nil {
			b.dropped[name] = true
			continue
		} else if kind.Mode == model.Managed && (!hadDefaults || !hasDefaults) {
			b.untold[name] = true
		}
		for _, body := range bodies {
			b.compare(name, body, old, schema, hadDefaults && hasDefaults)
		}
	}
	listed := func(names map[string]bool) string { return display.List(slices.Sorted(maps.Keys(names)), len(names)) }
	text := "it drops no argument that is written here"
	if len(b.dropped) > 0 {
		text = "it drops " + listed(b.dropped)
	}
	if len(b.defaults) > 0 {
		text += "; it has another default for " + listed(b.defaults)
	} else if len(b.untold) == 0 {
		text += "; it changes no default that applies here"
	}
	if len(b.untold) > 0 {
		text += "; it would not tell its defaults for " + listed(b.untold)
	}
	return text
}

func (b bump) compare(prefix string, body *config.Body, old, schema *catalog.Schema, withDefaults bool) {
	for name, was := range old.Fields {
		switch now, path := schema.Fields[name], prefix+"."+name; {
		case body.Sets(name) && (now == nil || now.Block == nil && !now.Optional && !now.Required):
			b.dropped[path] = true
		case now == nil:
		case was.Block != nil && now.Block != nil:
			for _, block := range body.BlocksOf(name) {
				b.compare(path, block.Body, was.Block, now.Block, withDefaults)
			}
		case withDefaults && !body.Sets(name) && spellDefault(was) != spellDefault(now):
			b.defaults[path+" ("+spellDefault(was)+" → "+spellDefault(now)+")"] = true
		}
	}
}

func spellDefault(field *catalog.Field) string {
	if field.Default == cty.NilVal {
		return "none"
	}
	text, _ := ctyjson.SimpleJSONValue{Value: field.Default}.MarshalJSON()
	return string(text)
}
