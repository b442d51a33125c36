package graphview_test

import (
	"fmt"
	"strings"
	"testing"

	"planwalk/tui/tuitest"
)

// manyBlocks is a chain through blocks of several types.
func manyBlocks(count int) string {
	text := "resource \"terraform_data\" \"start\" {}\n"
	previous := "terraform_data.start"
	for i := range count {
		kind := []string{"acme_route", "acme_subnet", "acme_role", "acme_queue"}[i*4/count]
		text += fmt.Sprintf("resource %q \"n%d\" {\n  after = %s.id\n}\n", kind, i, previous)
		if i%10 == 0 {
			previous = fmt.Sprintf("%s.n%d", kind, i)
		}
	}
	return text
}

func TestAGraphOfAnySizeOpensWithItsTopLevelInSight(t *testing.T) {
	for _, count := range []int{40, 2500} {
		for _, size := range [][2]int{{80, 24}, {160, 48}} {
			h := tuitest.Explore(t, tuitest.Predicted(t, manyBlocks(count))).Resize(size[0], size[1]).Presses("3")
			h.Sees("Overview", "acme_route", "acme_subnet", "acme_role", "acme_queue", "terraform_data.start").SeesNo("to pan")
		}
	}
}

func TestAGroupIsEnteredAndLeft(t *testing.T) {
	h := tuitest.Explore(t, tuitest.Predicted(t, manyBlocks(40))).Resize(80, 24).Presses("3").SeesNo("Overview ›")
	h.Presses("enter").Sees("Overview ›", "acme_queue.n30").Presses("esc").SeesNo("Overview ›").Sees("acme_route")
}

func TestThePathBetweenTwoBlocks(t *testing.T) {
	h := tuitest.Demo(t, "network").Presses(":", "aws_vpc.main", "enter", "3", "b", "association", "enter")
	drawing, _, _ := strings.Cut(h.Sees("aws_subnet.private", "aws_route_table.private").Text(), "needed by")
	if strings.Contains(drawing, "aws_security_group") || strings.Contains(drawing, "aws_cloudwatch") {
		t.Errorf("it has blocks that are off the path:\n%s", drawing)
	}
}

func TestGroupsHavePlainNamesAndWhatChangesKeepsItsBox(t *testing.T) {
	var text string
	for i := range 15 {
		text += fmt.Sprintf("resource \"aws_s3_bucket\" \"n%d\" {}\nresource \"aws_sqs_queue\" \"n%[1]d\" {}\nresource \"aws_iam_user\" \"n%[1]d\" { name = \"n%[1]d\" }\n", i)
	}
	tuitest.Explore(t, tuitest.Predicted(t, text)).Resize(80, 24).Presses("3").Sees("Buckets: 15 blocks", "Queues and events", "Users and roles")
	tuitest.Explore(t, tuitest.Edited(t, text, text+"resource \"aws_s3_bucket\" \"new\" {}\n")).Resize(80, 24).Presses("3").Sees("+ aws_s3_bucket.new", "Buckets: 15 blocks")
}
