package tour

import (
	"fmt"
	"slices"

	"planwalk/display"
	"planwalk/provider"
	"planwalk/repo/survey"
)

// builds has an item for each service of each cloud, at its weightiest block.
func builds(all *survey.Inventory) *Stop {
	stop := &Stop{Name: "builds", Title: "What it builds"}
	var clouds []string
	for _, cloud := range all.Clouds {
		if cloud.Name != provider.Helpers || len(all.Clouds) == 1 {
			clouds = append(clouds, display.Safe(cloud.Name))
		}
		for _, service := range cloud.Services {
			var names []string
			for _, block := range service.Blocks {
				names = append(names, "`"+block.First().Label().String()+"`")
			}
			item := Item{Subject: cloud.Name + ": " + service.Name, Note: fmt.Sprint(service.Count), Detail: "It has " + display.List(slices.Compact(names), 4) + "."}
			if service.Count == 0 {
				item.Note = display.Count(service.Parts, "part")
			}
			for _, block := range service.Blocks {
				for _, use := range block.Uses {
					(&visit{Stack: use.Sheet.Stack}).add(stop, item.Subject, use.At, item)
				}
			}
		}
	}
	switch resources := display.Count(all.Resources, "resource"); {
	case clouds == nil:
		stop.Summary = "With these inputs, no resource is known to be built."
	case all.AtLeast:
		stop.Summary = "At least " + resources + ", with " + display.List(clouds, 5) + "."
	default:
		stop.Summary = resources + ", with " + display.List(clouds, 5) + "."
	}
	return stop
}

func public(all *survey.Inventory) *Stop {
	stop := &Stop{Name: "public", Title: "Open to the internet"}
	for _, block := range all.Public {
		for _, use := range block.Uses {
			(&visit{Stack: use.Sheet.Stack}).addAt(stop, use.At, Item{
				Subject: use.Label().String(), Note: use.Public[0].String(), Detail: "It is open: " + display.Listed(use.Public, 4).String() + ".",
			})
		}
	}
	stop.Summary = counted(stop, "resource block", "known to be open to the internet") + " Others may be, through values that are not known."
	return stop
}
