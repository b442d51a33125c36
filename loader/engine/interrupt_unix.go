//go:build unix

package engine

import (
	"os"
	"syscall"
)

// detached keeps the terminal's Ctrl-C from the program. It must get one interrupt only: at a second, it exits with the state locked.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

// interrupt reaches the whole group, as Ctrl-C does, since a wrapper may not pass it on.
func interrupt(process *os.Process) error { return syscall.Kill(-process.Pid, syscall.SIGINT) }
