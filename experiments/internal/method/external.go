package method

import (
	"context"
	"math/rand/v2"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/protocol"
	"github.com/highorder/highorder/models"
)

// External is a method whose code the module's version does not cover.
type External interface {
	config.Settings
	// Seal reads that code, before any job is planned.
	Seal() error
	// Version changes whenever that code does.
	Version() string
}

// ExternalVerifier trains and scores in one call. It must not change its inputs.
type ExternalVerifier interface {
	External
	Verify(context.Context, protocol.Inputs, *rand.Rand) (validation, test []float64, err error)
}

// ExternalSegmenter trains and labels in one call. It must not change its inputs.
type ExternalSegmenter interface {
	External
	Segment(context.Context, protocol.SceneInputs, *rand.Rand) (validation, test []models.Mask, err error)
}

// command hands a job to a program.
type command struct {
	Program Program `yaml:",inline"`
	task    config.Task
}

func newVerifyingCommand() config.Settings { return &command{newProgram(), config.Verification} }
func newSegmentingCommand() config.Settings {
	return &command{newProgram(), config.Segmentation}
}

// CommandOf returns the program and arguments of a model that starts a process.
func CommandOf(model config.Settings) ([]string, bool) {
	if c, ok := model.(*command); ok {
		return c.Program.Command, true
	}
	return nil, false
}

// Drift fails if the files of a model's program are no longer those that its
// Version stands for.
func Drift(model config.Settings) error {
	if c, ok := model.(*command); ok {
		return c.Program.Drift()
	}
	return nil
}

func (*command) Kind() string                { return "command" }
func (c *command) Task() config.Task         { return c.task }
func (c *command) SetFolder(dir config.Path) { c.Program.Dir = dir }
func (c *command) Validate() error           { return c.Program.Validate() }
func (c *command) Seal() error               { return c.Program.Seal() }
func (c *command) Version() string           { return c.Program.Version() }

// Verify draws a seed of 31 bits, which suits every language.
func (c *command) Verify(ctx context.Context, in protocol.Inputs, rng *rand.Rand) (validation, test []float64, err error) {
	return c.Program.Verify(ctx, in, rng.Int32())
}

func (c *command) Segment(ctx context.Context, in protocol.SceneInputs, rng *rand.Rand) (validation, test []models.Mask, err error) {
	return c.Program.Segment(ctx, in, rng.Int32())
}
