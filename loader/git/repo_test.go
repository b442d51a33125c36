package git

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"planwalk/model"
)

// history makes a repository with two commits and some work on top, and opens its folder "env".
func history(t *testing.T) *Repo {
	t.Helper()
	for _, program := range []string{"git", "sh"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("%s is not installed", program)
		}
	}
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	script := exec.Command("sh", "-ec", `
git init -q
commit() { git add -A; git -c user.name=test -c user.email=test@example.com commit -qm "$1"; }
mkdir -p env/.terraform/modules modules/m
printf '.terraform\noverride.tf\n' > .gitignore
printf old > env/main.tf; printf gone > env/gone.tf; printf shared > modules/m/main.tf
ln -s ../modules/m env/linked; ln -s loop env/loop
head -c 8388609 /dev/zero > env/large
commit first
printf new > env/main.tf; printf added > env/added.tf; rm env/gone.tf
commit 'second, with spaces'
printf changed > modules/m/main.tf
commit third
printf installed > env/.terraform/modules/modules.json
printf ignored > env/override.tf; printf values > env/terraform.tfvars; printf draft > env/draft.tf`)
	script.Dir = t.TempDir()
	if out, err := script.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	repo, err := Open(t.Context(), filepath.Join(script.Dir, "env"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(repo.Close)
	return repo
}

func TestTreeIsTheCommitOverTheDisk(t *testing.T) {
	tree, err := history(t).Tree(t.Context(), ":/first")
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]error{"added.tf": fs.ErrNotExist, "main.tf/x": fs.ErrNotExist, "loop": errLinkLoop, "large": model.ErrFileSize} {
		if _, err := tree.ReadFile(name); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", name, err, want)
		}
	}
	for name, want := range map[string]string{
		"main.tf": "old", "gone.tf": "gone", "../modules/m/main.tf": "shared", "linked/main.tf": "shared",
		".terraform/modules/modules.json": "installed", "terraform.tfvars": "values",
	} {
		if got, err := tree.ReadFile(name); string(got) != want {
			t.Errorf("%s: got %q, %v, want %q", name, got, err, want)
		}
	}
	entries, err := tree.ReadDir(".")
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if want := strings.Fields(".terraform gone.tf large linked loop main.tf override.tf terraform.tfvars"); !slices.Equal(names, want) {
		t.Errorf("got %q, %v, want %q", names, err, want)
	}
}

func TestHistory(t *testing.T) {
	repo := history(t)
	for _, c := range []struct {
		limit int
		paths []string
		want  []string
	}{
		{9, nil, []string{"second, with spaces", "first"}},
		{2, []string{".", "../modules/m", "../../outside"}, []string{"third", "second, with spaces"}},
		{9, []string{"*", "--all"}, nil},
	} {
		commits, err := repo.History(t.Context(), c.limit, c.paths...)
		var subjects []string
		for _, commit := range commits {
			subjects = append(subjects, commit.Subject)
		}
		if err != nil || !slices.Equal(subjects, c.want) {
			t.Errorf("%q: got %q, %v, want %q", c.paths, subjects, err, c.want)
		}
	}
}

func TestRefsThatAreNoCommit(t *testing.T) {
	repo := history(t)
	for _, ref := range []string{"--all", "-h", "nothing", "", "HEAD:env", "^HEAD", "HEAD~1..HEAD", "HEAD~9"} {
		if _, err := repo.Tree(t.Context(), ref); err == nil || !strings.Contains(err.Error(), "knows no commit") {
			t.Errorf("%q: got %v", ref, err)
		}
	}
}
