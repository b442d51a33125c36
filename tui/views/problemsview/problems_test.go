package problemsview_test

import (
	"testing"

	"planwalk/tui/tuitest"
)

func TestTheAssumptionIsOfferedWholeAndWithALikelyValue(t *testing.T) {
	h := tuitest.Explore(t, tuitest.Predicted(t, `provider "aws" { region = "eu-north-1" }
data "aws_availability_zones" "all" {}
resource "terraform_data" "zone" { count = length(data.aws_availability_zones.all.names) }
`)).Resize(80, 24)
	h.Presses("!", "enter").Sees(`data.aws_availability_zones.all.names=["eu-north-1a", "eu-north-1b"`)
	h.Presses("enter").Awaits("what-if").Presses("1").Sees("terraform_data.zone").SeesNo("at least", "changes not known")
}
