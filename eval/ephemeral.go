package eval

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/provider/catalog"
)

// ephemeral marks a value as one that is never stored. Every such value starts here.
func (s *Snapshot) ephemeral(value cty.Value) cty.Value {
	s.hasEphemeral = true
	return value.Mark(model.Unstored)
}

// refuseEphemeral reports an ephemeral value in a place that Terraform stores, unless the place allows one:
//
//	provider "vault" { token = var.token }        fine: nothing of a provider block is stored
//	resource "a" "b" { password = var.token }     an error
//	resource "a" "b" { password_wo = var.token }  fine: the argument is write-only
func (m *Module) refuseEphemeral(value cty.Value, allowed bool, at hcl.Range, rule string) {
	if !allowed && m.hasEphemeral && value.HasMarkDeep(model.Unstored) {
		m.Report(model.Error(at, "Invalid use of ephemeral value", "This value is ephemeral, and %s.", rule))
	}
}

// RefuseEphemeralArguments is for the body of a resource or a data source.
func (m *Module) RefuseEphemeralArguments(block *config.Resource, given Arguments) {
	schema := m.Schema(block.ResourceName)
	if block.Mode == model.Ephemeral || schema == nil && block.Mode == model.Managed {
		return // Which of its arguments are write-only is not known.
	}
	for name, value := range given.Values {
		if m.hasEphemeral && value.ContainsMarked() {
			m.refuseEphemeral(value, mayBeWriteOnly(schema, name), m.Field(block.Body, name).Range(), name+" would be stored in the state")
		}
	}
}

func mayBeWriteOnly(schema *catalog.Schema, name string) bool {
	if schema == nil {
		return false
	}
	field := schema.Fields[name]
	if field == nil || field.WriteOnly {
		return true
	}
	if field.Block == nil {
		return field.IsBlockLike() || field.Type.IsObjectType() // The catalog keeps no flags of nested attributes.
	}
	return slices.ContainsFunc(slices.Collect(maps.Keys(field.Block.Fields)), func(inner string) bool { return mayBeWriteOnly(field.Block, inner) })
}
