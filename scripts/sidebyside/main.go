// Command sidebyside times the models beside their fastest peers, and prints a
// Markdown table. Run it by make bench, which installs the peers first.
//
// Arguments select the rows whose names contain them. The twin check, named
// "twin", comes first, and then "reproduce", the whole command beside that of an
// earlier release. A row whose peer is not installed is skipped, which is an error
// if it was asked for. A peer that fails, or whose results differ from ours, is an error.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

func main() {
	var p peers
	flag.StringVar(&p.env, "env", "", "the conda environment of the peers")
	flag.StringVar(&p.built, "built", "", "the folder of the compiled peers")
	flag.StringVar(&p.scripts, "scripts", "", "the folder of the Python peers")
	photos := flag.String("faces", "", "a folder of LFW's JPEG files, in place of drawn faces")
	rounds := flag.Int("rounds", 0, "rounds for every row, in place of its own number")
	flag.Parse()
	if err := run(p, allRows(p, *photos), flag.Args(), *rounds); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func allRows(p peers, photos string) []row {
	return slices.Concat(gemmRows(p), trainingRows(p), accuracyRows(p), faceRows(p, photos), cutRows(p))
}

func run(p peers, rows []row, words []string, rounds int) error {
	names := []string{twinName, wholeName}
	for _, r := range rows {
		names = append(names, r.name)
	}
	selected, err := selection(names, words)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "sidebyside")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()

	var out report
	if selected[twinName] {
		out.twin, err = checkTwin(p, filepath.Join(scratch, twinName))
		if err := out.skipIfMissing(twinName, err); err != nil {
			return err
		}
	}
	var failures []error
	if selected[wholeName] { // first, since a child's peak memory starts from its parent's
		out.whole, err = measureWhole(p, filepath.Join(p.built, wholeName+"-runs"))
		failures = append(failures, out.skipIfMissing(wholeName, err))
	}
	for _, r := range rows {
		if !selected[r.name] {
			continue
		}
		if rounds > 0 {
			r.rounds = rounds
		}
		fmt.Fprintln(os.Stderr, "timing", r.name)
		result, err := r.measure(filepath.Join(scratch, r.name))
		if err == nil {
			out.results = append(out.results, result)
		}
		failures = append(failures, out.skipIfMissing(r.name, err))
	}
	if len(words) > 0 && len(out.skipped) > 0 {
		failures = append(failures, errors.New("a row that was asked for lacks its peer"))
	}
	out.peak, err = measurePeak(p)
	failures = append(failures, out.skipIfMissing("peak", err))
	out.write(os.Stdout)
	return errors.Join(failures...)
}

// selection returns the names that contain one of the words, or all for none.
func selection(names, words []string) (map[string]bool, error) {
	if len(words) == 0 {
		words = []string{""}
	}
	selected := map[string]bool{}
	for _, word := range words {
		found := false
		for _, name := range names {
			if strings.Contains(name, word) {
				selected[name], found = true, true
			}
		}
		if !found {
			return nil, fmt.Errorf("no row has %q in its name; the rows are %s", word, strings.Join(names, ", "))
		}
	}
	return selected, nil
}
