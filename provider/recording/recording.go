// Package recording holds what real providers planned for edits of realistic objects. tools/specimens makes the recordings
// and learns from them, and tests hold predictions against them. They are not part of the binary.
package recording

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"maps"
	"os"
	"path/filepath"
)

// Suffix ends the name of a file of recordings, which holds one Object a line.
const Suffix = ".jsonl.gz"

// Object is a specimen with all that was tried on it.
type Object struct {
	Type string `json:"type"`
	Name string `json:"name"`
	// Applied says that a mock cloud made the state. Otherwise it is the plan of the create, with made-up values for the unknowns.
	Applied bool `json:"applied,omitempty"`
	// Legacy says that the old SDK implements the type.
	Legacy bool `json:"legacy,omitempty"`
	// Drifted lists the attributes that the mock gave back wrongly, so that the provider planned to change them at once.
	// State holds them as planned.
	Drifted []string `json:"drifted,omitempty"`
	Config  Block    `json:"config"`
	State   Block    `json:"state"`
	// Planned holds the computed attributes that the plan of the create knew, in whole or in part.
	Planned Block `json:"planned,omitempty"`
	// Defaults holds, by dotted path, each value that a create planned for an argument or a computed block that was left out.
	Defaults map[string][]any `json:"defaults,omitempty"`
	Trials   []Trial          `json:"trials"`
}

// Trial is an edit and its plan.
type Trial struct {
	// Set gives new values by dotted path, through the first of each block. Null removes, and Unknown is known only after apply.
	Set  Block  `json:"set"`
	Plan Action `json:"plan"`
	// Asked says that the edit made the provider consult its cloud, so the plan may be the mock's doing.
	Asked bool `json:"asked,omitempty"`
	// Recomputed lists the attributes that an update left unknown, besides those that were set.
	Recomputed []string `json:"recomputed,omitempty"`
	// Then are further edits of the edited object, whose state differs by the attributes in Stored.
	Then   []Trial `json:"then,omitempty"`
	Stored Block   `json:"stored,omitempty"`
}

// Action is what a plan does, in the words of model.Actions.Verb.
type Action string

// The actions.
const (
	NoOp    Action = "no-op"
	Update  Action = "update"
	Replace Action = "replace"
)

// Case is a trial with all that it starts from.
type Case struct {
	*Object
	Trial
	// Before is the configuration that left Prior, and After the edited one.
	Before, After, Prior Block
	// Derived says that Prior comes from the plan of an earlier trial.
	Derived bool
}

// Cases yields every trial of an object. Each configuration that trials start from comes first with no edit.
func (o *Object) Cases() iter.Seq[Case] {
	return func(yield func(Case) bool) { o.walk(o.Config, o.State, o.Trials, false, yield) }
}

func (o *Object) walk(config, state Block, trials []Trial, derived bool, yield func(Case) bool) bool {
	if !yield(Case{o, Trial{Plan: NoOp}, config, config, state, derived}) {
		return false
	}
	for _, trial := range trials {
		after := config.With(trial.Set)
		if !yield(Case{o, trial, config, after, state, derived}) {
			return false
		}
		if trial.Then != nil {
			stored := maps.Clone(state)
			maps.Copy(stored, trial.Stored)
			if !o.walk(after, stored, trial.Then, true, yield) {
				return false
			}
		}
	}
	return true
}

// Read reads all the recordings in a folder.
func Read(dir string) ([]*Object, error) {
	names, _ := filepath.Glob(filepath.Join(dir, "*"+Suffix))
	if len(names) == 0 {
		return nil, fmt.Errorf("%s has no recordings", dir)
	}
	var all []*Object
	for _, name := range names {
		objects, err := ReadFile(name)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		all = append(all, objects...)
	}
	return all, nil
}

// ReadFile reads one file of recordings.
func ReadFile(name string) (objects []*Object, err error) {
	packed, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	text, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	for decoder := json.NewDecoder(text); decoder.More() && err == nil; {
		objects = append(objects, &Object{})
		err = decoder.Decode(objects[len(objects)-1])
	}
	return objects, err
}

// Write writes one file of recordings.
func Write(name string, objects []*Object) error {
	var packed bytes.Buffer
	text, err := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	for _, object := range objects {
		err = errors.Join(err, json.NewEncoder(text).Encode(object))
	}
	if err = errors.Join(err, text.Close()); err != nil {
		return err
	}
	return os.WriteFile(name, packed.Bytes(), 0o644)
}
