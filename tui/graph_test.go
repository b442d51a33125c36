package tui

import (
	"fmt"
	"strings"
	"testing"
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
			h := explore(t, predicted(t, manyBlocks(count))).resize(size[0], size[1]).presses("3")
			h.sees("Overview", "acme_route", "acme_subnet", "acme_role", "acme_queue", "terraform_data.start").seesNo("to pan")
		}
	}
}

func TestAGroupIsEnteredAndLeft(t *testing.T) {
	h := explore(t, predicted(t, manyBlocks(40))).resize(80, 24).presses("3").seesNo("Overview ›")
	h.presses("enter").sees("Overview ›", "acme_queue.n30").presses("esc").seesNo("Overview ›").sees("acme_route")
}

func TestThePathBetweenTwoBlocks(t *testing.T) {
	h := demo(t, "network").presses(":", "aws_vpc.main", "enter", "3", "b", "association", "enter")
	drawing, _, _ := strings.Cut(h.sees("aws_subnet.private", "aws_route_table.private").text(), "needed by")
	if strings.Contains(drawing, "aws_security_group") || strings.Contains(drawing, "aws_cloudwatch") {
		t.Errorf("it has blocks that are off the path:\n%s", drawing)
	}
}
