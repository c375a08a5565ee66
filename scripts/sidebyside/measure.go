package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
)

// A row is one comparison.
type row struct {
	name            string
	threads, rounds int
	goal            float64
	peers           []program
	prepare         func() (work, error)
}

// work is what both sides of a row do.
type work struct {
	title string
	// inputs are written to the peers' folder, and args follow its name.
	inputs map[string]models.Matrix
	args   []string
	ours   func() (round, error)
	// parts names the timings of a round, if it has several.
	parts []string
	// tolerance is the largest relative difference between the two sides' values.
	tolerance float64
	// flops, if not 0, counts the operations in the matrix products of a round.
	flops float64
	batch int
}

// A round has a time for each part of the work, and values that show it was done.
type round struct {
	Seconds []float64 `json:"seconds"`
	Values  []float64 `json:"values"`
}

// A contestant is our side, or a variant of a peer.
type contestant struct {
	name   string
	run    func() (round, error)
	rounds []round
}

// result is a measured row.
type result struct {
	row
	title    string
	flops    float64
	batch    int
	versions []string
	comparison
}

func (r row) measure(folder string) (result, error) {
	for _, p := range r.peers {
		if err := p.installed(); err != nil {
			return result{}, err
		}
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(r.threads))
	defer dense.Lend(r.threads - 1)()
	w, err := r.prepare()
	if err != nil {
		return result{}, err
	}
	if err := writeMatrices(folder, w.inputs); err != nil {
		return result{}, err
	}
	out, all := result{row: r, title: w.title, flops: w.flops, batch: w.batch}, []contestant{{name: "ours", run: w.ours}}
	for _, p := range r.peers {
		worker, err := p.start(r.threads, append([]string{folder}, w.args...)...)
		if err != nil {
			return result{}, err
		}
		defer worker.stop()
		out.versions = append(out.versions, worker.version)
		all = append(all, worker.contestants(p.variants)...)
	}
	if err := alternate(all, r.rounds, w.tolerance); err != nil {
		return result{}, err
	}
	out.comparison = compare(all[0], all[1:], w.parts)
	return out, nil
}

func (w *worker) contestants(variants []string) (all []contestant) {
	if len(variants) == 0 {
		variants = []string{""}
	}
	for _, v := range variants {
		all = append(all, contestant{name: strings.TrimSpace(w.name + " " + v), run: func() (round, error) { return w.run(v) }})
	}
	return all
}

// alternate runs the contestants in turn, and checks each round against that of
// the first of them. One more round at the start warms them up, and is dropped.
func alternate(all []contestant, rounds int, tolerance float64) error {
	for n := range rounds + 1 {
		for i := range all {
			runtime.GC()
			r, err := all[i].run()
			if err != nil {
				return err
			}
			all[i].rounds = append(all[i].rounds, r)
			if err := agree(all[0].rounds[n], r, tolerance); err != nil {
				return fmt.Errorf("%s %w", all[i].name, err)
			}
		}
	}
	for i := range all {
		all[i].rounds = all[i].rounds[1:]
	}
	return nil
}

func agree(ours, theirs round, tolerance float64) error {
	if len(ours.Values) != len(theirs.Values) || len(ours.Seconds) != len(theirs.Seconds) {
		return fmt.Errorf("gives %d times and %d values, and we give %d and %d",
			len(theirs.Seconds), len(theirs.Values), len(ours.Seconds), len(ours.Values))
	}
	for i, v := range ours.Values {
		if !(math.Abs(theirs.Values[i]-v) <= tolerance*math.Abs(v)) {
			return fmt.Errorf("gives %g as value %d, and we give %g", theirs.Values[i], i, v)
		}
	}
	return nil
}

// comparison holds a figure for each round.
type comparison struct {
	ours, theirs, ratios []float64
	// winners are the peers that were fastest at some part.
	winners []string
	// worst is the part with the lowest median ratio, if there are several.
	worst      string
	worstRatio float64
}

// compare sets each part against the peer with the lowest median time for it.
func compare(ours contestant, peers []contestant, parts []string) comparison {
	n := len(ours.rounds)
	c := comparison{ours: make([]float64, n), theirs: make([]float64, n), worstRatio: math.Inf(1)}
	for part := range ours.rounds[0].Seconds {
		best := peers[0]
		for _, p := range peers[1:] {
			if median(p.seconds(part)) < median(best.seconds(part)) {
				best = p
			}
		}
		if !slices.Contains(c.winners, best.name) {
			c.winners = append(c.winners, best.name)
		}
		our, their := ours.seconds(part), best.seconds(part)
		if ratio := median(quotients(their, our)); parts != nil && ratio < c.worstRatio {
			c.worst, c.worstRatio = parts[part], ratio
		}
		for i := range n {
			c.ours[i] += our[i]
			c.theirs[i] += their[i]
		}
	}
	c.ratios = quotients(c.theirs, c.ours)
	return c
}

func (c contestant) seconds(part int) []float64 {
	times := make([]float64, len(c.rounds))
	for i, r := range c.rounds {
		times[i] = r.Seconds[part]
	}
	return times
}

func quotients(a, b []float64) []float64 {
	q := make([]float64, len(a))
	for i := range q {
		q[i] = a[i] / b[i]
	}
	return q
}

func median(x []float64) float64 {
	sorted := slices.Sorted(slices.Values(x))
	return (sorted[(len(x)-1)/2] + sorted[len(x)/2]) / 2
}

// measurePeak returns the GFLOP/s of one core's fastest round of multiply-adds.
func measurePeak(p peers) (float64, error) {
	loop := p.compiled("the FMA loop", "peak", "it needs g++")
	if err := loop.installed(); err != nil {
		return 0, err
	}
	w, err := loop.start(1)
	if err != nil {
		return 0, err
	}
	defer w.stop()
	peak := 0.0
	for range 30 {
		r, err := w.run("")
		if err != nil {
			return 0, err
		}
		peak = max(peak, r.Values[0])
	}
	return peak, nil
}

func timed(f func()) float64 {
	start := time.Now()
	f()
	return time.Since(start).Seconds()
}

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 1)) }
