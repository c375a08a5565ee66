package slurm

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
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
