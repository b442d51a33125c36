package differential

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var (
	dotEdge     = regexp.MustCompile(`"\[root\] ((?:[^"\\]|\\.)*)" -> "\[root\] ((?:[^"\\]|\\.)*)"`)
	destroyNode = regexp.MustCompile(`^(.*) \(destroy(?: deposed (\w+))?\)$`)
)

// order maps each operation to all that must end before it starts, sorted.
type order map[string][]string

// engineOrder reads the output of `graph -plan`.
func engineOrder(t *testing.T, dot, plan []byte) order {
	edges := map[string][]string{}
	for _, match := range dotEdge.FindAllSubmatch(dot, -1) {
		from, to := unquote(t, match[1]), unquote(t, match[2])
		edges[from] = append(edges[from], to)
	}
	planned := plannedOperations(t, plan)
	waits := closure(edges, func(node string) string {
		names := []string{"create " + node, "update " + node, "read " + node}
		if match := destroyNode.FindStringSubmatch(node); match != nil {
			names = []string{"delete " + match[1] + " (deposed " + match[2] + ")", "delete " + match[1]}
		}
		if at := slices.IndexFunc(names, func(name string) bool { return planned[name] }); at >= 0 {
			return names[at]
		}
		return ""
	})
	if len(waits) != len(planned) {
		t.Fatalf("the engine's graph has %d of the plan's %d operations", len(waits), len(planned))
	}
	return waits
}

func unquote(t *testing.T, name []byte) string {
	text, err := strconv.Unquote(`"` + string(name) + `"`)
	must(t, err)
	return text
}

func plannedOperations(t *testing.T, plan []byte) map[string]bool {
	var document struct {
		Changes []struct {
			Address, Deposed string
			Change           struct{ Actions []string }
		} `json:"resource_changes"`
	}
	must(t, json.Unmarshal(plan, &document))
	planned := map[string]bool{}
	for _, change := range document.Changes {
		if change.Deposed != "" {
			change.Address += " (deposed " + change.Deposed + ")"
		}
		for _, action := range change.Change.Actions {
			if ordered(action) {
				planned[action+" "+change.Address] = true
			}
		}
	}
	return planned
}

func ordered(action string) bool {
	return slices.Contains(strings.Fields("create update delete read"), action)
}

// closure follows the edges through every node, and keeps those for which operation gives a name.
func closure(edges map[string][]string, operation func(node string) string) order {
	waits := order{}
	for start := range edges {
		name := operation(start)
		if name == "" {
			continue
		}
		waits[name] = []string{}
		seen := map[string]bool{}
		for queue := slices.Clone(edges[start]); len(queue) > 0; queue = queue[1:] {
			if node := queue[0]; !seen[node] {
				seen[node], queue = true, append(queue, edges[node]...)
				if earlier := operation(node); earlier != "" {
					waits[name] = append(waits[name], earlier)
				}
			}
		}
		slices.Sort(waits[name])
	}
	return waits
}
