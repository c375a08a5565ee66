//go:build unix

package main

import (
	"html"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

func TestEveryCommandOnAPageRunsWhenPasted(t *testing.T) {
	r := newRig(t)
	r.write("my work/coin.sh", `for s in validation test; do tail -n +2 "$1/$s-pairs.csv" | cut -d, -f1 >"$1/$s-scores.csv"; done`)
	r.write("my work/it's.yaml", strings.Replace(rigConfig, "d.csv", "../d.csv", 1)+"  coin: {model: command, params: {command: [sh, coin.sh]}}\n")
	paste := func(folder, line string) {
		t.Helper()
		shell := exec.CommandContext(t.Context(), "sh", "-c", line)
		shell.Dir, shell.Env = r.path(folder), r.command().Env
		shell.Env = append(shell.Env, "REPRODUCE_CACHE="+r.path("cache"))
		if out, err := shell.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", line, err, out)
		}
	}
	paste(".", `reproduce -config "$PWD/my work/it's.yaml" -allow-exec -seed 7 -set 'title=Which & why?' -out out`)
	first := r.files("out/e")
	commands := regexp.MustCompile(`<pre><code>(.*)</code>`).FindAllStringSubmatch(first["index.html"], -1)
	if len(commands) != 3 {
		t.Fatalf("the page has the commands %q", commands)
	}
	for i, folder := range []string{".", "out/e", "out/e"} {
		paste(folder, html.UnescapeString(commands[i][1]))
	}
	for _, folder := range []string{"results/e", "out/e/again/e"} {
		if got := r.files(folder)["runs.csv"]; got != first["runs.csv"] {
			t.Errorf("%s has the runs\n%s", folder, got)
		}
	}
}
