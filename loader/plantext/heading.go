package plantext

import (
	"strings"

	"planwalk/model"
)

// heading is the comment above a resource: "# aws_vpc.main must be replaced".
type heading struct {
	change model.Change
	// wording is nil for a phrase that is newer than planwalk.
	wording *wording
	phrase  string
}

// wording is one of the phrases that follow an address. The sign on the next line has the last word on the actions.
type wording struct {
	start   string
	actions model.Actions
	reason  model.Reason
	section section
}

// section is the list of a plan that a change belongs in.
type section uint8

const (
	planned section = iota
	drifted
	deferred
)

var replacing = model.Actions{model.Delete, model.Create}

const (
	movedTo  = "has moved to "
	imported = "will be imported"
)

var wordings = []wording{
	{start: "will be created", actions: model.Actions{model.Create}},
	{start: "will be updated in-place", actions: model.Actions{model.Update}},
	{start: "will be destroyed", actions: model.Actions{model.Delete}},
	{start: "will be read during apply", actions: model.Actions{model.Read}},
	{start: "must be replaced", actions: replacing, reason: model.ReplaceCannotUpdate},
	{start: "is tainted, so ", actions: replacing, reason: model.ReplaceTainted},
	{start: "will be replaced, as requested", actions: replacing, reason: model.ReplaceRequested},
	{start: "will be replaced due to changes in replace_triggered_by", actions: replacing, reason: model.ReplaceTriggered},
	{start: "will no longer be managed by ", actions: model.Actions{model.Forget}},
	{start: "will be removed from ", actions: model.Actions{model.Forget}},
	{start: movedTo, actions: model.Actions{model.NoOp}},
	{start: imported, actions: model.Actions{model.NoOp}},
	{start: "has changed", actions: model.Actions{model.Update}, section: drifted},
	{start: "has been changed", actions: model.Actions{model.Update}, section: drifted},
	{start: "has been deleted", actions: model.Actions{model.Delete}, section: drifted},
	{start: "was deferred", actions: model.Actions{model.NoOp}, section: deferred},
}

var signs = map[string]model.Actions{
	"+": {model.Create}, "~": {model.Update}, "!": {model.Update}, "!~": {model.Update},
	"-": {model.Delete}, "<=": {model.Read}, ".": {model.Forget},
	"-/+": replacing, "+/-": {model.Create, model.Delete}, "./+": {model.Forget, model.Create}, "+/.": {model.Create, model.Forget},
}

// parseHeading reads what follows "# ".
func parseHeading(text string) (h heading, ok bool) {
	address, phrase := cutAddress(text)
	if !strings.Contains(address, ".") || phrase == "" {
		return h, false
	}
	if rest, deposed := strings.CutPrefix(phrase, "(deposed object "); deposed {
		h.change.Deposed, phrase, _ = strings.Cut(rest, ") ")
	}
	var err error
	if h.change.Address, err = model.ParseInstance(address); err != nil {
		return h, false
	}
	h.phrase = strings.TrimSpace(phrase)
	for i, known := range wordings {
		if strings.HasPrefix(phrase, known.start) {
			h.wording, h.change.Actions, h.change.Reason, h.change.Importing = &wordings[i], known.actions, known.reason, known.start == imported
		}
	}
	if target, moved := strings.CutPrefix(phrase, movedTo); moved {
		address, phrase = cutAddress(target)
		h.change.MovedFrom = new(h.change.Address)
		h.change.Deposed = strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(phrase), "(deposed object "), ")")
		h.change.Address, err = model.ParseInstance(address)
	}
	return h, err == nil
}

// cutAddress cuts at the first blank outside a quoted key.
func cutAddress(text string) (address, rest string) {
	quoted := false
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == '\\':
			i++
		case text[i] == '"':
			quoted = !quoted
		case text[i] == ' ' && !quoted:
			return text[:i], text[i+1:]
		}
	}
	return text, ""
}

var reasons = []struct {
	start, end string
	reason     model.Reason
}{
	{"(config refers to values not yet known", "", model.ReadConfigUnknown},
	{"(depends on a resource or a module with changes pending", "", model.ReadDependencyPending},
	{"(config will be reloaded to verify a check block", "", model.ReadCheckNested},
	{"(because index ", "", model.DeleteCountIndex},
	{"(because key ", "", model.DeleteEachKey},
	{"(because resource ", "", model.DeleteWrongRepetition},
	{"(because enabled is false", "", model.DeleteDisabled},
	{"(because ", ", which is not in configuration)", model.DeleteNoMoveTarget},
	{"(because module.", " is not in configuration)", model.DeleteNoModule},
	{"(because ", " is not in configuration)", model.DeleteNoConfig},
}

// note reads one of the further comments under a heading, without its "# ".
func (h *heading) note(text string) {
	if from, moved := strings.CutPrefix(text, "(moved from "); moved {
		if address, err := model.ParseInstance(strings.TrimSuffix(from, ")")); err == nil {
			h.change.MovedFrom = &address
		}
		return
	}
	if start := strings.TrimPrefix(text, "("); strings.HasPrefix(start, "imported ") || strings.HasPrefix(start, imported) {
		h.change.Importing = true
	}
	for _, known := range reasons {
		if h.change.Reason == "" && strings.HasPrefix(text, known.start) && strings.HasSuffix(text, known.end) {
			h.change.Reason = known.reason
		}
	}
}

// cutOpening reads the line that opens a resource, `-/+ resource "a" "b" {`, and gives its sign and what follows the name.
func cutOpening(line string, address model.Instance) (sign, rest string, ok bool) {
	keyword := "resource"
	if address.Mode != model.Managed {
		keyword = address.Mode.String()
	}
	sign, rest, ok = strings.Cut(line, keyword+` "`+address.Type+`" "`+address.Name+`"`)
	sign = strings.TrimSpace(sign)
	return sign, rest, ok && len(sign) <= len("-/+")
}
