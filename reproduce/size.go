package main

import (
	"errors"
	"strings"

	"github.com/docker/go-units"
)

// parseSize reads a size such as 512M, 1.5G or 8GiB. Units are powers of 1024, as in
// Slurm. One is required, since tools differ on what a bare number means.
func parseSize(size string) (int64, error) {
	bytes, err := units.RAMInBytes(strings.TrimSpace(size))
	if err != nil || !strings.ContainsAny(strings.ToUpper(size), "KMGT") || bytes < units.MiB || bytes >= 1<<62 {
		return 0, errors.New("give a size of at least 1M with its unit, such as 512M or 8G")
	}
	return bytes, nil
}
