//go:build unix

package e2e

import (
	"fmt"
	"testing"
)

func TestTheGateOnAccessStopsAtAGainAndAtWhatItCannotRead(t *testing.T) {
	t.Parallel()
	policy := func(action string) string {
		return fmt.Sprintf(`provider "aws" {}
variable "unset" {}
resource "aws_iam_role_policy" "p" {
  role   = "worker"
  policy = jsonencode({ Statement = [{ Effect = "Allow", Action = %s, Resource = "*" }] })
}
`, action)
	}
	files := map[string]string{
		"old/main.tf": policy(`"s3:Get*"`), "wider/main.tf": policy(`"s3:*"`), "narrower/main.tf": policy(`"s3:GetObject"`),
		"secret/main.tf": policy(`sensitive("s3:hunter2")`), "other/main.tf": policy(`"s3:Get*"`) + `resource "aws_sqs_queue" "q" { name = var.unset }`,
	}
	run := func(command string) outcome {
		return execute(t, inFolder(t, files, command+" --before old --fail-on access"))
	}
	for _, command := range []string{"review wider", "review wider --format markdown", "why wider", "stacks wider"} {
		run(command).says(2, "role worker gains `s3:*` on everything")
	}
	run("review wider --format json").says(2, `"gained"`, `"s3:*"`)
	run("review wider --allow aws_iam_role_policy").says(0)
	run("review narrower").says(0, "loses `s3:Get*`")
	run("review other").says(0).neverSays("Access")
	run("review secret").says(2, "could hide a gain of access").neverSays("hunter2")
}
