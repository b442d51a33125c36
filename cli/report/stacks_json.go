package report

import (
	"cmp"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/sync/errgroup"

	"planwalk/explain/cause"
	"planwalk/internal/memo"
	"planwalk/model"
	"planwalk/repo/stackset"
)

// StacksJSON is the document of the stacks command.
type StacksJSON struct {
	FormatVersion string       `json:"format_version"`
	Source        model.Source `json:"source"`
	Before        string       `json:"before,omitempty"`
	Stacks        stackList    `json:"stacks"`
	Cycles        [][]string   `json:"cycles"`
	Matrix        []setupJSON  `json:"matrix"`
}

// setupJSON is what a CI job needs to plan a stack.
type setupJSON struct {
	Name         string   `json:"name"`
	Dir          string   `json:"dir"`
	Terragrunt   bool     `json:"terragrunt"`
	Environment  string   `json:"environment"`
	Workspace    string   `json:"workspace"`
	VarFiles     []string `json:"var_files"`
	BackendFiles []string `json:"backend_files"`
}

type stackJSON struct {
	setupJSON
	DependsOn []string          `json:"depends_on"`
	Status    stackset.Status   `json:"status"`
	Reached   bool              `json:"reached"`
	Changes   []stackChangeJSON `json:"changes"`
	Outputs   []stackOutputJSON `json:"outputs"`
	Gaps      []gapJSON         `json:"gaps"`
}

type stackChangeJSON struct {
	Address         string        `json:"address"`
	Actions         model.Actions `json:"actions"`
	Deposed         string        `json:"deposed,omitempty"`
	PreviousAddress string        `json:"previous_address,omitempty"`
	Certain         bool          `json:"certain"`
	Doubt           string        `json:"doubt,omitempty"`
	MayReplace      bool          `json:"may_replace,omitempty"`
	Causes          []causeJSON   `json:"causes"`
}

type stackOutputJSON struct {
	Name    string        `json:"name"`
	Actions model.Actions `json:"actions"`
}

// stacksDocument is the set as JSON.
func stacksDocument(set *stackset.Set) StacksJSON {
	document := StacksJSON{formatVersion, set.Source, set.Against, stackList(set.Stacks), append([][]string{}, set.Cycles...), []setupJSON{}}
	for _, stack := range set.Stacks {
		if stack.Reached && !stack.Removed {
			document.Matrix = append(document.Matrix, setupOf(stack))
		}
	}
	return document
}

func setupOf(s *stackset.Stack) setupJSON {
	return setupJSON{s.Name, s.Dir, s.Terragrunt, s.Environment, s.Workspace, append([]string{}, s.VarFiles...), append([]string{}, s.BackendFiles...)}
}

// stackList builds each stack's part while the one before it is written, and keeps none: the chains of a large repository take
// a hundred megabytes.
type stackList []*stackset.Stack

func (l stackList) MarshalJSONTo(to *jsontext.Encoder) error {
	entries := make(chan stackJSON, 8)
	var building errgroup.Group
	building.Go(func() error {
		defer close(entries)
		for _, stack := range l {
			entry, err := stackEntry(stack)
			if err != nil {
				return err
			}
			entries <- entry
		}
		return nil
	})
	err := to.WriteToken(jsontext.BeginArray)
	for entry := range entries {
		err = cmp.Or(err, json.MarshalEncode(to, entry))
	}
	return cmp.Or(building.Wait(), err, to.WriteToken(jsontext.EndArray))
}

func stackEntry(s *stackset.Stack) (stackJSON, error) {
	a := s.Analysis
	entry := stackJSON{setupOf(s), append([]string{}, s.DependsOn...), s.Status(), s.Reached, []stackChangeJSON{}, []stackOutputJSON{}, GapsJSON(a, s.Gaps())}
	why, err := s.Why()
	if err != nil {
		return entry, err
	}
	var names memo.Cache[string, string]
	causes := CauseDocuments{Rename: func(file string) string { return names.Get(file, func() string { return s.File(file) }) }}
	for _, change := range s.Changes() {
		if change.Actions.Idle() {
			continue
		}
		one := stackChangeJSON{a.Address(change.Address), change.Actions, change.Deposed, "", change.Certain(), a.Text(change.Doubt), change.MayReplace, []causeJSON{}}
		if change.MovedFrom != nil {
			one.PreviousAddress = a.Address(*change.MovedFrom)
		}
		if why != nil && why.For(change) != nil {
			for _, cause := range editsFirst(why.For(change).Causes) {
				one.Causes = append(one.Causes, causes.Document(cause))
			}
		}
		entry.Changes = append(entry.Changes, one)
	}
	if a != nil {
		for _, output := range a.Plan.Outputs {
			if !output.Actions.Is(model.NoOp) {
				entry.Outputs = append(entry.Outputs, stackOutputJSON{a.Text(output.Name), output.Actions})
			}
		}
	}
	return entry, nil
}

// editsFirst puts an edit before the shift or the deferred read through which it does harm, so that the first file is an edited one.
func editsFirst(causes []cause.Cause) []cause.Cause {
	if i := slices.IndexFunc(causes, func(c cause.Cause) bool { return c.Kind != cause.IndexShift && c.Kind != cause.DeferredRead }); i > 0 && causes[i].Versioned() {
		return slices.Concat(causes[i:i+1], causes[:i], causes[i+1:])
	}
	return causes
}
