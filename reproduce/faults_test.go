//go:build unix

package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/gofrs/flock"
)

const diverge = "methods.chbm.params.learning_rate=1e30"

// limited lets the process write no file beyond so many blocks, as on a full disk.
func (p *process) limited(blocks string) *process {
	p.Path, p.Args = "/bin/sh", append([]string{"sh", "-c", `ulimit -f ` + blocks + ` && exec "$@"`, "sh"}, p.Args...)
	return p
}

func TestFailedWriteLeavesTheFolderAsItWas(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.command().exits(0)
	before := r.files("out")
	// The tables and the cache entries fit, and the figures do not.
	failed := r.command("-seed", "2").limited("32").exits(1, "cannot write out/e/", "file too large", "ulimit -f", "lost nothing")
	if strings.Contains(failed.said(), ".publishing") {
		t.Errorf("the message names a temporary file:\n%s", failed.said())
	}
	r.wantFiles("out", before)
	r.command("report", "out").limited("32").exits(1, "file too large")
	r.wantFiles("out", before)
	r.command("-seed", "2").exits(0, "6 cached, 0 to run")
}

func TestFailedWriteLeavesNoHalfSweep(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.command("-sweep", "seed=1,2").exits(0)
	before := r.files("out")
	r.command("-sweep", "seed=1,3").limited("32").exits(1, "cannot write out/sweep/e/seed-2/", "file too large")
	r.wantFiles("out", before)
}

func TestFailedRunKeepsWhatTheFolderHeld(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.command("-save-models").exits(0)
	before := r.files("out/e")
	for range 2 { // The second failure has nothing more to lose.
		r.command("-methods", "chbm", "-set", diverge).exits(1, "3 of 3 jobs failed", "lower the learning rate")
	}
	before["kept.json"] = r.files("out/e/earlier/1")["kept.json"]
	r.wantFiles("out/e/earlier/1", before)
	if summary := r.files("out/e")["summary.csv"]; !strings.Contains(summary, ",failed,") || r.has("out/e/earlier/2") || r.has("out/e/models/d/chbm") {
		t.Errorf("the folder holds %q and the summary\n%s", differences(r.files("out/e"), nil), summary)
	}
	r.command("-methods", "chbm", "-set", diverge, "-seed", "2").exits(1, "kept in out/e/earlier/2")
	r.wantFiles("out/e/earlier/1", before)
	r.command("report", "out/e/earlier/1").exits(0)
}

func TestUnwritableContentsAreFoundBeforeTraining(t *testing.T) {
	r := newRig(t)
	asUser := func(p *process) *process { return p }
	if os.Getuid() == 0 { // Permissions do not bind root.
		program, err := exec.LookPath("reproduce")
		r.check(err)
		content, err := os.ReadFile(program)
		r.check(err)
		r.check(os.WriteFile(r.path("reproduce"), content, 0o755))
		r.check(os.Chmod(filepath.Dir(r.dir), 0o755))
		r.check(os.Chmod(r.dir, 0o777))
		asUser = func(p *process) *process {
			p.Path, p.SysProcAttr = r.path("reproduce"), &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
			return p
		}
	}
	asUser(r.command("-methods", "cosine")).exits(0)
	before := r.files("out")
	for _, folder := range []string{"out", "out/e", "out/e/scores/d/cosine", "cache", "cache/jobs"} {
		r.check(os.Chmod(r.path(folder), 0o555))
		refused := asUser(r.command()).exits(2, folder+": permission denied", "choose another folder")
		if strings.Contains(refused.said(), "to run") {
			t.Errorf("%s was found late:\n%s", folder, refused.said())
		}
		r.check(os.Chmod(r.path(folder), 0o755))
	}

	chmodAll := func(mode fs.FileMode) {
		r.check(filepath.WalkDir(r.path("out"), func(path string, _ fs.DirEntry, _ error) error { return os.Chmod(path, mode) }))
	}
	chmodAll(0o555)
	defer chmodAll(0o755)
	asUser(r.command("compare", "out", "out")).exits(0)
	asUser(r.command("report", "out/e")).exits(1, "make its folder writable")
	r.wantFiles("out", before)
}

// holdLock stands in for a process that is writing to the folder.
func (r rig) holdLock(folder string) *flock.Flock {
	r.write(folder+"/.publishing/holder", "process 42 on far")
	l := flock.New(r.path(folder + "/.publishing/lock"))
	r.check(l.Lock())
	return l
}

func TestTwoSubsetsAtOnceBothEndUpInTheFolder(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.command("-out", "whole").exits(0)
	l := r.holdLock("out/e")
	both := []*process{r.command("-methods", "cosine").start(), r.command("-methods", "chbm").start()}
	for _, p := range both {
		p.awaitWords("waiting for")
	}
	r.check(l.Unlock())
	for _, p := range both {
		p.exits(0, "waiting for process 42 on far, which is writing to out/e")
	}
	r.wantTimeless("out", r.timeless(r.files("whole")))
}

func TestSignalsStopEveryPhase(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.command().exits(0)
	before := r.files("out")
	stop := func(p *process, signal syscall.Signal) {
		t.Helper()
		r.check(p.Process.Signal(signal))
		p.exits(130, "run the same command again")
	}

	// Reading from a pipe that stays silent heeds no context.
	r.check(syscall.Mkfifo(r.path("pipe.yaml"), 0o666))
	reading := r.command("-config", "pipe.yaml").start()
	pipe, err := os.OpenFile(r.path("pipe.yaml"), os.O_WRONLY, 0)
	r.check(err)
	stop(reading, syscall.SIGTERM)
	r.check(pipe.Close())

	training := r.command("-set", "methods.chbm.params.epochs=100000000").start()
	training.awaitWords("to run")
	stop(training, syscall.SIGTERM)
	r.wantFiles("out", before)

	l := r.holdLock("out/e")
	waiting := r.command("-seed", "2").start()
	waiting.awaitWords("waiting for")
	stop(waiting, syscall.SIGINT)
	r.check(l.Unlock())
	r.check(os.RemoveAll(r.path("out/e/.publishing")))
	r.wantFiles("out", before)

	l = r.holdLock("out") // The run then cannot end before the signal.
	drawing := r.command("-seed", "2").start()
	drawing.await(func() bool { return r.has("out/e/.publishing") || strings.Contains(drawing.said(), "results are in") })
	stop(drawing, syscall.SIGINT)
	r.check(l.Unlock())
	r.command("-seed", "2").exits(0, "6 cached, 0 to run")
	if r.has("out/e/.publishing") || r.has("out/.publishing") {
		t.Error("the next run left litter")
	}
}

func TestDamagedCacheEntriesAreMadeAgain(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.command().exits(0)
	before := r.timeless(r.files("out"))
	for name, text := range r.files("cache/jobs") {
		r.write("cache/jobs/"+name, text[:len(text)/2])
	}
	r.command().exits(0, "is damaged", "0 cached, 6 to run")
	r.wantTimeless("out", before)
}
