package dense

import "sync/atomic"

// A Task is work that can be cut into any number of parts, which may run at once.
// Its result must not depend on their number.
type Task interface {
	Part(i, of int)
}

// Share runs t in at most the given number of parts: one here, and one on each lent
// core that is free. A panic in any part is raised here, once all have ended.
func Share(t Task, most int) {
	first, n := spare.hire(most - 1)
	if n == 0 {
		t.Part(0, 1)
		return
	}
	for a, i := first, 1; a != nil; a, i = a.next, i+1 {
		a.offer(part{t, i, n + 1})
	}
	panicked := part{t, 0, n + 1}.attempt()
	for first != nil {
		a := first
		first = a.next
		if p := a.collect(); p != nil {
			panicked = p
		}
		a.hired.Unlock()
	}
	if panicked != nil {
		panic(panicked)
	}
}

// Each calls do for so many items, a step of them at a time, on as many threads as are free.
func Each(items, step int, do func(from, to int)) {
	Share(&queue{items: items, step: step, do: do}, ceilDiv(items, step))
}

// A queue is a Task whose parts take whatever step is next.
type queue struct {
	items, step int
	do          func(from, to int)
	taken       atomic.Int64
}

func (q *queue) Part(_, _ int) {
	for {
		to := int(q.taken.Add(int64(q.step)))
		if to-q.step >= q.items {
			return
		}
		q.do(to-q.step, min(to, q.items))
	}
}

// A thread gains nothing on fewer multiply-adds than minPartWork.
const minPartWork = 350_000

// MostParts returns how many threads can gain on so many items, which take so many
// multiply-adds each, and are cut in whole steps.
func MostParts(items, step, workEach int) int {
	return min(items/step, items/ceilDiv(minPartWork, max(workEach, 1)))
}

// Cut returns the items of part i, when so many are cut into even parts of whole steps.
func Cut(items, step, i, of int) (from, to int) {
	steps := ceilDiv(items, step)
	return min(ceilDiv(steps*i, of)*step, items), min(ceilDiv(steps*(i+1), of)*step, items)
}

type part struct {
	task  Task
	i, of int
}

func (p part) attempt() (panicked any) {
	defer func() { panicked = recover() }()
	p.task.Part(p.i, p.of)
	return nil
}
