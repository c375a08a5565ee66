package experiments

import (
	"testing"

	"github.com/highorder/highorder/experiments/internal/runner"
)

func TestJobsAreKeyedByTheVersionOfTheSources(t *testing.T) {
	want, _, err := runner.Versions()
	if build, failed := currentBuild(); err != nil || failed != nil || want == "" || build.Code != want {
		t.Errorf("the build is %+v (%v), and the sources are %q (%v)", build, failed, want, err)
	}
}
