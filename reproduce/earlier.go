package main

import "github.com/highorder/highorder/experiments"

func earlier(args []string, o experiments.Options) error {
	flags := newFlags()
	keep := flags.Int("keep", 0, "")
	flags.BoolVar(&o.DryRun, "dry-run", false, "")
	words, err := parseMixed(flags, args)
	if len(words) == 0 {
		words = append(words, "list")
	}
	if len(words) == 1 {
		words = append(words, "results")
	}
	switch {
	case err != nil:
		return err
	case len(words) == 2 && words[0] == "list" && *keep == 0:
		return experiments.ListEarlier(words[1], o)
	case len(words) == 2 && words[0] == "prune":
		return experiments.PruneEarlier(words[1], *keep, o)
	}
	return usageError("give 'reproduce earlier list [DIR]' or 'reproduce earlier prune [DIR] [-keep N] [-dry-run]'")
}
