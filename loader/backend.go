package loader

import (
	"bytes"
	"cmp"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	hcljson "github.com/hashicorp/hcl/v2/json"
	"github.com/zclconf/go-cty/cty"

	"planwalk/loader/config"
	"planwalk/loader/files"
)

const localBackend = "local"

// backend says where a folder's state is kept. It has the form in which `init` notes it.
type backend struct {
	Type     string `json:"type"`
	Settings struct {
		Path         string `json:"path"`
		WorkspaceDir string `json:"workspace_dir"`
	} `json:"config"`
}

func (b backend) stateFile(workspace string) string {
	const name = "terraform.tfstate"
	if workspace == defaultWorkspace {
		return cmp.Or(b.Settings.Path, name)
	}
	return filepath.Join(cmp.Or(b.Settings.WorkspaceDir, name+".d"), workspace, name)
}

// backendOf prefers what `init` noted, which includes -backend-config, to what is written.
func backendOf(root *config.Config, dataDir string) backend {
	var noted struct {
		Backend backend `json:"backend"`
	}
	if json.Unmarshal(readIfThere(filepath.Join(dataDir, "terraform.tfstate")), &noted) == nil && noted.Backend.Type != "" {
		return noted.Backend
	}
	found := backend{Type: localBackend}
	if root.Broken { // Its text may be nested too deeply to parse.
		return found
	}
	overridden := false
	for name, text := range config.ByName(root.Sources) {
		if strings.Contains(name, "/") || !bytes.Contains(text, []byte("backend")) && !bytes.Contains(text, []byte("cloud")) {
			continue
		}
		stem, _, _ := strings.Cut(name, ".")
		overrides := config.IsOverride(stem)
		if written, ok := writtenBackend(name, text); ok && (overrides || !overridden) {
			found, overridden = written, overrides
		}
	}
	return found
}

func writtenBackend(name string, text []byte) (backend, bool) {
	if !bytes.Contains(text, []byte("terraform")) {
		return backend{}, false
	}
	var file *hcl.File
	if strings.HasSuffix(name, ".json") {
		file, _ = hcljson.Parse(text, name)
	} else {
		file, _ = hclsyntax.ParseConfig(text, name, hcl.InitialPos)
	}
	for _, settings := range blocksIn(file.Body, hcl.BlockHeaderSchema{Type: "terraform"}) {
		if len(blocksIn(settings.Body, hcl.BlockHeaderSchema{Type: "cloud"})) > 0 {
			return backend{Type: "cloud"}, true
		}
		if blocks := blocksIn(settings.Body, hcl.BlockHeaderSchema{Type: "backend", LabelNames: []string{"type"}}); len(blocks) > 0 {
			written := backend{Type: blocks[0].Labels[0]}
			written.Settings.Path, written.Settings.WorkspaceDir = textOf(blocks[0].Body, "path"), textOf(blocks[0].Body, "workspace_dir")
			return written, true
		}
	}
	return backend{}, false
}

func blocksIn(body hcl.Body, header hcl.BlockHeaderSchema) hcl.Blocks {
	content, _, _ := body.PartialContent(&hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{header}})
	return content.Blocks
}

// textOf is an argument that is written as plain text, or "".
func textOf(body hcl.Body, name string) string {
	content, _, _ := body.PartialContent(&hcl.BodySchema{Attributes: []hcl.AttributeSchema{{Name: name}}})
	attribute := content.Attributes[name]
	if attribute == nil {
		return ""
	}
	if template, ok := attribute.Expr.(*hclsyntax.TemplateExpr); !hcljson.IsJSONExpression(attribute.Expr) && (!ok || !template.IsStringLiteral()) {
		return ""
	}
	if value, _ := attribute.Expr.Value(nil); value.Type() == cty.String {
		return value.AsString()
	}
	return ""
}

func readIfThere(name string) []byte {
	folder, err := files.Disk(filepath.Dir(name))
	if err != nil {
		return nil
	}
	text, _ := folder.ReadText(filepath.Base(name))
	return text
}
