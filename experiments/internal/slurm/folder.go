package slurm

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/highorder/highorder/experiments/internal/store"
)

// An array's name in the queue is also that of its folder, which is complete
// before sbatch is called. So the queue alone tells what has been submitted.
const (
	namePrefix   = "reproduce-"
	manifestFile = "tasks.json"
	scriptFile   = "task.sh"
)

func newName() string {
	return namePrefix + time.Now().UTC().Format("0102-150405-") + strings.ToLower(rand.Text()[:6])
}

// manifest says what each task of an array does.
type manifest struct {
	Recipes []json.RawMessage
	Tasks   []listing
}

type listing struct {
	Recipe int // an index of Recipes
	IDs    []string
	Orders []json.RawMessage
}

func readJSON[T any](path string) (value T, err error) {
	text, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(text, &value)
	}
	return value, err
}

func writeJSON[T any](path string, value T) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return store.Write(path, text)
}

func reportPath(folder string, index int) string {
	return filepath.Join(folder, strconv.Itoa(index)+".json")
}

func logPath(folder string, index int) string {
	return filepath.Join(folder, strconv.Itoa(index)+".log")
}

// writeArray makes the folder of an array whose tasks run the program.
func (c Cluster) writeArray(folder, program string, tasks []bundle) error {
	var m manifest
	for _, b := range tasks {
		recipe := b[0].Recipe
		l := listing{Recipe: slices.IndexFunc(m.Recipes, func(r json.RawMessage) bool { return bytes.Equal(r, recipe) })}
		if l.Recipe < 0 {
			l.Recipe, m.Recipes = len(m.Recipes), append(m.Recipes, recipe)
		}
		for _, u := range b {
			l.IDs, l.Orders = append(l.IDs, u.ID), append(l.Orders, u.Order)
		}
		m.Tasks = append(m.Tasks, l)
	}
	if err := writeJSON(filepath.Join(folder, manifestFile), m); err != nil {
		return err
	}
	here, err := os.Getwd()
	if err != nil {
		return err
	}
	// Should the working folder be missing on the node, so is any data under it,
	// and the task reports that.
	script := fmt.Sprintf(`#!/bin/sh
folder=%s program=%s
echo "task ${SLURM_ARRAY_TASK_ID:-0} starts on ${SLURMD_NODENAME:-a node}, after ${SLURM_RESTART_COUNT:-0} requeues"
# A network file system may show new files late.
waited=0
until ls "$folder" "${program%%/*}" >/dev/null && [ -f "$folder/%s" ] && [ -f "$program" ] || [ $waited -ge 90 ]; do
	sleep 1
	waited=$((waited + 1))
done
cd %s
export GOMAXPROCS="${SLURM_CPUS_PER_TASK:-1}" %s
exec "$program" %s "$folder"
`, Quote(folder), Quote(program), manifestFile, Quote(here), Quote(c.Env...), Quote(c.Args...))
	return store.Write(filepath.Join(folder, scriptFile), []byte(script))
}

// Refresh makes an NFS client forget that a file was missing from the folder.
func Refresh(folder string) {
	if f, err := os.Open(folder); err == nil {
		_, _ = f.Readdirnames(1)
		_ = f.Close()
	}
}

// snapshot copies the running program into dir, because `go run` deletes it and
// a build replaces it while tasks wait.
func snapshot(dir string) (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	content, err := os.ReadFile("/proc/self/exe") // This one outlives its name.
	if err != nil {
		if content, err = os.ReadFile(self); err != nil {
			return "", err
		}
	}
	sum := sha256.Sum256(content)
	path := filepath.Join(dir, fmt.Sprintf("program-%x", sum[:8]), filepath.Base(self))
	if kept, err := os.ReadFile(path); err == nil && bytes.Equal(kept, content) {
		return path, nil
	}
	return path, store.WriteProgram(path, content)
}

// Task is one task of an array, as its node sees it.
type Task struct {
	// Recipe and Orders are those of its units.
	Recipe json.RawMessage
	Orders []json.RawMessage

	ids    []string
	report string
}

// report is how a task ended. One that was stopped or crashed leaves none, and
// only this file counts: the queue forgets exit codes.
type report struct {
	// Failures holds the cause for each unit that failed, by its ID.
	Failures map[string]string `json:",omitempty"`
	// Refusal says why the node could run none of the units.
	Refusal string `json:",omitempty"`
}

// OpenTask returns the task that Slurm started this process for.
func OpenTask(folder string) (*Task, error) {
	m, err := readJSON[manifest](filepath.Join(folder, manifestFile))
	if err != nil {
		return nil, fmt.Errorf("reading the tasks of a Slurm array: %w", err)
	}
	given := cmp.Or(os.Getenv("SLURM_ARRAY_TASK_ID"), "0")
	index, err := strconv.Atoi(given)
	if err != nil || index < 0 || index >= len(m.Tasks) {
		return nil, fmt.Errorf("SLURM_ARRAY_TASK_ID is %s, and %s has %d tasks, counted from 0", given, folder, len(m.Tasks))
	}
	l := m.Tasks[index]
	if l.Recipe < 0 || l.Recipe >= len(m.Recipes) || len(l.IDs) == 0 || len(l.IDs) != len(l.Orders) {
		return nil, fmt.Errorf("%s is damaged", filepath.Join(folder, manifestFile))
	}
	return &Task{Recipe: m.Recipes[l.Recipe], Orders: l.Orders, ids: l.IDs, report: reportPath(folder, index)}, nil
}

// Finish reports a cause of failure for each order, or "" for one whose result is stored.
func (t *Task) Finish(failures []string) error {
	r := report{Failures: map[string]string{}}
	for i, cause := range failures {
		if cause != "" {
			r.Failures[t.ids[i]] = cause
		}
	}
	return writeJSON(t.report, r)
}

// Refuse reports that this node cannot make what was ordered, which ends the whole run.
func (t *Task) Refuse(cause error) error {
	node := cmp.Or(os.Getenv("SLURMD_NODENAME"), "a node")
	return writeJSON(t.report, report{Refusal: fmt.Sprintf("on %s, %v", node, cause)})
}

// Remains is a folder that Cluster.Run has made: an array's, or a program's.
type Remains struct {
	Name string
	// Queued tells that the queue has a live task that needs the folder, and
	// Needed that there may be one.
	Queued, Needed bool
}

var (
	arrayFolder   = regexp.MustCompile(`^` + namePrefix + `\d{4}-\d{6}-[a-z2-7]{6}$`)
	programFolder = regexp.MustCompile(`^program-[0-9a-f]{16}$`)
)

// Inspect lists the folders in a Cluster's Dir. It asks the queue only about
// arrays with tasks that have not reported. Where that cannot tell, as of
// another user's, they count as needed.
func Inspect(ctx context.Context, dir string) (all []Remains) {
	entries, _ := os.ReadDir(dir) // Without a list, nothing is removed.
	ask := sync.OnceValues(func() (map[place]entry, error) { return readQueue(ctx) })
	var programs []string
	var needed bool
	for _, e := range entries {
		if e.IsDir() && programFolder.MatchString(e.Name()) {
			programs = append(programs, e.Name())
		}
		if !e.IsDir() || !arrayFolder.MatchString(e.Name()) {
			continue
		}
		r := Remains{Name: e.Name()}
		if folder := filepath.Join(dir, e.Name()); !reported(folder) {
			queue, err := ask()
			for at, task := range queue {
				r.Queued = r.Queued || at.array == r.Name && !task.ended()
			}
			r.Needed = r.Queued || err != nil || !owned(folder)
		}
		all, needed = append(all, r), needed || r.Needed
	}
	for _, name := range programs {
		all = append(all, Remains{Name: name, Needed: needed})
	}
	return all
}

// reported tells that every task of an array has come to its end.
func reported(folder string) bool {
	m, err := readJSON[manifest](filepath.Join(folder, manifestFile))
	for i := 0; err == nil && i < len(m.Tasks); i++ {
		_, err = os.Stat(reportPath(folder, i))
	}
	return err == nil
}
