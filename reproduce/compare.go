package main

import (
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/highorder/highorder/experiments"
)

func compare(args []string, stdout io.Writer) error {
	var o experiments.CompareOptions
	flags := newFlags()
	flags.StringVar(&o.Format, "format", "", "")
	flags.BoolVar(&o.Subset, "subset", false, "")
	flags.Func("tolerance", "", func(s string) error {
		digits, percent := strings.CutSuffix(s, "%")
		tolerance, err := strconv.ParseFloat(digits, 64)
		if err != nil {
			return errors.New("give a fraction or a percentage, such as 0.005 or 0.5%")
		}
		if percent {
			tolerance /= 100
		}
		o.Tolerance = &tolerance
		return nil
	})
	paths, err := parseMixed(flags, args)
	if err != nil {
		return err
	}
	if len(paths) != 2 {
		return usageError("compare needs two result folders or CSV files, as in 'reproduce compare results/reference results'")
	}
	differ, err := experiments.Compare(stdout, paths[0], paths[1], o)
	if err == nil && differ {
		return errors.New("the results differ, or cannot be shown to agree")
	}
	return err
}
