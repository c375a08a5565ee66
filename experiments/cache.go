package experiments

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"text/tabwriter"

	"github.com/highorder/highorder/experiments/internal/fetch"
	"github.com/highorder/highorder/experiments/internal/method"
	"github.com/highorder/highorder/experiments/internal/runner"
	"github.com/highorder/highorder/experiments/internal/slurm"
	"github.com/highorder/highorder/experiments/internal/store"
)

// CacheStatus tells on o.Stdout what o.Cache holds, and how much of it this
// build can use. It changes nothing.
func CacheStatus(ctx context.Context, o Options) error {
	o, items, err := surveyCache(ctx, o)
	if err != nil {
		return err
	}
	fmt.Fprintf(o.Stdout, "Cache: %s\n\n", o.Cache)
	// What a live run is writing, or waiting for, is nothing that was left.
	for i, item := range items {
		if item.InUse && item.State == store.Leftover {
			items[i].State = store.Usable
		}
	}
	if err := printItems(o.Stdout, items); err != nil {
		return err
	}
	free, busy := splitByUse(slices.Clone(items))
	fmt.Fprintf(o.Stdout, "\n'reproduce cache clean' would free %s, and with -all %s.\n", sizeOf(useless(slices.Clone(free))), sizeOf(free))
	noteInUse(o.Stdout, busy)
	return nil
}

// CleanCache removes from o.Cache what this build can never use: the entries of
// other versions of the code, damaged ones, and what killed runs and finished
// Slurm submissions have left. With all, it removes the usable entries too. With
// o.DryRun it only tells on o.Stdout what it would remove.
//
// It never removes a file that the cache did not write, nor what another
// process is using.
func CleanCache(ctx context.Context, all bool, o Options) error {
	o, items, err := surveyCache(ctx, o)
	if err != nil {
		return err
	}
	if !all {
		items = useless(items)
	}
	removed, kept := splitByUse(items)
	verb := "Would free"
	if !o.DryRun {
		verb = "Freed"
		removed, kept, err = store.CleanCache(ctx, o.Cache, items)
	}
	if len(removed) > 0 {
		err = errors.Join(err, printItems(o.Stdout, removed))
		fmt.Fprintln(o.Stdout)
	}
	fmt.Fprintf(o.Stdout, "%s %s in %s.\n", verb, sizeOf(removed), o.Cache)
	noteInUse(o.Stdout, kept)
	if err != nil {
		return fmt.Errorf("cleaning the cache: %w", err)
	}
	return nil
}

func surveyCache(ctx context.Context, o Options) (Options, []store.Item, error) {
	named := o.Cache != ""
	o, err := o.withDefaults()
	if err != nil {
		return o, nil, err
	}
	if info, err := os.Stat(o.Cache); err == nil && !info.IsDir() || err != nil && named {
		return o, nil, inputError{fmt.Errorf("-cache %s is not a folder; check the path", o.Cache)}
	}
	s := store.Survey{Dir: o.Cache, IntactModel: method.Intact}
	if s.Code, s.Features, err = runner.Versions(); err != nil {
		return o, nil, err
	}
	for _, r := range slurm.Inspect(ctx, filepath.Join(o.Cache, submissionsFolder)) {
		s.Submissions = append(s.Submissions, store.Submission{Name: filepath.Join(submissionsFolder, r.Name), Needed: r.Needed, Queued: r.Queued})
	}
	items, err := s.Items(ctx)
	if err != nil {
		return o, nil, fmt.Errorf("reading the cache: %w", err)
	}
	return o, items, nil
}

func useless(items []store.Item) []store.Item {
	return slices.DeleteFunc(items, func(i store.Item) bool { return i.State == store.Usable })
}

func splitByUse(items []store.Item) (free, busy []store.Item) {
	for _, item := range items {
		if item.InUse {
			busy = append(busy, item)
		} else {
			free = append(free, item)
		}
	}
	return free, busy
}

func noteInUse(w io.Writer, busy []store.Item) {
	if busy = slices.DeleteFunc(busy, func(i store.Item) bool { return i.Kind == store.LockKind }); len(busy) > 0 {
		fmt.Fprintf(w, "Another run, or a Slurm task, may be using %s, which stays.\n", sizeOf(busy))
	}
}

func sizeOf(items []store.Item) string {
	var bytes int64
	for _, item := range items {
		bytes += item.Bytes
	}
	return fetch.Bytes(bytes)
}

// printItems gives the count and size of each kind in each state.
func printItems(w io.Writer, items []store.Item) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "KIND\tTHIS BUILD\tOTHER VERSIONS\tDAMAGED\tLEFT OVER")
	for kind, name := range []string{
		store.JobKind: "jobs", store.FeatureKind: "features", store.ModelKind: "models",
		store.CopyKind: "copied data", store.SubmissionKind: "Slurm submissions", store.LockKind: "locks",
	} {
		fmt.Fprint(table, name)
		for _, state := range []store.State{store.Usable, store.OtherVersion, store.Damaged, store.Leftover} {
			cell := "-"
			if some := slices.DeleteFunc(slices.Clone(items), func(i store.Item) bool { return i.Kind != store.Kind(kind) || i.State != state }); len(some) > 0 {
				cell = fmt.Sprintf("%d (%s)", len(some), sizeOf(some))
			}
			fmt.Fprint(table, "\t", cell)
		}
		fmt.Fprintln(table)
	}
	return table.Flush()
}
