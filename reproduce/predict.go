package main

import (
	"context"

	"github.com/highorder/highorder/experiments"
)

func predict(ctx context.Context, args []string, o experiments.Options) (err error) {
	var p experiments.Prediction
	flags := folderFlags(&o)
	flags.StringVar(&p.Model, "model", "", "")
	flags.StringVar(&p.Pairs, "pairs", "", "")
	flags.StringVar(&p.Encoding, "encoding", "", "")
	flags.StringVar(&o.Out, "out", "", "")
	flags.BoolVar(&o.Force, "force", false, "")
	flags.BoolVar(&o.Fetch, "fetch", false, "")
	if p.Inputs, err = parseMixed(flags, args); err != nil {
		return err
	}
	if p.Model == "" {
		return usageError("predict needs -model FILE, which a run with -save-models leaves in <results>/models/")
	}
	return experiments.Predict(ctx, p, o)
}
