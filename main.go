// Planwalk is a debugger for Terraform and OpenTofu plans.
package main

import (
	"os"

	"planwalk/cli"
)

func main() {
	os.Exit(cli.Main())
}
