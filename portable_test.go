package highorder

import (
	"os"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	// Figures, verdicts on two results and job scheduling decide no result.
	decidesNothing = regexp.MustCompile(`/experiments/internal/(compare|report|slurm)$`)
	fused          = regexp.MustCompile(`\((\S+)\)\tFN?M(ADD|SUB)[SD]\t`)
	// An inlined function shows as its source file, or as a call of what it wraps.
	unportable = regexp.MustCompile(`(\(|\tCALL\t)(gonum\.org/|math/cmplx|math/rand/v2\.\(\*Rand\)\.(Norm|Exp)Float64|` +
		`math\.(arch)?(?i:a?(sin|cos|tan)\w*|cbrt|erf\w*|exp\w*|l?gamma|hypot|log\w*|pow)\()`)
)

// faults compiles packages for arm64, where the compiler fuses all that it may,
// and lists the lines whose result could depend on the machine.
func faults(t *testing.T, packages ...string) (found []string) {
	build := exec.CommandContext(t.Context(), "go", append([]string{"build", "-trimpath", "-gcflags=-S"}, packages...)...)
	build.Env = append(os.Environ(), "GOOS=linux", "GOARCH=arm64", "CGO_ENABLED=0")
	listing, err := build.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %.2000s", err, listing)
	}
	var skip bool
	var function string
	for line := range strings.Lines(string(listing)) {
		switch name, _, starts := strings.Cut(line, " STEXT "); {
		case starts:
			function = path.Base(name)
		case strings.HasPrefix(line, "# "):
			skip = decidesNothing.MatchString(strings.TrimSpace(line))
		case skip || !strings.Contains(line, "\tF") && !strings.Contains(line, "\tCALL"):
		case unportable.MatchString(line):
			found = append(found, function+" calls what rounds by the CPU; use package portable or dense")
		case fused.MatchString(line) && !strings.Contains(line, "/dense/fma_arm64.go:"):
			found = append(found, function+" fuses a product with the sum at "+path.Base(fused.FindStringSubmatch(line)[1])+"; convert it, as in float64(x*y) + z")
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func TestArithmeticIsPortable(t *testing.T) {
	for _, fault := range faults(t, "./models/...", "./internal/...", "./experiments/...") {
		t.Error(fault)
	}
}

func TestUnportableArithmeticIsNoticed(t *testing.T) {
	if found := faults(t, "./testdata/unportable"); len(found) != 6 {
		t.Errorf("got %d faults, want one for each function:\n%s", len(found), strings.Join(found, "\n"))
	}
}
