package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/highorder/highorder/internal/dense"
)

type report struct {
	twin    string
	whole   *wholeRuns
	results []result
	peak    float64 // GFLOP/s of one core, or 0 if unknown
	skipped []string
}

// skipIfMissing notes a missing peer, and returns any other error.
func (r *report) skipIfMissing(name string, err error) error {
	if errors.Is(err, errMissing) {
		r.skipped = append(r.skipped, fmt.Sprintf("Skipped `%s`: %v.", name, err))
	} else if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

func (r report) write(w io.Writer) {
	kernels, _ := dense.Active()
	versions := []string{runtime.Version()}
	for _, result := range r.results {
		for _, v := range result.versions {
			if !slices.Contains(versions, v) {
				versions = append(versions, v)
			}
		}
	}
	fmt.Fprintf(w, "%s, %d cores, `%s` kernels. %s.\n", processor(), runtime.NumCPU(), kernels, strings.Join(versions, "; "))
	if r.twin != "" {
		fmt.Fprintf(w, "\nTwin check: %s.\n", r.twin)
	}
	r.writeGoals(w)
	r.writeWhole(w)
	r.writeRatios(w)
	r.writeRates(w)
	for _, line := range r.skipped {
		fmt.Fprintf(w, "\n%s\n", line)
	}
}

func (r report) writeRatios(w io.Writer) {
	if len(r.results) == 0 {
		return
	}
	fmt.Fprint(w, "\n| Row | Work | Threads | Ours | Peer | Fastest peer | Median ratio | Range | Goal |\n|---|---|---|---|---|---|---|---|---|\n")
	for _, x := range r.results {
		spread := fmt.Sprintf("%.2f–%.2f", slices.Min(x.ratios), slices.Max(x.ratios))
		if x.worst != "" {
			spread += fmt.Sprintf("; worst product %.2f (%s)", x.worstRatio, x.worst)
		}
		fmt.Fprintf(w, "| `%s` | %s | %d | %s | %s | %s | **%.2f** | %s | %g, %s |\n", x.name, x.title, x.threads,
			duration(median(x.ours)), duration(median(x.theirs)), strings.Join(x.winners, ", "), median(x.ratios), spread, x.goal, verdict(median(x.ratios), x.goal))
	}
}

func (r report) writeRates(w io.Writer) {
	counted := slices.DeleteFunc(slices.Clone(r.results), func(x result) bool { return x.flops == 0 })
	if len(counted) == 0 || r.peak == 0 {
		return
	}
	fmt.Fprintf(w, "\nA bare loop of fused multiply-adds reaches %.0f GFLOP/s on one core.\n", r.peak)
	fmt.Fprint(w, "\n| Row | Our GFLOP/s | Share of its cores' peak | Peer's GFLOP/s |\n|---|---|---|---|\n")
	for _, x := range counted {
		fmt.Fprintf(w, "| `%s` | %.0f | %.0f%% | %.0f |\n", x.name, 1e-9*x.flops/median(x.ours), r.share(x), 1e-9*x.flops/median(x.theirs))
	}
}

// share is the percentage of its cores' peak that a row's matrix products come to, over all of its time.
func (r report) share(x result) float64 {
	return 1e-7 * x.flops / median(x.ours) / r.peak / float64(x.threads)
}

func duration(seconds float64) string {
	switch {
	case seconds >= 0.9995:
		return fmt.Sprintf("%.3g s", seconds)
	case seconds >= 0.9995e-3:
		return fmt.Sprintf("%.3g ms", 1e3*seconds)
	}
	return fmt.Sprintf("%.3g µs", 1e6*seconds)
}

func processor() string {
	info, _ := os.ReadFile("/proc/cpuinfo") // elsewhere, the architecture must do
	for line := range strings.Lines(string(info)) {
		if key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == "model name" {
			return strings.TrimSpace(value)
		}
	}
	return runtime.GOARCH
}
