package main

import (
	"os"
	"syscall"
)

func peakBytes(s *os.ProcessState) int64 { return int64(s.SysUsage().(*syscall.Rusage).Maxrss) << 10 } //nolint:unconvert // it is narrower on some CPUs
