// Package config turns a YAML file into a checked Experiment.
//
// The file is parsed into a tree with its aliases expanded. The `quick`
// section and each -set are further trees, laid over it in that order, and the
// result is decoded into the Settings that a Catalog offers. Scalars stay text
// until the type of their key is known, so YAML's own guesses (`no` is false,
// `010` is eight) never apply. docs/configs.md is the reference for users.
//
// Whatever reads a node reports a fault through fail, which Load and Entries
// turn back into an error.
package config

import (
	"reflect"
	"slices"
)

// Task is the kind of problem that an experiment poses.
type Task string

// The built-in tasks.
const (
	// Verification asks whether the two samples of a pair match. It is the default.
	Verification Task = "verification"
	// Filters asks which relation joins two images, and what filters a model learns to tell.
	Filters Task = "filters"
	// Segmentation asks which pixels of an image belong to the object.
	Segmentation Task = "segmentation"
)

// TaskInfo is all that configs, result folders and reports know of a task.
type TaskInfo struct {
	Name Task
	// Metric is the main one, unless a config names another; higher is better.
	// Each job also has it on validation data, as "validation_" and this name.
	Metric string
	// Noun names Metric on an axis, and Caption under a table.
	Noun, Caption string
	// Others are the further metrics that a job may have.
	Others []string
	// Figures names those of package report that suit the task's files.
	Figures []string
	// Pairs tells that methods score pairs: they take features and train_pairs, and have ROC curves.
	Pairs bool
}

// Experiment is a checked config with every default filled in. Data sets and
// methods are in the order of the file.
type Experiment struct {
	Name       string
	Title      string
	Task       TaskInfo
	Seed       uint64
	Runs       int
	Datasets   []Dataset
	Methods    []Method
	Metrics    []Metric // to show beside the main one
	Published  Published
	Plots      []Plot
	Deviations []string

	// Quick tells that the config's quick overrides were applied.
	Quick bool
	// Changed lists the dotted keys whose value -set changed, unless to more runs.
	Changed []string
}

// Settings is a pointer to the struct of one data format, feature step or
// model. Its exported fields are the config keys, named by `yaml` tags and
// bounded by `check` tags: `check:"min=1"`, `check:"above=0,max=1"`,
// `check:"below=1"`, `check:"oneof=binary gaussian"`, `check:"required"`.
// Embedded structs tagged `yaml:",inline"` add their keys. A Settings with a
// method Validate() error has it called last, for rules that span keys. One
// with a method Task() Task is refused in experiments of any other task.
type Settings interface {
	// Kind is the name that selects these settings in a config.
	Kind() string
}

// Wrapper is a Settings whose keys are the fields of another struct.
type Wrapper interface {
	Settings
	// Wrapped returns that struct, addressable.
	Wrapped() reflect.Value
}

// Housed is a model with a default that depends on where the config lies.
type Housed interface {
	// SetFolder gives the config's folder, before any key is read.
	SetFolder(Path)
}

// Composite is a model that is built on other methods of its experiment.
type Composite interface {
	Settings
	// Members returns the ids of those methods, as the config spells them.
	Members() []string
}

// Path is a file or folder named in a config. Loading expands ~ and resolves
// it against the config's folder.
type Path string

// Catalog lists what a config may name. Each function returns new Settings
// that hold the defaults.
type Catalog struct {
	Tasks   []TaskInfo
	Formats []func() Settings
	Steps   []func() Settings
	Models  []func() Settings
	// CheckFeatures, if set, refuses feature steps that do not suit a format.
	CheckFeatures func(format Settings, steps []Settings) error
	// CompleteFeatures, if set, returns the steps that a setup is to run with.
	CompleteFeatures func(format Settings, s Setup, omitted Omitted) []Settings
	// AnyModel accepts models that are not listed, for a config that is only read.
	AnyModel bool
}

// Omitted tells the keys of a method that a config leaves out. An empty list of features is given.
type Omitted struct{ Features, Params bool }

// Dataset is one entry under `datasets`. The keys of Format stand beside
// `format` and `title`.
type Dataset struct {
	ID     string
	Title  string // column heading; defaults to ID
	Format Settings
}

// Method is one entry under `methods`.
type Method struct {
	ID    string
	Model string
	Label string // row heading; defaults to ID
	Group string // heading of the table block that holds the row; may be empty
	// Setups holds the settings for each data set that the method runs on, by
	// its id, `per_dataset` merged in.
	Setups map[string]Setup
	Search []Axis
}

// Setup is all that decides a method's numbers on one data set.
type Setup struct {
	Features []Settings
	Params   Settings
	// Members are the ids of the methods that a Composite is built on.
	Members []string
	// TrainPairs, unless 0, is how many of a run's training pairs the method sees.
	TrainPairs int
	// OtherPairs says what it gets of the rest.
	OtherPairs OtherPairs
}

// OtherPairs is what becomes of the training pairs beyond a method's TrainPairs.
type OtherPairs string

// The zero value drops them, with their samples.
const (
	// KeepSamples keeps their samples, for feature steps that need no labels.
	KeepSamples OtherPairs = "samples"
	// Unlabelled also keeps the pairs, without their labels.
	Unlabelled OtherPairs = "unlabelled"
)

// Axis is one key under `search`, with its candidate values as YAML scalars.
type Axis struct {
	Key    string
	Values []string
}

// Published holds what the paper reports. Numbers are fractions, whatever Unit is.
type Published struct {
	Source    string // for example "Huang, Wang and Wang (2015), Table 1"
	Paper     string // shared by the experiments that the overview sums up together
	Unit      Unit
	Metric    Metric // of the values, unless that is the task's
	OwnStudy  bool   // It reproduces no table, so its pages ask only whether its claims hold.
	Tolerance float64
	Cited     []Citation
	Values    []Value
	Claims    []Claim
	Readings  []Reading
}

// HasPaper tells whether there is published work to hold the results against.
func (p Published) HasPaper() bool { return p.Source != "" || p.Paper != "" || len(p.Values) > 0 }

// Cites tells whether id names a cited row.
func (p Published) Cites(id string) bool {
	return slices.ContainsFunc(p.Cited, func(c Citation) bool { return c.ID == id })
}

// Citation is a row that the paper reports and nobody runs here.
type Citation struct{ ID, Label string }

// Unit is how a paper prints its metric.
type Unit string

// The units.
const (
	Fraction Unit = "fraction"
	Percent  Unit = "percent"
)

// Value is one published cell. Method is the id of a method or of a Citation.
// Spread is NaN where the paper gives none.
type Value struct {
	Dataset, Method string
	Mean, Spread    float64
}

// Claim is a statement that the groups in Order rank from highest to lowest:
// each row of a group beats each row of the next.
type Claim struct {
	ID   string
	Text string
	// Order holds ids of methods and of cited rows.
	Order [][]string
	// Datasets are the ids that the claim is limited to, if any.
	Datasets []string
	// Metric is empty for the main metric.
	Metric string
	// Above, if set, is a fraction that each row of the last group exceeds.
	Above *float64
	// Within, if above 0, is a fraction. The claim is then that each row of a
	// group differs from each row of the next by less, either way.
	Within float64
	// Control tells a check of our own from a claim of the paper.
	Control bool
	// Reading is the id of the one that made this claim from the paper's, if any.
	Reading string
}

// Controls is the Family of the claims that are not the paper's.
const Controls = "controls"

// Family names the claims that are tested and counted together: a reading's,
// the Controls, or, if it is empty, the paper's as they stand.
func (c Claim) Family() string {
	if c.Control {
		return Controls
	}
	return c.Reading
}

// Covers tells whether the claim is made of a data set.
func (c Claim) Covers(dataset string) bool {
	return len(c.Datasets) == 0 || slices.Contains(c.Datasets, dataset)
}

// Plot is one entry under `plots`: the main metric of some methods against a
// setting in which they differ.
type Plot struct {
	ID     string
	Title  string // defaults to ID
	XLabel string
	Series []Series
	// References are the ids of methods that are drawn as flat lines.
	References []string
	// Along takes the place of the three fields above. Each is a panel that has a line for
	// every method, and whose points name data sets. Its label is that of the x axis.
	Along []Series
}

// Series is one line of a Plot.
type Series struct {
	Label  string
	Points []Point
}

// Point places a method, or a data set, on the x axis. X is as written: a number or a name.
type Point struct{ X, ID string }

// IDs returns those of the points.
func (s Series) IDs() []string { return mapped(s.Points, func(p Point) string { return p.ID }) }
