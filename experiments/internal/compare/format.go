package compare

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/highorder/highorder/experiments/internal/input"
)

// Writer returns the function that writes a report in a format.
func Writer(format string) (func(io.Writer, *Report) error, error) {
	switch strings.ToLower(format) {
	case "", "table":
		return func(w io.Writer, r *Report) error { return writeProse(w, r, terminal{}) }, nil
	case "markdown", "md":
		return func(w io.Writer, r *Report) error { return writeProse(w, r, markdown{}) }, nil
	case "csv":
		return writeCSV, nil
	case "json":
		return writeJSON, nil
	}
	return nil, fmt.Errorf("unknown format %q; choose from table, csv, markdown, json", format)
}

// Number is a float64 that is written to ten decimals, and as nothing if it is NaN.
type Number float64

func (n Number) isNaN() bool { return math.IsNaN(float64(n)) }

func (n Number) String() string {
	if n.isNaN() {
		return ""
	}
	return strconv.FormatFloat(cmp.Or(math.Round(float64(n)*1e10)/1e10, 0), 'f', -1, 64) // Or turns -0 into 0
}

// MarshalJSON writes NaN as null.
func (n Number) MarshalJSON() ([]byte, error) { return []byte(cmp.Or(n.String(), "null")), nil }

func writeJSON(w io.Writer, r *Report) error {
	enc := json.NewEncoder(w)
	enc.SetIndent("", "  ")
	enc.SetEscapeHTML(false)
	return enc.Encode(r)
}

const csvHeader = "experiment,dataset,method,metric,n_a,n_b,mean_a,mean_b,difference,low,high,p,test,verdict,note,why"

func writeCSV(w io.Writer, r *Report) error {
	records := [][]string{strings.Split(csvHeader, ",")}
	for _, row := range r.Rows {
		var why []string
		for _, reason := range r.Reasons {
			if row.Verdict != Same && reason.bearsOn(row) {
				why = append(why, fmt.Sprintf("%s: %s -> %s", reason.label(), reason.A, reason.B))
			}
		}
		records = append(records, []string{
			input.AsText(row.Experiment), input.AsText(row.Dataset), input.AsText(row.Method), input.AsText(row.Metric),
			strconv.Itoa(row.NA), strconv.Itoa(row.NB), row.MeanA.String(), row.MeanB.String(),
			row.Difference.String(), row.Low.String(), row.High.String(), row.P.String(),
			row.Test, string(row.Verdict), row.Note, strings.Join(why, "; "),
		})
	}
	return csv.NewWriter(w).WriteAll(records)
}
