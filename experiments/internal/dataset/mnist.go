package dataset

import (
	"context"
	"fmt"

	"github.com/highorder/highorder/experiments/internal/fetch"
)

const (
	digitSide    = 28
	digitPixels  = digitSide * digitSide
	digitClasses = 10
)

// Variant is one of the MNIST variations of Larochelle et al. (2007).
type Variant string

// The variants.
const (
	Basic Variant = "basic"
	Rot   Variant = "rot"
)

// Source says which files a variant comes from.
type Source string

// The sources. FromAuto takes the .amat files if the data root has them.
const (
	FromAuto    Source = "auto"
	FromRebuilt Source = "rebuilt"
	FromAmat    Source = "amat"
)

// MNIST is the format `mnist`.
type MNIST struct {
	Variant Variant `yaml:"variant" check:"oneof=basic rot"`
	Images  Counts  `yaml:"images"`
	Pairs   Counts  `yaml:"pairs"`
	Source  Source  `yaml:"source" check:"oneof=auto rebuilt amat"`
}

// NewMNIST returns `basic` with the counts of the CHBM paper's Table 1.
func NewMNIST() *MNIST {
	return &MNIST{
		Variant: Basic,
		Images:  publishedImages(),
		Pairs:   Counts{Train: 40_000, Validation: 4_000, Test: 20_000},
		Source:  FromAuto,
	}
}

func publishedImages() Counts { return Counts{Train: 10_000, Validation: 2_000, Test: 50_000} }

// Kind implements config.Settings.
func (*MNIST) Kind() string { return "mnist" }

// Status implements Format.
func (m *MNIST) Status(env Env) Status {
	amat, idx, err := m.find(env.Root)
	switch {
	case err != nil:
		return Status{Detail: err.Error()}
	case amat != nil:
		return Status{Present: true, Detail: "Larochelle's files in " + amat.place}
	case idx != nil:
		return Status{Present: true, Detail: "rebuilt from MNIST in " + idx.dir}
	}
	source := mnistModule()
	if dir, ok := source.Local(env); ok {
		return Status{Present: true, Detail: "rebuilt from MNIST in " + dir}
	}
	if env.Offline {
		return Status{Detail: mnistRemedy(env.Root) + ", or " + fetch.GoOnline}
	}
	return Status{Detail: "the go command fetches " + source.Path + " on first use; or " + mnistRemedy(env.Root)}
}

// Load implements Verification.
func (m *MNIST) Load(ctx context.Context, env Env) (*Collection, error) {
	c, err := m.samples(ctx, env)
	if err != nil {
		return nil, err
	}
	c.Note += fmt.Sprintf("; %d / %d / %d images", m.Images.Train, m.Images.Validation, m.Images.Test)
	c.Pairs, c.Layout = m.Pairs, imageLayout(digitSide, false)
	c.Checksum = c.digest()
	return c, nil
}

func (m *MNIST) samples(ctx context.Context, env Env) (*Collection, error) {
	amat, idx, err := m.find(env.Root)
	if err != nil {
		return nil, err
	}
	if amat != nil {
		return amat.load(ctx, m.Images, publishedImages())
	}
	if idx == nil {
		if idx, err = mnistFromModule(ctx, env, mnistModule()); err != nil {
			return nil, err
		}
	}
	pool, err := idx.read(ctx)
	if err != nil {
		return nil, err
	}
	if !pool.official {
		env.Logf("the files in %s are not the official MNIST, so they count as a stand-in", idx.dir)
	}
	return rebuild(ctx, pool, m.Variant, m.Images)
}

// find returns the files of the data root that the settings select, if any.
func (m *MNIST) find(root string) (*amatFiles, *mnistFiles, error) {
	if m.Source != FromRebuilt {
		amat, err := findAmat(root, m.Variant)
		if amat != nil || err != nil {
			return amat, nil, err
		}
		if m.Source == FromAmat {
			return nil, nil, missingAmat(root, m.Variant)
		}
	}
	idx, err := findMNIST(root)
	return nil, idx, err
}

// validationStart returns where the validation images start, in a list of
// room images that begins with the training ones. It keeps their published
// place if it can, so that a smaller split is a part of the full one.
func validationStart(images, published Counts, room int) int {
	return min(max(images.Train, published.Train), room-images.Validation)
}
