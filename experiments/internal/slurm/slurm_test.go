//go:build unix

package slurm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// bench is a cluster of stand-in commands. A test plays the scheduler between
// the rounds of a run, so nothing races.
//
// sbatch appends an array's tasks to the file queue, which squeue prints. Each
// command first sources the file <name>.hook, if there is one.
type bench struct {
	*testing.T
	dir    string
	log    strings.Builder
	stored map[string]bool
	causes map[string]string
}

func newBench(t *testing.T) *bench {
	b := &bench{T: t, dir: t.TempDir(), stored: map[string]bool{}, causes: map[string]string{}}
	for name, body := range map[string]string{
		"scontrol": `echo 'MaxArraySize            = 3'`,
		"squeue":   `cat queue`,
		"scancel":  `echo "$*" >> cancelled`,
		"sbatch": `echo "$*" >> submitted
id=$(wc -l < submitted | tr -d ' ')
if [ -z "$last" ]; then echo "$id|N/A|PENDING|$name|None" >> queue; fi
for i in $(seq 0 "${last:--1}"); do echo "$id|$i|PENDING|$name|Priority"; done >> queue
if [ -f sbatch.after ]; then . ./sbatch.after; fi
echo "a site's banner"; echo "$id;cluster"`,
	} {
		b.write(name, fmt.Sprintf(`#!/bin/sh
cd %s
for a; do case $a in --array=0-*) last=${a#*0-};; --job-name=*) name=${a#*=};; esac; done
if [ -f %s.hook ]; then . ./%[2]s.hook; fi
%s
`, Quote(b.dir), name, body))
	}
	b.write("queue", "77|N/A|RUNNING|some|body else's|None\n78|0|RUNNING|"+namePrefix+"of-another-cache|None\n")
	t.Setenv("PATH", b.dir+":"+os.Getenv("PATH"))
	return b
}

func (b *bench) write(name, text string) {
	if err := os.WriteFile(filepath.Join(b.dir, name), []byte(text), 0o755); err != nil {
		b.Fatal(err)
	}
}

func (b *bench) lines(name string) []string {
	text, _ := os.ReadFile(filepath.Join(b.dir, name))
	return strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
}

func (b *bench) cluster() Cluster {
	return Cluster{
		Dir: filepath.Join(b.dir, "shared 100%"), Log: &b.log,
		pace: pace{first: time.Millisecond, last: time.Millisecond, lag: time.Minute, outage: time.Minute},
	}
}

// units makes one for each letter.
func (b *bench) units(ids string) []*Unit {
	var units []*Unit
	for id := range strings.SplitSeq(ids, "") {
		units = append(units, &Unit{
			ID: id, Name: id, Recipe: json.RawMessage(`{}`), Order: json.RawMessage(strconv.Quote(id)),
			Collect: func() bool { return b.stored[id] },
			Fail:    func(cause string) { b.causes[id] = cause },
		})
	}
	return units
}

// start returns a run that the test drives, one round at a time.
func (b *bench) start(c Cluster, units []*Unit) *run {
	r, err := c.newRun(b.Context(), "program", units)
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = r.lock.Close() })
	b.round(r)
	return r
}

func (b *bench) round(r *run) {
	b.Helper()
	if err := r.round(b.Context()); err != nil {
		b.Fatalf("%v\n%s", err, &b.log)
	}
}

// set gives a task another state, or with "" takes it off the queue.
func (b *bench) set(id, state string) {
	var text string
	for _, line := range b.lines("queue") {
		f := strings.Split(line, "|")
		if strings.TrimSuffix(f[0]+"_"+f[1], "_N/A") == id {
			f[2] = state
		}
		if f[2] != "" {
			text += strings.Join(f, "|") + "\n"
		}
	}
	b.write("queue", text)
}

// open does what a node does first.
func (b *bench) open(id string) *Task {
	b.Helper()
	job, index, _ := strings.Cut(id, "_")
	n, _ := strconv.Atoi(job)
	_, name, _ := strings.Cut(b.lines("submitted")[n-1], "--job-name=")
	b.Setenv("SLURM_ARRAY_TASK_ID", index)
	task, err := OpenTask(filepath.Join(b.cluster().Dir, strings.Fields(name)[0]))
	if err != nil {
		b.Fatal(err)
	}
	return task
}

// complete has the tasks do their units.
func (b *bench) complete(ids ...string) {
	b.Helper()
	for _, id := range ids {
		task := b.open(id)
		for _, unit := range task.ids {
			b.stored[unit] = true
		}
		if err := task.Finish(make([]string, len(task.ids))); err != nil {
			b.Fatal(err)
		}
		b.set(id, "COMPLETED")
	}
}

// wantSubmitted checks all that sbatch has taken: arrays are parted by " | ", and tasks by " ".
func (b *bench) wantSubmitted(want string) {
	b.Helper()
	var arrays []string
	for i, line := range b.lines("submitted") {
		last := 0
		_, _ = fmt.Sscanf(line, "--array=0-%d", &last)
		var tasks []string
		for index := range last + 1 {
			tasks = append(tasks, strings.Join(b.open(fmt.Sprintf("%d_%d", i+1, index)).ids, ""))
		}
		arrays = append(arrays, strings.Join(tasks, " "))
	}
	if got := strings.Join(arrays, " | "); got != want {
		b.Fatalf("submitted %q, want %q\n%s", got, want, &b.log)
	}
}

func (b *bench) wantEnded(r *run, want string) {
	b.Helper()
	var got string
	for _, u := range r.units {
		if u.ended {
			got += u.ID
		}
	}
	if got != want {
		b.Fatalf("ended %q, want %q\n%s", got, want, &b.log)
	}
}

func (b *bench) wantIn(text string, parts ...string) {
	b.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			b.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func TestArraysKeepToTheLimitAndCarryTheOptions(t *testing.T) {
	b := newBench(t)
	c, units := b.cluster(), b.units("abcdefg")
	c.Options = Options{Partition: "p", Account: "lab", Time: "1:30:00", CPUs: 2, Extra: []string{"--qos=high"}}
	units[0].Group, units[2].Group, units[6].Bytes = "g", "g", 3<<30
	r := b.start(c, units)
	b.wantSubmitted("ac b d | e f | g")
	b.wantIn(b.lines("submitted")[0], "--cpus-per-task=2 --mem=1G --partition=p --account=lab --time=1:30:00 --qos=high ", "shared 100%%/")
	b.wantIn(b.lines("submitted")[2], "--mem=5G")
	b.complete("1_0", "2_1")
	b.round(r)
	b.wantEnded(r, "acf")
	b.wantSubmitted("ac b d | e f | g")
}

func TestArrayLimits(t *testing.T) {
	for name, c := range map[string]struct{ scontrol, sbatch, want string }{
		"max_array_tasks": {scontrol: `echo 'SchedulerParameters = bf_continue,max_array_tasks=2'`, want: "a b | c d"},
		"no arrays":       {scontrol: `echo 'MaxArraySize = 0'; exit`, want: "a | b | c | d"},
		"no scontrol": {
			scontrol: `exit 1`, want: "a b | c d",
			sbatch: `if [ $last -gt 1 ]; then echo 'sbatch: error: Invalid job array specification' >&2; exit 1; fi`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBench(t)
			b.write("scontrol.hook", c.scontrol)
			b.write("sbatch.hook", c.sbatch)
			b.round(b.start(b.cluster(), b.units("abcd")))
			b.wantSubmitted(c.want)
		})
	}
}

func TestAFullQueueIsFilledAsItDrains(t *testing.T) {
	for name, refusal := range map[string]string{
		"a user's limit": `echo 'sbatch: error: QOSMaxSubmitJobPerUserLimit' >&2; exit 1`,
		"MaxJobCount":    `echo 'sbatch: error: Slurm temporarily unable to accept job, sleeping and retrying' >&2; exec sleep 600`,
	} {
		t.Run(name, func(t *testing.T) {
			b := newBench(t)
			b.write("sbatch.hook", `if [ $(($(grep -c PENDING queue) + last)) -ge 2 ]; then `+refusal+`; fi`)
			r := b.start(b.cluster(), b.units("abc"))
			b.wantSubmitted("a | b")
			b.complete("1_0")
			b.round(r)
			b.wantSubmitted("a | b | c")
		})
	}
}

func TestAStageComesFirst(t *testing.T) {
	b := newBench(t)
	staged := func() []*Unit {
		units := b.units("Sabc")
		units[0].Collect, units[1].After, units[2].After = nil, units[0], units[0]
		return units
	}
	r := b.start(b.cluster(), staged())
	b.round(r)
	b.wantSubmitted("S c")
	b.complete("1_0")
	b.round(r)
	b.wantSubmitted("S c | a b")

	// A second submitter finds nothing that waits for the stage.
	b.start(b.cluster(), staged())
	b.wantSubmitted("S c | a b")
}

func TestALostStageFailsItsUnits(t *testing.T) {
	b := newBench(t)
	units := b.units("Sa")
	units[0].Collect, units[1].After = nil, units[0]
	r := b.start(b.cluster(), units)
	for _, id := range []string{"1_0", "2_0", "3_0"} {
		b.set(id, "OUT_OF_MEMORY")
		b.round(r)
	}
	b.wantSubmitted("S | S | S")
	b.wantIn(b.lines("submitted")[2], "--mem=4G")
	b.wantIn(b.causes["a"], "S: ", "-slurm-memory")
}

func TestATimeOutThatRepeats(t *testing.T) {
	b := newBench(t)
	units := b.units("abc")
	for _, u := range units {
		u.Group = "g"
	}
	r := b.start(b.cluster(), units)
	b.stored["a"] = true
	b.set("1_0", "TIMEOUT")
	b.round(r)
	b.wantSubmitted("abc | b c")
	b.complete("2_1")
	for _, id := range []string{"2_0", "3_0"} {
		b.set(id, "TIMEOUT")
		b.round(r)
	}
	b.wantSubmitted("abc | b c | b")
	b.wantEnded(r, "abc")
	if len(b.causes) != 1 {
		t.Errorf("failures: %q", b.causes)
	}
	b.wantIn(b.causes["b"], "3 times", "ran out of time", "-slurm-time")
	b.wantIn(b.log.String(), "task 1_0 ran out of time; submitting again (attempt 2 of 3): b, c", "left no log")
}

func TestACancelledGroupStaysTogether(t *testing.T) {
	b := newBench(t)
	units := b.units("ab")
	units[0].Group, units[1].Group = "g", "g"
	r := b.start(b.cluster(), units)
	b.set("1_0", "CANCELLED")
	b.round(r)
	b.wantSubmitted("ab | ab")
}

func TestARequeuedTaskIsNotSubmittedAgain(t *testing.T) {
	b := newBench(t)
	c := b.cluster()
	c.pace.settle = time.Minute
	r := b.start(c, b.units("a"))
	for _, state := range []string{"RUNNING", "COMPLETING", "PREEMPTED", "A_FUTURE_STATE", "PENDING", "RUNNING"} {
		b.set("1_0", state)
		b.round(r)
	}
	b.wantSubmitted("a")
	b.wantIn(b.log.String(), "task 1_0 was requeued")
}

func TestLateFilesAreAwaited(t *testing.T) {
	b := newBench(t)
	r := b.start(b.cluster(), b.units("ab"))
	b.set("1_0", "COMPLETED")
	b.set("1_1", "RUNNING")
	b.round(r)
	b.set("1_1", "")
	b.round(r) // No report shows.
	b.complete("1_0", "1_1")
	clear(b.stored)
	b.round(r) // The reports show, and the results do not.
	b.wantEnded(r, "")
	b.stored["a"] = true
	b.round(r)
	b.wantEnded(r, "a")
	b.wantSubmitted("a b")

	r.pace.lag = 0
	b.round(r)
	b.wantSubmitted("a b | b")
}

func TestAnOldResultDoesNotCountForARedo(t *testing.T) {
	b := newBench(t)
	units := b.units("ab")
	b.stored["a"], b.stored["b"], units[0].Redo = true, true, true
	r := b.start(b.cluster(), units)
	b.set("1_0", "")
	b.round(r)
	b.wantSubmitted("a | a")
	b.wantEnded(r, "b")
}

func TestAFailureIsReportedWithItsLogAndNotRepeated(t *testing.T) {
	b := newBench(t)
	r := b.start(b.cluster(), b.units("a"))
	task := b.open("1_0")
	log := logPath(filepath.Dir(task.report), 0)
	if err := errors.Join(os.WriteFile(log, []byte("early\n"+strings.Repeat("x\n", 20)+"last words\n"), 0o644), task.Finish([]string{"diverged"})); err != nil {
		t.Fatal(err)
	}
	b.set("1_0", "FAILED")
	b.round(r)
	b.wantSubmitted("a")
	b.wantIn(b.log.String(), "a failed: diverged", log, "last words")
	if b.causes["a"] != "diverged" || strings.Contains(b.log.String(), "early") {
		t.Errorf("cause %q, and log:\n%s", b.causes["a"], &b.log)
	}
}

func TestASecondSubmitterAdoptsAndCancelsOnlyItsOwnUnits(t *testing.T) {
	b := newBench(t)
	b.start(b.cluster(), b.units("abc"))
	b.set("1_1", "CANCELLED")
	r := b.start(b.cluster(), b.units("abd"))
	b.wantSubmitted("a b c | b d")
	r.cancel(t.Context())
	if got := b.lines("cancelled"); !slices.Equal(got, []string{"--quiet 1_0 2"}) {
		t.Errorf("scancel got %q", got)
	}
}

func TestAnArrayWhoseIDWasNeverHeardIsAdopted(t *testing.T) {
	b := newBench(t)
	b.write("sbatch.after", `echo 'sbatch: error: Socket timed out on send/recv operation' >&2; exit 1`)
	r := b.start(b.cluster(), b.units("ab"))
	r.cancel(t.Context())
	b.wantIn(strings.Join(b.lines("cancelled"), ""), "--name="+namePrefix)
	b.round(r)
	b.wantSubmitted("a b")
	b.wantIn(b.log.String(), "adopted 2 tasks")
}

func TestNothingIsSubmittedWhileAnotherProcessSubmits(t *testing.T) {
	b := newBench(t)
	other := b.start(b.cluster(), nil)
	if !tryLock(other.lock) {
		t.Fatal("the lock is not free between rounds")
	}
	r := b.start(b.cluster(), b.units("a"))
	b.wantSubmitted("")
	unlock(other.lock)
	b.round(r)
	b.wantSubmitted("a")
}

func TestSqueueMayFailForAWhile(t *testing.T) {
	b := newBench(t)
	r := b.start(b.cluster(), b.units("ab"))
	b.write("squeue.hook", `echo 'slurm_load_jobs error: Unable to contact slurm controller' >&2; exit 1`)
	b.complete("1_0")
	b.round(r)
	b.round(r)
	b.wantEnded(r, "a")
	b.wantSubmitted("a b")

	c := b.cluster()
	c.pace.outage = time.Nanosecond
	err := c.Run(t.Context(), b.units("b"))
	if !errors.Is(err, errOutage) || len(b.lines("cancelled")) > 0 {
		t.Errorf("error %v; scancel got %q", err, b.lines("cancelled"))
	}
}

func TestAMachineWithoutAClusterIsNotWaitedFor(t *testing.T) {
	b := newBench(t)
	b.write("squeue.hook", `echo 'squeue: fatal: Could not establish a configuration source' >&2; exit 1`)
	if err := b.cluster().Run(t.Context(), b.units("a")); !errors.Is(err, ErrSetup) {
		t.Errorf("error %v", err)
	}
}

func TestARefusalCancelsTheRest(t *testing.T) {
	b := newBench(t)
	b.write("sbatch.hook", `if [ -f submitted ]; then echo 'sbatch: error: Invalid account' >&2; exit 1; fi`)
	err := b.cluster().Run(t.Context(), b.units("abcd"))
	if !errors.Is(err, ErrSetup) || !slices.Equal(b.lines("cancelled"), []string{"--quiet 1"}) {
		t.Fatalf("error %v; scancel got %q", err, b.lines("cancelled"))
	}
	b.wantIn(err.Error(), "Invalid account", "--mem=1G")
}

func TestANodeMayRefuse(t *testing.T) {
	b := newBench(t)
	r := b.start(b.cluster(), b.units("a"))
	t.Setenv("SLURMD_NODENAME", "n7")
	if err := b.open("1_0").Refuse(errors.New("the data differs")); err != nil {
		t.Fatal(err)
	}
	err := r.round(t.Context())
	if !errors.Is(err, ErrSetup) {
		t.Fatalf("error %v", err)
	}
	b.wantIn(err.Error(), "on n7, the data differs", "0.log")
}

func TestAFailedCancelSaysWhatToRun(t *testing.T) {
	b := newBench(t)
	b.write("scancel.hook", `echo 'scancel: error: Unable to contact slurm controller' >&2; exit 1`)
	ctx, stop := context.WithCancel(t.Context())
	units := b.units("a")
	c := b.cluster()
	c.Log = writerFunc(func(p []byte) (int, error) { stop(); return b.log.Write(p) })
	if err := c.Run(ctx, units); !errors.Is(err, context.Canceled) {
		t.Fatalf("error %v", err)
	}
	b.wantIn(b.log.String(), "run scancel 1\n")
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestEnvironment(t *testing.T) {
	got := environment(strings.Fields(`HOME=/h SLURM_JOB_ID=1 SLURM_ARRAY_TASK_ID=9 SLURM_MEM_PER_CPU=1 SLURM_CONF=/c
		SBATCH_ACCOUNT=lab SBATCH_WAIT=1 SBATCH_ARRAY_INX=0-9 SBATCH_CLUSTERS=far SQUEUE_PARTITION=p SCANCEL_STATE=PD`))
	if want := strings.Fields("HOME=/h SLURM_CONF=/c SBATCH_ACCOUNT=lab SLURM_CLUSTERS=far"); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOptions(t *testing.T) {
	for want, o := range map[string]Options{
		"-slurm-time is":          {Time: "2h"},
		"-slurm-memory is":        {Memory: "1.5G"},
		"-slurm-cpus is":          {CPUs: -1},
		"one long option":         {Extra: []string{"-p", "gpu"}},
		"give it as -slurm-time":  {Extra: []string{"--time=5"}},
		"followed with --job-nam": {Extra: []string{"--job-nam=x"}},
	} {
		if err := o.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", o, err, want)
		}
	}
	o := Options{Time: "2-12:00", Extra: []string{"--time-min=5", "--exclusive", "--nodelist=a", "--mem-per-cpu=2G"}}
	if err := o.Check(); err != nil || slices.Contains(o.resources(1), "--mem=1G") {
		t.Errorf("error %v; sbatch would get %q", err, o.resources(1))
	}
}

func TestSackVariablesArePassedOn(t *testing.T) {
	all := []string{"SLURM_SACK_SOCKET=s", "SLURM_SACK_KEY=k", "SLURM_SACK_JWKS=j"}
	if got := environment(all); !slices.Equal(got, all) {
		t.Errorf("got %q", got)
	}
}

func TestAClusterThatRefusesMem(t *testing.T) {
	b := newBench(t)
	b.write("sbatch.hook", `case "$*" in *--mem*) echo 'sbatch: error: Memory specification can not be satisfied' >&2; exit 1;; esac`)
	c := b.cluster()
	if err := c.Run(t.Context(), b.units("a")); !errors.Is(err, ErrSetup) || !strings.Contains(err.Error(), "-slurm-memory none") {
		t.Errorf("got %v", err)
	}
	c.Options.Memory = "none"
	if err := c.Check(); err != nil {
		t.Fatal(err)
	}
	b.start(c, b.units("a"))
	b.wantSubmitted("a")
}

// pend gives the first task a reason for waiting.
func (b *bench) pend(r *run, reason string) {
	b.write("queue", "1|0|PENDING|"+r.tasks[0].array+"|"+reason+"\n")
}

func TestOnlyTasksThatCanNeverStartStopTheRun(t *testing.T) {
	for never, reasons := range map[bool]string{
		true: `AccountNotAllowed QOSNotAllowed QOSMinCpuNotSatisfied QOSMinGRES QOSMinMemory MaxMemPerLimit AssocMaxCpuPerNode
			QOSMaxMemoryPerNode JobHoldMaxRequeue launch_failed_requeued_held PartitionTimeLimit QOSMaxWallDurationPerJobLimit InvalidQOS`,
		false: `None Priority Resources JobHeldUser JobHeldAdmin PartitionDown PartitionNodeLimit QOSMaxJobsPerUserLimit
			QOSMaxMemoryPerUser MaxMemoryPerAccount AssocMaxJobsLimit AssocGrpCpuLimit JobArrayTaskLimit ReqNodeNotAvail`,
	} {
		for reason := range strings.FieldsSeq(reasons) {
			b := newBench(t)
			r := b.start(b.cluster(), b.units("a"))
			b.pend(r, reason)
			if err := r.round(t.Context()); errors.Is(err, ErrSetup) != never || never && !strings.Contains(err.Error(), reason) {
				t.Errorf("%s: got %v", reason, err)
			}
		}
	}
}

func TestAReasonMustLastAndHoldForEveryPartition(t *testing.T) {
	b := newBench(t)
	c := b.cluster()
	c.pace.barred = time.Minute
	r := b.start(c, b.units("a"))
	b.pend(r, "InvalidAccount")
	b.round(r)
	r.tasks[0].barred = time.Now().Add(-time.Hour)
	for _, reason := range []string{"Priority", "InvalidAccount"} {
		b.pend(r, reason)
		b.round(r)
	}
	r.pace.barred, r.Options.Partition = 0, "short,long"
	b.pend(r, "PartitionTimeLimit")
	b.round(r)
}

func TestATaskThatCanNeverStartIsCancelled(t *testing.T) {
	b := newBench(t)
	b.write("squeue.hook", `sed 's/Priority/QOSNotAllowed/' queue; exit`)
	if err := b.cluster().Run(t.Context(), b.units("a")); !errors.Is(err, ErrSetup) || len(b.lines("cancelled")) != 1 {
		t.Errorf("got %v, and cancelled %q", err, b.lines("cancelled"))
	}
}
