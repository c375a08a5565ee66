// Package dataset turns files into samples: a loader for each format, and the
// recipes that rebuild published data sets. It says which samples
// belong to which split, and leaves pairs and metrics to package protocol.
package dataset

import (
	"context"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/fetch"
)

// Env says where a Format may find its data.
type Env = fetch.Env

// Status tells whether a Format's data is on this machine.
type Status = fetch.Status

// MissingError reports that it is not.
type MissingError = fetch.MissingError

// Formats lists what a config may name under `format`.
func Formats() []func() config.Settings {
	return []func() config.Settings{
		func() config.Settings { return NewMNIST() },
		func() config.Settings { return NewDots() },
		func() config.Settings { return NewLFW() },
		func() config.Settings { return NewMultiPIE() },
		func() config.Settings { return NewLondon() },
		func() config.Settings { return NewHorse() },
		func() config.Settings { return NewVOC() },
		func() config.Settings { return NewTinySeg() },
		func() config.Settings { return NewShapes() },
		func() config.Settings { return NewMasks() },
		func() config.Settings { return NewCSV() },
		func() config.Settings { return NewNPY() },
		func() config.Settings { return NewIDX() },
		func() config.Settings { return NewFolder() },
	}
}

// Format is the settings of one data set.
type Format interface {
	config.Settings
	// Status reads no big file and downloads nothing.
	Status(Env) Status
}

// Verification is a format whose samples are compared in pairs.
type Verification interface {
	Format
	// Load fails with a *MissingError if the data is not here, and with an
	// *input.Error if a file is bad or cannot meet the settings.
	Load(context.Context, Env) (*Collection, error)
}
