package method

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/models/unet"
)

// networkKeys set up a convolutional network. With channels, it is the unary.
type networkKeys struct {
	Channels     []int      `yaml:"channels" check:"min=1,max=1024"`
	Steps        int        `yaml:"steps" check:"min=1"`
	Batch        int        `yaml:"batch" check:"min=1,max=10000"`
	LearningRate float64    `yaml:"learning_rate" check:"above=0"`
	WeightDecay  float64    `yaml:"weight_decay" check:"min=0"`
	Jitter       jitterKeys `yaml:"jitter"`
}

type jitterKeys struct {
	Mirror bool    `yaml:"mirror"`
	Shift  float64 `yaml:"shift" check:"min=0,max=1"`
	Colour float64 `yaml:"colour" check:"min=0,max=1"`
	Patch  float64 `yaml:"patch" check:"min=0,max=1"`
}

// defaultNetwork is written into the config of every result folder, used or not.
// After a change to it, check would refuse those folders.
func defaultNetwork() networkKeys {
	return networkKeys{
		Steps: 4000, Batch: 8, LearningRate: 0.01, WeightDecay: 0.3,
		Jitter: jitterKeys{Mirror: true, Shift: 0.1, Colour: 0.6, Patch: 0.5},
	}
}

func (networkKeys) Kind() string { return "network" }

func (k networkKeys) used() bool { return len(k.Channels) > 0 }

func (k networkKeys) check() error {
	switch {
	case len(k.Channels) > unet.MaxLevels:
		return fmt.Errorf("network.channels has %d levels: list at most %d", len(k.Channels), unet.MaxLevels)
	case !k.used() && config.Canonical(k) != config.Canonical(defaultNetwork()):
		return errors.New("network has settings but no channels, so it would not be used: add some, such as `channels: [16, 32, 48]`")
	}
	return nil
}

func (k networkKeys) training() unet.Training {
	return unet.Training{Channels: k.Channels, Steps: k.Steps, Batch: k.Batch, Rate: k.LearningRate, Decay: k.WeightDecay, Jitter: unet.Jitter(k.Jitter)}
}

func (k networkKeys) fit(ctx context.Context, e Examples, rng *rand.Rand) (*pixelModel, error) {
	network, err := unet.Fit(ctx, e.Train, k.training(), rng)
	if err != nil {
		return nil, fmt.Errorf("the network: %w", err)
	}
	m := newPixelModel(e)
	m.network = network
	return m, nil
}
