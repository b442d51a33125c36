package expandview_test

import (
	"fmt"
	"regexp"
	"testing"

	"planwalk/tui/tuitest"
)

func TestDynamicBlocksStandBesideTheOldOnes(t *testing.T) {
	const group = `
resource "aws_security_group" "web" {
  ingress {
    from_port = 22
    to_port   = 22
    protocol  = "tcp"
  }
  dynamic "ingress" {
    for_each = [%s]
    content {
      from_port = ingress.value
      to_port   = ingress.value
      protocol  = "tcp"
    }
  }
}`
	h := tuitest.Explore(t, tuitest.Edited(t, fmt.Sprintf(group, "80, 8080, 443"), fmt.Sprintf(group, "80, 443, 9090"))).Presses("4")
	want := regexp.MustCompile(`was +now +from_port.*\n.* 80 +80 +80 .*\n.* 443 +443 +443 .*\n.* = 9090 +9090 .*\n.*earlier block +8080 .*\n.*╰`)
	if !want.MatchString(h.Text()) {
		t.Error(h.Text())
	}
}

func TestExpandListsEmptyBlocksLast(t *testing.T) {
	h := tuitest.Explore(t, tuitest.Predicted(t, `
resource "terraform_data" "a" { count = 0 }
resource "terraform_data" "b" { count = 2 }`)).Presses("4")
	if !regexp.MustCompile(`┃.terraform_data.b .*\n┃ terraform_data.a `).MatchString(h.Text()) {
		t.Error(h.Text())
	}
}

func TestExpandComparesWhatForcesTheReplacement(t *testing.T) {
	const nodes = `
resource "terraform_data" "node" {
  count            = 2
  input            = "node-${count.index}"
  triggers_replace = %q
}`
	h := tuitest.Explore(t, tuitest.Edited(t, fmt.Sprintf(nodes, "old"), fmt.Sprintf(nodes, "new"))).Presses("4")
	if !regexp.MustCompile(`was +now +triggers_replace.*\n.* "old" +"new" `).MatchString(h.Text()) {
		t.Error(h.Text())
	}
}
