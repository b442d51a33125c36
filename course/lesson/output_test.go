package lesson

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// This file reads Terraform's output without the product's own readers, which are part of what is being judged.

type diagnostic struct {
	Severity, Summary string
	Range             struct {
		Filename string
		Start    struct{ Line int }
	}
}

func errorsOf(diagnostics []diagnostic) (faults []string) {
	for _, d := range diagnostics {
		if d.Severity == "error" {
			faults = append(faults, fmt.Sprintf("%s:%d %s", d.Range.Filename, d.Range.Start.Line, d.Summary))
		}
	}
	slices.Sort(faults)
	return faults
}

type event struct {
	Type       string
	Diagnostic diagnostic
	Hook       struct {
		Action, Output string
		Resource       struct{ Addr string }
	}
}

func events(log []byte) (all []event) {
	for line := range bytes.Lines(log) {
		var e event
		if json.Unmarshal(line, &e) == nil {
			all = append(all, e)
		}
	}
	return all
}

func readApply(log []byte) (started, provisioners []string) {
	for _, e := range events(log) {
		if e.Type == "apply_start" {
			started = append(started, e.Hook.Action+" "+e.Hook.Resource.Addr)
		} else if place, ok := strings.CutPrefix(e.Hook.Output, "ran "); ok {
			provisioners = append(provisioners, e.Hook.Resource.Addr+": "+place)
		}
	}
	slices.Sort(started)
	slices.Sort(provisioners)
	return started, provisioners
}

type moduleJSON struct {
	Resources []struct {
		Address       string
		SchemaVersion int    `json:"schema_version"`
		Provider      string `json:"provider_config_key"`
	}
	Children []moduleJSON `json:"child_modules"`
}

type rootJSON struct {
	Root moduleJSON `json:"root_module"`
}

type planJSON struct {
	Changes []struct {
		Address  string
		Index    any
		Provider string `json:"provider_name"`
		Change   struct {
			Actions   []string
			After     map[string]any
			Unknown   map[string]any `json:"after_unknown"`
			Sensitive any            `json:"after_sensitive"`
		}
	} `json:"resource_changes"`
	Planned       rootJSON `json:"planned_values"`
	Configuration rootJSON
}

func (p planJSON) schemaVersion(address string) int {
	for modules := []moduleJSON{p.Planned.Root}; len(modules) > 0; modules = append(modules[1:], modules[0].Children...) {
		for _, resource := range modules[0].Resources {
			if resource.Address == address {
				return resource.SchemaVersion
			}
		}
	}
	return 0
}

// operations maps the nodes of the apply graph to operations.
func (p planJSON) operations() map[string]string {
	operations := map[string]string{}
	for _, change := range p.Changes {
		for _, action := range change.Change.Actions {
			if action == "delete" {
				operations[change.Address+" (destroy)"] = "delete " + change.Address
			} else if action != "no-op" {
				operations[change.Address] = action + " " + change.Address
			}
		}
	}
	return operations
}

func (p planJSON) facts(kinds []string) *facts {
	found := &facts{Actions: map[string]string{}, Providers: map[string]string{}}
	for _, change := range p.Changes {
		found.Actions[change.Address] = strings.Join(change.Change.Actions, ",")
		for name, unknown := range change.Change.Unknown {
			if unknown == true && slices.Contains(kinds, "unknown") {
				found.Unknown = append(found.Unknown, change.Address+"."+name)
			}
		}
	}
	slices.Sort(found.Unknown)
	for _, resource := range p.Configuration.Root.Resources {
		if slices.Contains(kinds, "provider") {
			found.Providers[resource.Address] = resource.Provider
		}
	}
	return found
}
