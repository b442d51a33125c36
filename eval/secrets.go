package eval

import (
	"path"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/display/secret"
	"planwalk/eval/funcs"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/model/term"
)

// This file tells the masker of secrets that no mark follows.

// keepsTexts are the functions that give strings only as they got them, besides those that pick a part or join collections.
var keepsTexts = map[string]bool{
	"keys": true, "values": true, "toset": true, "tolist": true, "tomap": true, "tostring": true, "distinct": true, "compact": true,
	"coalesce": true, "coalescelist": true, "slice": true, "sort": true, "reverse": true, "one": true, "setproduct": true,
	"setintersection": true, "setsubtract": true, "matchkeys": true, "transpose": true, "nonsensitive": true,
}

var parsers = map[string]bool{"jsondecode": true, "yamldecode": true, "csvdecode": true}

// followSecrets looks at the result of a call.
func (r *run) followSecrets(name string, args []cty.Value, result cty.Value) {
	secrets := r.In.Secrets
	if strings.HasPrefix(name, WrapperPrefix) {
		name = name[strings.LastIndexByte(name, ' ')+1:]
	}
	switch {
	case secrets.Reveals() || len(args) == 0 || result.Type() == cty.Bool || result.Type() == cty.Number || term.Of(result) != nil:
	case keepsTexts[name] || joinsCollections[name] || funcs.ReadsFile(name) && name != "templatefile":
	case name == "get_env":
		if len(args) == 1 || !result.RawEquals(args[1]) {
			secrets.AddOutside(result)
		}
	case name == "fileset":
		folder, _ := FileName(args[0])
		for _, element := range model.Elements(result) {
			if file, _ := FileName(element); r.hidesFile(path.Join(folder, file)) {
				secrets.AddOutside(element)
			}
		}
	case name == "templatefile":
		r.followFile(args[0], result)
	case parsers[name]:
		secrets.AddDerived(secret.Parsing, result, args)
	case name == "read_tfvars_file" && len(args) == 2:
		secrets.AddDerived(secret.Rewriting, result, args[1:])
	default:
		secrets.AddDerived(secret.Rewriting, result, args)
	}
}

// followFile hides what was made of a file that is outside the repository.
func (r *run) followFile(argument, result cty.Value) {
	if name, known := model.TextOf(argument); known && r.hidesFile(name) {
		r.In.Secrets.AddOutside(result)
	}
}

func (r *run) hidesFile(name string) bool {
	secrets := r.In.Secrets
	return secrets.IsPosted() && (strings.HasPrefix(name, "~") || secrets.HidesFile(r.In.Config.Files.OnDisk(name)))
}

// followPieces hides a text that a template has joined from pieces of a secret. Its parts are settled.
func (r *run) followPieces(result cty.Value, parts []config.Expression, ctx *hcl.EvalContext) {
	if !r.In.Secrets.HasPieces() {
		return
	}
	values := make([]cty.Value, len(parts))
	for i, part := range parts {
		values[i], _ = part.Value(ctx)
	}
	r.In.Secrets.AddDerived(secret.Rewriting, result, values)
}
