package config

import (
	"cmp"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
)

func (d *decoder) resource(block *Block) *Resource {
	body := block.Body
	resource := &Resource{
		ResourceName: model.ResourceName{Mode: resourcePrefixes[block.Type], Type: block.Labels[0], Name: block.Labels[1]},
		Repetition:   d.repetition(body),
		DependsOn:    d.dependsOn(body),
		Range:        block.Range,
	}
	resource.Provider.Name, _, _ = strings.Cut(resource.Type, "_")
	if provider := body.take("provider"); provider != nil {
		resource.Provider, resource.ProviderRange, resource.ProviderKey = d.providerName(provider), provider.Range(), d.providerKey(provider)
	}
	if resource.Mode == model.Managed {
		resource.Connection, resource.Provisioners = connection(body), d.provisioners(body)
	}
	if lifecycle := d.only(body.takeBlocks("lifecycle")); lifecycle != nil {
		d.lifecycle(lifecycle, resource)
	}
	resource.Body = d.dynamicBlocks(body)
	d.module.Resources[resource.ResourceName] = resource
	return resource
}

func (d *decoder) repetition(body *Body) Repetition {
	repetition := Repetition{Count: body.take("count"), ForEach: body.take("for_each")}
	if repetition.Count != nil && repetition.ForEach != nil {
		d.fail(repetition.ForEach.Range(), `Invalid combination of "count" and "for_each"`, "A block is repeated by count or by for_each, never both.")
		repetition.Count = nil
	}
	return repetition
}

func (d *decoder) enabled(lifecycle *Body, repetition *Repetition) {
	enabled := lifecycle.take("enabled")
	switch name, _ := repetition.Argument(); {
	case enabled == nil:
	case d.Engine != model.Tofu:
		d.fail(enabled.Range(), "Unsupported argument", "Only OpenTofu has lifecycle { enabled }. If this is written for it, pass --engine tofu.")
	case name != "":
		d.fail(enabled.Range(), `Invalid combination of "`+name+`" and "enabled"`, "A block has only one of count, for_each and enabled.")
	default:
		repetition.Enabled = enabled
	}
}

func (d *decoder) lifecycle(block *Block, resource *Resource) {
	body := block.Body
	d.enabled(body, &resource.Repetition)
	for _, argument := range body.Attributes {
		if resource.Mode != model.Managed {
			d.fail(argument.Range, "Invalid lifecycle argument", "Only a resource block has %s, since only it makes an object.", argument.Name)
		}
	}
	destroy := d.flag(body, "destroy")
	if destroy.written && d.Engine != model.Tofu {
		d.fail(destroy.Range, "Unsupported argument", "Terraform has destroy = false only in a removed block.")
	}
	resource.Lifecycle = Lifecycle{
		CreateBeforeDestroy: d.flag(body, "create_before_destroy"),
		PreventDestroy:      d.flag(body, "prevent_destroy"),
		Abandon:             destroy.written && !destroy.On,
		ReplaceTriggeredBy:  d.list(body, "replace_triggered_by"),
		Conditions:          d.conditions(body, "precondition", "postcondition"),
	}
	for _, trigger := range body.takeBlocks("action_trigger") {
		if d.Engine == model.Tofu {
			d.fail(trigger.Range, "Unsupported block type", "Only Terraform has actions. If this is written for it, pass --engine terraform.")
		}
		decoded := &ActionTrigger{Actions: d.list(trigger.Body, "actions"), Condition: trigger.Body.take("condition")}
		for _, event := range d.list(trigger.Body, "events") {
			decoded.Events = append(decoded.Events, keyword(event))
		}
		resource.ActionTriggers = append(resource.ActionTriggers, decoded)
	}
	if ignored := body.Attribute("ignore_changes"); ignored != nil {
		resource.IgnoreRange = ignored.Range
		if resource.IgnoreAll = keyword(ignored.Value) == "all"; resource.IgnoreAll {
			body.take("ignore_changes")
		}
	}
	for _, element := range d.list(body, "ignore_changes") {
		traversal, diags := hcl.AbsTraversalForExpr(element)
		if diags.HasErrors() {
			d.fail(element.Range(), "Invalid ignore_changes entry", `An entry is an argument of this resource, such as ami or tags["Name"].`)
			continue
		}
		resource.IgnoreChanges = append(resource.IgnoreChanges, PathOf(traversal))
		if last, ok := traversal[len(traversal)-1].(hcl.TraverseIndex); ok && last.Key.Type() == cty.String {
			resource.IgnoredKeys = append(resource.IgnoredKeys, PathOf(traversal))
		}
	}
	d.rejectRest(block, "create_before_destroy", "prevent_destroy", "ignore_changes", "replace_triggered_by",
		"precondition", "postcondition", "action_trigger")
}

func connection(body *Body) *Body {
	for _, block := range body.takeBlocks("connection") {
		return block.Body
	}
	return nil
}

func (d *decoder) provisioners(body *Body) []*Provisioner {
	var provisioners []*Provisioner
	for _, block := range body.takeBlocks("provisioner") {
		if len(block.Labels) != 1 {
			d.fail(block.Range, "Wrong number of labels", "A provisioner block takes one label, its type.")
			continue
		}
		provisioners = append(provisioners, &Provisioner{
			Type:              block.Labels[0],
			OnDestroy:         d.choice(block.Body, "when", "create", "destroy"),
			ContinueOnFailure: d.choice(block.Body, "on_failure", "fail", "continue"),
			Connection:        connection(block.Body),
			Body:              block.Body,
			Range:             block.Range,
		})
	}
	return provisioners
}

// choice reads an argument that is one of two keywords, and reports whether it is the one that is not the default.
func (d *decoder) choice(body *Body, name, usual, other string) bool {
	expression := body.take(name)
	word := keyword(expression)
	if expression != nil && word != usual && word != other {
		d.fail(expression.Range(), `Invalid "`+name+`" keyword`, "%s is either %s or %s.", name, usual, other)
	}
	return word == other
}

// dynamicBlocks rewrites `dynamic "x" { content {…} }` as a block of type x that has a ForEach, at every depth.
func (d *decoder) dynamicBlocks(body *Body) *Body {
	for _, block := range body.Blocks {
		if block.Type == "dynamic" && len(block.Labels) == 1 {
			block.ForEach = d.require(block, "for_each")
			block.Iterator = cmp.Or(keyword(block.Body.take("iterator")), block.Labels[0])
			contents := block.Body.BlocksOf("content")
			block.Type, block.Labels, block.Body = block.Labels[0], nil, &Body{}
			if len(contents) == 1 {
				block.Body = contents[0].Body
			} else {
				d.fail(block.Range, "Invalid dynamic block", "A dynamic block has exactly one content block.")
			}
		}
		d.dynamicBlocks(block.Body)
	}
	return body
}

// ActionName is the block that an entry of an action_trigger names, without any key: "action.local_command.flush".
func ActionName(entry Expression) string {
	path := PathOf(importTraversal(entry, nil))
	return path[:min(len(path), 3)].String()
}
