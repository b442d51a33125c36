package lesson

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"planwalk/display"
	"planwalk/eval"
	"planwalk/inspect/changes"
	"planwalk/loader/config"
	"planwalk/model"
)

func askAddresses(s *scene, _ string) (wording, []Option) {
	var blocks []model.Resource
	planned, doubtful := map[model.Resource][]*model.Change{}, map[model.Resource]bool{}
	for _, change := range s.Plan.Changes {
		if block := change.Address.Resource; block.Mode == model.Managed {
			if planned[block] == nil {
				blocks = append(blocks, block)
			}
			planned[block] = append(planned[block], change)
			doubtful[block] = doubtful[block] || !sure(change)
		}
	}
	var options []Option
	for _, block := range blocks {
		if !doubtful[block] {
			options = append(options, s.addressOptions(block, planned[block])...)
		}
	}
	return wording{"Which of these instance addresses exist after the apply?", "`…` exists after the apply."}, options
}

func (s *scene) addressOptions(block model.Resource, changes []*model.Change) []Option {
	var keys, tempting []model.Key
	for _, change := range changes {
		if change.Actions.Is(model.Delete) || change.Actions.Is(model.Forget) {
			tempting = append(tempting, change.Address.Key)
		} else {
			keys = append(keys, change.Address.Key)
		}
	}
	argument := ""
	if written := s.Config.Resource(block); written != nil {
		argument, _ = written.Argument()
	}
	switch {
	case argument != "count":
		tempting = append(tempting, model.IntKey(0))
	case len(keys) == 1:
		tempting = append(tempting, model.NoKey, model.IntKey(1))
	default:
		tempting = append(tempting, model.IntKey(len(keys)))
	}
	view := Expand
	if argument == "" {
		view = Changes
	}
	all := slices.Concat(keys, tempting)
	slices.SortFunc(all, model.Key.Compare)
	var options []Option
	for _, key := range slices.Compact(all) {
		_, exists := slices.BinarySearchFunc(keys, key, model.Key.Compare)
		options = append(options, Option{
			Text: s.Address(block.Instance(key)), Right: exists, Show: placeOf(view, block.Instance(model.NoKey)),
			why: func() string { return s.expansionWords(argument, keys) },
		})
	}
	return options
}

func (s *scene) expansionWords(argument string, keys []model.Key) string {
	switch {
	case len(keys) == 0:
		return "the block has no instances left"
	case keys[0] == model.NoKey:
		return "the block has neither count nor for_each, so its one instance has no key"
	}
	var shown []model.Key
	for _, key := range keys {
		shown = append(shown, s.Key(key))
	}
	if len(shown) == 1 {
		return argument + " gives one instance, whose address ends in " + display.Keys(shown)
	}
	return argument + " gives " + display.Keys(shown)
}

var fates = map[string]string{
	"create": "it is created", "update": "it is updated in place", "replace": "it is replaced", "delete": "it is destroyed",
	"forget": "it is forgotten", "no-op": "it is left as it is", "read": "it is read during apply",
}

func (s *scene) fate(change *model.Change) string {
	if note := changes.Note(s.Analysis, change); note != "" {
		return fates[change.Actions.Verb()] + " (" + note + ")"
	}
	return fates[change.Actions.Verb()]
}

func askAction(verb, done string) kind {
	return func(s *scene, _ string) (wording, []Option) {
		var options []Option
		for _, change := range s.Plan.Changes {
			if change.Address.Mode != model.Managed || !sure(change) {
				continue
			}
			option := Option{s.Label(change), change.Actions.Verb() == verb, placeOf(Changes, change.Address), func() string { return s.fate(change) }}
			switch block := s.Config.Resource(change.Address.Resource); {
			case change.Actions.Replaces():
				option.Show.View = Why
			case change.Quiet() && block != nil && (block.IgnoreAll || len(block.IgnoreChanges) > 0):
				option.Show.View, option.why = Code, because("no argument changes, apart from any that its ignore_changes lists")
			case change.Quiet():
				option.why = because("no argument changes, so it is left as it is")
			}
			options = append(options, option)
		}
		return wording{"Which are " + done + "?", "`…` is " + done + "."}, options
	}
}

func askDeferred(s *scene, _ string) (wording, []Option) {
	var options []Option
	for _, change := range s.Plan.Changes {
		if change.Actions.Is(model.Read) && sure(change) {
			options = append(options, Option{s.Label(change), true, placeOf(Changes, change.Address), because(s.fate(change))})
		}
	}
	for _, object := range s.Plan.Prior.Objects {
		if object.Address.Mode == model.Data && s.change(object.Address.String()) == nil {
			why := "its arguments are known and it waits for no pending change, so it is read while planning"
			options = append(options, Option{s.Address(object.Address), false, placeOf(Graph, object.Address), because(why)})
		}
	}
	slices.SortFunc(options, func(a, b Option) int { return strings.Compare(a.Text, b.Text) })
	return wording{"Which data sources are not read until the apply?", "`…` is not read until the apply."}, options
}

func (s *scene) change(address string) *model.Change {
	if i := slices.IndexFunc(s.Plan.Changes, func(change *model.Change) bool { return change.Address.String() == address }); i >= 0 {
		return s.Plan.Changes[i]
	}
	return nil
}

// askUnknown keeps to written arguments and to id and self_link. A provider may fill in other attributes early.
func askUnknown(s *scene, about string) (wording, []Option) {
	change := s.change(about)
	if change == nil || !sure(change) || !change.Actions.Is(model.Create) {
		return wording{}, nil
	}
	_, after := s.Values(change)
	written := eval.FieldNames(s.Config.Resource(change.Address.Resource).Body)
	var options []Option
	for key, value := range model.Elements(after) {
		name, _ := key.Name()
		why := "the provider computes it when it makes the object"
		switch isWritten := slices.Contains(written, name); {
		case !isWritten && name != "id" && name != "self_link":
			continue
		case value.IsKnown():
			why = "it is " + display.Value(value) + " already"
		case isWritten:
			why = "it reads a value that is unknown itself"
		}
		options = append(options, Option{name, !value.IsKnown(), placeOf(Changes, change.Address), because(why)})
	}
	return wording{"Which attributes of `" + s.Label(change) + "` are known only after apply?", "The `…` of `" + s.Label(change) + "` is known only after apply."}, options
}

func askProvider(s *scene, about string) (wording, []Option) {
	var options []Option
	for _, block := range s.Config.Root.SortedResources() {
		why := "it has provider = " + block.Provider.String()
		if block.ProviderRange.Empty() {
			why = "it has no provider argument, so it gets the configuration with no alias"
		}
		address := block.In(model.Root).Instance(model.NoKey)
		options = append(options, Option{s.Address(address), block.Provider.String() == about, placeOf(Code, address), because(why)})
	}
	if strings.Contains(about, ".") {
		return wording{"Which use the provider configuration `" + about + "`?", "`…` uses the provider configuration `" + about + "`."}, options
	}
	return wording{"Which use the default configuration of `" + about + "`?", "`…` uses the default configuration of `" + about + "`."}, options
}

// askErrors finds blocks in the text, since the configuration keeps only the first of two with one name.
func askErrors(s *scene, _ string) (wording, []Option) {
	var options []Option
	for file := range config.ByName(s.Config.Sources) {
		lines := s.Source(file)
		for i, line := range lines {
			if !strings.HasPrefix(line, "resource ") {
				continue
			}
			option := Option{Text: fmt.Sprintf("%s:%d %s", file, i+1, strings.TrimSuffix(line, " {")), Show: Place{View: Problems}}
			option.why = because("Terraform has no complaint about it")
			if fault := s.errorWithin(file, i+1, i+1+slices.Index(lines[i:], "}")); fault != nil {
				option.Right, option.why = true, because(fault.Summary)
			}
			options = append(options, option)
		}
	}
	if !s.changes() {
		s.premise = ""
	}
	return wording{"For which blocks does Terraform report an error?", "Terraform reports an error for `…`."}, options
}

func (s *scene) errorWithin(file string, first, last int) *hcl.Diagnostic {
	for _, fault := range s.Diagnostics {
		if at := fault.Subject; fault.Severity == hcl.DiagError && at.Filename == file && at.Start.Line >= first && at.Start.Line <= last {
			return fault
		}
	}
	return nil
}
