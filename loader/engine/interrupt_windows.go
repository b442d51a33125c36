package engine

import (
	"os"
	"syscall"

	"golang.org/x/sys/windows"
)

// detached keeps the console's Ctrl-C from the program. It must get one interrupt only: at a second, it exits with the state locked.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

func interrupt(process *os.Process) error {
	return windows.GenerateConsoleCtrlEvent(windows.CTRL_BREAK_EVENT, uint32(process.Pid))
}
