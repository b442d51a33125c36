package schedule

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"planwalk/graph/apply"
	"planwalk/internal/memo"
	"planwalk/model"
)

// Lane is one row of a timeline: the operations that do one thing to the instances of one block.
type Lane struct {
	Action model.Action
	Block  model.Resource
	// Label is the address of its one instance, or the block's with a count: "aws_instance.node ×3".
	Label string
	Runs  []*apply.Run
	// Start and End span the runs that start. With none, both are the time when that is settled.
	Start, End time.Duration
	Critical   bool
}

// blockAction tells lanes apart.
type blockAction struct {
	block  model.Resource
	action model.Action
}

func laneOf(op *apply.Operation) blockAction {
	return blockAction{op.Change.Address.Block(), op.Action}
}

func (s *Schedule) lanes() []*Lane {
	runs := make([]*apply.Run, 0, len(s.Runs))
	for i := range s.Runs {
		if !s.Runs[i].IsJoin() {
			runs = append(runs, &s.Runs[i])
		}
	}
	return s.LanesOf(runs)
}

// LanesOf sorts runs into lanes, the earliest first.
func (s *Schedule) LanesOf(runs []*apply.Run) []*Lane {
	var lanes []*Lane
	for _, group := range memo.GroupBy(runs, func(run *apply.Run) blockAction { return laneOf(run.Operation) }) {
		lanes = append(lanes, s.Lane(group...))
	}
	slices.SortStableFunc(lanes, func(a, b *Lane) int { return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End)) })
	return lanes
}

// Lane puts runs of one action and block in a row of their own.
func (s *Schedule) Lane(runs ...*apply.Run) *Lane {
	first := runs[0]
	lane := &Lane{Action: first.Action, Block: first.Change.Address.Block(), Runs: runs, Start: first.Start, End: first.End}
	if lane.Label = s.stack.Label(first.Change); len(runs) > 1 {
		lane.Label = fmt.Sprintf("%s ×%d", s.stack.Text(lane.Block.String()), len(runs))
	}
	spanned := false
	for _, run := range runs {
		switch {
		case !Starts(run):
		case spanned:
			lane.Start, lane.End = min(lane.Start, run.Start), max(lane.End, run.End)
		default:
			lane.Start, lane.End, spanned = run.Start, run.End, true
		}
		lane.Critical = lane.Critical || run.Critical
	}
	return lane
}

// Starts reports whether a run gets to start: it is neither skipped nor missing from a replayed log.
func Starts(run *apply.Run) bool {
	return run.Status != apply.Skipped && (run.Status != apply.Unknown || len(run.Segments) > 0)
}

// Symbol is Terraform's sign for the lane's action.
func (l *Lane) Symbol() string { return model.Actions{l.Action}.Symbol() }

// Tally counts runs by their status.
type Tally [apply.Unknown + 1]int

// TallyOf counts runs once a number of events have happened.
func TallyOf(runs []*apply.Run, step int) Tally {
	var tally Tally
	for _, run := range runs {
		tally[run.StatusAfter(step)]++
	}
	return tally
}

// Tally counts all operations once a number of events have happened.
func (s *Schedule) Tally(step int) Tally {
	var tally Tally
	for i := range s.Runs {
		if run := &s.Runs[i]; !run.IsJoin() {
			tally[run.StatusAfter(step)]++
		}
	}
	return tally
}

// Total is the number of runs that were counted.
func (t Tally) Total() int {
	total := 0
	for _, count := range t {
		total += count
	}
	return total
}

// StatusWord names a status. One that needs only a slot is "ready".
func StatusWord(status apply.Status) string {
	if status == apply.Queued {
		return "ready"
	}
	return status.String()
}

// Words lists those of the given statuses that occur: "3 running", "1 waiting".
func (t Tally) Words(statuses ...apply.Status) []string {
	var words []string
	for _, status := range statuses {
		if t[status] > 0 {
			words = append(words, fmt.Sprintf("%d %s", t[status], StatusWord(status)))
		}
	}
	return words
}

// Mark is what one cell of a bar stands for. Where several fall in a cell, the greatest shows.
type Mark uint8

// The marks. AwaitingSlot is an operation that is ready while every slot is taken.
const (
	Idle Mark = iota
	AwaitingSlot
	Working
	Provisioning
	Failing
)

// Track is a bar of a timeline, a mark for each cell.
type Track []Mark

// Track draws runs across a number of cells that stand for the whole apply.
func (s *Schedule) Track(width int, runs ...*apply.Run) Track {
	track := make(Track, width)
	var ready, start time.Duration
	for _, run := range runs {
		if run.WaitedForSlot() {
			if start == 0 || run.Ready < ready {
				ready = run.Ready
			}
			start = max(start, run.Start)
		}
		for _, segment := range run.Segments {
			s.Paint(track, segment)
		}
	}
	if width > 0 {
		track.fill(s.Cell(ready, width), s.Cell(start, width), AwaitingSlot)
	}
	return track
}

// Paint adds a segment to a track. However short, it takes a cell.
func (s *Schedule) Paint(track Track, segment apply.Segment) {
	if segment.Status == apply.Skipped || len(track) == 0 {
		return
	}
	mark := Working
	if segment.Provisioner != nil {
		mark = Provisioning
	}
	from := min(s.Cell(segment.Start, len(track)), len(track)-1)
	to := max(s.Cell(segment.End, len(track)), from+1)
	track.fill(from, to, mark)
	if segment.Status == apply.Failed {
		track[to-1] = Failing
	}
}

func (t Track) fill(from, to int, mark Mark) {
	for i := from; i < to; i++ {
		t[i] = max(t[i], mark)
	}
}

// Cell is the number of cells of a track that lie before a moment.
func (s *Schedule) Cell(at time.Duration, width int) int {
	if s.Total == 0 {
		return 0
	}
	return min(width, int(float64(at)/float64(s.Total)*float64(width)+0.5))
}
