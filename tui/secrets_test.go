package tui

import (
	"strings"
	"testing"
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
	h := explore(t, edited(t, code, strings.Replace(code, `"old"`, `"new"`, 1)))
	h.sees("~   proxy", `["live"]`)
	h.presses("4").sees(`for_each = toset(["live", "test"])`).seesNo(`["(sensitive)"`)
	h.presses("5").sees(`terraform_data.proxy["live","test"]`).seesNo(`["(sensitive)"`)
}
