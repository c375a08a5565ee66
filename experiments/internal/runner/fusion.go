package runner

import (
	"bytes"
	"context"
	"encoding/csv"
	"fmt"
	"strconv"

	"github.com/highorder/highorder/experiments/internal/method"
	"github.com/highorder/highorder/experiments/internal/protocol"
	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/experiments/internal/saved"
	"github.com/highorder/highorder/experiments/internal/work"
	"github.com/highorder/highorder/models"
)

// paired is a study of verification, the only task whose methods can be fused.
type paired interface {
	trial(run int) *work.Value[*protocol.Trial]
}

// fusionWork must not run before its members have finished. It reads the scores
// that they recorded, so it is all the same whether they came from the cache.
func fusionWork(fuser method.Fuser, trial *work.Value[*protocol.Trial], members []*job) computation {
	learnt := new(saved.Model)
	return computation{
		learnt: learnt,
		needs:  []work.Node{trial},
		run: func(ctx context.Context, _ method.Session) (result.Job, error) {
			t, err := trial.Get(ctx)
			if err != nil {
				return result.Job{}, err
			}
			in := t.Inputs()
			n := len(in.Validation.Index)
			scores, err := memberScores(members, n+len(in.Test.Index))
			if err != nil {
				return result.Job{}, err
			}
			validation, test := scores.Slice(0, n), scores.Slice(n, scores.Rows)
			fusion, err := fuser.Fuse(validation, in.Validation.Class)
			if err != nil {
				return result.Job{}, err
			}
			fused := fusion.Score(validation)
			job, err := judge(t, fused, fusion.Score(test))
			if err == nil {
				learnt.Verifier, err = fusedModel(fusion, members, t.Threshold(fused))
			}
			return job, err
		},
	}
}

// memberScores has a column for each member, and a row for each validation
// pair and then for each test pair.
func memberScores(members []*job, pairs int) (models.Matrix, error) {
	scores := models.NewMatrix(pairs, len(members))
	for column, m := range members {
		if m.Failure != "" {
			return scores, fmt.Errorf("its member %s failed: %s", m.Method, m.Failure)
		}
		records, err := csv.NewReader(bytes.NewReader(m.Scores)).ReadAll()
		if err != nil || len(records) != 1+pairs {
			return scores, fmt.Errorf("its member %s has not recorded a score for each of the %d pairs", m.Method, pairs)
		}
		for row, record := range records[1:] {
			score, err := strconv.ParseFloat(record[len(record)-1], 64)
			if err != nil {
				return scores, fmt.Errorf("the scores of its member %s: %w", m.Method, err)
			}
			scores.Row(row)[column] = float32(score)
		}
	}
	return scores, nil
}
