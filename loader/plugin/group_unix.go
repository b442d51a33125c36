//go:build unix

package plugin

import (
	"os/exec"
	"syscall"
)

// startInGroup starts a program in a process group that cannot outlive planwalk. The group's leader is a shell that waits for
// a pipe to close, which it does however planwalk ends, SIGKILL included. The shell then removes the folder and kills the group.
func startInGroup(cmd *exec.Cmd) (end func(), err error) {
	keeper := exec.Command("/bin/sh", "-c", `read line; command -p rm -rf "$0"; kill -s KILL 0`, cmd.Dir)
	keeper.Env, keeper.SysProcAttr = []string{}, &syscall.SysProcAttr{Setpgid: true}
	if _, err = keeper.StdinPipe(); err != nil {
		return nil, err
	}
	if err = keeper.Start(); err != nil {
		return nil, err
	}
	end = func() {
		_ = syscall.Kill(-keeper.Process.Pid, syscall.SIGKILL)
		_ = keeper.Wait()
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: keeper.Process.Pid}
	if err = cmd.Start(); err != nil {
		end()
		return nil, err
	}
	return end, nil
}
