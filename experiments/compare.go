package experiments

import (
	"fmt"
	"io"

	"github.com/highorder/highorder/experiments/internal/compare"
)

// CompareOptions are the flags of 'reproduce compare'. The zero value gives a table.
type CompareOptions struct {
	// Format is table, csv, markdown or json.
	Format string
	// Tolerance, if not nil, is the largest difference that does not count,
	// as a fraction. It alone judges the cells that have too few runs to test.
	Tolerance *float64
	// Subset says that b was meant to run only part of what a did. Without it,
	// each row or run that b lacks is a difference.
	Subset bool
	// Exact makes any unequal value a difference, and ends the report with a
	// count of the identical ones. A Tolerance turns it off.
	Exact bool
}

// Compare writes to w how the results at b differ from those at a, and why.
// Each is a result folder, a folder of them, a runs.csv or a summary.csv.
// It reports a difference if a row is beyond noise and tolerance, is lost in b,
// failed on one side alone, or is unequal with neither noise nor a tolerance to judge it by.
func Compare(w io.Writer, a, b string, o CompareOptions) (differ bool, err error) {
	write, err := compare.Writer(o.Format)
	if err != nil {
		return false, inputError{err}
	}
	if t := o.Tolerance; t != nil && !(*t >= 0 && *t < 1) {
		return false, inputError{fmt.Errorf("the tolerance %g is not a fraction from 0 to below 1; one point is 0.01, or 1%%", *t)}
	}
	report, err := compare.Paths(a, b, compare.Options{Tolerance: o.Tolerance, Subset: o.Subset, Exact: o.Exact && o.Tolerance == nil})
	if err != nil {
		return false, inputError{err}
	}
	return report.Differences > 0, write(w, report)
}
