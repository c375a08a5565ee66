package result

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/input"
)

const (
	claimsHeader = "experiment,dataset,claim,text,verdict,difference,p"
	// claimLevel bounds the chance of any false verdict in an experiment.
	claimLevel = 0.05
	// pDigits hides the last bits of a p-value, which differ between CPUs.
	pDigits = 4
)

// Finding is the verdict on one claim for one data set.
type Finding struct {
	Dataset, Claim, Text string
	Verdict              Verdict
	// Difference, a fraction, and P, after Holm's correction, are those of the
	// deciding comparison. Either is NaN if there is none.
	Difference, P float64
	// Note names that comparison if the claim leaves any doubt of it, and says
	// what kept it from a full test.
	Note string
	// Caveat, if not empty, says why this is no verdict on the paper, such as
	// "quick settings". Note then starts by saying so too.
	Caveat string

	unmeasured bool // its methods ran, but gave no value of its metric
}

// judgeClaims gives a finding for each claim on each data set that it covers.
func (f *Folder) judgeClaims() []Finding {
	var findings []Finding
	var outcomes [][]outcome
	for _, d := range f.Config.Datasets {
		for _, claim := range f.Config.Published.Claims {
			if !claim.Covers(d.ID) {
				continue
			}
			var own []outcome
			for _, c := range f.comparisons(claim, d.ID) {
				own = append(own, f.test(c))
			}
			outcomes = append(outcomes, own)
			findings = append(findings, Finding{Dataset: d.ID, Claim: claim.ID, Text: claim.Text, Caveat: f.caveat(claim, d.ID)})
		}
	}
	adjust(outcomes)
	for i := range findings {
		findings[i].decide(outcomes[i], f.Config.Published.Unit)
	}
	return findings
}

// decide takes the verdict of the comparison that favours the claim least.
func (n *Finding) decide(outcomes []outcome, unit config.Unit) {
	worstFirst := []Verdict{ClaimFails, NotRun, ClaimInconclusive, ClaimHolds}
	o := slices.MinFunc(outcomes, func(a, b outcome) int {
		return cmp.Or(slices.Index(worstFirst, a.verdict())-slices.Index(worstFirst, b.verdict()),
			cmp.Compare(a.t, b.t), cmp.Compare(a.favour(), b.favour()))
	})
	n.Verdict, n.Difference, n.P = o.verdict(), o.difference, o.p
	if n.Verdict == NotRun {
		n.Caveat, n.Note = "", o.remark
		n.unmeasured = o.ran
		return
	}
	var notes []string
	if n.Caveat != "" {
		notes = append(notes, "no verdict on the paper: "+n.Caveat)
	}
	if o.within > 0 {
		notes = append(notes, marginNote(o.within, unit))
	}
	if len(outcomes) > 1 || o.high.fixed || o.low.fixed {
		notes = append(notes, fmt.Sprintf("%s minus %s", o.high, o.low))
	}
	if len(outcomes) > 1 {
		held := slices.DeleteFunc(slices.Clone(outcomes), func(o outcome) bool { return o.verdict() != ClaimHolds })
		notes = append(notes, fmt.Sprintf("%d of %d comparisons hold", len(held), len(outcomes)))
	}
	if o.remark != "" {
		notes = append(notes, o.remark)
	}
	n.Note = strings.Join(notes, "; ")
}

func marginNote(margin float64, unit config.Unit) string {
	if unit == config.Percent {
		return fmt.Sprintf("equivalence within ±%.6g points", 100*margin)
	}
	return fmt.Sprintf("equivalence within ±%.6g", margin)
}

func (o outcome) verdict() Verdict {
	switch {
	case math.IsNaN(o.difference):
		return NotRun
	case math.IsNaN(o.p) || o.p > claimLevel:
		return ClaimInconclusive
	case o.t > 0:
		return ClaimHolds
	default:
		return ClaimFails
	}
}

// caveat joins the reasons why a claim's cells cannot be held against the paper.
func (f *Folder) caveat(claim config.Claim, dataset string) string {
	data, _ := f.Dataset(dataset)
	var reasons []string
	for _, id := range slices.Concat(claim.Order...) {
		for _, reason := range obstacles(f.Config, Cell{dataset, id}, data.Origin) {
			if !slices.Contains(reasons, reason) {
				reasons = append(reasons, reason)
			}
		}
	}
	values := f.Config.Published.Values
	if data.Origin != StandIn && len(values) > 0 && !slices.ContainsFunc(values, func(v config.Value) bool { return v.Dataset == dataset }) {
		reasons = append(reasons, "data set without published values")
	}
	return strings.Join(reasons, ", ")
}

// annotated is the text with the note, for places that have no room for both.
func (n Finding) annotated() string {
	if n.Note == "" {
		return oneLine(n.Text)
	}
	return oneLine(n.Text + " [" + n.Note + "]")
}

// failedClaims describes the claims that fail or lack their metric, one line for each.
func (f *Folder) failedClaims() []string {
	var lines []string
	for _, n := range f.Findings {
		if n.Verdict == ClaimFails {
			line := fmt.Sprintf("claim %s on %s: fails: difference %.4f, p %.2g. %s", n.Claim, n.Dataset, n.Difference, n.P, n.annotated())
			lines = append(lines, oneLine(line))
		} else if n.unmeasured {
			lines = append(lines, fmt.Sprintf("claim %s on %s: not-run: %s", n.Claim, n.Dataset, n.Note))
		}
	}
	return lines
}

func (f *Folder) claimsCSV() []byte {
	s := newCellTable(f.Config.Name, claimsHeader)
	byKey := func(a, b Finding) int { return Cell{a.Dataset, a.Claim}.compare(Cell{b.Dataset, b.Claim}) }
	for _, n := range slices.SortedFunc(slices.Values(f.Findings), byKey) {
		s.add(Cell{n.Dataset, n.Claim}, input.AsText(n.annotated()), string(n.Verdict), number(n.Difference, -1), number(n.P, pDigits))
	}
	return input.CSV(s.rows)
}

// side is one side of a comparison: a method's runs, or a fixed number.
type side struct {
	id    string // of a method or a cited row; empty for a claim's bound
	fixed bool
	value float64
}

func (s side) String() string {
	switch {
	case s.id == "":
		return fmt.Sprintf("the bound %g", s.value)
	case s.fixed:
		return s.id + " (cited, taken as exact)"
	}
	return s.id
}

// comparison asks whether high is above low, or, if within is above 0, whether
// they differ by less than that.
type comparison struct {
	dataset, metric string
	high, low       side
	within          float64
}

func (c comparison) reversed() comparison {
	c.high, c.low = c.low, c.high
	return c
}

// comparisons lists all that a claim says of a data set.
func (f *Folder) comparisons(claim config.Claim, dataset string) []comparison {
	groups := make([][]side, len(claim.Order))
	for i, ids := range claim.Order {
		for _, id := range ids {
			groups[i] = append(groups[i], f.side(dataset, id))
		}
	}
	if claim.Above != nil {
		groups = append(groups, []side{{fixed: true, value: *claim.Above}})
	}
	var all []comparison
	for i, next := range groups[1:] {
		for _, high := range groups[i] {
			for _, low := range next {
				all = append(all, comparison{dataset, cmp.Or(claim.Metric, f.Config.Task.Metric), high, low, claim.Within})
			}
		}
	}
	return all
}

func (f *Folder) side(dataset, id string) side {
	if !f.Config.Published.Cites(id) {
		return side{id: id}
	}
	v, _ := f.Published(dataset, id)
	return side{id, true, v.Mean}
}

// outcome is a comparison with what the runs say of it.
type outcome struct {
	comparison
	difference float64 // NaN if the runs are lacking
	t, p       float64 // 0 and NaN if no test can be made
	remark     string
	ran        bool // both sides have finished jobs, or are fixed
}

// favour is the larger, the better the difference suits the claim.
func (o outcome) favour() float64 {
	if o.within > 0 {
		return -math.Abs(o.difference)
	}
	return o.difference
}

// test makes the paired t test over the runs that both sides have.
func (f *Folder) test(c comparison) outcome {
	o := outcome{comparison: c, difference: math.NaN(), p: math.NaN()}
	high, noHigh := f.series(c, c.high)
	low, noLow := f.series(c, c.low)
	if o.remark = cmp.Or(noHigh, noLow); o.remark != "" {
		return o
	}
	o.ran = true
	var a, b []float64
	for i := range high {
		if !math.IsNaN(high[i] + low[i]) {
			a, b = append(a, high[i]), append(b, low[i])
		}
	}
	d := Paired(a, b)
	o.difference = tidy(d.Mean)
	switch {
	case len(a) == 0:
		o.remark = fmt.Sprintf("%s and %s share no run with the metric %s", c.high, c.low, c.metric)
	case len(a) == 1:
		o.remark = "one run allows no test"
	case tidy(d.SE) == 0: // Such runs are likelier copies of one run than proof.
		o.remark = "every run gives the same difference, so its noise is unknown"
	default:
		if o.t, o.p = d.Mean/d.SE, d.P(); c.within > 0 {
			o.t, o.p = d.Within(c.within)
		}
		if len(a) < f.Config.Runs {
			o.remark = fmt.Sprintf("%d of %d runs", len(a), f.Config.Runs)
		}
	}
	return o
}

// series returns a side's value in each run, NaN where it has none, or else
// why it cannot be used.
func (f *Folder) series(c comparison, s side) (values []float64, lack string) {
	if s.fixed {
		return slices.Repeat([]float64{s.value}, f.Config.Runs), ""
	}
	jobs := Cell{c.dataset, s.id}.Among(f.Jobs)
	switch data, _ := f.Dataset(c.dataset); {
	case len(jobs) == 0 && data.Missing != "":
		return nil, "the data is not here"
	case len(jobs) == 0:
		return nil, s.id + " was not run"
	case failureNote(jobs) != "": // The survivors are no fair sample.
		return nil, s.id + " has a failed run"
	}
	values = slices.Repeat([]float64{math.NaN()}, f.Config.Runs)
	for _, j := range jobs {
		if value, ok := j.Value(c.metric); ok && j.Run >= 1 && j.Run <= len(values) {
			values[j.Run-1] = value
		}
	}
	return values, ""
}

// adjust applies Holm's correction. A comparison that several claims make,
// either way round, is one test.
func adjust(claims [][]outcome) {
	place := map[comparison]int{}
	var p []float64
	for _, o := range slices.Concat(claims...) {
		if _, ok := place[o.comparison]; !ok {
			place[o.comparison], place[o.reversed()] = len(p), len(p)
			p = append(p, o.p)
		}
	}
	p = Holm(p)
	for _, outcomes := range claims {
		for i, o := range outcomes {
			outcomes[i].p = p[place[o.comparison]]
		}
	}
}
