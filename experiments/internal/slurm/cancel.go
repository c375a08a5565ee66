package slurm

import (
	"context"
	"errors"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
)

// cancel ends the tasks that we follow, in less time than Ctrl-C may take.
func (r *run) cancel(ctx context.Context) {
	ids := map[string]bool{}
	for _, t := range r.tasks {
		switch whole, _, _ := strings.Cut(t.id, "_"); {
		case t.ended():
		case r.own[t.array]:
			ids[whole] = true
		default: // The other tasks of an adopted array may be another command's.
			ids[t.id] = true
		}
	}
	var commands [][]string
	if len(ids) > 0 {
		commands = append(commands, slices.Sorted(maps.Keys(ids)))
	}
	for _, name := range r.unsure {
		commands = append(commands, []string{"--user=" + strconv.Itoa(os.Getuid()), "--name=" + name})
	}
	// A slow scancel is left to finish by itself.
	answers := make([]chan error, len(commands))
	for i, args := range commands {
		answers[i] = make(chan error, 1)
		go func() {
			_, err := call(context.WithoutCancel(ctx), nil, "scancel", append([]string{"--quiet"}, args...)...)
			answers[i] <- err
		}()
	}
	deadline := time.Now().Add(1200 * time.Millisecond)
	for i, args := range commands {
		err := errors.New("scancel has not answered yet")
		select {
		case err = <-answers[i]:
		case <-time.After(max(time.Until(deadline), time.Millisecond)):
		}
		if err != nil {
			r.logf("%v; if tasks stay in the queue, run scancel %s", err, Quote(args...))
		} else {
			r.logf("cancelled %s", Quote(args...))
		}
	}
}
