package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
)

// writeGoals sums the rows up. A goal is met only if every row under it meets it.
func (r report) writeGoals(w io.Writer) {
	var lines []string
	add := func(what, format string, goal float64, values ...float64) {
		if len(values) == 0 {
			return
		}
		figure := fmt.Sprintf(format, slices.Min(values))
		if highest := fmt.Sprintf(format, slices.Max(values)); highest != figure {
			figure += " to " + highest
		}
		lines = append(lines, fmt.Sprintf("| %s | %s | "+format+", %s |\n", what, figure, goal, verdict(slices.Min(values), goal)))
	}
	each := func(prefix string, figure func(result) (value float64, counts bool)) (values []float64) {
		for _, x := range r.results {
			if value, counts := figure(x); counts && strings.HasPrefix(x.name, prefix) {
				values = append(values, value)
			}
		}
		return values
	}
	ratio := func(x result) (float64, bool) { return median(x.ratios), true }
	shares := func(threads int, small bool) []float64 {
		return each("epoch", func(x result) (float64, bool) {
			return r.share(x), r.peak > 0 && x.threads == threads && (x.batch <= smallBatch) == small
		})
	}
	if r.whole != nil {
		add("`make reproduce` from an empty cache, on the rows of "+release+", against it", "%.2f×", 3, r.whole.old.seconds/r.whole.ours.seconds)
	}
	add("an epoch's share of the FMA peak, one thread", "%.0f%%", 80, shares(1, false)...)
	add("the same, two threads", "%.0f%%", 70, shares(2, false)...)
	add("the same at batch 20, one thread", "%.0f%%", 65, shares(1, true)...)
	add("time to Table 1's validation accuracy, against PyTorch", "%.2f×", 3, each("accuracy", ratio)...)
	if worst := each("gemm", func(x result) (float64, bool) { return x.worstRatio, true }); worst != nil {
		add("the worst product, against the faster of MKL and OpenBLAS", "%.2f×", 0.95, slices.Min(worst))
	}
	add("PCA of all LFW, against scikit-learn", "%.2f×", 1.5, each("pca", ratio)...)
	if lines != nil {
		fmt.Fprint(w, "\n| | Measured | Goal |\n|---|---|---|\n", strings.Join(lines, ""))
	}
}

func verdict(value, goal float64) string {
	if value < goal {
		return "**missed**"
	}
	return "met"
}

func (r report) writeWhole(w io.Writer) {
	if r.whole == nil {
		return
	}
	all := r.whole.ours.plus(r.whole.rest)
	fmt.Fprint(w, "\n| Two cores, empty cache | Minutes | GiB |\n|---|---|---|\n")
	for _, x := range []struct {
		name string
		usage
	}{{release + ", on its rows", r.whole.old}, {"ours, on those", r.whole.ours}, {"ours, on all", all}} {
		fmt.Fprintf(w, "| %s | %.1f | %.2f |\n", x.name, x.seconds/60, float64(x.peakBytes)/(1<<30))
	}
	s := readSchedule(all)
	fmt.Fprintf(w, "\nIdentical to the reference, which takes the same data: %v. By its jobs' times, all would take %.0f s on 16 cores and %.0f s on 64. Of that, %.0f s is serial; the longest job takes %.0f s.\n",
		r.whole.identical, s.on(16), s.on(64), s.serial, slices.Max(s.jobs))
}
