package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/result"
)

func claimsLegend(p config.Published) string {
	legend := "The difference and p are those of the comparison that decides the verdict; p is two-sided, after Holm's correction. " +
		"The paper's claims are corrected together, and apart from controls, further readings and other data."
	if slices.ContainsFunc(p.Claims, func(c config.Claim) bool { return c.Within > 0 }) {
		legend += " For an equivalence, p is that of two one-sided tests against the margin, under the same correction."
	}
	return legend
}

// claim is a finding as plain text that is yet to be escaped.
type claim struct {
	Verdict             result.Verdict
	Text, Dataset, Note string
	Difference, P       string
	Anchor              string // on the page
}

func claimsOf(f *result.Folder) []claim {
	var claims []claim
	for i, found := range f.Findings {
		text := cmp.Or(found.Text, found.Claim)
		readings := f.Config.Published.Readings
		if at := slices.IndexFunc(readings, func(r config.Reading) bool { return r.ID == found.Family }); at >= 0 {
			text = strings.TrimSuffix(text, ".") + ", " + readings[at].Title + "."
		}
		claims = append(claims, claim{
			Verdict: found.Verdict, Text: plain(text), Note: plain(found.Note), Anchor: fmt.Sprint("claim-", i+1),
			Dataset:    datasetTitle(f.Config, found.Dataset),
			Difference: signed(found.Difference, f.Config.Published.Unit), P: pValue(found.P),
		})
	}
	return claims
}

func datasetTitle(e *config.Experiment, id string) string {
	if i := slices.IndexFunc(e.Datasets, func(d config.Dataset) bool { return d.ID == id }); i >= 0 {
		return plain(e.Datasets[i].Title)
	}
	return id
}

// signed prints a difference in the unit of the table.
func signed(x float64, unit config.Unit) string {
	size := estimateOf(math.Abs(x), 0, unit).mean
	switch {
	case x > 0:
		return "+" + size
	case x < 0:
		return "−" + size
	default:
		return size
	}
}

// interval spans the difference from the paper, if the runs show its noise.
func interval(r result.Row, unit config.Unit) string {
	if math.IsNaN(r.Low) {
		return ""
	}
	return signed(r.Low, unit) + " to " + signed(r.High, unit)
}

func pValue(p float64) string {
	switch {
	case math.IsNaN(p):
		return dash
	case p < 0.001:
		return "< 0.001"
	default:
		return fmt.Sprintf("%.3f", p)
	}
}

// Evidence puts the note and the numbers on one line.
func (c claim) Evidence() string {
	var numbers []string
	if c.Difference != dash {
		numbers = append(numbers, "difference "+c.Difference)
	}
	if strings.HasPrefix(c.P, "<") {
		numbers = append(numbers, "p "+c.P)
	} else if c.P != dash {
		numbers = append(numbers, "p = "+c.P)
	}
	if c.Note == "" || len(numbers) == 0 {
		return c.Note + strings.Join(numbers, ", ")
	}
	return c.Note + " (" + strings.Join(numbers, ", ") + ")"
}

// byText gathers the findings of each claim.
func byText(claims []claim) [][]claim { return groupBy(claims, func(c claim) string { return c.Text }) }

// terminalClaims gives each claim once, and below it the verdict on each data set.
func (t *table) terminalClaims() string {
	if len(t.claims) == 0 {
		return ""
	}
	const indent = len(result.Inconclusive) + 4
	var out strings.Builder
	out.WriteString("\nClaims\n")
	for _, group := range byText(t.claims) {
		fmt.Fprintln(&out, wrapColumns(group[0].Text, terminalWidth))
		for _, c := range group {
			line := wrapColumns(strings.TrimSuffix(c.Dataset+": "+c.Evidence(), ": "), terminalWidth-indent)
			fmt.Fprintf(&out, "  %-*s%s\n", indent-2, c.Verdict, strings.ReplaceAll(line, "\n", "\n"+strings.Repeat(" ", indent)))
		}
	}
	return out.String() + "\n"
}

func (t *table) markdownClaims() string {
	if len(t.claims) == 0 {
		return ""
	}
	rows := [][]string{{"Claim", "Data set", "verdict", "difference", "p", "note"}}
	for _, c := range slices.Concat(byText(t.claims)...) {
		rows = append(rows, []string{c.Text, c.Dataset, string(c.Verdict), c.Difference, c.P, c.Note})
	}
	return "## Claims\n\n" + TextGrid(rows).Markdown() + "\n" + t.claimsLegend + "\n\n"
}
