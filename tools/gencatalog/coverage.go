package main

import (
	"fmt"

	"planwalk/model"
	"planwalk/provider/catalog"
)

// printCoverage prints the table in docs/development/catalog.md.
func printCoverage(providers []catalog.Contents) {
	fmt.Println("| Provider | Version | Data sources | Resource types | Probed | Top-level arguments | Forces | In place | Depends | Unprobed |")
	fmt.Println("| --- | --- | --: | --: | --: | --: | --: | --: | --: | --: |")
	for _, p := range providers {
		types := p.Types[model.Managed]
		verdicts := map[catalog.Forcing]int{}
		probed, arguments := 0, 0
		for _, schema := range types {
			own, unprobed := 0, verdicts[catalog.Unprobed]
			for name, f := range schema.Fields {
				if (&node{Field: f, path: name}).isArgument() {
					verdicts[f.Replace]++
					own++
				}
			}
			if own == 0 || verdicts[catalog.Unprobed]-unprobed < own {
				probed++
			}
			arguments += own
		}
		fmt.Printf("| %s | %s | %d | %d | %s | %d |", p.Name, p.Version, len(p.Types[model.Data]), len(types), percent(probed, len(types)), arguments)
		for _, verdict := range []catalog.Forcing{catalog.Forces, catalog.InPlace, catalog.Depends, catalog.Unprobed} {
			fmt.Printf(" %s |", percent(verdicts[verdict], arguments))
		}
		fmt.Println()
	}
}

func percent(part, whole int) string {
	if whole == 0 {
		return "–"
	}
	return fmt.Sprintf("%.1f%%", 100*float64(part)/float64(whole))
}
