package discover

import (
	"maps"
	"path"
	"slices"

	"planwalk/graph"
	"planwalk/loader/config"
	"planwalk/repo/terragrunt"
)

// Links are the stacks that one stack depends on, by name and in order.
type Links struct {
	DependsOn []string
	// Perhaps are those whose state it may read, though that cannot be told. Unsettled are the data sources that may.
	Perhaps   []string
	Unsettled []Read
	// Missing are the folders that it names, and that hold no stack.
	Missing []string
	// unmatched says that it reads a state which no stack is known to keep.
	unmatched bool
	// guessed holds the reads of each stack that it depends on by a guess alone.
	guessed map[string][]Read
}

// Index finds stacks by the place of their state.
type Index struct {
	stacks map[string]*Stack
	byKey  map[string][]string
	all    []string
}

// NewIndex indexes stacks by name.
func NewIndex(stacks map[string]*Stack) *Index {
	x := &Index{stacks: stacks, byKey: map[string][]string{}}
	for name, stack := range config.ByName(stacks) {
		x.all = append(x.all, name)
		for _, place := range stack.Places {
			if !place.Vague {
				x.byKey[place.Key] = append(x.byKey[place.Key], name)
			}
		}
	}
	return x
}

// Match is what a reader finds at a place.
type Match struct {
	// Name is the stack whose state that is. IsGuess says that some of that stack's place, or of the one that is read, is not written down.
	Name    string
	IsGuess bool
	// Perhaps lists the stacks that it may be, where there is no Name.
	Perhaps []string
}

// Match finds the stack whose state a reader finds at a place.
func (x *Index) Match(reader *Stack, place Place) Match {
	those := func(names []string, keep func(*Stack, Place) bool) (kept []string) {
		for _, name := range names {
			if stack := x.stacks[name]; slices.ContainsFunc(stack.Places, func(own Place) bool { return keep(stack, own) }) {
				kept = append(kept, name)
			}
		}
		return slices.Compact(kept)
	}
	isAt := func(_ *Stack, own Place) bool { return !own.Vague && own.mayBe(place) }
	var found []string
	if !place.Vague {
		found = those(x.byKey[place.Key], isAt)
	}
	if len(found) == 0 {
		return Match{Perhaps: those(x.all, func(stack *Stack, own Place) bool {
			return stack != reader && (own.mayBe(place) || place.mayBeWorkspaceOf(own))
		})}
	}
	isSure := func(stack *Stack, own Place) bool { return isAt(stack, own) && own.isSettled() && place.isSettled() }
	for _, prefer := range []func(*Stack, Place) bool{
		isSure,
		func(stack *Stack, own Place) bool { return isAt(stack, own) && own.Container == place.Container },
		func(stack *Stack, _ Place) bool { return stack.Environment == reader.Environment },
	} {
		if fewer := those(found, prefer); len(fewer) > 0 {
			found = fewer
		}
	}
	if len(found) == 1 {
		return Match{Name: found[0], IsGuess: those(found, isSure) == nil || x.stacks[found[0]].Backend.IsShared}
	}
	return Match{Perhaps: those(found, func(stack *Stack, _ Place) bool { return stack != reader })}
}

func (f *finder) link() {
	f.refuseSharedStates()
	index, byDir := NewIndex(f.Stacks), map[string][]string{}
	for name, stack := range config.ByName(f.Stacks) {
		// A stack file's folder stands for all the units that it generates.
		byDir[stack.Dir] = append(byDir[stack.Dir], name)
		for dir := stack.Dir; stack.placed != "" && dir != path.Dir(dir); dir = path.Dir(dir) {
			if path.Base(dir) == terragrunt.GeneratedDir {
				byDir[path.Dir(dir)] = append(byDir[path.Dir(dir)], name)
			}
		}
	}
	f.Links = map[string]*Links{}
	for name, stack := range f.Stacks {
		links, after, perhaps := &Links{guessed: map[string][]Read{}}, map[string]bool{}, map[string]bool{}
		for _, dir := range slices.Concat(stack.Unit.Awaits, stack.Unit.Reads, stack.After) {
			named := byDir[dir]
			if other := (Spec{Dir: dir}).Name(f.Root); named == nil && f.Stacks[other] != nil { // It is a name with an environment.
				named = []string{other}
			}
			for _, other := range named {
				after[other] = true
			}
			if named == nil && !slices.Contains(links.Missing, dir) {
				links.Missing = append(links.Missing, dir)
			}
		}
		for _, read := range stack.Reads {
			match := index.Match(stack, read.Place)
			sure, possible := match.Name, match.Perhaps
			if i := slices.IndexFunc(stack.readsElsewhere, func(other Read) bool { return other.Data == read.Data }); i >= 0 && sure == "" {
				possible = index.Match(stack, stack.readsElsewhere[i].Place).Perhaps
			} else if i >= 0 {
				possible = f.otherWorkspaces(byDir[f.Stacks[sure].Dir], sure, stack)
			}
			if links.unmatched = links.unmatched || sure == ""; sure != "" && sure != name {
				if !match.IsGuess {
					delete(links.guessed, sure)
				} else if !after[sure] || links.guessed[sure] != nil {
					links.guessed[sure] = append(links.guessed[sure], read)
				}
				after[sure] = true
			}
			for _, other := range possible {
				perhaps[other] = true
			}
			if possible != nil {
				links.Unsettled = append(links.Unsettled, read)
			}
		}
		links.DependsOn, links.Perhaps, f.Links[name] = slices.Sorted(maps.Keys(after)), slices.Sorted(maps.Keys(perhaps)), links
	}
	f.dropGuessesOnCycles()
}

// dropGuessesOnCycles leaves a guessed link open where it would close a cycle, since that is an error.
func (f *finder) dropGuessesOnCycles() {
	names := slices.Sorted(maps.Keys(f.Links))
	next := make([][]int, len(names))
	for i, name := range names {
		for _, other := range f.Links[name].DependsOn {
			at, _ := slices.BinarySearch(names, other)
			next[i] = append(next[i], at)
		}
	}
	component := graph.Components(next)
	for i, name := range names {
		links := f.Links[name]
		for _, at := range next[i] {
			if other := names[at]; component[at] == component[i] && links.guessed[other] != nil {
				links.DependsOn = slices.DeleteFunc(links.DependsOn, func(one string) bool { return one == other })
				links.Perhaps = slices.Compact(slices.Sorted(slices.Values(append(links.Perhaps, other))))
				links.Unsettled = append(links.Unsettled, links.guessed[other]...)
			}
		}
	}
}
