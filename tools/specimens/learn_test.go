package main

import (
	"bytes"
	"io"
	"log"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"planwalk/provider/catalog"
	"planwalk/provider/recording"
	"planwalk/tools/plugin"
)

func TestLessonsFollowFromTheRecordings(t *testing.T) {
	t.Chdir("../..")
	log.SetOutput(io.Discard)
	objects, err := recording.Read(recordingDir)
	if err != nil {
		t.Fatal(err)
	}
	if committed, _ := os.ReadFile(learnedFile); !bytes.Equal(bytes.ReplaceAll(committed, []byte("\r"), nil), learnedText(objects)) {
		t.Error("learned.txt is out of date: go run ./tools/specimens learn")
	}
}

// fakeProvider has an argument for each kind of lesson.
type fakeProvider struct{}

func (fakeProvider) Validate(_ string, _ cty.Type, config cty.Value) ([]plugin.Objection, error) {
	if class, _ := blockOf(config)["class"].(string); !slices.Contains([]string{"", "cold", "standard", recording.Unknown}, class) {
		return []plugin.Objection{{Path: "class", Text: `expected class to be one of ["cold" "standard"]`}}, nil
	}
	return nil, nil
}

func (fakeProvider) Plan(_ string, _ cty.Type, prior, proposed, _ cty.Value) (plugin.Answer, error) {
	planned, was, now := proposed.AsValueMap(), blockOf(prior), blockOf(proposed)
	answer := plugin.Answer{Legacy: true, ForcingPaths: []cty.Path{cty.GetAttrPath("name")}}
	if now["path"] == nil {
		planned["path"] = cty.StringVal("/")
	}
	oldName, _ := was["name"].(string)
	if newName, _ := now["name"].(string); strings.EqualFold(oldName, newName) && was != nil {
		planned["name"] = prior.GetAttr("name")
	}
	if was["class"] == "standard" && now["class"] == nil {
		planned["class"] = prior.GetAttr("class")
	}
	oldSize, _ := was["size"].(float64)
	if newSize, known := now["size"].(float64); known && newSize < oldSize {
		answer.ForcingPaths = append(answer.ForcingPaths, cty.GetAttrPath("size"))
	}
	answer.Planned = cty.ObjectVal(planned)
	return answer, nil
}

func TestEditsTeachEachKindOfLesson(t *testing.T) {
	optional := func(kind cty.Type) *catalog.Field { return &catalog.Field{Type: kind, Optional: true} }
	s := &specimen{schema: &catalog.Schema{Legacy: true, Fields: map[string]*catalog.Field{
		"id": {Type: cty.String, Computed: true, Stable: true}, "name": {Type: cty.String, Required: true},
		"path": optional(cty.String), "class": optional(cty.String), "size": optional(cty.Number),
	}}}
	s.Type, s.Applied, s.Config = "fake_box", true, recording.Block{"name": "box", "size": 10.0}
	s.State = s.Config.With(recording.Block{"id": "box", "path": "/", "class": "standard"})
	if err := newEditor(fakeProvider{}, s, []*specimen{s}).run(); err != nil {
		t.Fatal(err)
	}
	lessons := learn(s.Type, s.schema, []*recording.Object{&s.Object})
	for path, want := range map[string]string{
		"id":    `{"echoes":"name"}`,
		"name":  `{"replace":"forces","same":["case"]}`,
		"path":  `{"replace":"in place","default":"/","removable":true,"differs":["case","link"]}`,
		"class": `{"replace":"in place","removable":true,"kept":["standard"],"dropped":["cold"],"differs":["blank"]}`,
		"size":  `{"replace":"depends","removable":true}`,
	} {
		if got := compactJSON(lessons[path]); got != want {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
}
