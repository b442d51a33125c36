package config

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf16"

	"planwalk/loader/files"
	"planwalk/model"
)

type folder map[string]string

func (f folder) tree() *files.Tree {
	fsys := fstest.MapFS{}
	for name, text := range f {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return files.New(fsys, ".", "/project")
}

func (f folder) load(t *testing.T) *Config {
	t.Helper()
	c, err := Load(f.tree(), EngineOf(f.tree()), Surroundings{})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// outline spells the resources that were read, the modules that were not, and the faults.
func outline(c *Config) string {
	var lines []string
	for address, module := range c.Modules() {
		for _, resource := range module.SortedResources() {
			line := resource.In(address).String()
			for _, argument := range resource.Body.Attributes {
				line += " " + argument.Name + "=" + c.Text(argument.Value.Range())
			}
			for _, block := range resource.Body.Blocks {
				line += " " + block.Type + "{}"
			}
			if resource.CreateBeforeDestroy.On || resource.IgnoreChanges != nil {
				line += fmt.Sprintf(" first=%t ignore=%v", resource.CreateBeforeDestroy.On, resource.IgnoreChanges)
			}
			lines = append(lines, line)
		}
		for name, call := range ByName(module.Calls) {
			if call.Module == nil {
				lines = append(lines, name+": "+call.Missing.String())
			}
		}
	}
	for _, diagnostic := range c.Diagnostics {
		lines = append(lines, fmt.Sprintf("%s:%d %s", diagnostic.Subject.Filename, diagnostic.Subject.Start.Line, diagnostic.Summary))
	}
	return strings.Join(lines, "; ")
}

const (
	oneResource = `resource "a" "b" {}`
	remoteCall  = `module "m" { source = "acme/box/aws" }`
	manifest    = `{"Modules": [{"Key": "m", "Dir": ".terraform\\modules\\m"}, {"Key": "m.m", "Dir": ".terraform/modules/m.m"}]}`
)

var folders = []struct {
	name  string
	files folder
	want  string
}{
	{"other files", folder{"main.tf": oneResource, ".hidden.tf": "{", "main.tf.bak": "{", "folder.tf/a.tf": "{"}, "a.b"},
	{".tofu hides .tf", folder{"main.tf": oneResource, "main.tofu": `resource "a" "c" {}`, "more.tf": `resource "a" "d" {}`}, "a.c; a.d"},
	{"overrides, in order", folder{
		"main.tf":       "resource \"a\" \"b\" {\nx = 1\ny = 1\nz {}\nz {}\nlifecycle { create_before_destroy = true }\n}",
		"a_override.tf": "resource \"a\" \"b\" {\nx = 2\nz {}\nlifecycle { ignore_changes = [y] }\n}",
		"override.tf":   `resource "a" "b" { x = 3 }`,
	}, "a.b x=3 y=1 z{} first=true ignore=[y]"},
	{"override of required_providers", folder{"main.tf": "terraform {\nrequired_providers {}\n}", "override.tf": "terraform {\nrequired_providers {}\n}"}, ""},
	{"JSON", folder{"main.tf.json": `{"//": "note", "variable": {"v": {"type": "list(string)", "default": ["${text}"]}},
		"resource": [{"a": {"b": {"x": "${var.v}", "lifecycle": {"ignore_changes": ["x"]}}}}]}`}, "a.b x=${var.v} first=false ignore=[x]"},
	{"fault in a JSON string", folder{"main.tf.json": "{\"locals\": {\n\"a\": \"${var.v}\"}}"}, "main.tf.json:2 Reference to undeclared input variable"},
	{"bad syntax in another file", folder{"a.tf": "\nlocals {", "b.tf": `resource "a" "b" { x = local.unread }`}, "a.b x=local.unread; a.tf:2 Unclosed configuration block"},
	{"provider aliases", folder{"main.tf": "provider \"a\" {}\nprovider \"a\" { alias = \"b\" }"}, ""},
	{"local module", folder{"main.tf": `module "m" { source = ".\\m" }`, "m/main.tf": oneResource}, "module.m.a.b"},
	{"local module that is not there", folder{"main.tf": `module "m" { source = "./m" }`}, "m: in a folder that cannot be read; main.tf:1 Unreadable module directory"},
	{"module that calls itself", folder{"main.tf": `module "m" { source = "./" }`}, "m: its own caller; main.tf:1 Module calls itself"},
	{"not installed", folder{"main.tf": remoteCall}, "m: not installed"},
	{"installed", folder{"main.tf": remoteCall, ".terraform/modules/modules.json": manifest, ".terraform/modules/m/main.tf": remoteCall, ".terraform/modules/m.m/main.tf": oneResource}, "module.m.module.m.a.b"},
	{"installed and deleted", folder{"main.tf": remoteCall, ".terraform/modules/modules.json": manifest}, "m: no longer where it was installed"},
	{"source that reads variables", folder{
		"main.tf":          "variable \"v\" {}\nmodule \"p\" {\nsource = \"./m\"\nv = var.v\n}\nmodule \"q\" { source = \"./m\" }",
		"terraform.tfvars": `v = "x"`,
		"m/main.tf":        "variable \"v\" { default = \"y\" }\nlocals { dir = \"../${var.v}\" }\nmodule \"m\" { source = local.dir }",
		"x/main.tf":        `resource "a" "x" {}`, "y/main.tf": `resource "a" "y" {}`,
	}, "module.p.module.m.a.x; module.q.module.m.a.y"},
	{"source that cannot be worked out", folder{"main.tf": "variable \"v\" {}\nmodule \"m\" { source = var.v }"}, "m: at a source that planwalk cannot work out"},
	{"call in a variable file", folder{"main.tf": "", "terraform.tfvars": `v = upper("a")`}, "terraform.tfvars:1 Function calls not allowed"},
}

func TestFolders(t *testing.T) {
	for _, test := range folders {
		if got := outline(test.files.load(t)); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", test.name, got, test.want)
		}
	}
}

func TestTerraformLeavesTofuFilesOut(t *testing.T) {
	if _, err := Load(folder{"main.tofu": oneResource}.tree(), model.Terraform, Surroundings{}); !errors.Is(err, ErrNoFiles) {
		t.Errorf("got %v, want ErrNoFiles", err)
	}
}

func TestOrderOfVariableFiles(t *testing.T) {
	want := []string{"terraform.tfvars", "terraform.tfvars.json", "a.auto.tfvars.json", "b.auto.tfvars"}
	written := folder{"main.tf": "", "other.tfvars": "v = 1"}
	for _, name := range want {
		written[name] = map[bool]string{false: "v = 1", true: `{"v": 1}`}[strings.HasSuffix(name, ".json")]
	}
	var got []string
	for _, assignment := range written.load(t).Values {
		got = append(got, assignment.Origin)
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFilesAsUsersSaveThem(t *testing.T) {
	wide := func(order binary.AppendByteOrder) func(string) string {
		return func(text string) string {
			var encoded []byte
			for _, unit := range utf16.Encode([]rune("\uFEFF" + text)) {
				encoded = order.AppendUint16(encoded, unit)
			}
			return string(encoded)
		}
	}
	for form, save := range map[string]func(string) string{
		"BOM":      func(text string) string { return "\uFEFF" + text },
		"CRLF":     func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		"UTF-16LE": wide(binary.LittleEndian), "UTF-16BE": wide(binary.BigEndian),
	} {
		for _, test := range folders {
			saved := folder{}
			for name, text := range test.files {
				saved[name] = save(text)
			}
			if got := outline(saved.load(t)); got != test.want {
				t.Errorf("%s as %s:\n got %s\nwant %s", test.name, form, got, test.want)
			}
		}
	}
}

// FuzzLoad wants no panic, and a place for each fault.
func FuzzLoad(f *testing.F) {
	for _, test := range folders {
		f.Add(test.files["main.tf"], test.files["override.tf"], test.files["main.tf.json"])
	}
	f.Fuzz(func(t *testing.T, native, override, json string) {
		written := folder{"main.tf": native, "override.tf": override}
		if json != "" {
			written["main.tf.json"] = json
		}
		c, err := Load(written.tree(), model.Tofu, Surroundings{})
		if _, pastLimit := errors.AsType[*model.LimitError](err); pastLimit {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		for _, diagnostic := range c.Diagnostics {
			if diagnostic.Subject == nil {
				t.Errorf("%v has no place", diagnostic)
			}
		}
	})
}
