package follow

import (
	"fmt"
	"time"

	"planwalk/display"
	"planwalk/display/secret"
	"planwalk/graph/apply"
	"planwalk/inspect/schedule"
	"planwalk/loader/applylog"
	"planwalk/loader/config"
	"planwalk/loader/rawjson"
	"planwalk/model"
)

// readOperation gives the lines for an event of an operation:
//
//	0:48  + aws_instance.node[0]  done in 41s, expected ~45s · 3 of 8 done · ~1m20s left
func (f *Apply) readOperation(e applylog.Event, entry *applylog.Entry) []string {
	index, now := f.operation(entry), f.recorder.Now()
	name := fmt.Sprintf("%5s  %s %s  ", stopwatch(now), f.analysis.Text(model.Actions{entry.Action}.Symbol()), f.analysis.Label(&model.Change{Address: entry.Address, Deposed: entry.Deposed}))
	provisioner, expected := f.analysis.Text(e.Provisioner), ", not in the plan"
	if index >= 0 {
		expected = ", expected " + schedule.Expected(f.planned, index)
	}
	var what string
	switch e.Kind {
	case applylog.ProvisionOutput:
		lines := f.shown(e.Text)
		f.kept.addOutput(index, lines)
		for i, line := range lines {
			lines[i] = name + provisioner + ": " + line
		}
		return lines
	case applylog.ProvisionStarted:
		return []string{name + provisioner + " starts"}
	case applylog.ProvisionFinished:
		return []string{name + provisioner + " is done"}
	case applylog.ProvisionFailed:
		return []string{name + provisioner + " fails"}
	case applylog.Started:
		what = "starts" + expected
	case applylog.Progressed:
		what = "has run for " + display.Duration(now-entry.Start) + expected
	case applylog.Finished:
		what = "done in " + display.Duration(entry.Length()) + expected
		f.estimate.end(index)
		f.kept.thinOutput(index)
	default:
		what, f.failed = "FAILED after "+display.Duration(entry.Length()), true
		if skipped := f.estimate.fail(index); skipped > 0 {
			what += ", which skips " + display.Count(skipped, "operation")
		}
	}
	return []string{fmt.Sprintf("%s%s · %d of %d done%s", name, what, f.estimate.done, f.estimate.all, f.timeLeft(now))}
}

// forecastUpTo is the size of plan up to which the rest of the apply is simulated anew for each line.
const forecastUpTo = 300

func (f *Apply) timeLeft(now time.Duration) string {
	left := f.estimate.left(now)
	if f.estimate.unfinished == 0 {
		return ""
	}
	if len(f.planned.Runs) <= forecastUpTo && f.recorder.Len() <= 2*forecastUpTo {
		options := apply.Options{Parallelism: f.scenario.Parallelism, Durations: f.scenario.Durations}
		log := f.recorder.Copy().Finish()
		left = apply.Forecast(f.analysis.Order(), log, endOf(log), options).Total - endOf(log)
	}
	return " · ~" + display.Duration(left) + " left"
}

// endOf is the time of a log's last event, which is where all that still runs ends in it.
func endOf(log *applylog.Log) (end time.Duration) {
	for _, entry := range log.Entries {
		end = max(end, entry.End)
	}
	return end
}

func stopwatch(at time.Duration) string {
	seconds := int(at.Round(time.Second) / time.Second)
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

func outputLines(outputs map[string]applylog.Output, secrets *secret.Set) (lines []string) {
	for name, output := range config.ByName(outputs) {
		if len(output.Value) > 0 && rawjson.CheckNesting(output.Value) == nil {
			value := rawjson.Value(output.Value, rawjson.Everything(output.Sensitive), nil)
			secrets.AddMarked(value)
			lines = append(lines, display.Safe(name)+" = "+display.Value(secrets.Mask(value)))
		}
	}
	return lines
}

// Relayed is a line as Terraform would print it without -json. It is not yet fit to show.
func Relayed(line string) string {
	e := applylog.Parse(line)
	if e.Kind == applylog.ProvisionOutput {
		return fmt.Sprintf("%s (%s): %s", e.Address, e.Provisioner, e.Text)
	}
	return e.Text
}
