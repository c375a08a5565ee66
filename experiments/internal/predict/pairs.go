package predict

import (
	"context"
	"fmt"
	"math"
	"strconv"

	"github.com/highorder/highorder/experiments/internal/dataset"
	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/experiments/internal/protocol"
	"github.com/highorder/highorder/experiments/internal/saved"
	"github.com/highorder/highorder/experiments/internal/store"
	"github.com/highorder/highorder/models"
)

// gallery is the samples that pairs may name.
type gallery struct {
	ids []string
	// files are those that the samples come from: for faces, one for each id.
	files []string
	// samples is empty for faces, which are described only if a pair needs them.
	samples models.Matrix
}

func (r Request) verify(ctx context.Context, v *saved.Verifier) error {
	g, pairs, err := r.readPairs(ctx, v.Input)
	if err != nil {
		return err
	}
	if r.Out != "" {
		if err := r.checkOutputs([]string{r.Out}, g.files); err != nil {
			return err
		}
	}
	rows, compact := compact(pairs)
	extract, err := r.extractor(ctx, v.Input, g, rows)
	if err != nil {
		return err
	}
	scores, err := v.Rule.Score(compact, extract)
	if err != nil {
		return err
	}
	table, err := scoresCSV(g.ids, pairs, scores, v.Threshold)
	if err != nil {
		return err
	}
	if r.Out != "" {
		err = store.Write(r.Out, table)
	} else {
		_, err = r.Stdout.Write(table)
	}
	if err != nil {
		return WriteError{err}
	}
	return nil
}

func (r Request) readPairs(ctx context.Context, in saved.Input) (g gallery, pairs []models.Pair, err error) {
	switch images := in.Faces || in.Layout.Side > 0; {
	case r.Pairs != "" && len(r.Inputs) == 1 && (!in.Faces || isFolder(r.Inputs[0])):
		if g, err = r.readGallery(ctx, in, r.Inputs[0]); err != nil {
			return g, nil, err
		}
		pairs, err = dataset.ReadPairs(r.Pairs, g.ids, r.tables())
		return g, pairs, err
	case r.Pairs == "" && len(r.Inputs) == 2 && images:
		var s dataset.Samples
		if !in.Faces {
			s, err = in.Layout.ReadImages(ctx, r.Inputs)
		}
		return gallery{r.Inputs, r.Inputs, s.Matrix}, []models.Pair{{Left: 0, Right: 1}}, err
	}
	return g, nil, fmt.Errorf("%s %s", r.Model, expects(in))
}

func (r Request) tables() input.TableOptions {
	return input.TableOptions{Encoding: r.Encoding, EncodingKey: "-encoding windows-1250"}
}

// expects says what a model compares, and how to give it that.
func expects(in saved.Input) string {
	switch l := in.Layout; {
	case in.Faces:
		return "compares photographs of faces; give two of them, or -pairs FILE and one folder"
	case l.Side > 0:
		return fmt.Sprintf("compares images, at %d×%d; give two of them, or -pairs FILE and one folder or array", l.Side, l.Side)
	case len(l.Columns) > 0:
		return fmt.Sprintf("compares rows of a table with %d features, such as %q; give -pairs FILE and one table", l.Inputs, l.Columns[0])
	}
	return fmt.Sprintf("compares samples of %d numbers; give -pairs FILE and one npy or idx file", in.Layout.Inputs)
}

func (r Request) readGallery(ctx context.Context, in saved.Input, path string) (g gallery, err error) {
	if !in.Faces {
		s, err := in.Layout.ReadSamples(ctx, path, r.tables())
		if g = (gallery{s.IDs, []string{path}, s.Matrix}); err != nil || !isFolder(path) {
			return g, err
		}
	}
	g.ids, g.files, err = dataset.ListImages(path)
	return g, err
}

// compact returns the samples that are in a pair, and the pairs as indices of those.
func compact(pairs []models.Pair) (rows []int, renumbered []models.Pair) {
	places := map[int]int{}
	place := func(row int) int {
		if _, known := places[row]; !known {
			places[row], rows = len(rows), append(rows, row)
		}
		return places[row]
	}
	for _, p := range pairs {
		renumbered = append(renumbered, models.Pair{Left: place(p.Left), Right: place(p.Right)})
	}
	return rows, renumbered
}

// extractor returns what gives the features of the chosen rows of a gallery.
func (r Request) extractor(ctx context.Context, in saved.Input, g gallery, rows []int) (func(saved.Features) (models.Matrix, error), error) {
	if in.Faces {
		return r.faceExtractor(ctx, g, rows)
	}
	x := protocol.CopyRows(g.samples, rows)
	return func(f saved.Features) (models.Matrix, error) { return f.Steps.Apply(x), ctx.Err() }, nil
}

// scoresCSV writes a score as a run does: the shortest text that reads back the same.
func scoresCSV(ids []string, pairs []models.Pair, scores []float64, threshold float64) ([]byte, error) {
	records := [][]string{{"left", "right", "score", "matched"}}
	for i, p := range pairs {
		left, right, score, matched := ids[p.Left], ids[p.Right], scores[i], "0"
		if math.IsNaN(score) || math.IsInf(score, 0) {
			return nil, fmt.Errorf("the score of %s and %s is %v; check that their values are on the scale of the training data", left, right, score)
		}
		if score >= threshold {
			matched = "1"
		}
		records = append(records, []string{input.AsText(left), input.AsText(right), strconv.FormatFloat(score, 'g', -1, 64), matched})
	}
	return input.CSV(records), nil
}
