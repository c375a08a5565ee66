// Package highorder reproduces two papers on high-order Boltzmann machines: the
// CHBM, which learns relations between pairs of samples, and CHOPP, a prior on
// the shape of a segmentation.
//
// To train a model in Go, start at [github.com/highorder/highorder/models].
// To run experiments from Go, or to add a method to them, see
// [github.com/highorder/highorder/experiments]. The command is
// [github.com/highorder/highorder/reproduce].
package highorder

import (
	"embed"
	"io/fs"
)

// The patterns spell out "every source but the tests". Package runner tests that none is missed.
//
//go:embed go.mod go.sum configs/*.yaml
//go:embed models/*[^t].go
//go:embed models/*/*[^t].go models/*/*[^s]t.go models/*/*[^e]st.go
//go:embed models/*/*/*[^t].go models/*/*/*[^s]t.go
//go:embed internal/*/*[^t].go internal/*/*[^s]t.go internal/*/*.s internal/*/*.h
//go:embed experiments/internal/*/*[^t].go experiments/internal/*/*[^s]t.go experiments/internal/*/*[^e]st.go experiments/internal/*/*[^t]est.go
//go:embed experiments/internal/task/*/*[^t].go experiments/internal/task/*/*[^s]t.go
var sources embed.FS

// Sources returns the code and the built-in configs that this program was built
// from, by their paths in the module. The harness keys its cache on them. Which
// files there are may change with any release.
func Sources() fs.FS { return sources }
