// Package document finds the plan or the state in a stream of text, and says what the text is when it holds neither.
package document

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"planwalk/loader/files"
	"planwalk/loader/logline"
	"planwalk/loader/plan"
	"planwalk/loader/plantext"
	"planwalk/loader/rawjson"
	"planwalk/loader/state"
	"planwalk/model"
)

// Document is a plan or a state.
type Document struct {
	// Plan and Outline are nil for a state, and State is nil for a plan. A plan's text has no Outline.
	Plan    *model.Plan
	Outline *plan.Outline
	State   *model.State
	// Engine is what the document shows, or "".
	Engine model.Engine
	// Folder is where a log says that its plan was made, with any ":workspace", or "".
	Folder string
	// Name tells a plan from the others in a log.
	Name string
	// Gaps are those of the document and of its plan.
	Gaps []model.Gap
}

// Several is the error of Read for an input that holds more than one plan.
type Several struct{ Plans []*Document }

func (s *Several) Error() string { return fmt.Sprintf("holds %d plans", len(s.Plans)) }

// Unreadable stands for one plan among several that could not be read, so that it does not pass for unchanged.
func Unreadable(fault error) *Document {
	gaps := []model.Gap{{Kind: model.GapFailed, Subject: "the plan", Detail: fault.Error(), Next: "Until then, its changes are not known.", Hides: model.AnyVerb}}
	return &Document{Plan: &model.Plan{Source: model.FromPlan, Errored: true, Prior: &model.State{}, Gaps: gaps}, Gaps: gaps}
}

// Read finds the one plan or state in r. Other text around it, such as a wrapper's log, is passed over.
// It reads a plan's text where there is no JSON of it, and a log with several plans is a *Several.
// An error gives the cause and the next step, and is worded to follow the name of the input.
func Read(r io.Reader) (*Document, error) {
	in := &stream{source: files.Text(r)}
	var found []*Document
	var others leftovers
	for in.seekObject() {
		object, isMember, lead := newObject(), in.followsName(), in.lead()
		_, isEcho := plantext.CutEcho(logline.Plain(lead[strings.LastIndexByte(lead, '\n')+1:]))
		err := in.decode(object)
		switch kind := object.kind(); {
		case in.failure != nil, isEcho && found != nil:
		case err != nil && found != nil && found[0].Plan != nil && (kind == planJSON || object.has("format_version") || errors.Is(err, io.ErrUnexpectedEOF) && isAlone(lead)):
			found = append(found, Unreadable(fmt.Errorf("its JSON %w", in.explain(err))))
			in.skipLine()
		case in.text.Begun() && (err != nil || kind != planJSON): // A value in a plan's text may be any JSON.
		case err != nil && object.isClaimed():
			return nil, in.explain(err)
		case err != nil || !kind.isWanted():
			others.note(kind, err)
		case isMember: // The prior state of a plan that has lost its start is not to pass for a state.
			others.note(fragment, nil)
		case found != nil && (kind != planJSON || found[0].Plan == nil):
			return nil, errSeveral
		default:
			one, err := object.document()
			if err != nil {
				return nil, err
			}
			one.Folder = plantext.NameAfter(lead)
			found, in.hasState = append(found, one), one.Plan == nil
		}
	}
	if in.failure == nil && !in.hasState {
		found, in.failure = withText(&in.text, found)
	}
	switch {
	case errors.Is(in.failure, plantext.ErrNone):
		return nil, others.explain(in)
	case in.failure != nil:
		return nil, in.failure
	case len(found) > 1:
		return nil, &Several{found}
	}
	return found[0], nil
}

// isAlone reports whether what follows the text starts a line.
func isAlone(lead string) bool { return strings.HasSuffix(lead, "\n") }

// withText gives the plans that were read as JSON, and those that the text around them has or lacks.
func withText(text *plantext.Scanner, fromJSON []*Document) (all []*Document, err error) {
	var given []plantext.Plan
	byPlan, ownGaps := map[*model.Plan]*Document{}, map[*model.Plan]int{}
	for _, one := range fromJSON {
		given, byPlan[one.Plan], ownGaps[one.Plan] = append(given, plantext.Plan{Plan: one.Plan, Unit: one.Folder, Engine: one.Engine}), one, len(one.Plan.Gaps)
	}
	plans, err := text.Finish(given...)
	for _, plan := range plans {
		one := cmp.Or(byPlan[plan.Plan], &Document{Plan: plan.Plan, Engine: plan.Engine})
		one.Name, one.Folder, one.Gaps = plan.Name, plan.Unit, append(one.Gaps, plan.Gaps[ownGaps[plan.Plan]:]...)
		all = append(all, one)
	}
	return all, err
}

// object is one JSON object of the stream. What it is only shows once its members have gone by,
// so each is read for what it would mean in a plan or a state.
type object struct {
	state *state.Reader
	plan  *plan.Reader
	// members holds the kind of each member that tells documents apart, and facts the text of those that are plain values.
	members map[string]jsontext.Kind
	facts   map[string]string
	// foreign says that it has a member which no plan or state has.
	foreign bool
}

var tellingMembers = []string{
	"format_version", "terraform_version", "planned_values", "resource_changes", "output_changes", "prior_state",
	"applyable", "complete", "errored", "values", "checks", "version", "serial", "lineage", "encrypted_data",
	"@module", "provider_schemas", "backend", "resource", "module", "variable",
}

func newObject() *object {
	return &object{members: map[string]jsontext.Kind{}, facts: map[string]string{}}
}

func (o *object) has(name string) bool { return o.members[name] != 0 }

// isClaimed reports whether what has been read so far marks the object as Terraform's.
func (o *object) isClaimed() bool {
	return o.kind().isWanted() || o.has("format_version") || o.has("lineage") || o.has("applyable")
}

func (o *object) read(d *jsontext.Decoder) error {
	pool := rawjson.NewPool()
	o.state = state.NewReader(pool)
	o.plan = plan.NewReader(pool, o.state)
	return rawjson.Members(d, func(name string) error {
		kind := d.PeekKind()
		telling := slices.Contains(tellingMembers, name)
		if telling {
			o.members[name] = kind
		} else {
			o.foreign = true
		}
		switch {
		case name == "values" && kind == '{':
			return o.state.ReadValues(d)
		case name == "outputs" && kind == '{':
			return o.state.ReadOutputs(d)
		case name == "resources" && kind == '[':
			return o.state.ReadResources(d)
		case telling && (kind == '"' || kind == '0'):
			token, err := d.ReadToken()
			o.facts[name] = token.String()
			return err
		}
		return o.plan.ReadMember(name, d)
	})
}

type kind uint8

const (
	otherJSON kind = iota
	sourceFile
	event
	fragment
	schemas
	backendRecord
	oldState
	encrypted
	planJSON
	shownState
	storedState
)

func (k kind) isWanted() bool { return k >= planJSON }

func (o *object) kind() kind {
	stored := o.members["version"] == '0' && (o.has("serial") || o.has("lineage") || o.has("terraform_version"))
	switch {
	case o.has("encrypted_data"):
		return encrypted
	case o.has("@module"):
		return event
	case o.members["resource_changes"] == '[', o.members["planned_values"] == '{',
		o.has("format_version") && (o.has("output_changes") || o.has("prior_state") || o.has("errored")):
		return planJSON
	case o.has("provider_schemas"):
		return schemas
	case o.has("format_version") && (o.has("values") || !o.foreign):
		return shownState
	case stored && o.has("backend"):
		return backendRecord
	case stored && o.facts["version"] == fmt.Sprint(state.Version):
		return storedState
	case stored && o.has("serial"):
		return oldState
	case o.members["resource"] == '{', o.members["module"] == '{', o.members["variable"] == '{':
		return sourceFile
	}
	return otherJSON
}

func (o *object) document() (*Document, error) {
	document := &Document{}
	major, _, _ := strings.Cut(o.facts["format_version"], ".")
	if !slices.Contains([]string{"", "0", "1"}, major) {
		document.Gaps = append(document.Gaps, model.Gap{
			Kind: model.GapUnsupported, Subject: fmt.Sprintf("format %.20q", o.facts["format_version"]), Hides: model.AnyVerb,
			Detail: "it is newer than planwalk, so some of it may be missed", Next: plan.ReadItYourself,
		})
	}
	if o.kind() != planJSON {
		document.State, document.Engine = o.state.State(), o.state.Engine
		document.State.Raw = o.kind() == storedState
		return document, nil
	}
	var err error
	if document.Plan, document.Outline, err = o.plan.Finish(major != "0" && major != ""); err != nil {
		return nil, err
	}
	document.Gaps, document.Engine = append(document.Gaps, document.Plan.Gaps...), o.planEngine()
	return document, nil
}

// planEngine falls back on the format where no provider tells: Terraform has written "applyable" since 1.8, and OpenTofu does not.
func (o *object) planEngine() model.Engine {
	var major, minor int
	_, err := fmt.Sscanf(o.facts["terraform_version"], "%d.%d", &major, &minor)
	switch {
	case o.state.Engine != "":
		return o.state.Engine
	case o.has("applyable"):
		return model.Terraform
	case err == nil && major == 1 && minor >= 8 && o.has("errored"):
		return model.Tofu
	}
	return ""
}

var errSeveral = errors.New("holds a state, and more than that. Give one at a time: run `terraform show -json` in one folder, into a file of its own")
