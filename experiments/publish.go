package experiments

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/highorder/highorder/experiments/internal/report"
	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/experiments/internal/runner"
	"github.com/highorder/highorder/experiments/internal/store"
)

// batch is what a plan has to put into the result folder.
func (s selected) batch(plan *runner.Plan, build runner.Build, o Options) result.Batch {
	return result.Batch{Config: s.Experiment, Provenance: provenance(build, s.entry, o), Data: plan.Data, Jobs: plan.Jobs(), Inputs: s.inputs()}
}

func (s selected) inputs() []string { return append(s.Experiment.Paths(), s.source.Name) }

// keysOf takes a data set that was not read this time to be as the folder records it.
func keysOf(b result.Batch, recorded []result.Data, build runner.Build) result.Keys {
	return build.Keys(b.Config, slices.Concat(b.Data, recorded))
}

// foresee refuses a folder that the batch cannot go to, and tells what it would displace.
func foresee(dir string, b result.Batch, build runner.Build, log io.Writer) error {
	if err := b.CheckPlace(dir); err != nil {
		return inputError{err}
	}
	if before, err := result.Outline(dir); err == nil {
		if displaced := before.WouldDisplace(b, keysOf(b, before.Data, build)); displaced != "" {
			fmt.Fprintf(log, "%s: to be kept in %s: %s\n", b.Config.Name, filepath.Join(dir, store.NextEarlier(dir)), displaced)
		}
	}
	return nil
}

// publish merges the batch into dir and draws the report, as one update.
// The folder that it returns has the tables, and cannot read the files of jobs.
func publish(ctx context.Context, dir string, b result.Batch, build runner.Build, log io.Writer) (*result.Folder, error) {
	var folder *result.Folder
	err := result.Update(ctx, dir, b.Inputs, log, func(draft string) error {
		recorded, err := result.Recorded(draft)
		if err != nil {
			return err
		}
		if err := result.Write(draft, b, keysOf(b, recorded, build)); err != nil {
			return err
		}
		if folder, err = result.Read(draft, runner.Catalog()); err != nil {
			return err
		}
		if n := folder.Spared(b); n > 0 {
			fmt.Fprintf(log, "%s: %d of the failed jobs had finished before with the same settings, and keep those results\n", b.Config.Name, n)
		}
		return report.Write(draft, folder)
	})
	if err != nil {
		return nil, fmt.Errorf("%w\nThe folder has lost nothing. The same command goes on from the cached jobs, also with another -out", err)
	}
	return folder, nil
}
