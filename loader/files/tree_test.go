package files

import (
	"errors"
	"io/fs"
	"slices"
	"testing"
	"testing/fstest"

	"planwalk/model"
)

func link(target string) *fstest.MapFile {
	return &fstest.MapFile{Mode: fs.ModeSymlink, Data: []byte(target)}
}

var sample = fstest.MapFS{
	"envs/prod":          link("../stacks/app"),
	"envs/common.txt":    {Data: []byte("beside the link")},
	"stacks/common.txt":  {Data: []byte("beside the folder")},
	"stacks/app/bom":     {Data: []byte("\xef\xbb\xbfé")},
	"stacks/app/utf16":   {Data: []byte("\xff\xfe\xe9\x00")},
	"stacks/app/pipe":    {Mode: fs.ModeNamedPipe},
	"stacks/app/large":   {Data: make([]byte, model.MaxFileBytes+1)},
	"stacks/app/current": link("bom"),
	"stacks/app/loop":    link("loop"),
}

func TestReadText(t *testing.T) {
	tree := New(sample, "envs/prod", "/repo")
	for name, want := range map[string]string{"bom": "é", "utf16": "é", "../common.txt": "beside the folder", "/repo/envs/common.txt": "beside the link"} {
		if got, err := tree.ReadText(name); err != nil || string(got) != want {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestARefusalNamesTheFileAsTheUserDid(t *testing.T) {
	tree := New(sample, "stacks/app", "/repo")
	for name, want := range map[string]error{"pipe": ErrSpecial, "large": model.ErrFileSize, "absent": fs.ErrNotExist} {
		if _, err := tree.ReadFile(name); !errors.Is(err, want) || err.Error() != name+": "+want.Error() {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestResolveFollowsLinksAndEndsInALoop(t *testing.T) {
	tree := New(sample, "stacks/app", "/repo")
	for name, want := range map[string]string{"current": "bom", "loop": "loop", "/repo/envs/prod/current": "/repo/stacks/app/bom"} {
		if got := tree.Resolve(name); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestLayersShowFilesThatAreNotWritten(t *testing.T) {
	disk := fstest.MapFS{"module/a": {Data: []byte("module")}, "module/b": {Data: []byte("module")}, "unit/b": {Data: []byte("unit")}, "old/module/a": {Data: []byte("old")}}
	footprint, whole := &Footprint{}, New(disk, ".", "/")
	tree := whole.Recording(footprint).At("module").NamedFrom("/unit").Overlaid(".", "/unit").Holding("c", []byte("held"))
	entries, _ := tree.ReadDir(".")
	var got []string
	for _, entry := range entries {
		text, _ := tree.ReadText(entry.Name())
		got = append(got, tree.Origin(entry.Name())+"="+string(text))
	}
	if want := []string{"../module/a=module", "b=unit", "c=held"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if _, asked := footprint.Paths()["/unit/a"]; !asked || !footprint.Paths()["/module"] {
		t.Errorf("a file that would lie over another, and a listed folder, are in the footprint: %v", footprint.Paths())
	}
	if text, _ := tree.In(whole.At("module").Swapped("/old/module")).ReadText("a"); string(text) != "old" {
		t.Errorf("in another version it is %q", text)
	}
}
