package recorded

import (
	"cmp"
	"errors"
	"maps"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/eval/conform"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/model/payload"
	"planwalk/model/term"
	"planwalk/provider"
)

// ComputeData works out a pure data source. It reports false for any other, and when an argument or a file is missing.
func ComputeData(sc *eval.Scope, block *config.Resource, given eval.Arguments) (cty.Value, bool) {
	if !provider.IsPure(block.ResourceName) {
		return cty.NilVal, false
	}
	written, marks := cty.ObjectVal(given.Values).UnmarkDeep()
	if !written.IsWhollyKnown() {
		return cty.NilVal, false
	}
	var computed map[string]cty.Value
	switch product := provider.Facts(block.Type).Computes; product {
	case provider.Template:
		computed = templateFile(sc, block, written)
	case provider.File, provider.SecretFile:
		computed = localFile(sc, written, product == provider.SecretFile)
	case provider.AWSPolicy:
		computed = awsPolicy(written)
	case provider.GooglePolicy:
		computed = googlePolicy(written)
	case provider.ARNParts:
		computed = arnParts(textAt(written, "arn"))
	default:
		computed = cloudInit(written, product == provider.LegacyCloudInit)
		if term.In(written) { // A token does not survive packing.
			computed["id"] = term.Applied(term.Digest, cty.String, term.NotEmpty, cty.StringVal("id"), written)
			if computed["gzip"] == cty.True || computed["base64_encode"] == cty.True || term.Of(model.Attribute("part").In(written)) != nil {
				computed["rendered"] = term.Applied(term.Digest, cty.String, term.NotEmpty, written)
			}
		}
	}
	if computed == nil {
		return cty.NilVal, false
	}
	attributes := maps.Clone(given.Values)
	if schema := sc.In.Schema(block.ResourceName); schema != nil {
		conform.To(schema, attributes)
		conform.FillUnset(schema, attributes)
	}
	for name, value := range computed {
		attributes[name] = value.WithMarks(marks)
	}
	for name, value := range attributes {
		if !value.IsKnown() {
			attributes[name] = model.Null
		}
	}
	return cty.ObjectVal(attributes), true
}

// SameResult reports whether a computed data source gives what state holds. Providers built with
// other versions of Go compress the same document to other bytes.
func SameResult(computed, before cty.Value) bool {
	for _, name := range []string{"rendered", "content_base64", "json", "policy_data", "arn"} {
		if now := textAt(computed, name); now != textAt(before, name) && !payload.SameDocument(now, textAt(before, name)) {
			return false
		}
	}
	return true
}

func textAt(object cty.Value, name string) string {
	text, _ := model.TextOf(eval.Converted(model.Attribute(name).In(object), cty.String))
	return text
}

func templateFile(sc *eval.Scope, block *config.Resource, written cty.Value) map[string]cty.Value {
	name, text := "template of "+block.String(), cty.StringVal(textAt(written, "template"))
	if file := textAt(written, "filename"); file != "" {
		var ok bool
		if text, ok = sc.CallFunction("file", cty.StringVal(file)); !ok {
			return nil
		}
		name = file
	} else if argument := block.Body.Attribute("template"); argument != nil {
		if read := sc.Effects(argument.Value).Files; len(read) == 1 {
			name = read[0].Name
		}
	}
	variables := eval.Converted(model.Attribute("vars").In(written), cty.Map(cty.String))
	if variables.IsNull() {
		variables = cty.EmptyObjectVal
	}
	rendered, err := sc.RenderText(name, text, variables)
	if diags, ok := errors.AsType[hcl.Diagnostics](err); ok {
		sc.In.Report(diags...)
	}
	if err != nil {
		return nil
	}
	rendered = eval.Converted(rendered, cty.String)
	id, ok := sc.CallFunction("sha256", rendered)
	if !ok {
		return nil
	}
	return map[string]cty.Value{"rendered": rendered, "id": id}
}

var localFileFunctions = map[string]string{
	"content": "file", "content_base64": "filebase64", "id": "filesha1", "content_md5": "filemd5", "content_sha1": "filesha1",
	"content_sha256": "filesha256", "content_sha512": "filesha512", "content_base64sha256": "filebase64sha256", "content_base64sha512": "filebase64sha512",
}

func localFile(sc *eval.Scope, written cty.Value, sensitive bool) map[string]cty.Value {
	computed := map[string]cty.Value{}
	for attribute, function := range localFileFunctions {
		value, ok := sc.CallFunction(function, cty.StringVal(textAt(written, "filename")))
		if !ok {
			return nil
		}
		if sensitive && (attribute == "content" || attribute == "content_base64") {
			value = value.Mark(model.Sensitive)
		}
		computed[attribute] = value
	}
	return computed
}

func cloudInit(written cty.Value, legacy bool) map[string]cty.Value {
	options := payload.Options{
		Gzip: textAt(written, "gzip") != "false", Base64: textAt(written, "base64_encode") != "false",
		Boundary: cmp.Or(textAt(written, "boundary"), "MIMEBOUNDARY"), Legacy: legacy,
	}
	var parts []payload.Part
	for _, part := range conform.BlockList(model.Attribute("part").In(written)) {
		parts = append(parts, payload.Part{
			ContentType: textAt(part, "content_type"), Filename: textAt(part, "filename"),
			MergeType: textAt(part, "merge_type"), Content: textAt(part, "content"),
		})
	}
	rendered := strings.ToValidUTF8(payload.CloudInit(parts, options), "\uFFFD")
	computed := map[string]cty.Value{
		"rendered": cty.StringVal(rendered), "gzip": cty.BoolVal(options.Gzip), "base64_encode": cty.BoolVal(options.Base64),
		"id": cty.StringVal(checksum(rendered)),
	}
	if !legacy {
		computed["boundary"] = cty.StringVal(options.Boundary)
	}
	return computed
}
