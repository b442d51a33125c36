package savedplan

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"planwalk/model"
)

func saved(t *testing.T, fill func(*zip.Writer) error) string {
	t.Helper()
	var data bytes.Buffer
	archive, name := zip.NewWriter(&data), filepath.Join(t.TempDir(), "tfplan")
	if err := errors.Join(fill(archive), archive.Close(), os.WriteFile(name, data.Bytes(), 0o600)); err != nil {
		t.Fatal(err)
	}
	return name
}

func tree(texts map[string]string) fstest.MapFS {
	files := fstest.MapFS{}
	for name, text := range texts {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return files
}

func TestTheCopyHidesTodaysConfigurationButNotItsOtherFiles(t *testing.T) {
	archive, err := Open(saved(t, func(w *zip.Writer) error {
		return w.AddFS(tree(map[string]string{
			"tfplan": "", "tfstate": "refreshed", "tfstate-prev": "stored", ".terraform.lock.hcl": `# maintained by "tofu init".`,
			"tfconfig/modules.json": `[{"Key":"","Dir":"."},{"Key":"net","Source":"../net","Dir":"../net"}]`,
			"tfconfig/m-/main.tf":   "planned", "tfconfig/m-net/main.tf": "child",
		}))
	}))
	if err != nil || archive.Engine != model.Tofu || string(archive.State) != "stored" {
		t.Fatalf("got %+v, %v", archive, err)
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, tree(map[string]string{"main.tf": "edited", "new.tf": "added", "a.tpl": "template"})); err != nil {
		t.Fatal(err)
	}
	files, err := archive.Tree(dir)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"main.tf": "planned", "../net/main.tf": "child", "a.tpl": "template", "new.tf": ""} {
		if got, _ := files.ReadFile(name); string(got) != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
	if entries, err := files.ReadDir("."); err != nil || len(entries) != 2 {
		t.Errorf("listed %v, %v", entries, err)
	}
}

func TestWhatIsNoPlanIsRefusedByName(t *testing.T) {
	for want, fill := range map[string]func(*zip.Writer) error{
		"unzip it first": func(w *zip.Writer) error { return w.AddFS(tree(map[string]string{"artifact/tfplan": ""})) },
		"damaged": func(w *zip.Writer) error {
			return w.AddFS(tree(map[string]string{"tfplan": "", "tfconfig/modules.json": "{"}))
		},
		"MiB unzipped": func(w *zip.Writer) error {
			_, err := w.CreateRaw(&zip.FileHeader{Name: "tfplan", UncompressedSize64: model.MaxUnzipBytes + 1})
			return err
		},
	} {
		if _, err := Open(saved(t, fill)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
