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

// countIdentical goes run by run or, if the sides share none, by their means.
func countIdentical(a, b *sample) (compared, identical int) {
	x, y := commonRuns(a, b)
	if len(x) == 0 {
		x, y = []float64{a.Mean}, []float64{b.Mean}
	}
	for i := range x {
		if x[i] == y[i] {
			identical++
		}
	}
	return len(x), identical
}

// cause names the first of data, settings and code that could have moved a row.
func (r *Report) cause(row Row) string {
	has := func(kinds ...string) bool {
		return slices.ContainsFunc(r.Reasons, func(x Reason) bool { return x.bearsOn(row) && slices.Contains(kinds, x.Kind) })
	}
	switch {
	case has("data"):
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
	var compared, identical, failed, lost int
	var causes, fresh []string
	unequal := map[string]int{}
	for _, row := range r.Rows {
		compared, identical = compared+row.compared, identical+row.identical
		if row.identical < row.compared {
			cause := r.cause(row)
			causes = appendNew(causes, cause)
			unequal[cause] += row.compared - row.identical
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
