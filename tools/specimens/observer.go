package main

import (
	"slices"
	"strings"
	"sync"

	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/eval/conform"
	"planwalk/model"
	"planwalk/provider"
	"planwalk/provider/catalog"
	"planwalk/provider/recording"
)

// observer turns one type's recordings into evidence for each field. What a rule in provider/rules accounts for is no evidence.
type observer struct {
	schema *catalog.Schema
	rules  *provider.Rules
	fields map[string]*evidence
}

func (o *observer) of(path string) *evidence {
	if o.fields[path] == nil {
		o.fields[path] = &evidence{same: map[provider.Spelling]bool{}, differs: map[provider.Spelling]bool{}}
	}
	return o.fields[path]
}

// observation is a case, with the means to put it to the rules.
type observation struct {
	recording.Case
	question func() *conform.Question
}

func (o *observer) observe(c recording.Case) {
	seen := observation{c, sync.OnceValue(func() *conform.Question {
		given := eval.AttributesOf(recording.Value(c.After))
		conform.To(o.schema, given)
		return conform.NewQuestion(o.schema, given, recording.Value(c.Prior))
	})}
	if len(c.Set) == 0 {
		o.observeRest(seen, o.schema, "", c.Before, c.Prior)
	}
	for path, to := range c.Set {
		if len(c.Set) > 1 || path == provider.Region && to == nil { // An edit of several fields does not tell which did it.
			return
		}
		from := c.Prior.At(path)
		if o.isAmongSeveral(c, path) {
			from = c.Before.At(path)
		}
		o.observeField(seen, path, from, to)
	}
}

// isAmongSeveral reports whether a path leads through a set of several blocks, whose order in the state is another.
func (o *observer) isAmongSeveral(c recording.Case, path string) bool {
	names := strings.Split(path, ".")
	for i, field := range fieldsOn(o.schema, path)[:len(names)-1] {
		if blocks, _ := c.Prior.At(strings.Join(names[:i+1], ".")).([]any); asBlock(field).Nesting == catalog.Set && len(blocks) > 1 {
			return true
		}
	}
	return false
}

// observeRest looks at an object with no edit. Wherever its state differs from what is written, the provider lets that pass.
func (o *observer) observeRest(seen observation, schema *catalog.Schema, prefix string, written, stored recording.Block) {
	for name, field := range schema.Fields {
		path, block := prefix+name, asBlock(field)
		blocks, _ := stored[name].([]any)
		switch {
		case !isArgument(path, field), path == provider.Region, field.Computed && written[name] == nil && block != nil:
		case block == nil || written[name] == nil:
			o.observeField(seen, path, stored[name], written[name])
		case recording.First(written[name]) != nil && (block.Nesting != catalog.Set || len(blocks) == 1):
			o.observeRest(seen, block.Block, path+".", recording.First(written[name]), recording.First(stored[name]))
		}
	}
}

func (o *observer) observeField(seen observation, path string, from, to any) {
	field := lastField(o.schema, path)
	if o.isAsStored(field, from, to) {
		if seen.Plan != recording.NoOp && field.Block == nil && field.Computed {
			o.of(path).restless = true
		}
		return
	}
	if ignored := conform.Holds(o.rules.Ignores, path, seen.question); ignored != cty.NilVal && ignored != cty.False {
		return
	}
	e, changed := o.of(path), seen.Plan != recording.NoOp
	switch {
	case field.Block != nil:
		o.observeBlocks(seen, path, field, from, to)
		return
	case to == nil && changed:
		e.dropped = distinct(append(e.dropped, from))
	case to == nil:
		e.kept = distinct(append(e.kept, from))
	case to == recording.Unknown:
		e.missesUnknown = e.missesUnknown || !changed && !isEmpty(from)
		e.missesUnknownIfEmpty = e.missesUnknownIfEmpty || !changed
	case to == "" && changed:
		e.differs[provider.Blank] = true
	case to == "":
		e.same[provider.Blank] = true
	case asBlock(field) != nil:
	default:
		switch spelling, ok := conform.Respelling(o.valueOf(field, to), o.valueOf(field, from)); {
		case ok && changed:
			e.differs[spelling] = true
		case ok:
			e.same[spelling] = true
		case !changed && !mayMeanTheSame(from, to):
			e.erratic = true
		}
	}
	if changed {
		o.countChange(seen, path)
	}
}

// mayMeanTheSame reports whether two values are documents that predictions would not tell apart anyway.
func mayMeanTheSame(from, to any) bool {
	a, _ := from.(string)
	b, _ := to.(string)
	return provider.IsDocument(a) && provider.IsDocument(b) && !provider.Layout.TellsApart(a, b, false)
}

func (o *observer) valueOf(field *catalog.Field, value any) cty.Value {
	return eval.Converted(recording.Value(value), field.Type)
}

// isAsStored reports whether a value, or the default for none, is plainly the stored one.
func (o *observer) isAsStored(field *catalog.Field, from, to any) bool {
	if field.Block != nil {
		return recording.First(from) == nil && recording.First(to) == nil
	}
	given, was := o.valueOf(field, to), o.valueOf(field, from)
	if to == nil && field.Default != cty.NilVal {
		given = field.Default
	}
	return given.IsKnown() && (model.Same(given, was) || o.schema.Legacy && conform.SameLaxly(given, was, false))
}

// countChange counts a change for its field, and for each set or attribute around it, which changes as a whole.
func (o *observer) countChange(seen observation, path string) {
	if conform.Holds(o.rules.Replaces, path, seen.question) != cty.NilVal {
		return
	}
	names := strings.Split(path, ".")
	for i, field := range fieldsOn(o.schema, path) {
		if i == len(names)-1 || field.Block == nil || field.Nesting == catalog.Set {
			o.of(strings.Join(names[:i+1], ".")).count(seen.Case)
		}
	}
}

func (o *observer) observeBlocks(seen observation, path string, field *catalog.Field, from, to any) {
	e := o.of(path)
	old, now := conform.BlockList(recording.Value(from)), conform.BlockList(recording.Value(to))
	switch {
	case seen.Plan == recording.NoOp && len(now) == 0:
		e.kept = append(e.kept, from)
		e.keptFull = e.keptFull || len(setIn(field.Block, "", recording.First(from))) > 0
		return
	case seen.Plan == recording.NoOp:
		bare := len(old) == 0 && len(setIn(field.Block, "", recording.First(to))) == 0
		e.ignoresBare = e.ignoresBare || bare
		e.erratic = e.erratic || len(now) != len(old) && !bare
		return
	case len(now) == 0:
		e.dropped = append(e.dropped, from)
		e.droppedBare = e.droppedBare || len(setIn(field.Block, "", recording.First(from))) == 0
	}
	switch {
	case field.Nesting == catalog.Set:
		o.countChange(seen, path)
	case len(now) == len(old):
	case seen.Plan == recording.Update || !o.schema.Legacy:
		o.countChange(seen, path)
	case conform.Holds(o.rules.Replaces, path, seen.question) == cty.NilVal:
		content := recording.First(to)
		if content == nil {
			content = recording.First(from)
		}
		e.forcingBlocks = append(e.forcingBlocks, placedBlock{path, content})
	}
}

// setIn lists the paths at which a block holds something other than a default.
func setIn(schema *catalog.Schema, prefix string, block recording.Block) (paths []string) {
	for name, value := range block {
		switch field := schema.Fields[name]; {
		case field.Block != nil && recording.First(value) != nil:
			paths = append(append(paths, prefix+name), setIn(field.Block, prefix+name+".", recording.First(value))...)
		case isEmpty(value), !isArgument(name, field), field.Default != cty.NilVal && model.Same(field.Default, recording.Value(value)):
		default:
			paths = append(paths, prefix+name)
		}
	}
	return paths
}

// forcesWithin tells whether a block holds something that is enough to force replacement, and need not be there.
func (o *observer) forcesWithin(lessons provider.Observations) func(placedBlock) bool {
	return func(block placedBlock) bool {
		refined := withBlocks(lessons).Refine(o.schema)
		return slices.ContainsFunc(setIn(lastField(refined, block.path).Block, block.path+".", block.content), func(path string) bool {
			field := lastField(refined, path)
			return field.Replace != catalog.InPlace && !field.Required
		})
	}
}
