package config

import (
	"bytes"
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/json"

	"planwalk/model"
)

// parse reads one file of either syntax, as far as it can. kind is the JSON layout of its top level.
func (c *Config) parse(name string, text []byte, kind string) *Body {
	text, body, diags := c.around.Parsed.parse(name, text, kind)
	c.Sources[name] = text
	c.Diagnostics = append(c.Diagnostics, diags...)
	c.Broken = c.Broken || diags.HasErrors()
	return body
}

func parseBody(name string, text []byte, kind string) (*Body, hcl.Diagnostics) {
	if strings.HasSuffix(name, ".json") {
		if diags := checkJSONNesting(name, text); diags != nil {
			return &Body{}, diags
		}
		root, diags := json.ParseExpression(text, name)
		if diags.HasErrors() {
			return &Body{}, diags
		}
		var reader jsonReader
		return reader.body(root, kind), reader.diags
	}
	tokens := tokensOf(text, name, lexWindow)
	if diags := checkNesting(text, tokens); diags != nil {
		return &Body{}, diags
	}
	file, diags := hclsyntax.ParseConfig(text, name, hcl.InitialPos)
	native, _ := file.Body.(*hclsyntax.Body)
	if bytes.Contains(text, []byte("\r\n")) && bytes.Contains(text, []byte("<<")) {
		diags = append(diags, heredocWithCRLF(tokens)...)
	}
	return nativeBody(native), diags
}

// heredocWithCRLF warns of the one place where a file's line endings change what it means.
func heredocWithCRLF(tokens iter.Seq[hclsyntax.Token]) hcl.Diagnostics {
	for token := range tokens {
		if token.Type == hclsyntax.TokenOHeredoc && strings.HasSuffix(string(token.Bytes), "\r\n") {
			return hcl.Diagnostics{model.Warning(token.Range, "Heredoc with CRLF line endings",
				"Terraform keeps them in the value, so it differs from that of a checkout with LF. `*.tf text eol=lf` in .gitattributes prevents that.")}
		}
	}
	return nil
}

// ParseExpression reads an expression from text that is not a whole file.
func ParseExpression(text []byte, name string, start hcl.Pos) (Expression, hcl.Diagnostics) {
	if diags := checkNesting(text, leadingTokens(hclsyntax.LexExpression, text, name, start)); diags != nil {
		return nil, diags
	}
	return hclsyntax.ParseExpression(text, name, start)
}

// ParseTemplate reads a template.
func ParseTemplate(text []byte, name string, start hcl.Pos) (Expression, hcl.Diagnostics) {
	if diags := checkNesting(text, leadingTokens(hclsyntax.LexTemplate, text, name, start)); diags != nil {
		return nil, diags
	}
	return hclsyntax.ParseTemplate(text, name, start)
}

func nativeBody(native *hclsyntax.Body) *Body {
	if native == nil {
		return &Body{}
	}
	body := &Body{Range: native.SrcRange}
	for name, attribute := range native.Attributes {
		if attribute.Expr != nil {
			body.Attributes = append(body.Attributes, &Attribute{name, attribute.Expr, attribute.SrcRange})
		}
	}
	slices.SortFunc(body.Attributes, func(a, b *Attribute) int { return cmp.Compare(a.Range.Start.Byte, b.Range.Start.Byte) })
	for _, block := range native.Blocks {
		body.Blocks = append(body.Blocks, &Block{Type: block.Type, Labels: block.Labels, Body: nativeBody(block.Body), Range: block.DefRange()})
	}
	return body
}
