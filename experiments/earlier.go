package experiments

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/docker/go-units"

	"github.com/highorder/highorder/experiments/internal/report"
	"github.com/highorder/highorder/experiments/internal/store"
)

// ListEarlier prints on o.Stdout the results below dir that later ones displaced.
func ListEarlier(dir string, o Options) error {
	all, err := findEarlier(dir, 0)
	if err != nil {
		return err
	}
	return printEarlier(cmp.Or(o.Stdout, io.Discard), dir, all)
}

// PruneEarlier deletes the displaced results below dir, but for the newest keep
// of each folder. Files that a user has added or edited stay. So do, without o.Force,
// results that have no digests to tell by. With o.DryRun it only lists what it would delete.
func PruneEarlier(dir string, keep int, o Options) error {
	if keep < 0 {
		return inputError{fmt.Errorf("-keep is %d; give 0 or more", keep)}
	}
	all, err := findEarlier(dir, keep)
	if err != nil {
		return err
	}
	out := cmp.Or(o.Stdout, io.Discard)
	if err := printEarlier(out, dir, all); err != nil || o.DryRun {
		return err
	}
	for _, e := range all {
		err = errors.Join(err, e.Prune(o.Force))
		if _, gone := os.Lstat(e.Path); gone != nil {
			fmt.Fprintf(out, "Deleted %s.\n", e.Path)
		} else if len(e.Unverified) > 0 && !o.Force {
			fmt.Fprintf(out, "Left %s: it has no digests that would show your edits. If it holds none, give -force.\n", e.Path)
		} else {
			fmt.Fprintf(out, "Left in %s: files that were edited or added, or that no record lists. Delete those yourself.\n", e.Path)
		}
	}
	return err
}

// findEarlier leaves out the newest few of each folder.
func findEarlier(dir string, newest int) (all []store.Earlier, err error) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, inputError{fmt.Errorf("%s is not a folder; name a result folder, or the one that -out named", dir)}
	}
	err = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Type().IsRegular() {
			return err
		}
		path := filepath.Join(dir, name)
		kept := store.ListEarlier(path)
		all = append(all, kept[:max(len(kept)-newest, 0)]...)

		if hidden := name != "." && strings.HasPrefix(entry.Name(), "."); entry.IsDir() && (hidden || report.IsFolder(path)) {
			return fs.SkipDir
		}
		return nil
	})
	return all, err
}

func printEarlier(w io.Writer, dir string, all []store.Earlier) error {
	if len(all) == 0 {
		_, err := fmt.Fprintf(w, "No such results are under %s.\n", dir)
		return err
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "FOLDER\tKEPT\tSIZE\tHOLDS")
	for _, e := range all {
		kept := "-"
		if !e.Kept.IsZero() {
			kept = e.Kept.Local().Format(time.DateTime)
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", e.Path, kept, units.BytesSize(float64(e.Size())), cmp.Or(e.About, "-"))
	}
	return table.Flush()
}
