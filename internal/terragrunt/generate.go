package terragrunt

import (
	"bytes"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/internal/lang"
	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/model"
)

// fields gives the arguments of something that may be written as a block or as an object. One that is not set may be nil or null.
type fields func(name string) config.Expression

func (f *file) blockFields(block *config.Block) fields {
	return func(name string) config.Expression { return f.argument(block.Body, name) }
}

func objectFields(object config.Expression) fields {
	return func(name string) config.Expression {
		at := object.Range()
		return callOf("try", at, &hclsyntax.RelativeTraversalExpr{Source: object, Traversal: step(name, at), SrcRange: at}, literal(model.Null, at))
	}
}

// remoteState is the uppermost remote_state, or nil. No strategy merges two.
func remoteState(f *file) fields {
	for _, layer := range slices.Backward(f.layers()) {
		if block := layer.blocks["remote_state"][""]; block != nil {
			return layer.blockFields(block)
		}
		if written := layer.argument(layer.body, "remote_state"); written != nil {
			return objectFields(written)
		}
	}
	return nil
}

// generation is a file that the unit has Terragrunt write.
type generation struct {
	path, ifExists, text string
	config.Generated
}

// generations lists the files of the generate blocks. It reports whether every file of HCL among them is known.
func generations(f *file) (list []generation, whole bool) {
	r, blocks := f.r, map[string]fields{}
	whole = true
	for _, layer := range f.layers() {
		if written := layer.argument(layer.body, "generate"); written != nil {
			if !r.value(written).IsKnown() {
				whole = false
				r.leaveUnread(model.GapFile, "generate", "the files that it writes are not known", written)
			}
			for name := range lang.AttributesOf(r.value(written)) {
				blocks[name] = objectFields(objectFields(written)(name))
			}
		}
		for name, block := range layer.blocks["generate"] {
			blocks[name] = layer.blockFields(block)
		}
	}
	for name, field := range config.ByName(blocks) {
		contents := field("contents")
		if r.is(field("disable"), cty.True) || contents == nil {
			continue
		}
		one := generation{Generated: config.Generated{Contents: contents}}
		one.ifExists, _ = r.text(field("if_exists"))
		file, named := r.text(field("path"))
		if one.path = path.Clean(file); !named || !r.value(field("disable")).IsKnown() || !r.write(&one) {
			whole = false
			r.leaveUnread(model.GapFile, "generate "+model.Quote(name), "what it writes is not known, so that file is left out", contents)
			continue
		}
		list = append(list, one)
	}
	return list, whole
}

// hole stands in the text of a generated file for a part that is not known yet, such as a dependency's output.
var hole = regexp.MustCompile(`known_later_(\d+)_`)

// write works out the text of a file, and reports whether it could.
func (r *reader) write(g *generation) (known bool) {
	if g.text, known = r.text(g.Contents); known {
		return true
	}
	template, isTemplate := config.Unwrap(g.Contents).(*hclsyntax.TemplateExpr)
	if !isTemplate || !config.IsSource(g.path) {
		return false
	}
	var text strings.Builder
	for i, part := range template.Parts {
		if piece, known := r.text(part); known {
			text.WriteString(piece)
		} else {
			fmt.Fprintf(&text, "known_later_%d_", i)
		}
	}
	g.text, g.Splice = text.String(), r.splicing(template.Parts)
	_, diags := r.site.Around.Parsed.Body(g.path, []byte(g.text))
	return !diags.HasErrors()
}

// splicing fills each hole with the part that it stands for: as text within a string, and elsewhere as the value that the text spells.
func (r *reader) splicing(parts []config.Expression) func(config.Expression) config.Expression {
	spelled := r.calling("generate", hcl.Range{}, onTexts(1, 1, func(args []string) (cty.Value, error) {
		if parsed, diags := config.ParseExpression([]byte(args[0]), "", hcl.InitialPos); !diags.HasErrors() {
			if value := config.NewModule(".").Outline(parsed); value.IsWhollyKnown() {
				return value, nil
			}
		}
		return cty.NilVal, lang.Unknowable{Reason: "a part of a generated file is not known"}
	})).Name
	partFor := func(name string) config.Expression {
		if match := hole.FindStringSubmatch(name); match != nil {
			if i, err := strconv.Atoi(match[1]); err == nil && i < len(parts) {
				return parts[i]
			}
		}
		return nil
	}
	replace := func(expression config.Expression) config.Expression {
		switch node := expression.(type) {
		case *hclsyntax.ScopeTraversalExpr:
			if part := partFor(node.Traversal.RootName()); part != nil {
				return callOf(spelled, node.SrcRange, part)
			}
		case *hclsyntax.LiteralValueExpr:
			text, _ := model.TextOf(node.Val)
			joined, between := &hclsyntax.TemplateExpr{SrcRange: node.SrcRange}, hole.Split(text, -1)
			for i, name := range hole.FindAllString(text, -1) {
				if partFor(name) == nil {
					return nil
				}
				joined.Parts = append(joined.Parts, literal(cty.StringVal(between[i]), node.SrcRange), partFor(name))
			}
			if joined.Parts != nil {
				joined.Parts = append(joined.Parts, literal(cty.StringVal(between[len(between)-1]), node.SrcRange))
				return joined
			}
		}
		return nil
	}
	return func(expression config.Expression) config.Expression { return config.Rewritten(expression, replace) }
}

// generateInto adds the files to the tree of the root module, as their if_exists allows.
func (r *reader) generateInto(tree *files.Tree, list []generation) *files.Tree {
	for _, g := range list {
		existing, err := tree.ReadText(g.path)
		firstLine, _, _ := bytes.Cut(existing, []byte("\n"))
		switch exists := err == nil; {
		case exists && g.ifExists == "skip":
			continue
		case exists && (g.ifExists == "error" || g.ifExists == "overwrite_terragrunt" && !bytes.Contains(firstLine, []byte("Generated by Terragrunt"))):
			r.fail(g.Contents.Range(), "Generated file exists", "%s is there already, and if_exists = %q does not let Terragrunt write over it.", g.path, g.ifExists)
			continue
		}
		tree, r.wrapper.Generated[g.path] = tree.Holding(g.path, []byte(g.text)), g.Generated
	}
	return tree
}
