// Package plan reads the output of `terraform show -json` for a plan, and the outline of the configuration within it.
package plan

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"

	"planwalk/internal/parallel"
	"planwalk/loader/config"
	"planwalk/loader/rawjson"
	"planwalk/loader/state"
	"planwalk/model"
)

// Reader builds a plan from the members of a JSON document, in whatever order they come.
type Reader struct {
	pool       *rawjson.Pool
	prior      *state.Reader
	plan       model.Plan
	variables  map[string]variableValue
	outline    Outline
	incomplete bool
}

type variableValue struct {
	Value jsontext.Value `json:"value"`
}

// NewReader returns a reader that keeps its values in pool, and hands the prior state to prior.
func NewReader(pool *rawjson.Pool, prior *state.Reader) *Reader {
	return &Reader{pool: pool, prior: prior, plan: model.Plan{Source: model.FromPlan}}
}

// ReadMember reads one member of the document, or skips it if a plan has no use for it.
func (r *Reader) ReadMember(name string, d *jsontext.Decoder) error {
	switch kind := d.PeekKind(); {
	case name == "resource_changes" && kind == '[':
		return r.readChanges(d, &r.plan.Changes)
	case name == "resource_drift" && kind == '[':
		return r.readChanges(d, &r.plan.Drift)
	case name == "output_changes" && kind == '{':
		return rawjson.Members(d, func(name string) error { return r.readOutput(name, d) })
	case name == "variables" && kind == '{':
		return rawjson.Decode(d, &r.variables)
	case name == "configuration" && kind == '{':
		return r.outline.read(d)
	case name == "errored" && kind == 't':
		r.plan.Errored = true
	case name == "checks" && kind == '[':
		return r.readChecks(d)
	case name == "action_invocations" && kind == '[':
		return r.readInvocations(d)
	case name == "deferred_changes" && kind == '[':
		return r.readDeferred(d)
	case name == "relevant_attributes" && kind == '[':
		return r.readRelevant(d)
	case name == "complete" && kind == 'f':
		r.incomplete = true
	case (kind == '[' || kind == '{') && !slices.Contains(knownMembers, name):
		return r.readUnknown(name, d)
	case name == "prior_state" && kind == '{':
		return rawjson.Members(d, func(name string) error {
			if name == "values" {
				return r.prior.ReadValues(d)
			}
			return rawjson.Skip(d)
		})
	}
	return rawjson.Skip(d)
}

// resourceChange is terraform-json's, with its values left as text, and without what only repeats the address.
type resourceChange struct {
	Address         string `json:"address"`
	PreviousAddress string `json:"previous_address"`
	DeposedKey      string `json:"deposed"`
	ProviderName    string `json:"provider_name"`
	ActionReason    string `json:"action_reason"`
	Change          change `json:"change"`
}

type change struct {
	Actions         model.Actions     `json:"actions"`
	Before          jsontext.Value    `json:"before"`
	After           jsontext.Value    `json:"after"`
	AfterUnknown    jsontext.Value    `json:"after_unknown"`
	BeforeSensitive jsontext.Value    `json:"before_sensitive"`
	AfterSensitive  jsontext.Value    `json:"after_sensitive"`
	Importing       *tfjson.Importing `json:"importing"`
	ReplacePaths    jsontext.Value    `json:"replace_paths"`
}

// emptied keeps the buffers for the next change.
func (c *change) emptied() change {
	return change{
		Before: c.Before[:0], After: c.After[:0], AfterUnknown: c.AfterUnknown[:0],
		BeforeSensitive: c.BeforeSensitive[:0], AfterSensitive: c.AfterSensitive[:0],
	}
}

func (r *Reader) readChanges(d *jsontext.Decoder, into *[]*model.Change) error {
	relay := rawjson.Relay[resourceChange]{Empty: func(entry *resourceChange) { *entry = resourceChange{Change: entry.Change.emptied()} }}
	relay.Use = func(entry *resourceChange) error {
		if len(*into) == model.MaxInstances {
			return model.ErrInstances
		}
		change, err := r.convert(entry)
		*into = append(*into, change)
		return err
	}
	return relay.Finish(relay.Items(d))
}

func (r *Reader) convert(entry *resourceChange) (*model.Change, error) {
	address, err := model.ParseInstance(entry.Address)
	if err != nil {
		return nil, err
	}
	if len(entry.Change.Actions) == 0 {
		return nil, fmt.Errorf("%s has no actions", address)
	}
	r.prior.NoteProvider(entry.ProviderName)
	change := &model.Change{
		Address:      address,
		Deposed:      entry.DeposedKey,
		Importing:    entry.Change.Importing != nil,
		Actions:      entry.Change.Actions,
		Reason:       model.Reason(entry.ActionReason),
		ReplacePaths: pathsOf(entry.Change.ReplacePaths),
	}
	if entry.PreviousAddress != "" && entry.PreviousAddress != entry.Address {
		previous, err := model.ParseInstance(entry.PreviousAddress)
		if err != nil {
			return nil, err
		}
		change.MovedFrom = &previous
	}
	if change.Before, change.After, err = r.keepValues(&entry.Change, address.Type); err != nil {
		return nil, fmt.Errorf("%s: %w", address, err)
	}
	return change, nil
}

// ofOutput stands in for the resource type of values that are an output's.
const ofOutput = "an output"

func (r *Reader) keepValues(c *change, resourceType string) (before, after model.Lazy, err error) {
	secretBefore, errBefore := r.pool.Mask(c.BeforeSensitive)
	secretAfter, errAfter := r.pool.Mask(c.AfterSensitive)
	unknown, errUnknown := r.pool.Mask(c.AfterUnknown)
	if err = cmp.Or(errBefore, errAfter, errUnknown); err != nil {
		return before, after, err
	}
	keep := r.pool.Keep
	if resourceType == ofOutput {
		keep = r.pool.KeepOutput
	}
	before, errBefore = keep(c.Before, secretBefore.Echoed(resourceType), nil)
	after, errAfter = keep(c.After, secretAfter.Echoed(resourceType), unknown)
	return before, after, cmp.Or(errBefore, errAfter)
}

func pathsOf(text jsontext.Value) []model.Path {
	if len(text) == 0 {
		return nil
	}
	var paths []model.Path
	for _, steps := range model.Elements(rawjson.Value(text, nil, nil)) {
		paths = append(paths, pathOf(steps))
	}
	return paths
}

// pathOf ends a path at a step that is no name or position, such as an element of a set.
func pathOf(steps cty.Value) model.Path {
	path := model.Path{}
	for _, step := range model.Elements(steps) {
		key, ok := model.KeyOf(step)
		if !ok {
			break
		}
		path = append(path, key)
	}
	return path
}

func (r *Reader) readOutput(name string, d *jsontext.Decoder) error {
	var entry change
	if err := rawjson.Decode(d, &entry); err != nil {
		return err
	}
	before, after, err := r.keepValues(&entry, ofOutput)
	if err != nil {
		return fmt.Errorf("output %q: %w", name, err)
	}
	r.plan.Outputs = append(r.plan.Outputs, &model.OutputChange{Name: name, Actions: entry.Actions, Before: before, After: after})
	return nil
}

// Finish returns what has been read. givesReasons says that the format is one in which deletes have reasons.
func (r *Reader) Finish(givesReasons bool) (*model.Plan, *Outline, error) {
	plan, outline := r.plan, r.outline
	plan.Variables = map[string]cty.Value{}
	for name, variable := range r.variables {
		value, err := r.pool.Keep(variable.Value, rawjson.Everything(outline.Root.hasSecretVariable(name)), nil)
		if err != nil {
			return nil, nil, fmt.Errorf("variables: %w", err)
		}
		plan.Variables[name] = value.Get()
	}
	if err := outline.Root.noteSecrets(r.pool, nil); err != nil {
		return nil, nil, fmt.Errorf("configuration: %w", err)
	}
	for _, provider := range outline.Providers {
		r.prior.NoteProvider(provider.FullName)
	}
	prior := parallel.Ahead(r.prior.State) // It sorts the secrets, while the changes are sorted here.
	Finish(&plan, givesReasons, r.incomplete)
	plan.Prior = prior()
	plan.Secrets = plan.Prior.Secrets // They share the pool.
	return &plan, &outline, nil
}

// Unchanged is the plan in which nothing happens to a state.
func Unchanged(existing *model.State) *model.Plan {
	plan := &model.Plan{Source: model.FromState, Prior: existing, Secrets: existing.Secrets, Variables: map[string]cty.Value{}}
	nothing := model.Actions{model.NoOp}
	for _, object := range existing.Objects {
		if object.Address.Mode == model.Managed {
			plan.Changes = append(plan.Changes, &model.Change{
				Address: object.Address, Deposed: object.Deposed, Actions: nothing, Before: object.Value, After: object.Value,
			})
		}
	}
	model.SortChanges(plan.Changes)
	for name, value := range config.ByName(existing.Outputs) {
		plan.Outputs = append(plan.Outputs, &model.OutputChange{Name: name, Actions: nothing, Before: value, After: value})
	}
	return plan
}
