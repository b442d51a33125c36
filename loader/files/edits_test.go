package files

import (
	"errors"
	"fmt"
	"io/fs"
	"testing"
	"testing/fstest"
)

func TestEditsHaveContentModesAndNames(t *testing.T) {
	file := func(text string, mode fs.FileMode) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte(text), Mode: mode}
	}
	circle := file(".", fs.ModeSymlink)
	was := New(fstest.MapFS{"same": file("1", 0o644), "text": file("1", 0o644), "mode": file("1", 0o644), "gone/a": file("1", 0o644), "loop": circle}, ".", "/")
	now := New(fstest.MapFS{"same": file("1", 0o600), "text": file("2", 0o644), "mode": file("1", 0o755), "new/a": file("1", 0o644), "loop": circle}, ".", "/")
	got, err := now.Edits(t.Context(), was)
	want := []Edit{{Name: "/gone/a", Removed: true}, {Name: "/mode", OnlyMode: true}, {Name: "/new/a", Added: true}, {Name: "/text"}}
	if err != nil || fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

// bottomless is folders within folders, without end.
type bottomless struct{ fstest.MapFS }

func (b bottomless) Stat(string) (fs.FileInfo, error) { return b.MapFS.Stat(".") }
func (b bottomless) ReadDir(name string) ([]fs.DirEntry, error) {
	if len(name) > 40 {
		return nil, nil
	}
	return b.MapFS.ReadDir(".")
}

func TestAFolderTooLargeToCompareIsAnError(t *testing.T) {
	tree := New(bottomless{fstest.MapFS{"a/x": {}, "b/x": {}}}, ".", "/")
	if _, err := tree.Edits(t.Context(), tree); !errors.Is(err, errTooMany) {
		t.Errorf("got %v", err)
	}
}
