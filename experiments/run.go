package experiments

import (
	"context"
)

// Run runs the experiments of c, and writes each one's results to a
// folder of its name under o.Out. Trouble with one job or one experiment does
// not stop the others: it is in the error that Run returns at the end.
//
// When ctx ends, Run returns at once with an error that wraps ctx.Err(), and
// the unfinished experiment's folder stays as it was. Finished jobs are in the
// cache, so the same call goes on from there.
func Run(ctx context.Context, c Config, o Options) error {
	o, err := o.withDefaults()
	if err != nil {
		return err
	}
	var requests []request
	if len(o.Sweep) > 0 {
		requests, err = loadSweep(c, o)
	} else {
		requests, err = loadRuns(c, o)
	}
	if err != nil {
		return inputError{err}
	}
	return serve(ctx, requests, o)
}
