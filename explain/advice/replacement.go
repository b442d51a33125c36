package advice

import (
	"fmt"
	"slices"
	"strings"

	"planwalk/display"
	"planwalk/explain/cause"
	"planwalk/explain/cure"
	"planwalk/explain/risk"
	"planwalk/explain/shift"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/provider"
)

func inBlock(address model.Instance, arguments, lifecycle string) string {
	if lifecycle != "" {
		lifecycle = "  lifecycle {\n    " + lifecycle + "\n  }\n"
	}
	return shift.ResourceHeader(address) + " {\n" + arguments + lifecycle + "}"
}

// fixOffset is for a value that is calculated from the size of a list, when that is its only cause.
func fixOffset(e *cause.Explanation) cause.Advice {
	if !e.Change.Actions.Replaces() || len(e.Causes) != 1 || !e.Causes[0].Certain {
		return cause.Advice{}
	}
	for _, step := range e.Causes[0].Chain() {
		if part := step.Part; part.Counts() && part.Offset && part.Was.IsKnown() && !part.Was.IsMarked() {
			return cause.Advice{
				Title: fmt.Sprintf("Write %s in place of %s at %s, so that the size of the list moves nothing", display.Value(part.Was), part, display.Location(part.Range)),
				Cost:  "The values of new items may run into ones that are in use elsewhere. Check that there is room for them.",
				Cure:  &cure.Cure{Patch: cure.Patch{Splices: []cure.Splice{cure.Replace(part.Range, display.Value(part.Was))}}, Goal: cure.Keep},
			}
		}
	}
	return cause.Advice{}
}

// ignoreChanges is for a replacement, and for an update that undoes a change made outside Terraform.
func (t *Adviser) ignoreChanges(e *cause.Explanation) cause.Advice {
	paths, block := t.undone(e), t.Now.Config.Resource(e.Change.Address.Resource)
	if e.Change.Actions.Replaces() {
		paths = ignorable(e)
	}
	if paths == nil || block == nil || e.Change.Reason == model.ReplaceTainted || e.Change.Reason == model.ReplaceRequested {
		return cause.Advice{}
	}
	var kept []string
	for _, path := range block.IgnoreChanges {
		kept = append(kept, spellIgnored(path, slices.ContainsFunc(block.IgnoredKeys, func(key model.Path) bool { return slices.Equal(key, path) })))
	}
	ignoring := &cure.Cure{Goal: cure.Keep}
	if written := t.source.Block(block.Range); written != nil {
		ignoring.Splices = t.source.Ignore(written, paths)
	}
	line := "ignore_changes = [" + strings.Join(append(kept, paths...), ", ") + "]"
	return cause.Advice{
		Title:   fmt.Sprintf("Keep %s: %s", e.Change.Address.Block(), line),
		Cost:    "Later changes of it are ignored too, until something else replaces the object.",
		HCL:     inBlock(e.Change.Address, "", line),
		InTitle: true,
		Undoes:  slices.ContainsFunc(e.Causes, func(one cause.Cause) bool { return one.Versioned() }),
		Cure:    ignoring,
	}
}

func spellIgnored(path model.Path, endsInKey bool) string {
	if last := len(path) - 1; endsInKey {
		return path[:last].String() + path[last].String()
	}
	return path.String()
}

// ignorable lists the arguments that force a replacement, if ignoring them would be sound. None may say which object this is,
// or follow from another resource's change, which would leave the object pointing at something that is gone.
func ignorable(e *cause.Explanation) []string {
	var paths []string
	for _, forcing := range e.Change.ReplacePaths { // One edit may force it through two arguments, and has a chain to only one.
		if !slices.ContainsFunc(e.Causes, func(one cause.Cause) bool {
			return one.Last != nil && len(one.Last.Path) > 0 && forcing.Overlaps(one.Last.Path[:1])
		}) {
			return nil
		}
	}
	for _, one := range e.Causes {
		chain := one.Chain()
		if len(chain) == 0 || len(one.Last.Path) == 0 || one.Last.Note != cause.ForcesReplacement || one.Redirect != nil ||
			slices.ContainsFunc(chain[:len(chain)-1], func(s *cause.Step) bool { return s.Object != nil && s.Object.Mode == model.Managed }) {
			return nil
		}
		path := one.Last.Path
		name, _ := path[0].Name()
		if provider.IsIdentity(e.Change.Address.Type, name) {
			return nil
		}
		// Only a map's key can be ignored apart from the rest.
		if len(path) == 2 && slices.Contains([]string{"triggers", "keepers", "tags", "labels"}, name) {
			name = spellIgnored(path, true)
		}
		paths = append(paths, name)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// createFirst offers create_before_destroy where old and new can both exist, or can once the provider makes up the end of the name.
// Where the block is created first already and its name clashes, it offers that prefix alone.
func (t *Adviser) createFirst(e *cause.Explanation) cause.Advice {
	change, block := e.Change, t.Now.Config.Resource(e.Change.Address.Resource)
	const spreads = "It spreads to dependencies, and skips destroy-time provisioners."
	address, already := change.Address, change.Actions.CreatesFirst()
	if !change.Actions.Replaces() || !model.IsCloud(address.Type) || block == nil || risk.LosesData(change) || !already && slices.ContainsFunc(t.Graph.Dependencies(address.Block()), t.clashes) {
		return cause.Advice{}
	}
	first, written := &cure.Cure{Goal: cure.CreateFirst}, t.source.Block(block.Range)
	if written != nil && !already {
		first.Splices = t.source.SetLifecycle(written, "create_before_destroy", "true")
	}
	title := fmt.Sprintf("Shorten the outage of %s: create_before_destroy", address.Block())
	if !already && !t.clashes(address.Block()) {
		return cause.Advice{Title: title, Cost: spreads, HCL: inBlock(address, "", "create_before_destroy = true"), InTitle: true, Cure: first}
	}
	name := provider.NamingOf(address.Type).Name
	prefix, cost := t.prefixFor(change, block), "Old and new cannot share a name, so each object gets a made-up one. Whatever knows it by name must follow."
	line := fmt.Sprintf("  %s_prefix = %s # in place of %[1]s\n", name, prefix)
	if written != nil && written.Body.Attributes[name] != nil {
		first.Splices = append(first.Splices, cure.Replace(written.Body.Attributes[name].SrcRange, name+"_prefix = "+prefix))
	}
	switch {
	case prefix == "" || already && !(risk.Pair{Old: change, New: change}).SharesName(t.Now.Config):
		return cause.Advice{}
	case already:
		return cause.Advice{Title: fmt.Sprintf("Give %s %s_prefix in place of %[2]s", address.Block(), name), Cost: cost, HCL: inBlock(address, line, ""), Cure: first}
	}
	return cause.Advice{
		Title: fmt.Sprintf("%s, with %s_prefix in place of %[2]s", title, name), Cost: cost + " " + spreads,
		HCL: inBlock(address, line+"\n", "create_before_destroy = true"), Cure: first,
	}
}

// prefixFor is the expression that starts a made-up name as the written name starts. It is empty if the type has no such argument.
func (t *Adviser) prefixFor(change *model.Change, block *config.Resource) string {
	naming := provider.NamingOf(change.Address.Type)
	written, name := block.Body.Attribute(naming.Name), change.After.At(model.Attribute(naming.Name))
	text, isText := model.TextOf(name)
	if t.Field(change.Address, naming.Name+"_prefix") == nil || written == nil || !isText || name.IsMarked() {
		return ""
	}
	source := t.Now.Config.Text(written.Value.Range())
	if len(written.Value.Variables()) > 0 && source != "" && !strings.Contains(source, "\n") {
		return fmt.Sprintf("substr(%s, 0, %d)", source, naming.LongestPrefix)
	}
	letters := []rune(text)
	return model.Quote(strings.TrimRight(string(letters[:min(len(letters), naming.LongestPrefix-1)]), "-") + "-")
}

// clashes reports whether a block has a replacement that is not known to survive being created first: it may keep its own
// name, or take that of another object which is deleted.
func (t *Adviser) clashes(block model.Resource) bool {
	return t.clashing.Get(block, func() bool {
		return slices.ContainsFunc(t.ByBlock[block], func(change *model.Change) bool {
			return change.Actions.Replaces() && !change.Actions.CreatesFirst() && (t.takesAName()[change] || !risk.CanCoexist(change, t.Now.Config.Resource(block)))
		})
	})
}
