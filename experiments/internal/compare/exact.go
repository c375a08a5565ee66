package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/highorder/highorder/experiments/internal/result"
)

// count goes through the runs that both sides have.
func (r *Row) count(a, b *sample) error {
	for _, s := range []*sample{a, b} {
		if s.runs == nil {
			return fmt.Errorf("%s: a summary is rounded, so it cannot be compared exactly; give a runs.csv, or -exact=false", s.path)
		}
	}
	x, y := commonRuns(a, b)
	for i := range x {
		if x[i] == y[i] {
			r.identical++
		}
	}
	r.compared, r.short = len(x), len(x) < a.N
	return nil
}

// cause names the first of data, settings and code that could have moved a row.
// A checksum is of the samples as read, so the data set's own settings come before it.
func (r *Report) cause(row Row) string {
	has := func(kinds ...string) bool {
		return slices.ContainsFunc(r.Reasons, func(x Reason) bool { return x.bearsOn(row) && slices.Contains(kinds, x.Kind) })
	}
	reshapes := func(x Reason) bool {
		return x.bearsOn(row) && x.Kind == "config" && strings.HasPrefix(x.Key, "datasets.")
	}
	switch otherData := has("data") && !slices.ContainsFunc(r.Reasons, reshapes); {
	case otherData && has("code", "go"):
		return "on other data (" + row.Dataset + "), as read by other code"
	case otherData:
		return "on other data (" + row.Dataset + ")"
	case has("seed", "config"):
		return "with other settings"
	case has("code", "go"):
		return "with the same data and settings, but other code"
	case has("unknown"):
		return "for a cause that takes both manifests to tell"
	}
	return "with the same data, settings and code, which is a fault"
}

// recount is the line to quote: what B made again, and what it did not.
func (r *Report) recount(matches []matched) string {
	var compared, identical, failed, lost, both int
	var causes, fresh []string
	unequal := map[string]int{}
	for _, row := range r.Rows {
		compared, identical = compared+row.compared, identical+row.identical
		if row.identical < row.compared {
			cause := r.cause(row)
			causes = appendNew(causes, cause)
			unequal[cause] += row.compared - row.identical
		}
		if row.Note == failedOnBothSides {
			both++
		}
		switch row.Verdict {
		case Failed:
			failed++
		case Lost:
			lost++
		case OnlyB:
			fresh = appendNew(fresh, row.Experiment+" on "+row.Dataset)
		}
	}
	grouped := message.NewPrinter(language.English)
	line := grouped.Sprintf("Values recomputed: %d; identical: %d", compared, identical)
	for _, cause := range causes {
		line += grouped.Sprintf("; unequal %s: %d", cause, unequal[cause])
	}
	if failed+lost > 0 {
		line += fmt.Sprintf(". Rows failed: %d; lost: %d", failed, lost)
	}
	if both > 0 {
		line += fmt.Sprintf(". Rows with failed runs on both sides: %d", both)
	}
	return line + r.gaps(matches) + listed("New", fresh) + "."
}

// gaps names the data that B lacked, and what else of A it left out.
func (r *Report) gaps(matches []matched) string {
	var missing, neither, unrun []string
	for _, m := range matches {
		var data []result.Data
		if m.b.manifest != nil {
			data = m.b.manifest.Data
		}
		for _, d := range data {
			switch {
			case d.Missing == "":
			case m.a.data(d.ID).Missing != "":
				neither = appendNew(neither, d.ID)
			default:
				missing = appendNew(missing, d.ID)
			}
		}
		leftOut := func(row Row) bool {
			return row.Experiment == m.name() && m.b.missing(row.Dataset) == "" && row.short
		}
		if len(m.b.samples) == 0 && data == nil {
			unrun = append(unrun, m.name())
		} else if slices.ContainsFunc(r.Rows, leftOut) {
			unrun = append(unrun, "part of "+m.name())
		}
	}
	return cmp.Or(listed("Data missing", missing), ". Data missing: none") + listed("Data that neither side has", neither) + listed("Not run", unrun)
}

func listed(heading string, names []string) string {
	if len(names) == 0 {
		return ""
	}
	return ". " + heading + ": " + strings.Join(names, ", ")
}

func appendNew(list []string, s string) []string {
	if slices.Contains(list, s) {
		return list
	}
	return append(list, s)
}
