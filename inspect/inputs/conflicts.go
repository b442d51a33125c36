package inputs

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
)

// Conflict is a description's note that two inputs are not to be set together.
type Conflict struct {
	With    string
	BothSet bool
}

// Words says what the conflict is with, and whether it is at work.
func (c Conflict) Words() string {
	if c.BothSet {
		return c.With + ", and both are set"
	}
	return c.With
}

var (
	conflictNote = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)\b(not |n't |never )?(?:conflicts?|mutually exclusive|(?:cannot|can't|must not) be (?:used|set|specified)(?: together)?) with\b((?:[^.;]|\.\w)+)`)
	})
	conflictName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("([`\"']?)(var\\.)?([\\pL_][\\pL\\pN_-]*)") })
)

// noteConflicts reads the descriptions, and gives each note to both of the inputs that it is about.
func noteConflicts(inputs []*Input) {
	byName := map[string]*Input{}
	for _, input := range inputs {
		byName[input.Name] = input
	}
	for _, input := range inputs {
		for _, name := range ConflictingNames(input.Description, byName) {
			other := byName[name]
			input.conflictsWith(name, other != nil && input.isSet() && other.isSet())
			if other != nil {
				other.conflictsWith(input.Name, input.isSet() && other.isSet())
			}
		}
	}
}

// ConflictingNames takes a word for a name if it is quoted as one. A bare word must be an input's name,
// and either come first or be no English word, since inputs are often called "name" or "type".
func ConflictingNames(description string, inputs map[string]*Input) []string {
	var names []string
	for _, note := range conflictNote().FindAllStringSubmatch(description, -1) {
		for i, word := range conflictName().FindAllStringSubmatch(note[2], -1) {
			name, negated := word[3], note[1] != ""
			plainly := word[1] != "" || word[2] != "" || i == 0 || strings.Contains(name, "_")
			if !negated && (word[1] == "`" || plainly && inputs[name] != nil) {
				names = append(names, name)
			}
		}
	}
	return names
}

func (in *Input) conflictsWith(name string, bothSet bool) {
	if conflict := (Conflict{name, bothSet}); name != in.Name && !slices.Contains(in.Conflicts, conflict) {
		in.Conflicts = append(in.Conflicts, conflict)
	}
}

// isSet takes null for no value, and so too a default of false or of nothing, which is how older modules say that.
func (in *Input) isSet() bool {
	if in.Unset() || in.Value == cty.NilVal || in.Value.IsNull() {
		return false
	}
	isDefault := !in.Required && model.Same(in.Value, in.Default)
	blanks := []cty.Value{cty.False, cty.StringVal(""), cty.EmptyTupleVal, cty.EmptyObjectVal}
	return !isDefault || !slices.ContainsFunc(blanks, func(blank cty.Value) bool { return model.Same(in.Value, blank) })
}
