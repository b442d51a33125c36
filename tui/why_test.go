package tui

import "testing"

func TestAChainKeepsItsEndsInANarrowTerminal(t *testing.T) {
	for _, width := range []int{80, 100} {
		explore(t, recorded(t, "cluster-image")).resize(width, 24).presses("2").
			sees("aws_instance.node[0..2].ami  forces replacement", "null_resource.join.triggers.members  forces replacement", "= var.image")
	}
}

func TestASearchOfCausesGoesToTheStep(t *testing.T) {
	explore(t, recorded(t, "cluster-image")).presses("2", "/members", "enter").sees("main.tf:18").
		presses("1").sees("╭ null_resource.join")
}

func TestARemovedBlockIsShown(t *testing.T) {
	explore(t, recorded(t, "moved-import-removed")).presses("2").sees("removed {")
}
