package main

import (
	"errors"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

// ownMounts runs the test again in a process whose mounts no other sees, and
// tells whether this is that process.
func ownMounts(t *testing.T) bool {
	const mark = "REPRODUCE_TEST_OWN_MOUNTS"
	if os.Getenv(mark) != "" {
		return true
	}
	cmd := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$", "-test.v")
	cmd.Env = append(cmd.Environ(), mark+"=1")
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
	}
	out, err := cmd.CombinedOutput()
	if _, ran := errors.AsType[*exec.ExitError](err); ran {
		t.Fatalf("%s", out)
	}
	if err != nil || strings.Contains(string(out), "--- SKIP") {
		t.Skipf("this system lets a test mount nothing: %v\n%s", err, out)
	}
	return false
}

// mount makes a folder a small disk of its own.
func (r rig) mount(folder string) {
	r.check(os.MkdirAll(r.path(folder), 0o777))
	if err := syscall.Mount("tmpfs", r.path(folder), "tmpfs", 0, "size=4m"); err != nil {
		r.Skip(err)
	}
	r.Cleanup(func() { r.check(syscall.Unmount(r.path(folder), 0)) })
}

// fill leaves so many pages free on a folder's disk, until free is called.
func (r rig) fill(folder string, pages int) (free func()) {
	path := r.path(folder + "/filler")
	var disk syscall.Statfs_t
	r.check(syscall.Statfs(r.path(folder), &disk))
	r.check(os.WriteFile(path, make([]byte, (int(disk.Bavail)-pages)*os.Getpagesize()), 0o666))
	return func() { r.check(os.Remove(path)) }
}

// The result folder is a mount point here, and its scores are on yet another disk.
func TestFullDisks(t *testing.T) {
	if !ownMounts(t) {
		return
	}
	const full = "no space left on device"
	r := newRig(t)
	for _, folder := range []string{"out/e", "out/e/scores", "cache"} {
		r.mount(folder)
	}
	r.command("-save-models").exits(0)
	before := r.files("out")

	free := r.fill("out/e", 0)
	r.command("-seed", "2").exits(2, "cannot write to out/e: "+full)
	free()
	for folder, pages := range map[string]int{"out/e": 30, "out/e/scores": 2} {
		free = r.fill(folder, pages)
		r.command("-seed", "2").exits(1, "cannot write "+folder, full+"; free some space")
		free()
		r.wantFiles("out", before)
	}

	// One page lets a run start, and takes one file.
	free = r.fill("cache", 1)
	r.command("-save-models", "-force").exits(1, "saving the model", full+"; free some space", "keep those results")
	r.wantTimeless("out", r.timeless(before))
	free()
	free = r.fill("cache", 1)
	r.command("-seed", "3").exits(0, "could not be cached", full)
	free()
	r.command("earlier", "prune", "out").exits(0)
	r.command("-seed", "3", "-out", "calm").exits(0)
	r.wantTimeless("out", r.timeless(r.files("calm")))
}
