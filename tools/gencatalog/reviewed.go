package main

import (
	"fmt"
	"maps"
	"strings"

	"planwalk/model"
	"planwalk/provider"
	"planwalk/provider/catalog"
)

// review adds to a provider's types what probing cannot find.
func review(contents catalog.Contents) error {
	for name, schema := range contents.Types[model.Managed] {
		for _, path := range provider.Facts(name).Conditional {
			if !markConditional(schema, path) {
				return fmt.Errorf("%s has no %s: update its conditional fields in types.yaml", name, path)
			}
		}
		// It is unknown without any tags, which is how most trials leave it.
		if tags := schema.Fields["tags_all"]; tags != nil && contents.Name == "aws" {
			tags.Preset = true
		}
		// Terraform plans this type itself, so there is no plugin to ask.
		if name == "terraform_data" {
			schema.Fields["input"].Replace = catalog.InPlace
			schema.Fields["triggers_replace"].Replace = catalog.Forces
			schema.Fields["id"].Stable = true
		}
	}
	return nil
}

func markConditional(schema *catalog.Schema, path string) bool {
	name, rest, nested := strings.Cut(path, ".")
	field := schema.Fields[name]
	if field == nil || nested && field.Block == nil {
		return false
	}
	if !nested || field.Replace == catalog.InPlace {
		field.Replace = catalog.Depends
	}
	if !nested {
		return true
	}
	// Blocks that are alike are shared in a schema kept from the embedded catalog.
	field.Block = &catalog.Schema{Legacy: field.Block.Legacy, Fields: maps.Clone(field.Block.Fields)}
	for name, shared := range field.Block.Fields {
		own := *shared
		field.Block.Fields[name] = &own
	}
	return markConditional(field.Block, rest)
}
