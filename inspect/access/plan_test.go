package access_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"planwalk/analysis"
	"planwalk/analysis/analysistest"
	"planwalk/inspect/access"
	"planwalk/loader"
	"planwalk/model"
)

func change(address, action, before, after string) string {
	kind, name, _ := strings.Cut(address, ".")
	return fmt.Sprintf(`{"address": %q, "mode": "managed", "type": %q, "name": %q, "change": {"actions": [%q], "before": %s, "after": %s}}`, address, kind, name, action, before, after)
}

func planOf(t *testing.T, changes, drift string) *analysis.Analysis {
	text := `{"format_version": "1.2", "planned_values": {}, "resource_changes": [` + changes + `], "resource_drift": [` + drift + `]}`
	return analysistest.OpenRequest(t, loader.Request{Input: loader.Stdin, Stdin: strings.NewReader(text)}, analysis.Options{})
}

const (
	ssh         = `"from_port": 22, "to_port": 22, "protocol": "tcp", "cidr_blocks": ["0.0.0.0/0"]`
	openGroup   = `{"id": "sg-0123456789", "ingress": [{` + ssh + `}]}`
	closedGroup = `{"id": "sg-0123456789", "ingress": []}`
)

func TestARuleIsLostThoughItsGroupStillListsIt(t *testing.T) {
	a := planOf(t, change("aws_security_group.app", "no-op", openGroup, openGroup)+","+
		change("aws_security_group_rule.ssh", "delete", `{"type": "ingress", "security_group_id": "sg-0123456789", `+ssh+`}`, "null"), "")
	if got, want := told(a), []string{"wide 0.0.0.0/0 loses `tcp 22` to the app security group"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if grants := access.Of(a).Grants; len(grants) != 1 || grants[0].Address.Name != "ssh" {
		t.Errorf("the rule's own resource is not named: %+v", grants)
	}
}

func TestAccessThatDriftGaveIsShownAndPassesTheGate(t *testing.T) {
	a := planOf(t, change("aws_security_group.app", "no-op", openGroup, openGroup), change("aws_security_group.app", "update", closedGroup, openGroup))
	if got, want := told(a), []string{"wide outside Terraform: 0.0.0.0/0 gains `tcp 22` to the app security group"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if gains, _ := access.Of(a).Objections(nil, func(model.Target) bool { return false }); len(gains) > 0 {
		t.Errorf("the gate stops at %+v", gains)
	}
}

func TestABucketPolicyThatGoesTakesItsDenyAlong(t *testing.T) {
	const policy = `"policy": "{\"Statement\": {\"Effect\": \"Deny\", \"Principal\": \"*\", \"Action\": \"s3:PutObject\", \"Resource\": \"arn:aws:s3:::logs/*\"}}"`
	bucket := `{"id": "logs", "bucket": "logs", "arn": "arn:aws:s3:::logs", ` + policy + `}`
	a := planOf(t, change("aws_s3_bucket.logs", "no-op", bucket, bucket)+","+change("aws_s3_bucket_policy.logs", "delete", `{"id": "logs", "bucket": "logs", `+policy+`}`, "null"), "")
	if got, want := told(a), []string{"wide anyone is no longer denied `s3:PutObject` on /* in the logs bucket"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRulesThatAnUpdateMakesUnknownAreAGap(t *testing.T) {
	update := strings.Replace(change("aws_security_group.app", "update", closedGroup, `{"id": "sg-0123456789"}`), `"before"`, `"after_unknown": {"ingress": true}, "before"`, 1)
	if got, want := told(planOf(t, update, "")), []string{"gap aws_security_group.app"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
