package work

import (
	"errors"
	"testing"
)

func TestEachReportsTheFirstBadStepThoughALaterOneFailsSooner(t *testing.T) {
	first, later := errors.New("first"), make(chan struct{})
	err := Each(t.Context(), 2, 2, func(i int) error {
		if i == 0 {
			<-later
			return first
		}
		defer close(later)
		panic("later")
	})
	if !errors.Is(err, first) {
		t.Errorf("got %v", err)
	}
}
