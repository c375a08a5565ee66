package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/result"
)

// footerOf says what the numbers are, what they are held against and where the data came from.
func footerOf(f *result.Folder) []string {
	lines := []string{measureLine(f)}
	if len(f.Config.Published.Values) > 0 {
		lines = append(lines, paperLine(f.Config.Published))
	}
	for _, d := range f.Config.Datasets {
		data, ok := f.Dataset(d.ID)
		if !ok || data.Missing != "" {
			continue
		}
		account := data.Note
		if !strings.HasPrefix(account, string(data.Origin)) {
			account = strings.TrimSuffix(string(data.Origin)+"; "+account, "; ")
		}
		lines = append(lines, sentence("Data for "+d.Title+": "+account))
	}
	return lines
}

func measureTitle(e *config.Experiment) string {
	title := e.Task.Caption
	if e.Published.Unit == config.Percent {
		title += " in percent"
	}
	return title
}

func measureLine(f *result.Folder) string {
	e := f.Config
	line := measureTitle(e)
	if e.Runs == 1 {
		return line + ", from n = 1 run."
	}
	line += fmt.Sprintf(": mean ± sample standard deviation over n = %d runs", e.Runs)
	if slices.ContainsFunc(f.Summary, func(r result.Row) bool { return r.N > 0 && r.N < e.Runs }) {
		line += ", or fewer where noted"
	}
	return line + "."
}

func paperLine(p config.Published) string {
	if p.Source != "" && !slices.ContainsFunc(p.Values, func(v config.Value) bool { return !p.Cites(v.Method) }) {
		return "Cited from: " + sentence(p.Source)
	}
	tolerance := fmt.Sprintf("%.6g", p.Tolerance)
	if p.Unit == config.Percent {
		tolerance = fmt.Sprintf("%.6g percentage point", 100*p.Tolerance)
		if math.Abs(100*p.Tolerance-1) > 1e-9 {
			tolerance += "s"
		}
	}
	line := "A mean counts as reproduced within " + tolerance + " of the paper."
	if p.Source != "" {
		line = "Paper: " + sentence(p.Source) + " " + line
	}
	return line
}

func sentence(s string) string { return strings.TrimSuffix(plain(s), ".") + "." }
