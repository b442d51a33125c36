package main

import (
	"fmt"
	"log"
	"maps"
	"os"
	"slices"
	"strings"

	"planwalk/model"
	"planwalk/provider/catalog"
	"planwalk/provider/recording"
	"planwalk/tools/plugin"
)

// writeOlder has an older AWS provider plan each recorded edit of one argument, and writes down where it disagrees.
func writeOlder(pluginDirs []string) error {
	objects, err := recording.Read(recordingDir)
	if err != nil {
		return err
	}
	return withProviders([]string{mocked}, pluginDirs, func(in plugin.Installation, providers []catalog.Contents) error {
		contents := providers[slices.IndexFunc(providers, func(p catalog.Contents) bool { return p.Name == mocked })]
		older := plugin.New(in, contents, nil)
		defer older.Close()
		disputed, compared, disagreed := map[string]map[string]bool{}, 0, 0
		for _, object := range objects {
			schema := contents.Types[model.Managed][object.Type]
			if schema == nil {
				continue
			}
			t, state := newResourceType(older, object.Type, schema), knownTo(schema, object.State)
			settled, err := t.settle(object.Config, state)
			for _, trial := range object.Trials {
				if err != nil || len(trial.Set) != 1 || trial.Asked {
					continue
				}
				edited := object.Config.With(trial.Set)
				if _, action, err := t.plan(edited, settled.state); err == nil && t.objections(edited) == nil {
					if compared++; action != trial.Plan {
						if disagreed++; disputed[object.Type] == nil {
							disputed[object.Type] = map[string]bool{}
						}
						disputed[object.Type][slices.Collect(maps.Keys(trial.Set))[0]] = true
					}
				}
			}
		}
		log.Printf("%s %s disagrees on %d of %d edits", contents.Name, contents.Version, disagreed, compared)
		text := fmt.Appendf(nil, "# Written by tools/specimens: where %s %s plans an edit otherwise than the recordings. Do not edit.\n", contents.Name, contents.Version)
		for _, name := range slices.Sorted(maps.Keys(disputed)) {
			text = fmt.Appendf(text, "%s\n %s\n", name, strings.Join(slices.Sorted(maps.Keys(disputed[name])), "\n "))
		}
		return os.WriteFile(olderFile, text, 0o644)
	})
}

// knownTo drops from a state what a schema lacks.
func knownTo(schema *catalog.Schema, state recording.Block) recording.Block {
	kept := recording.Block{}
	for name, value := range state {
		field := schema.Fields[name]
		if blocks, isList := value.([]any); isList && asBlock(field) != nil {
			inner := make([]any, len(blocks))
			for i, block := range blocks {
				inner[i] = map[string]any(knownTo(asBlock(field).Block, recording.First(block)))
			}
			value = inner
		}
		if field != nil {
			kept[name] = value
		}
	}
	return kept
}
