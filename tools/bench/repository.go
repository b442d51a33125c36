//go:build unix

package main

import (
	"errors"
	"fmt"
	"path/filepath"
)

const (
	chainLength = 5
	layerModule = `variable "seed" { type = string }
resource "terraform_data" "base" { triggers_replace = [var.seed, %q] }
resource "terraform_data" "node" {
  count            = 49
  input            = "node-${count.index}"
  triggers_replace = terraform_data.base.id
}
output "id" { value = terraform_data.base.id }
`
)

// writeRepository commits stacks of 50 instances, in chains that read each other's state, and then edits the module that they all call.
func writeRepository(dir string, stacks int) error {
	module := filepath.Join(dir, "modules", "layer")
	err := writeModule(module, fmt.Sprintf(layerModule, "v1"))
	for n := range stacks {
		err = errors.Join(err, writeModule(filepath.Join(dir, stackName(n)), stackText(n)))
	}
	return errors.Join(err, commit(dir), writeModule(module, fmt.Sprintf(layerModule, "v2")))
}

func stackName(n int) string {
	return fmt.Sprintf("teams/team%d/layer%d", n/chainLength, n%chainLength)
}

func stackText(n int) string {
	below, seed := "", `"seed"`
	if n%chainLength > 0 {
		seed = "data.terraform_remote_state.below.outputs.id"
		below = fmt.Sprintf(`data "terraform_remote_state" "below" {
  backend = "s3"
  config  = { bucket = "state", key = %q }
}`, stackName(n-1))
	}
	return fmt.Sprintf(`terraform {
  backend "s3" {
    bucket = "state"
    key    = %q
  }
}
%s
module "layer" {
  source = "../../../modules/layer"
  seed   = %s
}
output "id" { value = module.layer.id }
`, stackName(n), below, seed)
}
