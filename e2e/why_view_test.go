//go:build unix

package e2e

import "testing"

func TestStepsAlongACause(t *testing.T) {
	atBothSizes(t, launch{args: []string{"demo"}}, func(u *user) {
		u.sees("Replaced because var.image changed").
			presses("enter").sees("1 cause explains 4 replacements", "main.tf:11", "ignore_changes = [ami]").
			presses("k").sees("terraform.tfvars:1", `"ami-12c6146b" → "ami-1812c061"`).
			presses("s").sees("var.image affects 2 blocks").
			presses("s", "G").sees("main.tf:18").
			presses("enter").sees("Provisioners that run again").
			presses("esc").sees("1 cause explains")
	})
}

func TestAGuessLooksLikeOne(t *testing.T) {
	start(t, planOf("two-causes")).sees("may have changed").presses("2", "g").sees("○ var.region", "possible, not proven")
}

func TestNothingToTrace(t *testing.T) {
	start(t, planOf("no-changes")).sees("Resources").presses("2").sees("Nothing is replaced, deleted or updated")
}
