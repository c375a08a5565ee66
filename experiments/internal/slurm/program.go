package slurm

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"github.com/highorder/highorder/experiments/internal/store"
)

// snapshot copies the running program into dir, because `go run` deletes it and
// a build replaces it while tasks wait.
func snapshot(dir string) (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	content, err := os.ReadFile("/proc/self/exe") // This one outlives its name.
	if err != nil {
		if content, err = os.ReadFile(self); err != nil {
			return "", err
		}
	}
	sum := sha256.Sum256(content)
	path := filepath.Join(dir, fmt.Sprintf("program-%x", sum[:8]), filepath.Base(self))
	if kept, err := os.ReadFile(path); err == nil && bytes.Equal(kept, content) {
		return path, nil
	}
	return path, store.WriteProgram(path, content)
}
