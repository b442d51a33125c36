package config

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// IsOverride reports whether a file's name, without its extension, is that of an override file.
func IsOverride(stem string) bool { return stem == "override" || strings.HasSuffix(stem, "_override") }

// override merges the blocks of an override file into those read before it.
func (c *Config) override(blocks, overrides []*Block) []*Block {
	byIdentity := map[string]*Block{}
	for _, block := range blocks {
		byIdentity[identity(block)] = block
	}
	for _, block := range overrides {
		base := byIdentity[identity(block)]
		switch {
		case block.Type == "locals":
			c.overrideLocals(blocks, block)
		case block.Type == "terraform" || block.Type == "provider" && base == nil:
			blocks = append(blocks, block)
		case base == nil || len(block.Labels) == 0:
			c.fail(block.Range, "Missing block to override", "An override file can only change a block that another file declares, and none declares %s.", identity(block))
		default:
			c.refuseOverrides(block.Body)
			mergeBody(base.Body, block.Body)
		}
	}
	return blocks
}

// refuseOverrides reports what no override file may hold.
func (c *Config) refuseOverrides(body *Body) {
	if dependsOn := body.Attribute("depends_on"); dependsOn != nil && !isEmptyList(dependsOn) {
		c.fail(dependsOn.Range, "Unsupported override", "depends_on cannot be overridden.")
	}
	for _, block := range body.Blocks {
		switch block.Type {
		case "lifecycle":
			c.refuseOverrides(block.Body)
		case "precondition", "postcondition", "validation":
			c.fail(block.Range, "Unsupported override", "%s blocks cannot be overridden.", block.Type)
		}
	}
}

func isEmptyList(attribute *Attribute) bool {
	list, ok := attribute.Value.(*hclsyntax.TupleConsExpr)
	return ok && len(list.Exprs) == 0
}

// keepsBase reports whether an argument of an override file has no effect:
//
//	ignore_changes = []          keeps the base's list, and nothing undoes the base's `all`
//	replace_triggered_by = [a.b] is never read
//	providers = {}               keeps the base's
func keepsBase(base *Body, override *Attribute) bool {
	switch override.Name {
	case "replace_triggered_by", "depends_on":
		return true
	case "ignore_changes":
		old := base.Attribute(override.Name)
		return isEmptyList(override) || old != nil && keyword(old.Value) == "all"
	case "providers":
		passed, ok := override.Value.(*hclsyntax.ObjectConsExpr)
		return ok && len(passed.Items) == 0
	}
	return false
}

func identity(block *Block) string {
	words := append([]string{block.Type}, block.Labels...)
	if alias := block.Body.Attribute("alias"); alias != nil && block.Type == "provider" {
		text, _ := constantText(alias.Value)
		words = append(words, text)
	}
	return strings.Join(words, " ")
}

func (c *Config) overrideLocals(blocks []*Block, override *Block) {
	for _, local := range override.Body.Attributes {
		i := slices.IndexFunc(blocks, func(b *Block) bool { return b.Type == "locals" && b.Body.Attribute(local.Name) != nil })
		if i < 0 {
			c.fail(local.Range, "Missing base local value definition to override", "No other file defines local.%s.", local.Name)
			continue
		}
		*blocks[i].Body.Attribute(local.Name) = *local
	}
}

// mergeBody replaces arguments by name, and nested blocks by type. Only lifecycle is merged argument by argument.
func mergeBody(base, override *Body) {
	if base.Attribute("count") != nil && override.Attribute("for_each") != nil || base.Attribute("for_each") != nil && override.Attribute("count") != nil {
		base.take("for_each") // The engines keep both, and count wins.
		override.take("for_each")
	}
	for _, attribute := range override.Attributes {
		if keepsBase(base, attribute) {
			continue
		}
		base.Blocks = slices.DeleteFunc(base.Blocks, func(b *Block) bool { return generatedType(b) == attribute.Name })
		if old := base.Attribute(attribute.Name); old != nil {
			*old = *attribute
		} else {
			base.Attributes = append(base.Attributes, attribute)
		}
	}
	var added []*Block
	for _, block := range override.Blocks {
		if block.Type == "lifecycle" {
			if !base.Sets("lifecycle") {
				base.Blocks = append(base.Blocks, &Block{Type: block.Type, Body: &Body{Range: block.Body.Range}, Range: block.Range})
			}
			for _, lifecycle := range base.BlocksOf("lifecycle") {
				mergeBody(lifecycle.Body, block.Body)
			}
			continue
		}
		base.Blocks = slices.DeleteFunc(base.Blocks, func(b *Block) bool { return generatedType(b) == generatedType(block) })
		base.take(generatedType(block))
		added = append(added, block)
	}
	base.Blocks = append(base.Blocks, added...)
}

// generatedType is the type of the blocks that a block stands for, before dynamic ones are decoded.
func generatedType(block *Block) string {
	if block.Type == "dynamic" && len(block.Labels) == 1 {
		return block.Labels[0]
	}
	return block.Type
}
