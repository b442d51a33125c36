package review

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
)

func TestAnAddressLosesItsCredentials(t *testing.T) {
	for address, want := range map[string]string{
		"git@github.com:acme/infra.git":                    "https://github.com/acme/infra",
		"ssh://git@gitlab.com:2222/acme/a/infra.git":       "https://gitlab.com/acme/a/infra",
		"https://ci-token:hunter2@gitlab.com/acme/infra/":  "https://gitlab.com/acme/infra",
		"https://github.com/acme/infra?token=hunter2#frag": "https://github.com/acme/infra",
	} {
		if got := siteOf(address).String(); got != want {
			t.Errorf("%s: got %s", address, got)
		}
	}
	if site := siteOf("/srv/git/infra"); site != nil {
		t.Errorf("a path has the site %s", site)
	}
}

func TestLinks(t *testing.T) {
	top := t.TempDir()
	write := func(name, text string) {
		name = filepath.Join(top, name)
		if os.MkdirAll(filepath.Dir(name), 0o700) != nil || os.WriteFile(name, []byte(text), 0o600) != nil {
			t.Fatal(name)
		}
	}
	link := func(env map[string]string, file string) string {
		links := FindLinks(t.Context(), filepath.Join(top, "app"), "", func(name string) string { return env[name] })
		return links.place(hcl.Range{Filename: file, Start: hcl.Pos{Line: 7}}).URL.String()
	}
	for _, name := range []string{"app/main.tf", "app/edited.tf", "app/own.tfvars", "modules/a (b)/main.tf"} {
		write(name, "#")
	}
	actions := map[string]string{"GITHUB_REPOSITORY": "acme/infra", "GITHUB_SHA": "abc", "GITHUB_WORKSPACE": top}
	if got := link(actions, "main.tf"); got != "https://github.com/acme/infra/blob/abc/app/main.tf#L7" {
		t.Errorf("with no git: %s", got)
	}
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not on PATH")
	}
	git := func(args string) string {
		out, err := exec.Command("git", append([]string{"-C", top, "-c", "user.name=t", "-c", "user.email=t@example.com"}, strings.Fields(args)...)...).CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %s", args, out)
		}
		return strings.TrimSpace(string(out))
	}
	write(".gitignore", "*.tfvars")
	for _, args := range []string{"init -b work", "remote add origin git@github.com:acme/infra.git", "add .", "commit -m one"} {
		git(args)
	}
	write("app/edited.tf", "# edited")
	blob := "https://github.com/acme/infra/blob/"
	for file, want := range map[string]string{
		"main.tf":                  blob + git("rev-parse HEAD") + "/app/main.tf#L7",
		"../modules/a (b)/main.tf": blob + git("rev-parse HEAD") + "/modules/a%20%28b%29/main.tf#L7",
		"edited.tf":                blob + "work/app/edited.tf#L7",
		"own.tfvars":               "",
		"../../outside.tf":         "",
	} {
		if got := link(nil, file); got != want {
			t.Errorf("%s: got %q, want %q", file, got, want)
		}
	}
}
