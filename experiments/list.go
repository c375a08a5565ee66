package experiments

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/dataset"
)

// List describes the built-in experiments on o.Stdout: their methods, their
// aliases, and whether their data is in o.Data or o.Cache. It reads no large file.
func List(o Options) error {
	o, err := o.withDefaults()
	if err != nil {
		return err
	}
	c, err := Builtin(configNames()...)
	if err != nil {
		return err
	}
	all, err := selectAll(c, Options{})
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(o.Stdout, 0, 0, 2, ' ', 0)
	for i, s := range all {
		if i > 0 {
			fmt.Fprintln(table)
		}
		describe(table, s.Experiment, o.dataEnv())
	}
	fmt.Fprintln(table, "\nOther names for -exp:")
	for _, a := range aliases() {
		fmt.Fprintf(table, "  %s\t%s\n", a.name, strings.Join(a.experiments, ", "))
	}
	return table.Flush()
}

func describe(w io.Writer, e *config.Experiment, env dataset.Env) {
	heading := e.Name
	for _, a := range aliases() {
		if a.name != e.Name && slices.Equal(a.experiments, []string{e.Name}) {
			heading += " (or " + a.name + ")"
		}
	}
	fmt.Fprintf(w, "%s: %s\n", heading, e.Title)
	fmt.Fprintf(w, "  methods: %s\n", strings.Join(appendIDs(nil, e.Methods, methodID), ", "))
	fmt.Fprintln(w, "  data sets:")
	for _, d := range e.Datasets {
		if format, ok := d.Format.(dataset.Format); ok {
			status, state := format.Status(env), "missing"
			if status.Present {
				state = "here"
			}
			fmt.Fprintf(w, "    %s\t%s\t%s\n", d.ID, state, status.Detail)
		}
	}
}
