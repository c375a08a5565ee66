package work

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestStageLogsNowAndThen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var got []string
		s := NewStage(func(line string) { got = append(got, line) }, "work", 7)
		for range 7 {
			time.Sleep(4 * time.Second)
			s.Step()
		}
		if want := []string{"work: 3/7, about 16s left", "work: 6/7, about 4s left", "work: done in 28.0s"}; !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}
