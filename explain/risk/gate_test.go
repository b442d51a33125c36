package risk

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"planwalk/loader/rawjson"
	"planwalk/model"
)

func change(t *testing.T, address, before, after string, actions ...model.Action) *model.Change {
	t.Helper()
	instance, err := model.ParseInstance(address)
	if err != nil {
		t.Fatal(err)
	}
	value := func(text string) model.Lazy { return model.Ready(rawjson.Value([]byte(text), nil, nil)) }
	return &model.Change{Address: instance, Actions: actions, Before: value(before), After: value(after)}
}

func TestGate(t *testing.T) {
	deleted := func(address, before string) []*model.Change {
		return []*model.Change{change(t, address, before, "", model.Delete)}
	}
	hiding := func(reach ...string) []model.Gap {
		gap := model.Gap{Hides: model.Deletes}
		for _, address := range reach {
			target, _ := model.ParseTarget(address)
			gap.Reach = append(gap.Reach, target)
		}
		return []model.Gap{gap}
	}
	const passes, matched, untold, hidden = "0 0 0", "1 0 0", "0 1 0", "0 0 1"
	for i, c := range []struct {
		failOn, allow string
		changes       []*model.Change
		gaps          []model.Gap
		want          string
	}{
		{"data-loss", "none", deleted("aws_s3_bucket.a", "{}"), nil, matched},
		{"data-loss", "none", deleted("aws_iam_role.a", "{}"), nil, passes},
		{"data-loss", "none", deleted("aws_cloudwatch_log_group.a", `{"skip_destroy":true}`), nil, passes},
		{"data-loss", "none", []*model.Change{change(t, "aws_s3_bucket.a", "{}", "", model.Forget)}, nil, passes},
		{"data-loss", "none", deleted("acme_ledger.a", "{}"), nil, untold},
		{"data-loss", "acme_*", deleted("module.m.acme_ledger.a", "{}"), nil, passes},
		{"delete", "module.cache", deleted(`module.cache["a"].aws_s3_bucket.b`, "{}"), nil, passes},
		{"delete", "module.cache.aws_s3_bucket.b", deleted(`module.cache["a"].aws_s3_bucket.b[1]`, "{}"), nil, passes},
		{"delete", "module.cache", deleted("module.cache_v2.aws_s3_bucket.b", "{}"), nil, matched},
		{"delete", "aws_s3_bucket", deleted("aws_s3_bucket_policy.b", "{}"), nil, matched},
		{"delete", "aws_s3_bucket.b[0]", deleted("aws_s3_bucket.b[1]", "{}"), nil, matched},
		{"data-loss", "none", nil, hiding(), hidden},
		{"data-loss", "none", nil, hiding("aws_iam_role.a"), passes},
		{"data-loss", "none", nil, hiding("aws_iam_role.a", "module.db"), hidden},
		{"delete", "module.db", nil, hiding("module.db"), passes},
		{"delete", "module.db", nil, hiding("aws_iam_role.a", "module.db"), hidden},
		{"delete", "aws_iam_role.a[0]", nil, hiding("aws_iam_role.a"), hidden},
	} {
		var gate Gate
		if err := errors.Join(gate.FailOn(c.failOn), gate.Allow(c.allow)); err != nil {
			t.Fatal(err)
		}
		verdict := gate.Judge(&model.Plan{Changes: c.changes}, c.gaps)
		if got := fmt.Sprint(len(verdict.Matched), len(verdict.Untold), len(verdict.Hiding)); got != c.want {
			t.Errorf("case %d: got %s, want %s", i, got, c.want)
		}
	}
}

func TestStops(t *testing.T) {
	for _, c := range []struct {
		address, before, after string
		want                   []string
	}{
		{"aws_instance.a", `{"instance_type":"t3.micro"}`, `{"instance_type":"t3.large"}`, []string{"instance_type"}},
		{"aws_instance.a", `{"instance_type":"t3.micro","user_data":""}`, `{"instance_type":"t3.micro","tags":{"a":"b"}}`, nil},
		{"google_sql_database_instance.a", `{"settings":[{"tier":"a"}]}`, `{"settings":[{"tier":"b"}]}`, []string{"settings.tier"}},
	} {
		if got := Stops(change(t, c.address, c.before, c.after, model.Update)); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.after, got, c.want)
		}
	}
}

func TestWhatIsUnknownBeforeAndAfterStopsNothing(t *testing.T) {
	machine := change(t, "google_compute_instance.a", "null", "null", model.Update)
	attached := func(address string) model.Lazy {
		card := cty.ObjectVal(map[string]cty.Value{"subnetwork": cty.UnknownVal(cty.String), "network_ip": cty.StringVal(address)})
		return model.Ready(cty.ObjectVal(map[string]cty.Value{"network_interface": cty.TupleVal([]cty.Value{card})}))
	}
	if machine.Before, machine.After = attached("10.0.0.1"), attached("10.0.0.2"); slices.Contains(Stops(machine), "network_interface.subnetwork") {
		t.Errorf("got %q", Stops(machine))
	}
}
