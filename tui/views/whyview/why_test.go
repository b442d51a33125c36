package whyview_test

import (
	"fmt"
	"testing"

	"planwalk/tui/tuitest"
)

func TestAChainKeepsItsEndsInANarrowTerminal(t *testing.T) {
	for _, width := range []int{80, 100} {
		tuitest.Explore(t, tuitest.Recorded(t, "cluster-image")).Resize(width, 24).Presses("2").
			Sees("aws_instance.node[0..2].ami  forces replacement", "null_resource.join.triggers.members  forces replacement", "= var.image")
	}
}

func TestASearchOfCausesGoesToTheStep(t *testing.T) {
	tuitest.Explore(t, tuitest.Recorded(t, "cluster-image")).Presses("2", "/members", "enter").Sees("main.tf:18").
		Presses("1").Sees("╭ null_resource.join")
}

func TestARemovedBlockIsShown(t *testing.T) {
	tuitest.Explore(t, tuitest.Recorded(t, "moved-import-removed")).Presses("2").Sees("removed {")
}

func TestAdviceIsTriedAsAWhatIf(t *testing.T) {
	const source = `resource "terraform_data" "%s" { input = "x" }`
	tuitest.Explore(t, tuitest.Edited(t, fmt.Sprintf(source, "old"), fmt.Sprintf(source, "new"))).Resize(140, 40).Presses("2").Sees("1 destroyed → 0").
		Presses("t").Sees("removes", "+  from = terraform_data.old").Presses("u", "2").Sees("1 destroyed → 0")
}
