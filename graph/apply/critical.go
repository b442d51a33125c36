package apply

import (
	"cmp"
	"slices"
	"time"

	"planwalk/graph"
	"planwalk/internal/parallel"
)

func (t *Timeline) findCriticalPath() {
	for i := t.last; i >= 0; i = t.Runs[i].releasedBy {
		if run := &t.Runs[i]; !run.IsJoin() {
			run.Critical, t.CriticalPath = true, append(t.CriticalPath, run.Operation)
		}
	}
	slices.Reverse(t.CriticalPath)

	latestEnd := slices.Repeat([]time.Duration{t.Total}, len(t.Runs))
	for _, i := range slices.Backward(t.sequence) {
		run := &t.Runs[i]
		t.Guessed = t.Guessed || run.Guessed()
		if !run.Critical {
			run.Slack = max(0, latestEnd[i]-run.End)
		}
		latestStart := run.Start + run.Slack
		for _, wait := range run.WaitsFor {
			latestEnd[wait.On.Index] = min(latestEnd[wait.On.Index], latestStart)
		}
		if run.forSlot {
			latestEnd[run.releasedBy] = min(latestEnd[run.releasedBy], latestStart)
		}
	}
}

// WaitedForSlot reports whether the run was ready while every slot was taken.
func (r *Run) WaitedForSlot() bool { return r.forSlot }

// Point is the total time at one parallelism.
type Point struct {
	Parallelism int
	Total       time.Duration
}

// Curve gives the total time at rising parallelism, the timeline's own included, until more slots gain nothing.
func (t *Timeline) Curve() []Point {
	levels := []int{1, 2, 3, 5, 10, 20, 30, 50, 100, 200, t.Parallelism}
	slices.Sort(levels)
	levels, waits := append(slices.Compact(levels), len(t.Runs)), t.waits(nil)
	halves := slices.Collect(slices.Chunk(levels, (len(levels)+1)/2))
	totals := slices.Concat(parallel.Map(halves, func(levels []int) (totals []time.Duration) {
		rerun := t.rerunner()
		for _, level := range levels {
			totals = append(totals, rerun(level, waits))
		}
		return totals
	})...)
	last := len(levels) - 1
	var points []Point
	for i, level := range levels[:last] {
		if n := len(points); n == 0 || points[n-1].Total != totals[last] || level == t.Parallelism {
			points = append(points, Point{level, totals[i]})
		}
	}
	return points
}

// Cost is how much sooner the apply would end without one entry of a depends_on.
type Cost struct {
	Edge graph.Edge
	Time time.Duration
}

// maxCosts bounds the simulations that one call of DependsOnCosts runs.
const maxCosts = 20

// DependsOnCosts weighs the depends_on entries on the critical path, the dearest first. Of a path with more
// than 20, it takes the last 20.
func (t *Timeline) DependsOnCosts() []Cost {
	var edges []*graph.Edge
	for i := t.last; i >= 0 && len(edges) < maxCosts; i = t.Runs[i].releasedBy {
		for _, wait := range t.Runs[i].WaitsFor {
			if wait.dependsOn() && wait.On.Index == t.releaser(i) && !slices.Contains(edges, wait.Edge) {
				edges = append(edges, wait.Edge)
			}
		}
	}
	if len(edges) == 0 {
		return nil
	}
	rerun := t.rerunner()
	total := rerun(t.Parallelism, t.waits(nil))
	costs := make([]Cost, len(edges))
	for i, edge := range slices.Backward(edges) {
		costs[len(edges)-1-i] = Cost{*edge, max(0, total-rerun(t.Parallelism, t.waits(edge)))}
	}
	slices.SortStableFunc(costs, func(a, b Cost) int { return cmp.Compare(b.Time, a.Time) })
	return costs
}

// releaser is the run that a run waited for last, or -1 if a slot came later still.
func (t *Timeline) releaser(i int) int {
	if t.Runs[i].forSlot {
		return -1
	}
	return t.Runs[i].releasedBy
}

// rerunner gives a function that schedules the runs again, each as long as it was and with the same outcome.
// Its calls share their memory, so one goroutine may use it.
func (t *Timeline) rerunner() func(parallelism int, waits waits) time.Duration {
	runs, segments := make([]Run, len(t.Runs)), make([]Segment, len(t.Runs))
	return func(parallelism int, waits waits) time.Duration {
		for i := range t.Runs {
			run := &t.Runs[i]
			segments[i] = Segment{End: run.End - run.Start, Status: run.Status}
			runs[i] = Run{Operation: run.Operation, Segments: segments[i : i+1]}
		}
		again := &Timeline{Runs: runs, Parallelism: max(1, parallelism), totalOnly: true}
		again.schedule(waits)
		return again.Total
	}
}
