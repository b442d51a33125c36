package originview_test

import (
	"testing"

	"planwalk/assets"
	"planwalk/repo"
	"planwalk/tui/tuitest"
)

const sized = `variable "size" { default = "large" }
locals { class = var.size }
resource "terraform_data" "db" {
  input            = local.class
  triggers_replace = 1
}
`

func TestOneKeyLeadsBackAndOneForward(t *testing.T) {
	h := tuitest.Explore(t, tuitest.Predicted(t, sized)).Resize(80, 24).Sees("< what sets it")
	h.Presses("<").Sees("What sets terraform_data.db", `input = "large"  default`, "main.tf:1").SeesNo("← local.class")
	h.Presses("enter").Sees(`← local.class = "large"`, `← var.size = "large"`)
	h.Presses("j", "j", ">").Sees("What uses var.size", "→ local.class", `→ terraform_data.db.input = "large"`)
	h.Presses("esc").Sees("What sets terraform_data.db", "← var.size").Presses("esc").Sees("Resources")
}

func TestALocalShowsItsValueAndItsLine(t *testing.T) {
	tuitest.Explore(t, tuitest.Predicted(t, sized)).Presses(":", "local.class", "enter").Sees(`local.class = "large"`, "main.tf:2")
}

func TestATrailCrossesStacks(t *testing.T) {
	enter := func(name string) *tuitest.Harness {
		return tuitest.ExploreStacks(t, repo.Request{Example: assets.Demo("repository")}).Resize(160, 48).Presses(":", name, "enter")
	}
	enter("envs/prod/app").Presses("<").Sees("../network/main.tf:12").Presses("enter").Sees("envs/prod/network: output.zone", "envs/prod/network: module.network.var.zone")
	enter("envs/prod/network").Presses(":", "module.network.var.zone", "enter", ">").Sees("aws_subnet.private.availability_zone")
	enter("envs/prod/network").Presses(":", "module.network.output.zone", "enter", ">").Sees("envs/prod/app: module.shop.aws_ebs_volume.orders.availability_zone").SeesNo("subnet_id =")
}
