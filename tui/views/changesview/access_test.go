package changesview_test

import (
	"fmt"
	"testing"

	"planwalk/tui/tuitest"
)

func TestTheDetailsSayWhoGainsAccess(t *testing.T) {
	const block = `resource "aws_iam_role_policy" "p" {
  role   = "worker"
  policy = jsonencode({ Statement = [{ Effect = "Allow", Action = %q, Resource = "*" }] })
}`
	tuitest.Explore(t, tuitest.Edited(t, fmt.Sprintf(block, "s3:GetObject"), fmt.Sprintf(block, "s3:*"))).Sees("Wide: role worker gains `s3:*`")
}
