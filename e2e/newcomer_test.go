//go:build unix

package e2e

import "testing"

const shop = `variable "cidr" {}
variable "with_cache" { default = true }
resource "aws_vpc" "main" {
  cidr_block = var.cidr
}
resource "aws_subnet" "app" {
  vpc_id     = aws_vpc.main.id
  cidr_block = "10.0.1.0/24"
}
resource "aws_elasticache_subnet_group" "cache" {
  count      = var.with_cache ? 1 : 0
  name       = "cache"
  subnet_ids = [aws_subnet.app.id]
}
resource "aws_sns_topic" "apart" {}
`

// Each question is asked from the first screen, and by keys that the screen names before they are pressed.
func TestANewcomersQuestionsTakeFiveKeysAtMost(t *testing.T) {
	type step struct{ named, key string }
	for question, test := range map[string]struct {
		steps  []step
		answer []string
	}{
		"why is this replaced":             {[]step{{"enter why", "enter"}}, []string{"var.cidr changed", "aws_subnet.app.vpc_id"}},
		"what depends on this":             {[]step{{"d dependents", "d"}}, []string{"1 block depends on aws_subnet.app", "aws_elasticache_subnet_group.cache"}},
		"what runs first":                  {[]step{{"5 Apply", "5"}}, []string{"Runs first: delete aws_subnet.app"}},
		"which variable switches this off": {[]step{{"cache[0]", "up"}, {"o what turns it off", "o"}}, []string{"Variables that switch", "with_cache"}},
	} {
		t.Run(question, func(t *testing.T) {
			if len(test.steps) > 5 {
				t.Fatal("that is too many keys")
			}
			files := map[string]string{
				"old/main.tf": shop, "old/terraform.tfvars": `cidr = "10.0.0.0/16"`,
				"new/main.tf": shop, "new/terraform.tfvars": `cidr = "10.0.0.0/20"`,
			}
			atBothSizes(t, inFolder(t, files, "new --before old"), func(u *user) {
				u.sees("Replaced because")
				for _, step := range test.steps {
					u.sees(step.named).presses(step.key)
				}
				u.sees(test.answer...)
			})
		})
	}
}
