package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/input"
)

// TrialsCSV has a row for each run of each trial, and a column for each searched key.
func TrialsCSV(experiment, metric string, searches []config.Search) []byte {
	var keys []string
	for _, s := range searches {
		for _, a := range s.Method.Search {
			keys = append(keys, a.Key)
		}
	}
	slices.Sort(keys)
	keys = slices.Compact(keys)
	header := []string{"experiment", "dataset", "method", "trial", "run", "metric", "value", "winner", "failure"}
	for _, key := range keys {
		header = append(header, "params."+key)
	}
	rows := [][]string{header}
	for _, s := range searches {
		winner := s.Winner()
		for i, t := range s.Trials {
			settings := make([]string, len(keys))
			for at, a := range s.Method.Search {
				settings[slices.Index(keys, a.Key)] = settingCell(t.Values[at])
			}
			for run, o := range t.Runs {
				row := []string{experiment, s.Dataset, s.Method.ID, strconv.Itoa(i + 1), strconv.Itoa(run + 1), metric}
				rows = append(rows, slices.Concat(row, []string{scoreCell(o), strconv.FormatBool(i == winner), textCell(o.Failure)}, settings))
			}
		}
	}
	return input.CSV(rows)
}

func scoreCell(o config.TrialRun) string {
	if o.Failure != "" {
		return ""
	}
	return strconv.FormatFloat(o.Score, 'g', -1, 64)
}

func settingCell(value string) string {
	if text, err := strconv.Unquote(value); err == nil {
		return textCell(text)
	}
	return value
}

// textCell gives one line, which a spreadsheet does not take for a formula.
func textCell(text string) string { return input.AsText(strings.Join(strings.Fields(text), " ")) }

// SearchSummary returns a table of the winners, as YAML comments.
func SearchSummary(searches []config.Search) []byte {
	rows := [][]string{{"# method", "data set", "trials", "present", "best", "winner"}}
	for _, s := range searches {
		best, settings := "failed", "none"
		if at := s.Winner(); at >= 0 {
			best, settings = meanText(s.Trials[at]), describeTrial(s, at)
		}
		rows = append(rows, []string{"# " + s.Method.ID, s.Dataset, strconv.Itoa(len(s.Trials)), meanText(s.Trials[0]), best, settings})
	}
	return []byte(TextGrid(rows).Plain())
}

func meanText(t config.Trial) string {
	if mean, ok := t.Mean(); ok {
		return fmt.Sprintf("%.4f", mean)
	}
	return "failed"
}

func describeTrial(s config.Search, trial int) string {
	if trial == 0 {
		return "the present settings"
	}
	parts := make([]string, len(s.Method.Search))
	for i, a := range s.Method.Search {
		parts[i] = a.Key + ": " + s.Trials[trial].Values[i]
	}
	return strings.Join(parts, ", ")
}

// Winners returns the entries of the tuned methods in src, with the winning
// values in them: under per_dataset if the config has several data sets.
func Winners(src config.Source, searches []config.Search, several bool) ([]byte, error) {
	var assignments, methods []string
	for _, s := range searches {
		at := s.Winner()
		if at < 0 {
			continue
		}
		assignments = append(assignments, s.Assignments(s.Trials[at].Values, several)...)
		if !slices.Contains(methods, s.Method.ID) {
			methods = append(methods, s.Method.ID)
		}
	}
	if methods == nil {
		return nil, nil
	}
	return config.Entries(src, assignments, methods)
}
