package main

import (
	"regexp"
	"slices"
	"strconv"
)

// A schedule is the work of a run on two cores, as its log tells it.
type schedule struct {
	// jobs holds the seconds of each, in the order in which they ended. They include
	// the features that a job made, or waited for.
	jobs []float64
	// stages holds the core-seconds of the work on faces, which comes before the jobs and takes all cores.
	stages float64
	// serial is what is left of the run's time: reading data, writing reports, and idling.
	serial float64
}

var doneLine = regexp.MustCompile(`(?m): done in ([0-9.]+)s( \(.*)?$`)

func readSchedule(u usage) (s schedule) {
	const cores = 2
	s.serial = u.seconds
	for _, m := range doneLine.FindAllStringSubmatch(u.log, -1) {
		seconds, _ := strconv.ParseFloat(m[1], 64) // the pattern admits only numbers
		if m[2] == "" {
			s.stages, s.serial = s.stages+cores*seconds, s.serial-seconds
		} else {
			s.jobs, s.serial = append(s.jobs, seconds), s.serial-seconds/cores
		}
	}
	return s
}

// on returns the time on so many cores, when each job takes the first that is free.
// It leaves out the help that idle cores give to the last jobs, and any contention for memory.
func (s schedule) on(cores int) float64 {
	free := make([]float64, cores)
	for _, seconds := range s.jobs {
		free[slices.Index(free, slices.Min(free))] += seconds
	}
	return s.serial + s.stages/float64(cores) + slices.Max(free)
}
