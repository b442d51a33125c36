package tui_test

import (
	"strings"
	"testing"

	"planwalk/tui/tuitest"
)

func TestNamesThatASecretHappensToSpellStay(t *testing.T) {
	const code = `
variable "words" {
  sensitive = true
  default   = ["proxy", "live", "1"]
}
variable "proxy" { default = "old" }
resource "terraform_data" "proxy" {
  for_each         = toset(["live", "test"])
  triggers_replace = var.proxy
}
resource "terraform_data" "last" { triggers_replace = terraform_data.proxy["live"].id }
output "proxy" { value = var.proxy }
`
	h := tuitest.Explore(t, tuitest.Edited(t, code, strings.Replace(code, `"old"`, `"new"`, 1)))
	h.Sees("~   proxy", `["live"]`)
	h.Presses("4").Sees(`for_each = toset(["live", "test"])`).SeesNo(`["(sensitive)"`)
	h.Presses("5").Sees(`terraform_data.proxy["live","test"]`).SeesNo(`["(sensitive)"`)
}
