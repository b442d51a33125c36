package main

import (
	"log"
	"maps"
	"reflect"
	"slices"
	"strings"

	"planwalk/provider/catalog"
	"planwalk/provider/recording"
)

// editor tries edits on one specimen: for each argument and block it sets, changes, removes, writes out the default and respells.
type editor struct {
	*resourceType
	specimen *specimen
	// siblings are the specimens of the same type, whose values are the most realistic ones to change to.
	siblings []*specimen
	// depth is how many levels of blocks are added that the specimen does not have.
	depth int
	// brief leaves out the edits of edited objects, for a large type that is rare or whose every plan is slow.
	brief bool
	// enumerations caches the values that a provider allows at a path.
	enumerations map[string][]string
}

func newEditor(provider planner, s *specimen, siblings []*specimen) *editor {
	e := &editor{resourceType: newResourceType(provider, s.Type, s.schema), specimen: s, siblings: siblings, enumerations: map[string][]string{}}
	switch size := countFields(s.schema); {
	case size > 2500, size > 100 && strings.HasSuffix(s.file, "-rare"):
		e.brief = true
	case size > 150 || s != siblings[0]:
		e.depth = 1
	default:
		e.depth = 3
	}
	return e
}

func (e *editor) run() error {
	s := e.specimen
	start, err := e.settle(s.Config, s.State)
	if err != nil {
		return err
	}
	s.Drifted = slices.Sorted(maps.Keys(changesTo(s.State, start.state)))
	s.State, s.Defaults = start.state, map[string][]any{}
	s.Legacy = e.legacy
	e.noteDefaults(s.Config)
	s.Trials = e.editFields(start, e.schema, "", e.depth)
	for _, set := range s.edits {
		if trials := e.try(start, set, nil); trials == nil {
			_, _, err := e.plan(s.Config.With(set), s.State)
			log.Printf("%s: the edit %.80v is refused: %.200v %.200v", s.address(), set, e.objections(s.Config.With(set)), err)
		} else {
			s.Trials = append(s.Trials, trials...)
		}
	}
	for _, other := range e.siblings {
		if other != s {
			s.Trials = append(s.Trials, e.try(start, changesTo(s.Config, other.Config), nil)...)
		}
	}
	return nil
}

// try gives the one trial of an edit, or none if the provider refuses it. then makes further edits of the edited object.
func (e *editor) try(from *subject, set recording.Block, then func(*subject) []recording.Trial) []recording.Trial {
	config := from.config.With(set)
	if reflect.DeepEqual(config, from.config) || e.objections(config) != nil {
		return nil
	}
	answer, action, err := e.plan(config, from.state)
	if err != nil {
		return nil
	}
	trial := recording.Trial{Set: set, Plan: action, Asked: answer.CloudRequests > from.cloudRequests}
	if action == recording.Update {
		for name, value := range blockOf(answer.Planned) {
			if value == recording.Unknown && config[name] == nil {
				trial.Recomputed = append(trial.Recomputed, name)
			}
		}
		slices.Sort(trial.Recomputed)
	}
	if then != nil && action != recording.NoOp && !e.brief {
		if next, err := e.settle(config, e.applied(answer.Planned, from.state)); err == nil {
			if trial.Then = then(next); trial.Then != nil {
				trial.Stored = changesTo(from.state, next.state)
			}
		}
	}
	return []recording.Trial{trial}
}

func (e *editor) tryEach(from *subject, path string, values ...any) (trials []recording.Trial) {
	for _, value := range distinct(values) {
		trials = append(trials, e.try(from, recording.Block{path: value}, nil)...)
	}
	return trials
}

func (e *editor) editFields(from *subject, schema *catalog.Schema, prefix string, depth int) (trials []recording.Trial) {
	for _, name := range slices.Sorted(maps.Keys(schema.Fields)) {
		switch field, path := schema.Fields[name], prefix+name; {
		case !isArgument(path, field), path == "timeouts" && e.specimen != e.siblings[0], prefix == "timeouts." && e.legacy:
		case asBlock(field) != nil:
			trials = append(trials, e.editBlock(from, field, path, depth)...)
		default:
			trials = append(trials, e.editArgument(from, field, path)...)
		}
	}
	return trials
}

func (e *editor) editArgument(from *subject, field *catalog.Field, path string) (trials []recording.Trial) {
	written, stored := from.config.At(path), from.state.At(path)
	values, enumerated := e.valuesFor(from, field.Type, path)
	if e.brief {
		return e.tryEach(from, path, values[:min(2, len(values))]...)
	}
	var removal []any
	if field.Optional {
		removal = []any{nil}
	}
	if field.Optional && written != nil {
		e.noteDefaults(from.config.With(recording.Block{path: nil}))
	}
	for i, value := range values {
		var then func(*subject) []recording.Trial
		// What a removal or a change does may turn on the value that it starts from.
		if next := slices.Concat(removal, []any{values[(i+1)%len(values)]}); i == 0 && written == nil {
			then = func(edited *subject) []recording.Trial {
				return e.tryEach(edited, path, slices.Concat(next, []any{zeroOf(field.Type)}, respellings(value))...)
			}
		} else if enumerated {
			then = func(edited *subject) []recording.Trial { return e.tryEach(edited, path, next...) }
		}
		trials = append(trials, e.try(from, recording.Block{path: value}, then)...)
	}
	others := slices.Concat(removal, []any{zeroOf(field.Type)}, respellings(written))
	if e.crashes == 0 { // Unknown values are what most often crashes a provider.
		others = append(others, recording.Unknown)
	}
	if stored != nil && written == nil {
		others = append(others, stored)
	}
	others = slices.DeleteFunc(others, func(other any) bool { return contains(values, other) })
	return append(trials, e.tryEach(from, path, others...)...)
}

func (e *editor) editBlock(from *subject, field *catalog.Field, path string, depth int) (trials []recording.Trial) {
	block := asBlock(field)
	wrap := func(content recording.Block) any {
		if block.Nesting == catalog.Single {
			return map[string]any(content)
		}
		return []any{map[string]any(content)}
	}
	var removal []any
	if field.Optional {
		removal = []any{nil}
	}
	if field.Block == nil && block.Nesting != catalog.Single {
		removal = append(removal, []any{})
	}
	written := from.config.At(path)
	if recording.First(written) != nil {
		others := slices.Concat(removal, e.siblingValues(path))
		if list, ok := written.([]any); ok && len(list) > 1 {
			others = append(others, list[1:], reversed(list))
		} else if ok {
			others = append(others, []any{list[0], varied(list[0])})
		}
		return slices.Concat(e.tryEach(from, path, others...), e.editFields(from, block.Block, path+".", depth))
	}
	others := slices.Concat(removal, e.siblingValues(path))
	if stored := recording.First(from.state.At(path)); stored != nil {
		others = append(others, wrap(writtenOut(block.Block, stored)))
	}
	trials = e.tryEach(from, path, others...)
	if depth == 0 {
		return trials
	}
	least := wrap(e.leastBlock(from.config, block.Block, path, wrap))
	added := e.try(from, recording.Block{path: least}, func(edited *subject) []recording.Trial {
		return slices.Concat(e.tryEach(edited, path, removal...), e.editFields(edited, block.Block, path+".", depth-1))
	})
	if added == nil {
		return trials
	}
	edited := &subject{from.config.With(added[0].Set), from.state, from.cloudRequests}
	if e.noteDefaults(edited.config); added[0].Plan == recording.NoOp { // The provider had filled the block in.
		added[0].Then = e.editFields(edited, block.Block, path+".", depth-1)
	}
	return append(trials, added...)
}

// writtenOut is a stored block as a user would write it.
func writtenOut(schema *catalog.Schema, stored recording.Block) recording.Block {
	written := recording.Block{}
	for name, value := range stored {
		if field := schema.Fields[name]; isArgument(name, field) && asBlock(field) == nil && (field.Required || !isEmpty(value) || value == false) {
			written[name] = value
		}
	}
	return written
}

// noteDefaults records what a create plans for the arguments that a configuration leaves out.
func (e *editor) noteDefaults(config recording.Block) {
	if e.objections(config) != nil {
		return
	}
	var bare recording.Block
	if e.specimen.exists { // An update of a state that holds only what is written shows the defaults as well.
		bare = config.With(recording.Block{"id": "made-up-id"})
	}
	created, _, err := e.plan(config, bare)
	if err != nil {
		return
	}
	var note func(schema *catalog.Schema, prefix string, written, planned recording.Block)
	note = func(schema *catalog.Schema, prefix string, written, planned recording.Block) {
		for name, field := range schema.Fields {
			path, seen := prefix+name, e.specimen.Defaults
			list, _ := written[name].([]any)
			switch {
			case field.Block != nil && written[name] != nil && (field.Nesting != catalog.Set || len(list) == 1):
				note(field.Block, path+".", recording.First(written[name]), recording.First(planned[name]))
			case (field.Block == nil || planned[name] == recording.Unknown) && isArgument(path, field) && written[name] == nil && planned[name] != nil && !strings.HasPrefix(path, "timeouts."):
				seen[path] = distinct(append(seen[path], planned[name]))
			}
		}
	}
	note(e.schema, "", config, blockOf(created.Planned))
}
