package lesson

import "testing"

func TestARunIsShownWithoutItsPreparation(t *testing.T) {
	if got := shownRun("% prepare\nready\n$ plan\nNo changes.\n! Error"); got != "$ plan\nNo changes." {
		t.Errorf("got %q", got)
	}
}

func TestOutputMustHaveWholeLinesInOrder(t *testing.T) {
	step := parseRun("$ plan\nError: Stale …\n1\n! secret")[0]
	for output, want := range map[string]string{
		"│ Error:  Stale plan\nmore\n1": "",
		"1\nError: Stale plan":          "it does not print 1",
		"Error: Stale plan\n10":         "it does not print 1",
		"Error: Stale secret\n1":        "it prints secret",
	} {
		if got := step.Mismatch(output); got != want {
			t.Errorf("%q gives %q", output, got)
		}
	}
}
