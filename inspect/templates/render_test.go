package templates_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"planwalk/analysis"
	"planwalk/analysis/analysistest"
	"planwalk/inspect/templates"
	"planwalk/loader"
	"planwalk/model"
	"planwalk/model/payload"
)

func renderingsAt(t *testing.T, a *analysis.Analysis, address string) []templates.Rendering {
	t.Helper()
	renderers := templates.Renderers(a.Stack)
	at := slices.IndexFunc(renderers, func(renderer templates.Renderer) bool { return renderer.Address == address })
	if at < 0 {
		return nil
	}
	renderings, err := templates.Render(a.Stack, renderers[at])
	if err != nil {
		t.Fatal(err)
	}
	return renderings
}

func renderedTexts(renderings []templates.Rendering) []string {
	var texts []string
	for _, rendering := range renderings {
		for _, document := range rendering.Documents {
			texts = append(texts, document.Text)
		}
	}
	return texts
}

// The folder is rendered with no state, and compared with what the providers put in the recorded plan.
func TestRenderingEqualsTheProviders(t *testing.T) {
	for name, sources := range map[string]int{"template-file": 3, "templatefile-cloudinit": 1} {
		dir := filepath.Join("../..", "testdata", "cases", name)
		a := analysistest.OpenRequest(t, loader.Request{Input: filepath.Join(dir, "after")}, analysis.Options{})
		for _, object := range analysistest.OpenRequest(t, loader.Request{Input: filepath.Join(dir, "plan.json")}, analysis.Options{}).Plan.Prior.Objects {
			if object.Address.Mode != model.Data {
				continue
			}
			sources--
			want, _ := model.TextOf(model.Attribute("rendered").In(object.Value.Get()))
			rendering := renderingsAt(t, a, object.Address.String())[0]
			texts, wantTexts := renderedTexts([]templates.Rendering{rendering}), []string{want}
			if encoded, isCloudInit := model.TextOf(rendering.Encoded); isCloudInit {
				if wantTexts = nil; !payload.SameDocument(encoded, want) {
					t.Errorf("%s is packed differently:\n%s\n%s", object.Address, encoded, want)
				}
				for _, part := range model.Elements(model.Attribute("part").In(object.Value.Get())) {
					content, _ := model.TextOf(model.Attribute("content").In(part))
					wantTexts = append(wantTexts, content)
				}
			}
			if !slices.Equal(texts, wantTexts) {
				t.Errorf("%s:\n got %q\nwant %q", object.Address, texts, wantTexts)
			}
		}
		if sources != 0 {
			t.Errorf("%s: %d data sources were not compared", name, sources)
		}
	}
}

// testdata/template-dir-rendered is what applying the case with Terraform 1.15.5 wrote.
func TestTemplateFolderEqualsTheProviders(t *testing.T) {
	dir := filepath.Join("../..", "testdata", "cases", "template-dir", "after")
	rendering := renderingsAt(t, analysistest.OpenRequest(t, loader.Request{Input: dir}, analysis.Options{}), "template_dir.manifests")[0]
	var names []string
	for _, document := range rendering.Documents {
		names = append(names, document.Name)
		if want, err := os.ReadFile(filepath.Join("testdata", "template-dir-rendered", document.Name)); err != nil || string(want) != document.Text {
			t.Errorf("%s: got %q, want %q (%v)", document.Name, document.Text, want, err)
		}
	}
	if !slices.Equal(names, []string{"deployment.yaml", "net/service.yaml"}) {
		t.Errorf("the files are %q", names)
	}
	if used := rendering.Consumers; len(used) != 2 || !strings.HasPrefix(used[0], "data.archive_file.bundle: ") || !strings.HasPrefix(used[1], "null_resource.ship: ") {
		t.Errorf("the consumers are %q", used)
	}
	if _, err := os.Stat(filepath.Join(dir, "rendered")); err == nil {
		t.Error("the folder was written to disk")
	}
}

func TestRenderingKeepsWhatIsKnown(t *testing.T) {
	a := analysistest.OpenRequest(t, loader.Request{Input: "testdata/render"}, analysis.Options{})
	for address, want := range map[string][]string{
		"local.partial":                 {"host ?\nlisten 80\nlisten ?\n?\npassword (sensitive) ${kept}\n"},
		"local.encoded":                 {`{"id":"?","key":"(sensitive)","n":1}`},
		"local.whole":                   {"?"},
		"local.untaken":                 nil,
		"local.greetings":               {"Hello, ann!", "Hello, bob!"},
		`terraform_data.greeted["bob"]`: {"Hello, bob!"},
		"output.script":                 {"Hello, bob!"},
		"terraform_data.node[1]":        {"node 2 joins ?\n"},
		"data.cloudinit_config.boot":    {"#cloud-config\nhost: ?\n", "node 1 joins ?\n", "node 2 joins ?\n"},
	} {
		got := renderedTexts(renderingsAt(t, a, address))
		for i := range got {
			got[i] = strings.ReplaceAll(got[i], "(known after apply)", "?")
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s:\n got %q\nwant %q", address, got, want)
		}
	}
}

func TestRenderingShowsSecretsWhenAsked(t *testing.T) {
	a := analysistest.OpenRequest(t, loader.Request{Input: "testdata/render"}, analysis.Options{ShowSensitive: true})
	if text := renderedTexts(renderingsAt(t, a, "local.partial"))[0]; !strings.Contains(text, "password P1 ") {
		t.Errorf("got %q", text)
	}
}

func TestMissingTemplateVariableIsAnErrorAtItsLine(t *testing.T) {
	faults := renderingsAt(t, analysistest.OpenRequest(t, loader.Request{Input: "testdata/render"}, analysis.Options{}), "local.missing")[0].Documents[0].Faults
	if len(faults) != 1 || faults[0].Subject.Filename != "host.tftpl" || faults[0].Subject.Start.Line != 2 || !strings.Contains(faults[0].Detail, `"ports"`) {
		t.Errorf("got %v", faults)
	}
}

func TestTemplateFolderIsTracedByItsPath(t *testing.T) {
	a := analysistest.OpenRequest(t, loader.Request{Input: "testdata/render"}, analysis.Options{})
	if used := renderingsAt(t, a, "template_dir.site")[0].Consumers; len(used) != 1 || !strings.HasSuffix(used[0], "nothing makes it wait for the folder") {
		t.Errorf("the consumers are %q", used)
	}
	if files := templates.Files(a.Stack); !slices.Equal(files, []string{"child/main.tf", "host.tftpl", "main.tf", "site/", "site/conf/", "site/conf/node.conf"}) {
		t.Errorf("the files are %q", files)
	}
}
