package runner

import (
	"fmt"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/method"
	"github.com/highorder/highorder/experiments/internal/work"
)

func (v *verification) footprint(setup config.Setup) float64 {
	return method.Footprint(setup, v.rows, v.cols)
}

// The front end streams the descriptions, so a job starts from their components.
func (f *faces) footprint(setup config.Setup) float64 {
	if len(setup.Features) < 2 {
		return 0
	}
	pca, _ := method.PCAOptionsOf(setup.Features[1])
	setup.Features = setup.Features[2:]
	return method.Footprint(setup, len(f.album.IDs), min(pca.Dims, len(f.album.IDs)))
}

func (g *segmentation) footprint(setup config.Setup) float64 {
	return method.SceneFootprint(setup.Params, g.images, g.pixels)
}

func (f *filters) footprint(setup config.Setup) float64 {
	d := f.demand(setup, 1)
	return d.own/2 + d.shared[0].bytes
}

// checkRoom refuses the methods, or members of theirs, that cannot fit in memory.
func checkRoom(s study, e *config.Experiment, dataset string, methods []config.Method) error {
	for _, m := range methods {
		if err := work.CheckMemory(s.footprint(m.Setups[dataset])); err != nil {
			return fmt.Errorf("a job of the method %s needs %w; make the model, or its inputs, smaller", m.ID, err)
		}
		if err := checkRoom(s, e, dataset, e.Members(m, dataset)); err != nil {
			return err
		}
	}
	return nil
}
