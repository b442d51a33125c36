package eval

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/assets/catalog"
	"planwalk/model"
)

// This file holds the rules of single resource types that the catalog's flags cannot state. Each has a recorded case.

// builtinData is the one resource type that is Terraform's own, so all its rules are known.
const builtinData = "terraform_data"

// normalise rewrites arguments as their provider does before it compares them.
func normalise(resourceType string, schema *catalog.Schema, values map[string]cty.Value) {
	switch resourceType {
	case "random_string", "random_password": // Two names for one switch.
		on := firstSet(values["numeric"], values["number"], cty.True)
		values["numeric"], values["number"] = on, on
	case "aws_iam_policy_document":
		values["version"] = firstSet(values["version"], cty.StringVal("2012-10-17"))
		editBlocks(schema, values, "statement", func(statement map[string]cty.Value) {
			statement["effect"] = firstSet(statement["effect"], cty.StringVal("Allow"))
		})
	case "aws_security_group", "aws_default_security_group":
		editBlocks(schema, values, "ingress", nameProtocol)
		editBlocks(schema, values, "egress", nameProtocol)
	case "aws_security_group_rule":
		nameProtocol(values)
	case "google_storage_bucket":
		respell(values, "location", strings.ToUpper)
	case "google_project":
		respell(values, "folder_id", func(id string) string { return strings.TrimPrefix(id, "folders/") })
	case "google_dataplex_aspect_type":
		respell(values, "metadata_template", compactJSON)
	case "google_bigquery_routine":
		respell(values, "return_type", compactJSON)
	}
}

func respell(values map[string]cty.Value, name string, spell func(string) string) {
	if text, ok := model.TextOf(firstSet(values[name], cty.DynamicVal)); ok {
		values[name] = cty.StringVal(spell(text)).WithSameMarks(values[name])
	}
}

// compactJSON sorts the keys of a document and drops its white space.
func compactJSON(text string) string {
	var document any
	if json.Unmarshal([]byte(text), &document) != nil {
		return text
	}
	compact, _ := json.Marshal(document)
	return string(compact)
}

func firstSet(values ...cty.Value) cty.Value {
	return values[slices.IndexFunc(values, func(value cty.Value) bool { return !isUnset(value) })]
}

func editBlocks(schema *catalog.Schema, values map[string]cty.Value, name string, edit func(map[string]cty.Value)) {
	if schema.Fields[name] != nil && !isUnset(values[name]) {
		values[name] = eachBlock(catalog.List, values[name], func(_ model.Key, block map[string]cty.Value) { edit(block) })
	}
}

var protocolNames = map[string]string{"all": "-1", "1": "icmp", "6": "tcp", "17": "udp", "58": "icmpv6"}

func nameProtocol(rule map[string]cty.Value) {
	if written, ok := model.TextOf(converted(firstSet(rule["protocol"], cty.DynamicVal), cty.String)); ok {
		written = strings.ToLower(written)
		rule["protocol"] = cty.StringVal(cmp.Or(protocolNames[written], written)).WithSameMarks(rule["protocol"])
	}
}

// forcingFor settles, from the two values, whether a change of a top-level argument forces replacement.
func forcingFor(resourceType, name string, given, was cty.Value) (catalog.Forcing, bool) {
	random := strings.HasPrefix(resourceType, "random_")
	switch {
	case !given.IsWhollyKnown() || !was.IsWhollyKnown():
	case resourceType == "null_resource" && name == "triggers", random && name == "keepers" && resourceType != "random_bytes":
		return catalog.InPlace, onlyAddsNulls(given, was)
	case random && name == "override_special":
		return catalog.Forces, (!isEmpty(given) || !isEmpty(was)) && !model.Same(given, was)
	case resourceType == builtinData:
		return catalog.InPlace, given.IsNull() && was.IsNull()
	}
	return catalog.Unprobed, false
}

func onlyAddsNulls(given, was cty.Value) bool {
	now := attributesOf(given)
	for key, old := range attributesOf(was) {
		if value, kept := now[key]; !kept || !model.Same(value, old) {
			return false
		}
		delete(now, key)
	}
	for _, added := range now {
		if !added.IsNull() {
			return false
		}
	}
	return true
}

// keepsUnwritten reports whether a provider leaves a block alone that is in state and not written,
// although its schema does not say so.
func keepsUnwritten(resourceType, block string) bool {
	return resourceType == "aws_instance" && block == "credit_specification"
}

// isPolicy reports whether an argument is an IAM policy, whose layout its provider disregards.
func isPolicy(resourceType string, path model.Path) bool {
	return strings.HasPrefix(resourceType, "aws_") && strings.HasSuffix(path.String(), "policy")
}

// timeAnchors are the arguments that the time provider takes an id from, even in an update.
var timeAnchors = map[string]string{"time_offset": "base_rfc3339", "time_rotating": "rfc3339"}

// plansEverything reports whether a provider knows all of a new object's attributes while planning.
func plansEverything(resourceType string, given map[string]cty.Value) bool {
	return resourceType == "time_static" && !isUnset(given["rfc3339"])
}

// translated is an object after a move from one type to another. It reports false if only its provider can tell.
func translated(object cty.Value, from, to string) (cty.Value, bool) {
	if from != "null_resource" || to != builtinData {
		return object, from == to
	}
	return bareData(model.Attribute("id").In(object), model.Attribute("triggers").In(object)), true
}

// bareData is a terraform_data with no input, as a move or an import leaves it.
func bareData(id, triggers cty.Value) cty.Value {
	return cty.ObjectVal(map[string]cty.Value{"id": id, "input": model.Null, "output": model.Null, "triggers_replace": triggers})
}
