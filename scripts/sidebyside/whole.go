package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const (
	wholeName = "reproduce"
	// release is the commit whose rows both sides run.
	release = "d2bc4b3"
)

// wholeRuns is the command, from an empty cache, beside that of the release.
type wholeRuns struct {
	old, ours usage
	// rest is the rows that the release lacks, after ours and with its cache.
	rest usage
	// identical tells whether all of our values are those of the reference.
	identical bool
}

// usage is what some commands took, and what they said of their progress.
type usage struct {
	seconds   float64
	peakBytes int64
	log       string
}

func (u usage) plus(v usage) usage {
	return usage{u.seconds + v.seconds, max(u.peakBytes, v.peakBytes), u.log + v.log}
}

// command is a build of reproduce, with a cache and results of its own beside it.
type command string

func (c command) results() string { return string(c) + "-results" }

func (c command) run(stdout io.Writer, flags ...string) (u usage, err error) {
	var log bytes.Buffer
	cmd := exec.Command(string(c), append(flags, "-jobs", "2", "-cache", string(c)+"-cache", "-out", c.results())...)
	cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), "GOMAXPROCS=2"), stdout, &log
	if u.seconds = timed(func() { err = cmd.Run() }); err != nil {
		return u, fmt.Errorf("%s: %w\n%s", cmd, err, log.Bytes()[max(log.Len()-2000, 0):])
	}
	u.peakBytes, u.log = peakBytes(cmd.ProcessState), log.String()
	return u, nil
}

// measureWhole takes an hour. It leaves our results, cache and log in the folder.
func measureWhole(p peers, folder string) (*wholeRuns, error) {
	old, ours := command(filepath.Join(folder, "old")), command(filepath.Join(folder, "ours"))
	if err := p.compiled("the release "+release, "reproduce-"+release, "it needs git, and this repository's history").installed(); err != nil {
		return nil, err
	}
	if err := os.RemoveAll(folder); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return nil, err
	}
	for c, name := range map[command]string{old: "reproduce-" + release, ours: "reproduce"} {
		if err := os.Link(filepath.Join(p.built, name), string(c)); err != nil {
			return nil, err
		}
	}
	commands, err := releaseRows(old)
	if err != nil {
		return nil, err
	}
	w := new(wholeRuns)
	for _, flags := range commands {
		for _, side := range []struct {
			command
			*usage
		}{{ours, &w.ours}, {old, &w.old}} {
			fmt.Fprintln(os.Stderr, "timing", filepath.Base(string(side.command)), flags[1])
			u, err := side.run(nil, flags...)
			if err != nil {
				return nil, err
			}
			*side.usage = side.plus(u)
		}
	}
	fmt.Fprintln(os.Stderr, "timing the other rows")
	if w.rest, err = ours.run(nil, "-exp", "all"); err != nil {
		return nil, err
	}
	w.identical = exec.Command(string(ours), "compare", "results/reference", ours.results(), "-subset", "-exact").Run() == nil
	return w, os.WriteFile(filepath.Join(folder, "ours.log"), []byte(w.ours.plus(w.rest).log), 0o644)
}

// releaseRows returns flags that select what both sides have. Figure 2 then had two runs,
// and the London faces, which are now an experiment of their own, were in Tables 2 and 4.
func releaseRows(old command) ([][]string, error) {
	var plan bytes.Buffer
	if _, err := old.run(&plan, "-exp", "all", "-dry-run"); err != nil {
		return nil, err
	}
	var columns [3][]string // experiments, data sets and methods
	for line := range strings.Lines(plan.String()) {
		cells := strings.Fields(line)
		if len(cells) < len(columns) || cells[0] == "EXPERIMENT" || cells[0] == "fig2" || cells[1] == "london" {
			continue
		}
		for i := range columns {
			if !slices.Contains(columns[i], cells[i]) {
				columns[i] = append(columns[i], cells[i])
			}
		}
	}
	if !slices.Contains(columns[1], "lfw") {
		return nil, fmt.Errorf("LFW %w: run `go run ./reproduce data fetch`", errMissing)
	}
	list := func(i int) string { return strings.Join(columns[i], ",") }
	return [][]string{{"-exp", "fig2", "-set", "runs=2"}, {"-exp", list(0), "-datasets", list(1), "-methods", list(2)}}, nil
}
