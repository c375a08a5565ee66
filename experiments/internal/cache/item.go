package cache

import (
	"errors"
	"io/fs"

	"github.com/highorder/highorder/experiments/internal/store"
)

// Kind is what an item is for.
type Kind int

// The kinds.
const (
	Job Kind = iota
	Feature
	Model
	Copy
	Submission
	Lock
)

// State says whether an item is worth keeping.
type State int

// The states.
const (
	Usable State = iota
	OtherVersion
	Damaged
	// Leftover is what a killed run, or a Slurm submission that is over, has left.
	Leftover
)

// Item is a file, or a few that go together, known to be the cache's own.
type Item struct {
	Kind  Kind
	State State
	Bytes int64
	// InUse tells that a process may need the item, or is still writing it.
	InUse bool

	files []file
	// guard names the lock that its users hold.
	guard string
}

type file struct {
	name string // under the cache folder
	info fs.FileInfo
}

// heldBy reads the outcome of asking for the item's guard. Where locks do not
// work, what was written lately may be in use.
func (i Item) heldBy(locking error) bool {
	recent := !abandoned(i.files[0].info)
	if i.Kind != Submission && !recent && partialName.MatchString(i.files[0].info.Name()) {
		return false
	}
	return errors.Is(locking, store.ErrHeld) || locking != nil && recent
}
