package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"reflect"
	"slices"
	"strings"

	"planwalk/model"
	"planwalk/provider"
	"planwalk/provider/catalog"
	"planwalk/provider/recording"
)

// minObservations is how many changes must agree to give a field a verdict. It takes one more to overrule the catalog's Depends.
const minObservations = 2

// learnedText is the whole of learned.txt.
func learnedText(objects []*recording.Object) []byte {
	byType := map[string][]*recording.Object{}
	for _, object := range objects {
		byType[object.Type] = append(byType[object.Type], object)
	}
	text := []byte("# Written by tools/specimens from the recordings. Do not edit.\n")
	for _, name := range slices.Sorted(maps.Keys(byType)) {
		lessons := learn(name, catalog.Builtin().Schema(model.Managed, name), byType[name])
		text = fmt.Appendln(text, name)
		for _, path := range slices.Sorted(maps.Keys(lessons)) {
			record, _ := json.Marshal(lessons[path])
			text = fmt.Appendf(text, " %s %s\n", path, record)
		}
	}
	return text
}

// learn draws from one type's recordings only what all of them agree on.
func learn(typeName string, schema *catalog.Schema, objects []*recording.Object) provider.Observations {
	lessons := provider.Observations{}
	if objects[0].Legacy && !schema.Legacy {
		lessons[provider.Whole] = provider.Learned{Legacy: true}
	}
	learnDefaults(lessons, schema, objects)
	o := &observer{schema: withBlocks(lessons).Refine(schema), rules: provider.RulesOf(typeName), fields: map[string]*evidence{}}
	for _, object := range objects {
		for c := range object.Cases() {
			o.observe(c)
		}
	}
	// The longest paths go first, since a block's verdict rests on those within it.
	paths := slices.SortedFunc(maps.Keys(o.fields), func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	for _, path := range paths {
		learned, field := lessons[path], lastField(o.schema, path)
		o.fields[path].conclude(&learned, field)
		conditional := slices.Contains(provider.Facts(typeName).Conditional, path)
		if verdict := o.fields[path].verdict(field, conditional, o.forcesWithin(lessons)); verdict != field.Replace {
			if learned.Replace = verdict.String(); field.Replace != catalog.Unprobed && path != provider.Region {
				log.Printf("%s %s: %s, not %s", typeName, path, verdict, field.Replace)
			}
		}
		if !reflect.DeepEqual(learned, provider.Learned{}) || asBlock(field) != nil {
			lessons[path] = learned
		}
	}
	learnStability(lessons, schema, objects)
	learnEchoes(lessons, schema, objects)
	return withBlocks(lessons)
}

// withBlocks adds an entry for each block around a field that has one, so that Refine finds its way there.
func withBlocks(lessons provider.Observations) provider.Observations {
	all := maps.Clone(lessons)
	for path := range lessons {
		for at := range len(path) {
			if path[at] == '.' {
				all[path[:at]] = lessons[path[:at]]
			}
		}
	}
	return all
}

func lastField(schema *catalog.Schema, path string) *catalog.Field {
	fields := fieldsOn(schema, path)
	return fields[len(fields)-1]
}

func raw(values ...any) (texts []json.RawMessage) {
	for _, value := range values {
		texts = append(texts, json.RawMessage(compactJSON(value)))
	}
	slices.SortFunc(texts, func(a, b json.RawMessage) int { return strings.Compare(string(a), string(b)) })
	return texts
}

// learnDefaults takes the one value that every create planned for an argument that was left out.
func learnDefaults(lessons provider.Observations, schema *catalog.Schema, objects []*recording.Object) {
	seen, legacy := map[string][]any{}, objects[0].Legacy
	for _, object := range objects {
		for path, values := range object.Defaults {
			seen[path] = distinct(append(seen[path], values...))
		}
		for c := range object.Cases() {
			// Where no create could be planned, the states come from plans of updates, which hold the defaults too.
			if object.Defaults == nil && !object.Applied && legacy && len(c.Set) == 0 {
				noteUnwritten(seen, schema, "", c.Before, c.Prior)
			}
		}
	}
	for path, values := range seen {
		field := lastField(schema, path)
		if legacy { // It plans nothing in place of the default where another argument makes this one moot.
			values = slices.DeleteFunc(values, isEmpty)
		}
		switch {
		case field.Block != nil && !field.Computed:
			lessons[path] = provider.Learned{Lingers: true}
		// In the old SDK a computed attribute cannot have a default; in the new one it must be computed to have one.
		case field.Block != nil, len(values) != 1, field.Computed == legacy:
		case !recording.Value(values[0]).IsWhollyKnown(), provider.IsMadeUp(recording.Value(values[0])):
		case field.Default.IsNull():
			lessons[path] = provider.Learned{Default: raw(values[0])[0]}
		}
	}
}

// noteUnwritten adds what is stored for the arguments that are neither written nor computed.
func noteUnwritten(seen map[string][]any, schema *catalog.Schema, prefix string, written, stored recording.Block) {
	for name, field := range schema.Fields {
		switch path := prefix + name; {
		case field.Block != nil && recording.First(written[name]) != nil:
			noteUnwritten(seen, field.Block, path+".", recording.First(written[name]), recording.First(stored[name]))
		case field.Block == nil && !field.Computed && written[name] == nil && !isEmpty(stored[name]):
			seen[path] = distinct(append(seen[path], stored[name]))
		}
	}
}

// learnStability corrects which computed attributes an update leaves known.
func learnStability(lessons provider.Observations, schema *catalog.Schema, objects []*recording.Object) {
	lost, updates := map[string]bool{}, 0
	for _, object := range objects {
		for c := range object.Cases() {
			if c.Plan == recording.Update && object.Applied {
				updates++
				for _, name := range c.Recomputed {
					lost[name] = lost[name] || !isEmpty(c.Prior[name])
				}
			}
		}
	}
	unprobed := schema.Fields["id"] != nil && !schema.Fields["id"].Stable
	for name, field := range schema.Fields {
		stable := !lost[name]
		if field.Computed && stable != field.Stable && (!stable || unprobed && updates > minObservations && name != "tags_all") {
			learned := lessons[name]
			learned.Stable = &stable
			lessons[name] = learned
		}
	}
}

// learnEchoes finds the attributes that are the id under another name, in every specimen that was applied.
func learnEchoes(lessons provider.Observations, schema *catalog.Schema, objects []*recording.Object) {
	objects = slices.DeleteFunc(slices.Clone(objects), func(o *recording.Object) bool { return !o.Applied || o.State["id"] == nil })
	var alike []string
	for _, name := range slices.Sorted(maps.Keys(schema.Fields)) {
		if len(objects) > 0 && !slices.ContainsFunc(objects, func(o *recording.Object) bool { return !reflect.DeepEqual(o.State[name], o.State["id"]) }) {
			alike = append(alike, name)
		}
	}
	arguments := slices.DeleteFunc(slices.Clone(alike), func(name string) bool { return !isArgument(name, schema.Fields[name]) })
	source := "id"
	switch {
	case len(arguments) > 1: // Equal by chance, so it is not known which the id comes from.
		return
	case len(arguments) == 1:
		source = arguments[0]
	case slices.Contains(alike, "arn"):
		source = "arn"
	}
	for _, name := range alike {
		if learned := lessons[name]; name != source {
			learned.Echoes = source
			lessons[name] = learned
		}
	}
}
