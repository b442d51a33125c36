//go:build unix

package e2e

import "testing"

func TestTheConsoleCompletesRemembersAndSteps(t *testing.T) {
	atBothSizes(t, launch{dir: inputsFixture}, func(u *user) {
		u.sees("prediction").presses("=").sees("Console in terraform_data.disk[0]", "Type an expression")
		u.presses("[for n in range(var.siz", "tab").sees("range(var.size").presses(") : n * 10]", "enter").sees("[0, 10]", "tuple([number, number])")
		u.presses("var.password", "enter").sees("(sensitive)").presses("up", "up", "enter").sees("n = 1")
		u.presses("esc").sees("enter type").presses("k").sees("with n = 1")
		u.wasNeverSent("hunter2")
	})
}
