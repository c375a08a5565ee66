package main

import "testing"

func TestAScheduleIsReadFromTheLogAndSpreadOverCores(t *testing.T) {
	s := readSchedule(usage{seconds: 21, log: `t: lfw: landmarks: 5/9, about 3s left
t: lfw: landmarks: done in 8.0s
t: d a run 1: done in 4.0s (1/4 jobs, about 2s left)
t: d a run 2: done in 4.0s (2/4 jobs, about 2s left)
t: d b run 1: done in 6.0s (3/4 jobs, about 2s left)
t: d b run 2: done in 6.0s (4/4 jobs)
`})
	for cores, want := range map[int]float64{1: 3 + 16 + 20, 2: 21, 16: 3 + 1 + 6} {
		if got := s.on(cores); got != want {
			t.Errorf("%d cores take %v s, want %v", cores, got, want)
		}
	}
}

func TestBestAccuracyTriesEveryThreshold(t *testing.T) {
	if got := bestAccuracy([]float64{3, 1, 2, 4, 5}, []int{0, 0, 1, 1, 1}); got != 0.8 {
		t.Errorf("got %v, want 0.8", got)
	}
}
