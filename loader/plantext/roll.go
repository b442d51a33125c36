package plantext

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"strings"
)

// roll lists every unit, job and command that a log tells of, so that one which came to no plan does not pass for unchanged.
type roll struct {
	byKey map[runKey]*run
	runs  []*run
	// titles are the names that a wrapper has announced for each job's next plan.
	titles map[string]string
	// projects has the title of each of Atlantis's projects, by its place and its name. named has the latest name under each title.
	projects map[place]map[string]string
	named    map[string]string
	// succeeded is the number of units in Terragrunt's summary.
	succeeded int
	// hidesUnchanged says that Atlantis has summed up its projects. It may then have left out those with no changes.
	hidesUnchanged          bool
	lacksComment, hasRoster bool

	inRoster, inSummary, inScript, inApplyComment bool
	scriptTitle                                   string
}

// runKey is a CI job and a folder. Either is "" where the log does not tell.
type runKey struct{ job, name string }

type run struct {
	runKey
	isUnit, initialised, planned bool
	// listed says that it is to have a plan somewhere in the log. awaited says that its command has been given, and started that
	// its output has begun, with no plan since.
	listed, awaited, started bool
	// applying says that its plan is being applied, so that an error is not the plan's.
	applying bool
	// failedAt is the line of an error that stands, and exitedAt that of its job's bad exit code.
	failedAt, exitedAt int
}

func (r *run) fail(line int) {
	if !r.applying {
		r.failedAt = cmp.Or(r.failedAt, line)
	}
}

// plan notes that a plan has come. That makes up for an error only under a name, which shows that the same thing was tried again.
func (r *run) plan(isNew bool) {
	r.planned, r.awaited, r.started = true, false, false
	if r.applying = false; isNew && r.name != "" {
		r.failedAt = 0
	}
}

func (r *roll) of(key runKey) *run {
	if len(r.runs) > 4*maxPlans && r.byKey[key] == nil {
		key = runKey{}
	}
	if r.byKey[key] == nil {
		if r.byKey == nil {
			r.byKey = map[runKey]*run{}
		}
		r.byKey[key] = &run{runKey: key}
		r.runs = append(r.runs, r.byKey[key])
	}
	return r.byKey[key]
}

// at is the run that a line with this prefix belongs to.
func (r *roll) at(prefix string) *run {
	job := jobIn(prefix)
	if unit := unitIn(prefix); unit != "" {
		return r.unit(job, unit)
	}
	return r.of(runKey{job, r.titles[job]})
}

// joinSpellings makes one run of a unit that Terragrunt calls "/repo/live/app" in one line and "app" in another.
func (r *roll) joinSpellings() {
	for _, long := range r.runs {
		if !long.isUnit || long.planned && !path.IsAbs(long.name) {
			continue
		}
		for _, rest, ok := strings.Cut(long.name, "/"); ok; _, rest, ok = strings.Cut(rest, "/") {
			short := r.byKey[runKey{long.job, rest}]
			if short == nil || rest == "" || long.listed && short.listed {
				continue
			}
			if long.planned {
				short.listed = false
			} else {
				short.listed, short.started, short.failedAt = short.listed || long.listed, short.started || long.started && !short.planned, cmp.Or(short.failedAt, long.failedAt)
				*long = run{runKey: long.runKey}
			}
			break
		}
	}
}

// tally is what the plans of one job come to.
type tally struct {
	last *draft
	// spare counts the plans that may be those of a run with no plan under its name, and wanting the runs that may be.
	spare   int
	wanting []*run
	// hasFailure says that a plan shows as failed or missing, which the job's errors with no name then only repeat.
	hasFailure bool
}

// call gives the drafts with one more for each named run that has none, and notes on the others what else is wrong.
func (r *roll) call(drafts []*draft) []*draft {
	// Terragrunt also initialises a unit only to read its outputs. Its list tells those apart, and so does a folder outside the run's.
	for _, run := range r.runs {
		run.listed = run.listed || !r.hasRoster && run.isUnit && run.initialised && filepath.IsLocal(run.name)
	}
	r.joinSpellings()
	drafts = r.withoutRetried(drafts)
	jobs, last, loose := map[string]*tally{}, map[*run]*draft{}, 0
	for _, run := range r.runs {
		jobs[run.job] = &tally{}
	}
	for _, d := range drafts {
		if d.run == nil {
			loose++
			continue
		}
		job := jobs[d.run.job]
		if earlier := last[d.run]; d.run.name == "" || earlier != nil && earlier.sum != d.sum {
			job.spare++
		}
		job.last, last[d.run], job.hasFailure = d, d, job.hasFailure || d.failed
	}
	final, plans := drafts[len(drafts)-1], len(drafts)
	add := func(run *run) {
		stub := &draft{name: run.name, prefix: run.job, run: run, ended: true, failed: run.failedAt+run.exitedAt > 0}
		if !stub.failed {
			stub.lack = "the log tells of it, and has no plan for it: it was skipped or cut off"
		}
		drafts, jobs[run.job].hasFailure = append(drafts, stub), true
	}
	for _, run := range r.runs {
		switch own := last[run]; {
		case own != nil && !own.failed:
			own.lack = run.lack()
		case own != nil || run.name == "":
		case run.failedAt > 0 || run.started && loose == 0:
			add(run)
		case run.started:
			loose--
		case run.awaited || run.listed && (run.isUnit || !r.hidesUnchanged):
			jobs[run.job].wanting = append(jobs[run.job].wanting, run)
		}
	}
	for _, run := range r.runs {
		job := jobs[run.job]
		switch short := len(job.wanting) - job.spare - loose; {
		case short > 0 && job.spare+loose > 0:
			cmp.Or(job.last, final).lack = fmt.Sprintf("the log has no plan for %d of the units or commands that it tells of", short)
		case short > 0:
			for _, wanting := range job.wanting {
				add(wanting)
			}
		}
		job.wanting = nil
	}
	for _, run := range r.runs {
		job := jobs[run.job]
		if loose > 0 {
			run.listed, run.awaited, run.started, run.exitedAt = false, false, false, 0
		} else if job.last != nil {
			run.awaited, run.exitedAt = false, 0 // `terragrunt run --all plan` has its plans under other names.
		}
		switch {
		case run.name != "" || last[run] != nil || job.hasFailure:
		case job.last == nil && run.job != "" && (run.lack() != "" || run.exitedAt > 0):
			add(run)
		default:
			nearest := cmp.Or(job.last, final)
			nearest.lack = cmp.Or(nearest.lack, run.lack())
		}
	}
	if r.lacksComment {
		final.lack = cmp.Or(final.lack, "it is split over several comments, and one of them is missing")
	} else if len(drafts) < r.succeeded {
		final.lack = cmp.Or(final.lack, fmt.Sprintf("Terragrunt ran %d units, and the log has plans for %d", r.succeeded, plans))
	}
	return drafts
}

// lack says what a run has besides its plans, or nothing.
func (r *run) lack() string {
	switch {
	case r.failedAt > 0:
		return fmt.Sprintf("the log has an error on line %d, so this or another plan may have failed", r.failedAt)
	case r.listed && !r.planned:
		return "the log has no plan for the unit in which Terragrunt was started"
	case r.awaited || r.started:
		return "the log has the start of another plan, and not the rest"
	}
	return ""
}
