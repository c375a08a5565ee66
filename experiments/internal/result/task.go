package result

import (
	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/spectrum"
)

// Measure names a metric for files and for readers.
type Measure struct {
	Name  string // as in runs.csv
	Title string // as in a table's caption
}

// MainMetric is the metric that a task's published values and tables refer to.
// Higher is better.
func MainMetric(task config.Task) Measure {
	return map[config.Task]Measure{
		config.Verification: {"accuracy", "Test accuracy"},
		config.Segmentation: {"iou", "Mean foreground IOU of the test images"},
		config.Filters:      {"accuracy", "Test accuracy"},
	}[task]
}

// Metrics lists all that a task's jobs can measure.
func Metrics(task config.Task) []string {
	main := MainMetric(task).Name
	names := []string{main, "validation_" + main}
	switch task {
	case config.Verification:
		names = append(names, "auc", "eer")
	case config.Filters:
		names = append(names, Cartesian, CartesianUntrained, Angular, AngularUntrained, PhasePairs, PhaseQuadrature, PhaseAligned)
		for bin := range len(spectrum.Summary{}.Histogram) {
			names = append(names, PhaseBin(bin*spectrum.BinDegrees, (bin+1)*spectrum.BinDegrees))
		}
	}
	return names
}
