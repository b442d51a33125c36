// Planwalk is a debugger for Terraform and OpenTofu plans.
package main

import (
	"os"

	"planwalk/cli"
	"planwalk/internal/quietstart"
)

func main() {
	quietstart.End()
	os.Exit(cli.Main())
}
