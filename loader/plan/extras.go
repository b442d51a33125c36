package plan

import (
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	tfjson "github.com/hashicorp/terraform-json"

	"planwalk/loader/rawjson"
	"planwalk/model"
)

// knownMembers are the lists and objects of a plan that are read, or that only repeat what is read.
var knownMembers = []string{
	"resource_changes", "resource_drift", "output_changes", "variables", "configuration", "prior_state", "planned_values",
	"checks", "action_invocations", "deferred_changes", "relevant_attributes", "proposed_unknown", "condition_results",
}

type checkAddress struct {
	Kind    string `json:"kind"`
	Display string `json:"to_display"`
}

func (r *Reader) readChecks(d *jsontext.Decoder) error {
	return rawjson.Items(d, func() error {
		var check struct {
			Address   checkAddress `json:"address"`
			Instances []struct {
				Address  checkAddress                `json:"address"`
				Status   tfjson.CheckStatus          `json:"status"`
				Problems []tfjson.CheckResultProblem `json:"problems"`
			} `json:"instances"`
		}
		err := rawjson.Decode(d, &check)
		for _, instance := range check.Instances {
			if instance.Status != tfjson.CheckStatusFail && instance.Status != tfjson.CheckStatusError {
				continue
			}
			failed := model.FailedCheck{Address: instance.Address.Display, Advisory: check.Address.Kind == "check"}
			for _, problem := range instance.Problems {
				failed.Messages = append(failed.Messages, problem.Message)
			}
			r.plan.Checks = append(r.plan.Checks, failed)
		}
		return err
	})
}

func (r *Reader) readInvocations(d *jsontext.Decoder) error {
	return rawjson.Items(d, func() error {
		var entry struct {
			Address   string         `json:"address"`
			Values    jsontext.Value `json:"config_values"`
			Sensitive jsontext.Value `json:"config_sensitive"`
			Unknown   jsontext.Value `json:"config_unknown"`
			Trigger   struct {
				Resource string `json:"triggering_resource_address"`
				Event    string `json:"action_trigger_event"`
			} `json:"lifecycle_action_trigger"`
		}
		if err := rawjson.Decode(d, &entry); err != nil {
			return err
		}
		_, arguments, err := r.keepValues(&change{After: entry.Values, AfterSensitive: entry.Sensitive, AfterUnknown: entry.Unknown}, "")
		trigger, _ := model.ParseInstance(entry.Trigger.Resource)
		// The plan says AfterCreate where the configuration says after_create.
		event := strings.ToLower(strings.NewReplacer("After", "after_", "Before", "before_").Replace(entry.Trigger.Event))
		r.plan.Invocations = append(r.plan.Invocations, model.Invocation{Address: entry.Address, Trigger: trigger, Event: event, Arguments: arguments})
		return err
	})
}

func (r *Reader) readDeferred(d *jsontext.Decoder) error {
	return rawjson.Items(d, func() error {
		var entry struct {
			Reason string         `json:"reason"`
			Change resourceChange `json:"resource_change"`
		}
		if err := rawjson.Decode(d, &entry); err != nil {
			return err
		}
		change, err := r.convert(&entry.Change)
		if err == nil {
			change.Doubt = "it is put off until a later plan: " + strings.ReplaceAll(entry.Reason, "_", " ")
			r.plan.Deferred = append(r.plan.Deferred, change)
		}
		return err
	})
}

func (r *Reader) readRelevant(d *jsontext.Decoder) error {
	r.plan.Relevant = map[model.Instance][]model.Path{}
	return rawjson.Items(d, func() error {
		var entry struct {
			Resource  string         `json:"resource"`
			Attribute jsontext.Value `json:"attribute"`
		}
		err := rawjson.Decode(d, &entry)
		if address, fault := model.ParseInstance(entry.Resource); fault == nil && err == nil {
			if err = rawjson.CheckNesting(entry.Attribute); err == nil {
				r.plan.Relevant[address] = append(r.plan.Relevant[address], pathOf(rawjson.Value(entry.Attribute, nil, nil)))
			}
		}
		return err
	})
}

// readUnknown notes a part that is newer than planwalk. One that lists actions may hold changes.
func (r *Reader) readUnknown(name string, d *jsontext.Decoder) error {
	gap := model.Gap{Kind: model.GapUnsupported, Subject: name, Detail: "planwalk does not understand this part of the plan", Next: ReadItYourself}
	tokens := 0
	for depth := d.StackDepth(); tokens == 0 || d.StackDepth() > depth; tokens++ {
		token, err := d.ReadToken()
		if err != nil {
			return err
		}
		if token.Kind() == '"' && token.String() == "actions" {
			gap.Hides = model.AnyVerb
		}
	}
	if tokens > len("[]") && len(r.plan.Gaps) < model.MaxDiagnostics {
		r.plan.Gaps = append(r.plan.Gaps, gap)
	}
	return nil
}
