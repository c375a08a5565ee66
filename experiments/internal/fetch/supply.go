// Package fetch brings public data onto this machine: it downloads, checks and
// unpacks files, or finds them in Go modules.
package fetch

import (
	"path/filepath"
)

// Policy says when a supply is downloaded.
type Policy string

// The policies.
const (
	ByDefault Policy = "yes"
	WhenNamed Policy = "when named"
	ByHand    Policy = "by hand"
)

// Supply is one body of published data, and the way to get it.
type Supply struct {
	Name, Title string
	// Terms sum up the makers' conditions.
	Terms  string
	Policy Policy

	// Advice says where to get the data by hand, and where to put it.
	Advice string
	// Parts are what the program can put into the data root.
	Parts []Part
	// Module, unless nil, ships the same files.
	Module *Module
	// Place returns where a data root has the data, or "".
	Place func(root string) string
}

// Part is one published file, and the file or folder that it becomes.
type Part struct {
	File
	// Target is relative to the data root, with slashes.
	Target string
	// Archive is nil for a file that is used as it is.
	Archive *Archive
}

func (p Part) in(root string) string { return filepath.Join(root, filepath.FromSlash(p.Target)) }

// InModule tells that the go command can provide s too.
func (s Supply) InModule() bool { return s.Module != nil }

// Size is roughly how many bytes the published files have; 0 if unknown.
func (s Supply) Size() (total int64) {
	for _, p := range s.Parts {
		total += p.Size
	}
	return total
}
