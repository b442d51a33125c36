package repo

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"planwalk/loader"
	"planwalk/model"
)

func backendOf(kind, settings string) string {
	return "terraform {\n backend \"" + kind + "\" {\n" + strings.ReplaceAll(settings, ", ", "\n") + "\n }\n}\n"
}

func readerOf(kind, settings, workspace string) string {
	return "data \"terraform_remote_state\" \"net\" {\n backend = \"" + kind + "\"\n workspace = \"" + workspace + "\"\n config = { " + settings + " }\n}\n" +
		`resource "terraform_data" "a" { triggers_replace = data.terraform_remote_state.net.outputs.o }`
}

func TestAReaderIsJoinedOrHasAGap(t *testing.T) {
	const joined, gap, apart = "app replace", "app lacks stack", ""
	for _, c := range []struct{ kind, written, read, workspace, want string }{
		{"s3", `bucket = "b", key = "k"`, `bucket = "b", key = "k"`, "prod", gap},
		{"s3", `bucket = "b", key = "k"`, `bucket = "b", key = "env:/prod/k"`, "default", gap},
		{"s3", `bucket = "b", key = "k"`, `bucket = "b", key = "k", workspace_key_prefix = "w"`, "prod", gap},
		{"s3", `bucket = "b", key = "k"`, `bucket = "b", key = "other"`, "prod", apart},
		{"s3", `bucket = "b", key = "k"`, `bucket = "other", key = "k"`, "prod", apart},
		{"s3", ``, `bucket = "b", key = "k"`, "default", gap},
		{"gcs", `bucket = "b"`, `bucket = "b", prefix = "net"`, "default", gap},
		{"gcs", `bucket = "b", prefix = "net/"`, `bucket = "b", prefix = "net"`, "default", joined},
		{"gcs", `bucket = "b", prefix = "net"`, `bucket = "b", prefix = "net"`, "prod", gap},
		{"azurerm", `container_name = "c", key = "k"`, `storage_account_name = "a", container_name = "c", key = "k"`, "default", joined},
		{"oss", `bucket = "b", prefix = "p"`, `bucket = "b", prefix = "p", key = "terraform.tfstate"`, "default", joined},
		{"cos", `bucket = "b", key = "k"`, `bucket = "b", prefix = "p", key = "k"`, "default", gap},
		{"consul", `path = "p"`, `path = "p"`, "prod", gap},
		{"pg", ``, `conn_str = "c"`, "default", joined},
		{"pg", ``, `schema_name = "net"`, "default", gap},
		{"kubernetes", `secret_suffix = "s"`, `secret_suffix = "s", namespace = "n"`, "default", joined},
		{"http", ``, `address = "https://example.com/net"`, "default", gap},
		{"local", ``, `path = "../states/net.tfstate"`, "default", gap},
		{"local", `path = "s"`, `path = "../net/s"`, "prod", gap},
		{"artifactory", ``, `repo = "r"`, "default", gap},
	} {
		files := tree{"net/main.tf": backendOf(c.kind, c.written) + giving(`"one"`), "app/main.tf": readerOf(c.kind, c.read, c.workspace)}
		_, got := predict(t, files, files.edited(t, "net/main.tf", "one", "two"))
		// A workspace that the reader names may be made a stack of its own, and then it is joined.
		if isRight := strings.HasPrefix(got, c.want) || c.workspace != "default" && strings.HasPrefix(got, joined); !isRight || c.want == apart && got != "" {
			t.Errorf("%v: got %q", c, got)
		}
	}
}

func TestAGuessedLinkMakesNoError(t *testing.T) {
	for written, want := range map[string]string{`key = "k"`: "", `bucket = "b", key = "k"`: "Unsupported attribute"} {
		files := tree{"net/main.tf": backendOf("s3", written) + giving("1"), "app/main.tf": readerOf("s3", `bucket = "b", key = "k"`, "default")}
		set, got := predict(t, files, files.edited(t, "net/main.tf", `"o"`, `"p"`))
		if expect(t, resultOf(t, set, "app"), want); want == "" && !strings.Contains(got, "app lacks stack net") {
			t.Errorf("the outcome is\n%s", got)
		}
	}
}

func TestTwoStacksThatWriteOneState(t *testing.T) {
	const shared = "Two stacks write one state"
	partial, whole := backendOf("s3", `bucket = "b"`)+thing, backend("k")+thing
	remote := "remote_state {\n backend = \"s3\"\n generate = { path = \"b.tf\", if_exists = \"overwrite\" }\n config = { bucket = \"b\", key = \"k\" }\n}"
	for name, c := range map[string]struct {
		files       tree
		stack, want string
	}{
		"two folders":         {tree{"a/main.tf": whole, "b/main.tf": whole}, "a", shared},
		"two backend files":   {tree{"a/main.tf": partial, "a/x.tfbackend": `key = "k"`, "a/y.tfbackend": `key = "k"`}, "a:x", shared},
		"two units":           {tree{"a/main.tf": thing, "b/main.tf": thing, "a/terragrunt.hcl": remote, "b/terragrunt.hcl": remote}, "a", shared},
		"two keys":            {tree{"a/main.tf": partial, "a/x.tfbackend": `key = "x"`, "a/y.tfbackend": `key = "y"`}, "a:x", ""},
		"buckets from init":   {tree{"a/main.tf": backendOf("s3", `key = "k"`) + thing, "b/main.tf": backendOf("s3", `key = "k"`) + thing}, "a", ""},
		"perhaps a workspace": {tree{"a/main.tf": whole, "a/x.tfvars": "\n", "a/y.tfvars": "\n"}, "a:x", ""},
		"perhaps two servers": {tree{"a/main.tf": backendOf("consul", `path = "p"`) + thing, "b/main.tf": backendOf("consul", `path = "p"`) + thing}, "a", ""},
	} {
		if got := result(t, c.files, c.stack); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestOneEnvironmentsStateIsNotUsedForAnother(t *testing.T) {
	if _, err := os.Stat("/bin/sh"); err != nil {
		t.Skip(err)
	}
	engine := filepath.Join(t.TempDir(), "terraform")
	if err := os.WriteFile(engine, []byte("#!/bin/sh\necho '{\"version\": 4, \"serial\": 1, \"resources\": []}'\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		files  tree
		noted  string
		pulled []string
	}{
		"variable files alone":   {tree{"a/dev.tfvars": "\n", "a/prod.tfvars": "\n"}, `"prefix": "dev"`, nil},
		"backend files":          {tree{"a/dev.tfbackend": `prefix = "dev"`, "a/prod.tfbackend": `prefix = "prod"`}, `"prefix": "dev"`, []string{"a:dev"}},
		"the same backend files": {tree{"a/dev.tfbackend": `prefix = "k"`, "a/prod.tfbackend": `prefix = "k"`}, `"prefix": "k"`, nil},
		"a key that is not set":  {tree{"a/dev.tfbackend": `bucket = "b"`, "a/prod.tfbackend": `prefix = "prod"`}, `"prefix": null`, []string{"a:dev"}},
		"a key that only it has": {tree{"a/dev.tfbackend": `bucket = "b"`, "a/prod.tfbackend": "bucket = \"b\"\nprefix = \"prod\""}, `"prefix": "prod"`, []string{"a:prod"}},
	} {
		c.files["a/main.tf"], c.files["a/.terraform/terraform.tfstate"] = backendOf("gcs", "")+thing, `{"backend": {"type": "gcs", "config": {"bucket": "b", `+c.noted+`}}}`
		request := against(c.files.write(t, t.TempDir()), "none")
		request.Loader = loader.Request{PullState: true, Binary: engine}
		var pulled []string
		for _, stack := range open(t, request).Stacks {
			if !slices.ContainsFunc(stack.Gaps(), func(gap model.Gap) bool { return gap.Kind == model.GapState }) {
				pulled = append(pulled, stack.Name)
			}
		}
		if !slices.Equal(pulled, c.pulled) {
			t.Errorf("%s: pulled %v, want %v", name, pulled, c.pulled)
		}
	}
}

func TestAnEnvironmentIsNotPlannedAgainstAnothersState(t *testing.T) {
	const initialised = `{"backend": {"type": "gcs", "config": {"prefix": "dev"}}}`
	for want, files := range map[string]tree{
		"no file tells its state":       {"a/main.tf": backendOf("gcs", "") + thing, "a/.terraform/terraform.tfstate": initialised},
		`"dev" is selected`:             {"a/main.tf": thing, "a/terraform.tfstate.d/dev/keep": "x", "a/.terraform/environment": "dev"},
		"not set up for this stack's b": {"a/main.tf": backendOf("local", "") + thing, "a/prod.tfbackend": `path = "p"`, "a/.terraform/terraform.tfstate": `{"backend": {"type": "local", "config": {"path": "d"}}}`},
	} {
		files["a/dev.tfvars"], files["a/prod.tfvars"] = "\n", "\n"
		stack, err := Locate(t.Context(), Request{Dir: files.write(t, t.TempDir()), Stack: "a:prod"})
		if err == nil {
			_, err = loader.RunPlan(t.Context(), loader.Request{Stack: stack, Binary: filepath.Join(t.TempDir(), "none")}, nil)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAGuessedLinkClosesNoCycle(t *testing.T) {
	files := tree{"net/main.tf": backendOf("s3", `key = "net"`) + reading("app", "app") + giving("1"), "app/main.tf": backend("app") + reading("net", "net")}
	set, got := predict(t, files, files.edited(t, "net/main.tf", "= 1", "= 2"))
	if expect(t, got, "app lacks stack data.terraform_remote_state.net", "net lacks stack app"); set.Cycles != nil {
		t.Errorf("the cycles are %v", set.Cycles)
	}
}
