package report

import (
	"cmp"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/sync/errgroup"

	"planwalk/display"
	"planwalk/explain/cause"
	"planwalk/internal/memo"
	"planwalk/model"
	"planwalk/repo/stackset"
)

// StacksJSON is the document of the stacks command.
type StacksJSON struct {
	FormatVersion version              `json:"format_version"`
	Source        model.Source         `json:"source"`
	Before        display.Verbatim     `json:"before,omitzero"`
	Stacks        stackList            `json:"stacks"`
	Cycles        [][]display.Verbatim `json:"cycles"`
	Matrix        []setupJSON          `json:"matrix"`
}

// setupJSON is what a CI job needs to plan a stack.
type setupJSON struct {
	Name         display.Verbatim   `json:"name"`
	Dir          display.Verbatim   `json:"dir"`
	Terragrunt   bool               `json:"terragrunt"`
	Environment  display.Verbatim   `json:"environment"`
	Workspace    display.Verbatim   `json:"workspace"`
	VarFiles     []display.Verbatim `json:"var_files"`
	BackendFiles []display.Verbatim `json:"backend_files"`
}

type stackJSON struct {
	setupJSON
	DependsOn []display.Verbatim `json:"depends_on"`
	Status    stackset.Status    `json:"status"`
	Reached   bool               `json:"reached"`
	Changes   []stackChangeJSON  `json:"changes"`
	Outputs   []stackOutputJSON  `json:"outputs"`
	Gaps      []gapJSON          `json:"gaps"`
	Access    []accessJSON       `json:"access"`
}

type stackChangeJSON struct {
	Address         display.Text     `json:"address"`
	Actions         model.Actions    `json:"actions"`
	Deposed         display.Verbatim `json:"deposed,omitzero"`
	PreviousAddress display.Text     `json:"previous_address,omitzero"`
	Certain         bool             `json:"certain"`
	Doubt           display.Text     `json:"doubt,omitzero"`
	MayReplace      bool             `json:"may_replace,omitempty"`
	Causes          []causeJSON      `json:"causes"`
}

type stackOutputJSON struct {
	Name    display.Text  `json:"name"`
	Actions model.Actions `json:"actions"`
}

// stacksDocument is the set as JSON.
func stacksDocument(set *stackset.Set) StacksJSON {
	document := StacksJSON{formatVersion, set.Source, public.Verbatim(set.Against), stackList(set.Stacks), each(set.Cycles, publicNames), []setupJSON{}}
	for _, stack := range set.Stacks {
		if stack.Reached && !stack.Removed {
			document.Matrix = append(document.Matrix, setupOf(stack))
		}
	}
	return document
}

func setupOf(s *stackset.Stack) setupJSON {
	return setupJSON{
		public.Verbatim(s.Name), public.Verbatim(s.Dir), s.Terragrunt, public.Verbatim(s.Environment), public.Verbatim(s.Workspace),
		publicNames(s.VarFiles), publicNames(s.BackendFiles),
	}
}

func publicNames(names []string) []display.Verbatim { return each(names, public.Verbatim) }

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
	a, mask, granted := s.Analysis, s.Masker(), accessOf(s)
	gaps := s.Gaps()
	for _, gap := range granted.Gaps {
		gap.Range = s.Place(gap.Range)
		gaps = append(gaps, gap)
	}
	entry := stackJSON{setupOf(s), publicNames(s.DependsOn), s.Status(), s.Reached, []stackChangeJSON{}, []stackOutputJSON{}, gapsJSON(mask, gaps), accessEntries(mask, granted)}
	why, err := s.Why()
	if err != nil {
		return entry, err
	}
	var names memo.Cache[string, string]
	causes := CauseDocuments{Mask: mask, Rename: func(file string) string { return names.Get(file, func() string { return s.File(file) }) }}
	for _, change := range s.Changes() {
		if change.Actions.Idle() {
			continue
		}
		one := stackChangeJSON{mask.Address(change.Address), change.Actions, public.Verbatim(change.Deposed), blank, change.Certain(), mask.Text(change.Doubt), change.MayReplace, []causeJSON{}}
		if change.MovedFrom != nil {
			one.PreviousAddress = mask.Address(*change.MovedFrom)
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
				entry.Outputs = append(entry.Outputs, stackOutputJSON{mask.Text(output.Name), output.Actions})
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
