package dataset

import (
	"context"
	"os"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/fetch"
	"github.com/highorder/highorder/experiments/internal/input"
)

// Arrays is the formats `npy` and `idx`: an array of samples, and a file of
// their labels in the same order.
type Arrays struct {
	Path   config.Path `yaml:"path" check:"required"`
	Labels config.Path `yaml:"labels"`
	// Keep numbers, from 0, the columns that are features whatever they look like.
	Keep        []int `yaml:"keep"`
	OwnSettings `yaml:",inline"`
	kind        string
}

// NewNPY returns the defaults of `npy`, which name no files.
func NewNPY() *Arrays { return &Arrays{OwnSettings: defaultOwnSettings(), kind: "npy"} }

// NewIDX returns the defaults of `idx`, which name no files.
func NewIDX() *Arrays { return &Arrays{OwnSettings: defaultOwnSettings(), kind: "idx"} }

// Kind implements config.Settings.
func (a *Arrays) Kind() string { return a.kind }

// Validate checks the rules that span keys.
func (a *Arrays) Validate() error { return a.validate(a.Labels != "", "`labels`, the file of labels") }

// Status implements Format.
func (a *Arrays) Status(Env) fetch.Status {
	return fetch.StatusOf(string(a.Path), checkFile(string(a.Path), 0))
}

// Load implements Verification.
func (a *Arrays) Load(_ context.Context, env Env) (*Collection, error) {
	own := ownSamples{path: string(a.Path), labelPath: string(a.Labels)}
	values, g, err := readGrid(own.path)
	if err != nil {
		return nil, err
	}
	if a.Labels != "" {
		if own.labels, err = a.readLabels(own.labelPath, g.rows); err != nil {
			return nil, err
		}
		if len(own.labels) != g.rows {
			return nil, fault(own.labelPath, "name the files that belong together",
				"there are %d labels for the %d samples of %s", len(own.labels), g.rows, own.path)
		}
	}
	if len(values.Shape) == 2 {
		if err := a.checkColumns(g, own.labels); err != nil {
			return nil, err
		}
	}
	own.IDs = rowNumbers(g.rows)
	if err := own.take(g); err != nil {
		return nil, err
	}
	return a.collect(own, env)
}

// checkColumns stops at a counter too: an array's columns have no names by which
// a saved model could leave one out.
func (a *Arrays) checkColumns(g grid, labels []string) error {
	judged := slices.DeleteFunc(sequence(0, g.cols), func(j int) bool { return slices.Contains(a.Keep, j) })
	what, columns := "give the label away", g.giveaways(judged, labels)
	if len(columns) == 0 && isBunched(labels) {
		what, columns = "count the rows", g.counters(judged, labels)
	}
	if len(columns) == 0 {
		return nil
	}
	return fault(string(a.Path), "delete them, or list them under `keep` if they are true features",
		"the columns %v (counted from 0) %s", columns, what)
}

func readArrayFile(path string) ([]byte, error) {
	if err := checkFile(path, 2); err != nil {
		return nil, err
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, input.Unreadable(path, err)
	}
	return content, nil
}

// readGrid reads an array of samples.
func readGrid(path string) (a input.Array, g grid, err error) {
	content, err := readArrayFile(path)
	if err == nil {
		a, err = input.ParseArray(path, content)
	}
	if err == nil {
		g, err = gridOf(a, path)
	}
	return a, g, err
}

// gridOf makes each index of the first axis a sample.
func gridOf(a input.Array, path string) (grid, error) {
	if a.IsText() || len(a.Shape) < 2 {
		return grid{}, fault(path, "give samples of shape (N, D) or (N, H, W); are the samples and labels swapped?",
			"this array, of shape %v, holds no rows of numbers", a.Shape)
	}
	if err := checkRoom(path, 2*4*float64(a.Len()), "use fewer samples or columns"); err != nil {
		return grid{}, err
	}
	cols, at := a.Rows()
	return grid{a.Shape[0], cols, at}, nil
}

// className reports whether a label is there at all.
func className(label string) (string, bool) {
	label = norm.NFC.String(strings.TrimSpace(label))
	return label, !slices.Contains([]string{"", "NaN", "nan", "#N/A", "<NA>"}, label)
}

var numeral = regexp.MustCompile(`^(-?)\+?0*(\d+)(?:[.,](\d*?)0*)?$`)

// plainNumber spells 03.0 as 3, and leaves other text as it is.
func plainNumber(text string) string {
	if m := numeral.FindStringSubmatch(text); m != nil {
		return strings.TrimSuffix(m[1]+m[2]+"."+m[3], ".")
	}
	return text
}

// plainLabel is equal for labels that may be two spellings of one class, such as
// boot and Boot or 250 and 250.00, but may as well be two letters or two codes.
func plainLabel(label string) string {
	words := strings.Join(strings.Fields(strings.ToLower(norm.NFKC.String(label))), " ")
	if plain := strings.TrimRight(words, ".,; "); plain != "" {
		return plainNumber(plain)
	}
	return words
}

// readLabels reads an array, or a table of one column, of about count labels.
func (s OwnSettings) readLabels(path string, count int) ([]string, error) {
	content, err := readArrayFile(path)
	if err != nil {
		return nil, err
	}
	if input.IsArray(content) || input.IsWebPage(content) {
		a, err := input.ParseArray(path, content)
		if err != nil {
			return nil, err
		}
		return labelsOf(a, path)
	}
	t, err := openTable(path, s.tables())
	if err != nil {
		return nil, err
	}
	if t.Width != 1 {
		return nil, fault(path, "keep the labels alone, one per line", "the table has %d columns", t.Width)
	}
	labels, err := t.labels(0)
	if err != nil || t.Header == nil {
		return labels, err
	}
	// In a list of words, a first line is a label if it comes again, or if the count needs it.
	first, _ := className(t.Header[0])
	isWord := func(label string) bool { return !numeral.MatchString(label) }
	heading := slices.Contains([]string{"label", "labels", "class", "target", "identity", "name", "y"}, strings.ToLower(first))
	if slices.Contains(labels, first) || len(labels) == count-1 && !heading && slices.ContainsFunc(labels, isWord) {
		labels = slices.Insert(labels, 0, first)
	}
	return labels, nil
}

// labelsOf reads a list, or a column, of labels.
func labelsOf(a input.Array, path string) ([]string, error) {
	if a.Len() != a.Shape[0] {
		return nil, fault(path, "give one label per sample, in the shape (N,); of one-hot labels, save argmax(axis=1)",
			"the labels have the shape %v", a.Shape)
	}
	labels := make([]string, a.Shape[0])
	for i := range labels {
		var ok bool
		if labels[i], ok = className(a.Text(i)); !ok {
			return nil, fault(path, "fill it in, or remove the sample", "label %d (counted from 0) is missing", i)
		}
	}
	return labels, nil
}
