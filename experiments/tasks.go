package experiments

import (
	"github.com/highorder/highorder/experiments/internal/runner"
	"github.com/highorder/highorder/experiments/internal/task/filters"
	"github.com/highorder/highorder/experiments/internal/task/masks"
	"github.com/highorder/highorder/experiments/internal/task/pairs"
)

// tasks lists the kinds of problem that a config may pose.
var tasks = []runner.Task{
	pairs.Task{},
	filters.Task{},
	masks.Task{},
}
