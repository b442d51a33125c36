package plantext

import (
	"fmt"
	"strconv"
	"strings"

	"planwalk/model"
)

// totals are the counts of a "Plan:" line.
type totals struct{ imports, adds, changes, destroys, forgets, invokes int }

// parseTotals reads "1 to import, 2 to add, 0 to change, 1 to destroy. Actions: 1 to invoke.".
func parseTotals(text string) (t totals, ok bool) {
	fields := map[string]*int{"import": &t.imports, "add": &t.adds, "change": &t.changes, "destroy": &t.destroys, "forget": &t.forgets, "invoke": &t.invokes}
	words := strings.FieldsFunc(text[:min(len(text), maxPrefixBytes)], func(r rune) bool { return strings.ContainsRune(" ,.<*`", r) })
	for i := 0; i+2 < len(words); i++ {
		if count, err := strconv.Atoi(words[i]); err == nil && words[i+1] == "to" && fields[words[i+2]] != nil {
			*fields[words[i+2]], ok = count, ok || words[i+2] == "destroy"
		} else if i == 0 {
			return t, false
		}
	}
	return t, ok
}

func totalsOf(plan *model.Plan) totals {
	t := totals{invokes: len(plan.Invocations)}
	fields := map[model.Action]*int{model.Create: &t.adds, model.Update: &t.changes, model.Delete: &t.destroys, model.Forget: &t.forgets}
	for _, change := range plan.Changes {
		for _, action := range change.Actions {
			if field := fields[action]; field != nil {
				*field++
			}
		}
		if change.Importing {
			t.imports++
		}
	}
	return t
}

// agrees reports whether what was found is what the line states. Terraform, unlike OpenTofu, does not count what it forgets.
func (t totals) agrees(found totals) bool {
	if t.forgets == 0 {
		found.forgets = 0
	}
	return t == found
}

func (t totals) String() string {
	text := fmt.Sprintf("%d to add, %d to change, %d to destroy", t.adds, t.changes, t.destroys)
	for i, count := range []int{t.imports, t.forgets, t.invokes} {
		if count > 0 {
			text += fmt.Sprintf(", %d to %s", count, []string{"import", "forget", "invoke"}[i])
		}
	}
	return text
}
