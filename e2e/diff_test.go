//go:build unix

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAPlanHasNoDifferenceFromItsOwnText(t *testing.T) {
	texts, _ := filepath.Glob("../testdata/cases/*/plan.txt")
	compared := 0
	for _, text := range texts {
		dir := filepath.Dir(text)
		if _, err := os.Stat(filepath.Join(dir, "plan.json")); err != nil {
			continue
		}
		compared++
		t.Run(filepath.Base(dir), func(t *testing.T) {
			t.Parallel()
			for _, sides := range []string{"plan.json plan.txt", "plan.txt plan.json --config after"} {
				runIn(t, dir, "diff "+sides).says(0, "no difference")
			}
		})
	}
	if compared < 30 {
		t.Errorf("only %d cases have both forms", compared)
	}
}

// planWith is plan JSON with a terraform_data for each entry, whose value is its "change".
func planWith(changes map[string]string) string {
	var entries []string
	for name, change := range changes {
		entries = append(entries, fmt.Sprintf(`{"address": "terraform_data.%[1]s", "mode": "managed", "type": "terraform_data", "name": %[1]q, "change": {%s}}`, name, change))
	}
	return `{"format_version": "1.2", "resource_changes": [` + strings.Join(entries, ",") + `]}`
}

func TestDiffTellsWhatIsNewGoneAndDifferent(t *testing.T) {
	update := func(before, after string) string {
		return `"actions": ["update"], "before": ` + before + `, "after": ` + after + `, "after_sensitive": {"password": true}, "before_sensitive": {"password": true}`
	}
	const deleted = `"actions": ["delete"], "before": {"id": "a"}, "after": null`
	dir := inFolder(t, map[string]string{
		"old.json": planWith(map[string]string{
			"agreed": deleted, "dropped": update(`{"size": 1}`, `{"size": 2}`), "sized": update(`{"size": 1, "zone": "a"}`, `{"size": 2, "zone": "a"}`),
			"refreshed": update(`{"size": 1, "seen": "monday"}`, `{"size": 2, "seen": "monday"}`),
			"secret":    update(`{"password": "otter-one"}`, `{"password": "otter-two"}`),
		}),
		"new.json": planWith(map[string]string{
			"agreed": deleted, "doomed": deleted, "sized": update(`{"size": 1, "zone": "by hand"}`, `{"size": 3, "zone": "a"}`),
			"refreshed": update(`{"size": 1, "seen": "friday"}`, `{"size": 2, "seen": "friday"}`),
			"secret":    update(`{"password": "otter-one"}`, `{"password": "otter-six"}`),
		}),
	}, "").dir
	done := runIn(t, dir, "diff old.json new.json").says(0, "1 newly destroyed, 2 changed differently, 1 gone",
		"size = 2 → 3", `zone = "by hand" → "a"  # only in the new plan`, "password = (sensitive)", "terraform_data.dropped")
	done.hides("otter", "refreshed", "agreed")
	runIn(t, dir, "diff old.json new.json --format markdown").says(0, "#### Newly destroyed").hides("otter")
	runIn(t, dir, "diff old.json new.json --exit-code").says(2)
	runIn(t, dir, "diff new.json new.json --exit-code --fail-on delete,update").says(0, "no difference")
	runIn(t, dir, "diff old.json new.json --fail-on delete").says(2, "matched delete terraform_data.doomed")
	runIn(t, dir, "diff old.json new.json --fail-on delete --allow terraform_data.doomed").says(0)
	runIn(t, dir, "diff - -").says(1, "only once")
}

func TestDiffSeesWhatATextHidesAndTheOtherPlanChanges(t *testing.T) {
	const text = `Terraform will perform the following actions:

  # terraform_data.a will be updated in-place
  ~ resource "terraform_data" "a" {
        id    = "1"
      ~ size  = 1 -> 2
      ~ ports = [
          + 443,
            # (1 unchanged element hidden)
        ]
        # (1 unchanged attribute hidden)
    }

Plan: 0 to add, 1 to change, 0 to destroy.
`
	for after, want := range map[string]string{
		`"size": 2, "ports": [80, 443], "zone": "a"`: "no difference",
		`"size": 2, "ports": [80, 443], "zone": "b"`: `zone = "a" → "b"  # only in the new plan`,
		`"size": 2, "ports": [80, 22], "zone": "a"`:  "1 changed differently",
		`"size": 2, "ports": [443, 22], "zone": "a"`: "1 changed differently",
		`"size": 1, "ports": [80, 443], "zone": "a"`: "size = 1 → 2  # only in the old plan",
	} {
		change := `"actions": ["update"], "before": {"id": "1", "size": 1, "ports": [80], "zone": "a"}, "after": {"id": "1", ` + after + `}`
		dir := inFolder(t, map[string]string{"old.txt": text, "new.json": planWith(map[string]string{"a": change})}, "").dir
		runIn(t, dir, "diff old.txt new.json").says(0, want)
	}
}

func TestDiffOfAPredictionAndItsPlan(t *testing.T) {
	dir := inCase("count-shift", "").dir
	runIn(t, dir, "diff after plan.json --state state.json --exit-code").says(0, "no difference")
	runIn(t, dir, "diff before plan.json --state state.json --fail-on replace").says(2, "Newly destroyed")
}

func TestTwoFoldersArePredictedFromOneStart(t *testing.T) {
	const stays = "resource \"terraform_data\" \"stays\" {}\ndata \"aws_iam_policy_document\" \"d\" {}\n"
	dir := inFolder(t, map[string]string{
		"old/main.tf": stays + `resource "terraform_data" "goes" {}`, "new/main.tf": stays,
		"new/terraform.tfstate": `{"version": 4, "terraform_version": "1.9.0", "serial": 1, "lineage": "l", "resources": [` +
			`{"mode": "managed", "type": "terraform_data", "name": "stays", "provider": "provider[\"terraform.io/builtin/terraform\"]", "instances": [{"attributes": {"id": "1"}}]},` +
			`{"mode": "managed", "type": "terraform_data", "name": "goes", "provider": "provider[\"terraform.io/builtin/terraform\"]", "instances": [{"attributes": {"id": "2"}}]}]}`,
	}, "").dir
	runIn(t, dir, "diff old new").says(0, "1 newly destroyed", "terraform_data.goes").neverSays("stays", "create")
}

func TestARenameIsFoundInATypeWithNoSchema(t *testing.T) {
	service := func(name string) string {
		return `resource "acme_service" "` + name + "\" {\nname = \"x\"\ndomain { name = \"d\" }\n}\n"
	}
	execute(t, inFolder(t, map[string]string{"old/main.tf": service("a"), "new/main.tf": service("b")}, "fix new --before old")).says(0, "from = acme_service.a", "1 destroyed → 0")
}

func TestAnErrorOfWhatExistsIsNotPutDownToADefault(t *testing.T) {
	const unset = "variable \"unset\" {}\n"
	files := map[string]string{
		"old/main.tf": unset + `module "m" { source = "./m" }`, "new/main.tf": unset,
		"old/m/main.tf": "provider \"aws\" { region = \"eu-west-1\" }\nresource \"aws_sns_topic\" \"t\" {}",
	}
	execute(t, inFolder(t, files, "list new --before old")).says(0, "Error: Provider configuration not present").neverSays("default")
}
