//go:build unix

package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
)

func writeModule(dir, text string) error {
	return writeFile(dir, "main.tf", text)
}

const (
	tiers      = 5
	blockWidth = 20
	appSize    = 10
)

// writeLayers writes built-in resources only: four fifths in tiers of blocks that each read two blocks of the tier
// below, and one fifth in the instances of a module.
func writeLayers(dir string, instances int) error {
	var text strings.Builder
	fmt.Fprintf(&text, `variable "stage" { default = "live" }
locals {
  slots  = { for n in range(%d) : "slot${n}" => n }
  labels = { stage = var.stage, owner = "bench" }
}
`, blockWidth)
	columns := instances * 4 / 5 / tiers / blockWidth
	for tier := range tiers {
		for column := range columns {
			text.WriteString(tierBlock(tier, column, columns))
		}
	}
	fmt.Fprintf(&text, `module "app" {
  source   = "./app"
  for_each = toset([for n in range(%d) : "app${n}"])
  name     = each.key
  base     = %s
}
`, instances/5/appSize, idsOf(tiers-1, 0))
	return errors.Join(writeModule(dir, text.String()), writeModule(filepath.Join(dir, "app"), fmt.Sprintf(`variable "name" {}
variable "base" {}
resource "terraform_data" "link" { input = "${var.name} on ${var.base[0]}" }
resource "terraform_data" "worker" {
  count = %d
  input = { name = "${var.name}-${count.index}", link = terraform_data.link.id }
}
resource "terraform_data" "front" { input = terraform_data.worker[*].id }
`, appSize-2)))
}

func tierBlock(tier, column, columns int) string {
	repetition, position := fmt.Sprintf("count = %d", blockWidth), "count.index"
	if column%2 == 1 {
		repetition, position = "for_each = local.slots", "each.value"
	}
	below := ""
	if tier > 0 {
		below = fmt.Sprintf(", own = element(%s, %s), next = %s", idsOf(tier-1, column), position, idsOf(tier-1, (column+1)%columns))
	}
	return fmt.Sprintf(`resource "terraform_data" "t%[1]d_c%[2]d" {
  %[3]s
  input = { name = "${var.stage}-%[1]d-%[2]d-${%[4]s}", labels = merge(local.labels, { tier = "%[1]d" })%[5]s }
}
`, tier, column, repetition, position, below)
}

func idsOf(tier, column int) string {
	block := fmt.Sprintf("terraform_data.t%d_c%d", tier, column)
	if column%2 == 1 {
		block = "values(" + block + ")"
	}
	return block + "[*].id"
}

func writeSplat(dir string, instances int) error {
	return writeModule(dir, fmt.Sprintf(`resource "terraform_data" "a" { count = %[1]d }
resource "terraform_data" "b" {
  count = %[1]d
  input = element(terraform_data.a[*].id, count.index)
}
`, instances))
}
