package method

import (
	"context"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/metric"
)

type cosine struct{ verifying }

func newCosine() config.Settings { return &cosine{} }

func (*cosine) Kind() string { return "cosine" }

func (*cosine) Fit(context.Context, models.Labelled, models.Labelled, Session) (Scorer, error) {
	return cosineScorer(), nil
}

func (*cosine) values(float64) float64 { return 0 }

func cosineScorer() Scorer {
	return Scorer{metric.Cosine, func(*writer) scorerPart { return scorerPart{Kind: "cosine"} }}
}

func (*cosine) readScorer(_ *reader, p scorerPart, _ int) Scorer {
	if p.Kind != "cosine" {
		return Scorer{}
	}
	return cosineScorer()
}
