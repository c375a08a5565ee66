package method

import (
	"os/exec"
	"strconv"
)

// runWithChildren ends the program's whole process tree if it is cancelled.
func runWithChildren(cmd *exec.Cmd) error {
	cmd.Cancel = func() error {
		return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run()
	}
	return cmd.Run()
}
