package whyview_test

import (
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
