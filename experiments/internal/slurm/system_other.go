//go:build !unix

package slurm

import "os"

// Slurm's commands exist only on Unix.
func tryLock(*os.File) bool { return true }

func unlock(*os.File) {}

func owned(string) bool { return false }
