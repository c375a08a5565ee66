//go:build unix

package method

import (
	"os/exec"
	"syscall"
)

// runWithChildren gives the program a process group, and ends all of it when
// the program ends or is cancelled.
func runWithChildren(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	if err := cmd.Start(); err != nil {
		return err
	}
	err := cmd.Wait()
	_ = cmd.Cancel() // fails if none is left
	return err
}
