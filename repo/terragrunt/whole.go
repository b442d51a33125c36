package terragrunt

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/loader/config"
	"planwalk/model"
)

var noText = cty.StringVal("")

// unwritten holds what a configuration, and each kind of block in it, has where nothing is written.
var unwritten = map[string]map[string]cty.Value{
	"": {
		"inputs": model.Null, "locals": model.Null, "dependencies": model.Null, "iam_assume_role_duration": model.Null,
		"dependency": cty.EmptyObjectVal, "feature": cty.EmptyObjectVal,
		"download_dir": noText, "iam_role": noText, "iam_assume_role_session_name": noText, "iam_web_identity_token": noText,
		"terraform_binary": noText, "terraform_version_constraint": noText, "terragrunt_version_constraint": noText,
	},
	"terraform":       {"source": model.Null, "include_in_copy": model.Null, "exclude_from_copy": model.Null, "copy_terraform_lock_file": model.Null},
	"extra_arguments": {"arguments": model.Null, "env_vars": model.Null, "required_var_files": model.Null, "optional_var_files": model.Null},
	"remote_state":    {"disable_init": cty.False, "disable_dependency_optimization": cty.False, "generate": model.Null, "encryption": model.Null},
	"generate": {
		"comment_prefix": cty.StringVal("# "), "disable": cty.False, "disable_signature": cty.False, "hcl_fmt": model.Null, "if_disabled": cty.StringVal("skip"),
	},
}

func constants(values map[string]cty.Value) *config.Body {
	body := &config.Body{}
	for name, value := range config.ByName(values) {
		body.Attributes = append(body.Attributes, &config.Attribute{Name: name, Value: literal(value, hcl.Range{})})
	}
	return body
}

// whole is a configuration as read_terragrunt_config and an exposed include give it: merged with its includes, but for its locals.
func whole(f *file) *symbol {
	return f.r.group(f.prefix+"configuration", f.start, func() map[string]*symbol {
		members := maps.Clone(f.attributes("unwritten", constants(unwritten[""])).memberList())
		members["generate"] = f.labelled("generate", func(*config.Block) *config.Body { return constants(unwritten["generate"]) })
		for _, layer := range f.layers() {
			maps.Copy(members, layer.attributes("setting", layer.body).memberList())
			for _, kind := range []string{"remote_state", "dependencies", "exclude", "engine", "catalog"} {
				if block := layer.blocks[kind][""]; block != nil {
					members[kind] = layer.attributes(kind, constants(unwritten[kind]), block.Body)
				}
			}
			if layer.blocks["terraform"] != nil {
				members["terraform"] = wholeTerraform(f)
			}
			if layer.blocks["dependency"] != nil {
				members["dependency"] = dependenciesOf(f, false)
			}
			if layer.blocks["feature"] != nil {
				members["feature"] = f.features()
			}
		}
		if slices.ContainsFunc(f.layers(), func(layer *file) bool { return layer.body.Attribute("inputs") != nil }) {
			members["inputs"] = inputsOf(f)
		}
		if f.blocks["locals"] != nil {
			members["locals"] = f.locals()
		}
		return members
	})
}

// labelled is the group of the blocks of one kind, by label. below gives the arguments that a block has unless it sets them.
func (f *file) labelled(kind string, below func(*config.Block) *config.Body) *symbol {
	return f.r.group(f.prefix+kind+" blocks", f.start, func() map[string]*symbol {
		members := map[string]*symbol{}
		for _, layer := range f.layers() {
			for name, block := range layer.blocks[kind] {
				members[name] = layer.attributes(kind+"."+name+" block", below(block), block.Body)
			}
		}
		return members
	})
}

// wholeTerraform is the merged terraform block, with its inner blocks by label.
func wholeTerraform(f *file) *symbol {
	return f.r.group(f.prefix+"merged terraform", f.start, func() map[string]*symbol {
		members := maps.Clone(f.attributes("unwritten terraform", constants(unwritten["terraform"])).memberList())
		for _, layer := range f.layers() {
			if block := layer.blocks["terraform"][""]; block != nil {
				maps.Copy(members, layer.attributes("terraform", block.Body).memberList())
			}
		}
		for _, kind := range []string{"extra_arguments", "before_hook", "after_hook", "error_hook"} {
			members[kind] = f.r.group(f.prefix+"merged terraform."+kind, f.start, func() map[string]*symbol {
				blocks := map[string]*symbol{}
				for _, one := range namedBlocks(f, kind) {
					name := label(one.Block)
					blocks[name] = one.in.attributes("terraform."+kind+"."+name, constants(unwritten[kind]), constants(map[string]cty.Value{"name": cty.StringVal(name)}), one.Body)
				}
				return blocks
			})
		}
		return members
	})
}
