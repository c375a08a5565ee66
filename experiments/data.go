package experiments

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/highorder/highorder/experiments/internal/dataset"
	"github.com/highorder/highorder/experiments/internal/fetch"
	"github.com/highorder/highorder/experiments/internal/input"
)

// DataStatus tells on o.Stdout which data is on this machine, how big the rest
// is, on what terms it comes and how to get it. It downloads nothing.
func DataStatus(o Options) error {
	o, err := o.withDefaults()
	if err != nil {
		return err
	}
	env := o.dataEnv()
	table := tabwriter.NewWriter(o.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "Data root: %s\n\nNAME\tSTATE\tSIZE\tFETCH\tWHAT\n", o.Data)
	var details strings.Builder
	for _, s := range dataset.Supplies() {
		status, state, size, label := s.Status(env), "missing", "-", "by hand:"
		if status.Present {
			state, label = "here", "here:"
		}
		if s.Size() > 0 {
			size = fetch.Bytes(s.Size())
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", s.Name, state, size, s.Policy, s.Title)
		fmt.Fprintf(&details, "\n%s\n  terms:   %s\n  %-8s %s\n", s.Name, s.Terms, label, status.Detail)
	}
	fmt.Fprint(table, "\n'reproduce data fetch' downloads those marked yes. Paths to put files in are from the data root.\n", details.String())
	return table.Flush()
}

// FetchData puts the named data into o.Data, which it makes if need be. With no
// names it gets what the papers' experiments can download and this machine
// lacks. One failure does not stop the others: it is in the error at the end,
// unless the data is optional, as PASCAL VOC is, and was not named.
func FetchData(ctx context.Context, names []string, o Options) error {
	o.Fetch = true
	o, err := o.withDefaults()
	if err != nil {
		return err
	}
	supplies, err := chooseSupplies(names)
	if err != nil {
		return err
	}
	env, err := o.fetchEnv()
	if err != nil {
		return err
	}
	env.Log = func(line string) { fmt.Fprintln(o.Stderr, line) }
	var errs []error
	for _, s := range supplies {
		// A module's files need no second copy, unless the user asks for one.
		if status := s.Status(env); len(names) == 0 && status.Present && s.InModule() {
			fmt.Fprintf(o.Stdout, "%s: %s\n", s.Name, status.Detail)
			continue
		}
		place, err := s.Fetch(ctx, env)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil && s.Optional && !containsFold(names, s.Name):
			fmt.Fprintf(o.Stderr, "going on without %v\n", err)
		case err != nil:
			errs = append(errs, blame(err))
		default:
			fmt.Fprintf(o.Stdout, "%s: in %s\n", s.Name, place)
		}
	}
	return errors.Join(errs...)
}

func chooseSupplies(names []string) ([]fetch.Supply, error) {
	var chosen []fetch.Supply
	var known []string
	for _, s := range dataset.Supplies() {
		own := append([]string{s.Name}, s.Aliases...)
		known = appendIDs(known, own, strings.ToLower)
		if len(names) == 0 && s.Policy == fetch.ByDefault || len(names) > 0 && len(subset(own, strings.ToLower, names)) > 0 {
			chosen = append(chosen, s)
		}
	}
	return chosen, checkNames("data", names, known)
}

// blame marks what the user can put right, as opposed to a failed download.
func blame(err error) error {
	_, missing := errors.AsType[*dataset.MissingError](err)
	if _, bad := errors.AsType[*input.Error](err); missing || bad {
		return inputError{err}
	}
	return err
}
