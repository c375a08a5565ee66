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
	claimsHeader = "experiment,dataset,claim,text,verdict,difference,p,family"
	pDigits      = 4
)

// Finding is the verdict on one claim for one data set.
type Finding struct {
	Dataset, Claim, Text string
	Family               string // as config.Claim names it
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
	// OtherData tells that the data set is not one of the paper's.
	OtherData bool

	unmeasured bool // its methods ran, but gave no value of its metric
}

// judgeClaims gives a finding for each claim on each data set that it covers.
func (f *Folder) judgeClaims() []Finding {
	// Data that the paper lacks has families of its own, so that it weakens no test of the paper.
	type family struct{ name, otherData string }
	var findings []Finding
	var outcomes [][]outcome
	families := map[family][][]outcome{}
	for _, d := range f.Config.Datasets {
		for _, claim := range f.Config.Published.EveryClaim() {
			if !claim.Covers(d.ID) {
				continue
			}
			var own []outcome
			for _, c := range f.comparisons(claim, d.ID) {
				own = append(own, f.test(c))
			}
			key := family{name: claim.Family()}
			if f.unlikeThePaper(d.ID) != "" {
				key.otherData = d.ID
			}
			outcomes, families[key] = append(outcomes, own), append(families[key], own)
			findings = append(findings, Finding{
				Dataset: d.ID, Claim: claim.ID, Text: claim.Text, Family: key.name, Caveat: f.caveat(claim, d.ID), OtherData: key.otherData != "",
			})
		}
	}
	for _, members := range families {
		adjust(members)
	}
	for i := range findings {
		findings[i].decide(outcomes[i], f.Config.Published)
	}
	return findings
}

// decide takes the verdict of the comparison that favours the claim least.
func (n *Finding) decide(outcomes []outcome, p config.Published) {
	worstFirst := []Verdict{ClaimFails, NotRun, Inconclusive, ClaimHolds}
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
	if n.Caveat != "" && p.HasPaper() {
		notes = append(notes, "no verdict on the paper: "+n.Caveat)
	} else if n.Caveat != "" {
		notes = append(notes, n.Caveat)
	}
	if o.within > 0 {
		notes = append(notes, marginNote(o.within, p.Unit))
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
	case math.IsNaN(o.p) || o.p > level:
		return Inconclusive
	case o.t > 0:
		return ClaimHolds
	default:
		return ClaimFails
	}
}

// caveat joins the reasons why a claim's cells cannot be held against the paper.
// With no paper, changed settings are simply those of the experiment.
func (f *Folder) caveat(claim config.Claim, dataset string) string {
	data, _ := f.Dataset(dataset)
	e := *f.Config
	if !e.Published.HasPaper() {
		e.Changed = nil
	}
	var reasons []string
	add := func(reason string) {
		if reason != "" && !slices.Contains(reasons, reason) {
			reasons = append(reasons, reason)
		}
	}
	for _, id := range slices.Concat(claim.Order...) {
		for _, reason := range obstacles(&e, Cell{dataset, id}, data.Origin) {
			add(reason)
		}
	}
	add(f.unlikeThePaper(dataset))
	return strings.Join(reasons, ", ")
}

// unlikeThePaper says why a data set is not one of the paper's, if it is not.
func (f *Folder) unlikeThePaper(dataset string) string {
	data, _ := f.Dataset(dataset)
	switch values := f.Config.Published.Values; {
	case data.Origin == StandIn:
		return standInData
	case len(values) > 0 && !slices.ContainsFunc(values, func(v config.Value) bool { return v.Dataset == dataset }):
		return "data set without published values"
	}
	return ""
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
		s.add(Cell{n.Dataset, n.Claim}, input.AsText(n.annotated()), string(n.Verdict), number(n.Difference, -1), number(n.P, pDigits), input.AsText(n.Family))
	}
	return input.CSV(s.rows)
}
