package check

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"planwalk/loader/config"
	"planwalk/provider"
)

// combinations holds a resource against its provider's rules on which arguments go together. Like `terraform validate`,
// it passes what turns on a value:
//
//	resource "server" "a" {}                      an error, if it needs one of image and template
//	resource "server" "a" { image = var.image }   passes, although that may be null
func (f findings) combinations(resource *config.Resource, rules []provider.Combination) {
	body := resource.Body
	lacks := func(name string) bool {
		argument := body.Attribute(name)
		return !body.Sets(name) || argument != nil && f.module.Outline(argument.Value).IsNull()
	}
	has := func(name string) (hcl.Range, bool) {
		if argument := body.Attribute(name); argument != nil {
			value := f.module.Outline(argument.Value)
			return argument.Range, value.IsWhollyKnown() && !value.IsNull() && !strings.HasSuffix(argument.Range.Filename, ".json")
		}
		at := slices.IndexFunc(body.Blocks, func(block *config.Block) bool { return block.Type == name && block.ForEach == nil })
		if at < 0 {
			return hcl.Range{}, false
		}
		return body.Blocks[at].Range, true
	}
	for _, rule := range rules {
		at, hasFirst := has(rule.Names[0])
		switch last := len(rule.Names) - 1; {
		case rule.Kind == provider.OneOf && !slices.ContainsFunc(rule.Names, func(name string) bool { return !lacks(name) }):
			f.report(resource.Range, "Missing required argument", "%s needs %s or %s.", resource.Type, strings.Join(rule.Names[:last], ", "), rule.Names[last])
		case rule.Kind == provider.Needs && hasFirst && lacks(rule.Names[1]):
			f.report(at, "Missing required argument", "With %s, %s also needs %s.", rule.Names[0], resource.Type, rule.Names[1])
		case rule.Kind == provider.Conflict && hasFirst:
			if _, hasBoth := has(rule.Names[1]); hasBoth {
				f.report(at, "Conflicting arguments", "%s takes %s or %s, and not both.", resource.Type, rule.Names[0], rule.Names[1])
			}
		}
	}
}
