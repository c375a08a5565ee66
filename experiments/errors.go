package experiments

import (
	"errors"
	"fmt"
	"strings"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/slurm"
	"github.com/highorder/highorder/experiments/internal/store"
	"github.com/highorder/highorder/experiments/internal/work"
)

// ErrInput is matched, through errors.Is, by the errors that the caller can
// put right: a bad option, config or data file, or data that is not here.
var ErrInput = errors.New("bad input")

// inputError matches ErrInput and keeps the text of its cause.
type inputError struct{ error }

func (e inputError) Is(target error) bool {
	_, bug := errors.AsType[*work.PanicError](e.error)
	return target == ErrInput && !bug
}

func (e inputError) Unwrap() error { return e.error }

// explained adds to a panic what a report of the bug needs, and marks a file
// that is in the way, or a fault of a cluster's setup, as bad input.
func explained(err error) error {
	if errors.Is(err, store.ErrInTheWay) || errors.Is(err, slurm.ErrSetup) {
		err = inputError{err}
	}
	if panicked, ok := errors.AsType[*work.PanicError](err); ok {
		return fmt.Errorf("%w\nThis is a bug in reproduce; please report it with these lines:\n%s", err, panicked.Stack)
	}
	return err
}

func unknownName(what, name string, known []string) error {
	hint := ""
	if near, ok := config.Nearest(name, known); ok {
		hint = fmt.Sprintf(" (did you mean %q?)", near)
	}
	return inputError{fmt.Errorf("unknown %s %q%s; choose from %s", what, name, hint, strings.Join(known, ", "))}
}
