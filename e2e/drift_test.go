//go:build unix

package e2e

import "testing"

func TestFailOnDrift(t *testing.T) {
	plan := func(before, after string) map[string]string {
		return map[string]string{"main.tf": `resource "terraform_data" "a" {}`, "plan.json": `{"format_version": "1.2", "planned_values": {}, "resource_drift": [{
			"address": "aws_sqs_queue.q", "mode": "managed", "type": "aws_sqs_queue", "name": "q",
			"change": {"actions": ["update"], "before": ` + before + `, "after": ` + after + `}}]}`}
	}
	byHand := plan(`{"delay_seconds": 0}`, `{"delay_seconds": 30}`)
	execute(t, inFolder(t, byHand, "review plan.json --fail-on drift")).says(2, "delay_seconds 0 → 30").neverSays("no changes")
	execute(t, inFolder(t, byHand, "list plan.json --fail-on drift --allow aws_sqs_queue")).says(0, "delay_seconds 0 → 30")
	execute(t, inFolder(t, plan(`{"tags": null}`, `{"tags": {}}`), "list plan.json --fail-on drift")).says(0, "no changes")
	execute(t, inFolder(t, byHand, "list . --fail-on drift")).says(2, "only a real plan shows drift")
}
