package config

import (
	"bytes"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/json"
)

// EncryptsByCommand reports whether a file has OpenTofu run a program to read or write a plan or a state, or is too deep to tell.
//
//	terraform { encryption { key_provider "external" "k" { command = ["./key.sh"] } } }
func EncryptsByCommand(name string, text []byte) bool {
	if !bytes.Contains(text, []byte("encryption")) && !bytes.Contains(text, []byte(`\u`)) { // JSON may spell the word with escapes.
		return false
	}
	var file *hcl.File
	switch isJSON := strings.HasSuffix(name, ".json"); {
	case isJSON && checkJSONNesting(name, text) == nil:
		file, _ = json.Parse(text, name)
	case !isJSON && checkNesting(text, tokensOf(text, name, lexWindow)) == nil:
		file, _ = hclsyntax.ParseConfig(text, name, hcl.InitialPos)
	default:
		return true
	}
	within := func(outer []*hcl.Block, headers ...hcl.BlockHeaderSchema) (blocks []*hcl.Block) {
		for _, block := range outer {
			content, _, _ := block.Body.PartialContent(&hcl.BodySchema{Blocks: headers})
			blocks = append(blocks, content.Blocks...)
		}
		return blocks
	}
	labels := []string{"type", "name"}
	settings := within([]*hcl.Block{{Body: file.Body}}, hcl.BlockHeaderSchema{Type: "terraform"})
	encryption := within(settings, hcl.BlockHeaderSchema{Type: "encryption"})
	parts := within(encryption, hcl.BlockHeaderSchema{Type: "key_provider", LabelNames: labels}, hcl.BlockHeaderSchema{Type: "method", LabelNames: labels})
	return slices.ContainsFunc(parts, func(part *hcl.Block) bool { return part.Labels[0] == "external" })
}
