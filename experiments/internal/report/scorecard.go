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

// scorecard answers "did it reproduce?" for one experiment.
type scorecard struct {
	Answer   string
	OwnStudy bool
	// Values counts the cells that the paper has a number for, and Groups the
	// same by block of the table, if there are several.
	Values tally
	Groups []groupTally
	// Claims counts the findings that bear on the paper, and OtherClaims those
	// from other settings or data.
	Claims, OtherClaims tally
	Deviations          int
	// Setbacks lists all that fell short, and then all that could not be checked.
	Setbacks []setback
}

// Question is what Answer answers.
func (s scorecard) Question() string {
	if s.OwnStudy {
		return "Do its claims hold?"
	}
	return "Did it reproduce?"
}

type tally struct {
	Total  int
	Counts []count
}

type groupTally struct {
	Title  string
	Values tally
}

type count struct {
	Verdict string
	N       int
}

type setback struct{ Verdict, Subject, Detail string }

// scored is the row of one of the config's cells.
type scored struct {
	result.Row
	label, group, dataset string
	published             bool
}

func newScorecard(f *result.Folder) scorecard {
	cells := scoredCells(f)
	published := only(cells, func(c scored) bool { return c.published })
	var judged, other []result.Verdict
	for _, found := range f.Findings {
		if found.Caveat == "" {
			judged = append(judged, found.Verdict)
		} else {
			other = append(other, found.Verdict)
		}
	}
	gaps := gapsOf(f, cells)
	return scorecard{
		Answer: answer(verdictsOf(published), judged, len(f.Findings), gaps == "") + gaps, OwnStudy: f.Config.Published.OwnStudy,
		Values: valueTally(published), Groups: groupTallies(f.Config, published),
		Claims: claimTally(judged), OtherClaims: claimTally(other), Deviations: len(f.Config.Deviations),
		Setbacks: slices.Concat(shortfalls(cells, f.Config.Published.Unit), failedClaims(f),
			byReason(cells, result.Failed), byReason(published, result.NotRun), byReason(published, result.NotComparable)),
	}
}

func verdictsOf(cells []scored) []result.Verdict {
	var verdicts []result.Verdict
	for _, c := range cells {
		verdicts = append(verdicts, c.Verdict)
	}
	return verdicts
}

func valueTally(cells []scored) tally {
	return tallyOf(verdictsOf(cells), result.Reproduced, result.Above, result.Below, result.Failed, result.NotComparable, result.NotRun)
}

func claimTally(verdicts []result.Verdict) tally {
	return tallyOf(verdicts, result.ClaimHolds, result.ClaimFails, result.ClaimInconclusive, result.NotRun)
}

// groupTallies keeps the successes of one block from hiding the shortfalls of another.
func groupTallies(e *config.Experiment, published []scored) []groupTally {
	var all []groupTally
	for _, g := range groupsOf(e) {
		if own := only(published, func(c scored) bool { return c.group == g.methods[0].Group }); len(own) > 0 && len(own) < len(published) {
			all = append(all, groupTally{cmp.Or(g.title, "In no group"), valueTally(own)})
		}
	}
	return all
}

// scoredCells counts a published cell that nobody ran as not-run, so that a
// subset of the rows cannot pass for the whole table.
func scoredCells(f *result.Folder) []scored {
	var cells []scored
	for _, d := range f.Config.Datasets {
		for _, m := range f.Config.Methods {
			_, published := f.Published(d.ID, m.ID)
			r, ok := f.Main(d.ID, m.ID)
			if !ok {
				r = result.Row{Verdict: result.NotRun, Note: "no run has put this result in the folder"}
			}
			if ok || published {
				cells = append(cells, scored{r, fullLabel(f.Config, m), m.Group, plain(d.Title), published})
			}
		}
	}
	return cells
}

// fullLabel adds the group where the label alone would name two methods.
func fullLabel(e *config.Experiment, m config.Method) string {
	if slices.ContainsFunc(e.Methods, func(other config.Method) bool { return other.Label == m.Label && other.Group != m.Group }) && m.Group != "" {
		return plain(m.Label + " (" + m.Group + ")")
	}
	return plain(m.Label)
}

// tallyOf shows the first three kinds even at zero, so that "0 below" is said aloud.
func tallyOf(verdicts []result.Verdict, kinds ...result.Verdict) tally {
	t := tally{Total: len(verdicts)}
	for i, kind := range kinds {
		if n := occurrences(verdicts, kind); n > 0 || i < 3 {
			t.Counts = append(t.Counts, count{string(kind), n})
		}
	}
	return t
}

func occurrences(verdicts []result.Verdict, kinds ...result.Verdict) int {
	return len(only(verdicts, func(v result.Verdict) bool { return slices.Contains(kinds, v) }))
}

// gapsOf is a clause for the answer if jobs failed or a cell lacks runs, whether
// or not the paper speaks of those cells.
func gapsOf(f *result.Folder, cells []scored) string {
	switch {
	case slices.ContainsFunc(cells, func(c scored) bool { return c.Verdict == result.Failed }):
		return "; some jobs failed"
	case slices.ContainsFunc(cells, func(c scored) bool { return c.N > 0 && c.N < f.Config.Runs }):
		return "; some runs are missing"
	}
	return ""
}

// answer says yes only if the run is whole, and every published value and all
// of the claims were checked, and passed.
func answer(values, judged []result.Verdict, claims int, whole bool) string {
	good := occurrences(values, result.Reproduced, result.Above) + occurrences(judged, result.ClaimHolds)
	bad := occurrences(values, result.Below) + occurrences(judged, result.ClaimFails)
	switch total := len(values) + claims; {
	case total == 0:
		return "No published value or claim to check"
	case good+bad == 0:
		return "These results cannot say"
	case good == 0 && bad == total:
		return "No"
	case good == 0:
		return "No, as far as it could be checked"
	case bad > 0:
		return "In part"
	case good < total || !whole:
		return "Nothing falls short, but not all is confirmed"
	case slices.Contains(values, result.Above):
		return "Yes, or better than published"
	default:
		return "Yes"
	}
}

func shortfalls(cells []scored, unit config.Unit) []setback {
	var all []setback
	for _, c := range cells {
		if c.Verdict == result.Below {
			detail := fmt.Sprintf("%s against the paper's %s (%s)",
				estimateOf(c.Mean, 0, unit).mean, estimateOf(c.Paper, 0, unit).mean, signed(c.Delta, unit))
			all = append(all, setback{string(c.Verdict), c.label + " on " + c.dataset, strings.TrimSuffix(detail+"; "+plain(c.Note), "; ")})
		}
	}
	return all
}

func failedClaims(f *result.Folder) []setback {
	var all []setback
	for _, c := range claimsOf(f) {
		if c.Verdict == result.ClaimFails {
			all = append(all, setback{string(c.Verdict), "“" + strings.TrimSuffix(c.Text, ".") + "” on " + c.Dataset, c.Evidence()})
		}
	}
	return all
}

// byReason gives one line to the cells of a data set that share the verdict and its reason.
func byReason(cells []scored, verdict result.Verdict) []setback {
	cells = only(cells, func(c scored) bool { return c.Verdict == verdict })
	var all []setback
	for _, alike := range groupBy(cells, func(c scored) [2]string { return [2]string{c.dataset, c.Note} }) {
		first, subject := alike[0], alike[0].label
		if len(alike) > 1 {
			subject = fmt.Sprintf("%d methods", len(alike))
		}
		all = append(all, setback{string(verdict), subject + " on " + first.dataset, plain(first.Note)})
	}
	return all
}

func claimsLegend(p config.Published) string {
	legend := "The difference and p are those of the comparison that decides the verdict; p is two-sided, after Holm's correction."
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
}

func claimsOf(f *result.Folder) []claim {
	var claims []claim
	for _, found := range f.Findings {
		claims = append(claims, claim{
			Verdict: found.Verdict, Text: plain(cmp.Or(found.Text, found.Claim)), Note: plain(found.Note),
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
	const indent = len(result.ClaimInconclusive) + 4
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
