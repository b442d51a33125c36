package apply

import (
	"fmt"
	"slices"
	"time"

	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/loader/applylog"
	"planwalk/model"
	"planwalk/provider"
)

// Source says where a duration comes from.
type Source uint8

// The sources, the most trusted first.
const (
	FromInstanceLog Source = iota
	FromArgument
	FromBlockLog
	FromTypeLog
	FromTable
	FromDefault
)

// String can follow a duration: "45s, a rough figure for its type".
func (s Source) String() string {
	return [...]string{
		"as logged for this instance", "as its arguments say", "as logged for its block", "as logged for its type",
		"a rough figure for its type", "a default, for want of any figure",
	}[s]
}

// Guess reports whether the duration was neither measured for this instance nor written in it. Show a guess with "~".
func (s Source) Guess() bool { return s > FromArgument }

// estimate is how long something takes, and how that is known.
type estimate struct {
	time   time.Duration
	source Source
}

// Durations holds what logs measured. A nil *Durations has no logs, and still knows arguments and rough figures.
type Durations struct {
	logs    []*applylog.Log
	medians map[measured]time.Duration
}

// measured names what was timed: the provider's part of an operation, or its nth provisioner to run.
type measured struct {
	source      Source
	action      model.Action
	address     model.Instance
	provisioner string
	nth         int
}

var logSources = [...]Source{FromInstanceLog, FromBlockLog, FromTypeLog}

func (m measured) at(source Source) measured {
	m.source = source
	switch source {
	case FromBlockLog:
		m.address = m.address.Block().Instance(model.NoKey)
	case FromTypeLog:
		m.address = model.ResourceName{Mode: m.address.Mode, Type: m.address.Type}.In(model.Root).Instance(model.NoKey)
	}
	return m
}

// NewDurations takes the median of all that the logs saw complete, by instance, by block and by type.
func NewDurations(logs ...*applylog.Log) *Durations {
	samples := map[measured][]time.Duration{}
	add := func(m measured, length time.Duration) {
		for _, source := range logSources {
			samples[m.at(source)] = append(samples[m.at(source)], length)
		}
	}
	for _, log := range logs {
		for _, entry := range log.Entries {
			if entry.Outcome != applylog.Completed {
				continue
			}
			own := entry.Length()
			for nth, p := range entry.Provisioners {
				own -= p.Length()
				add(measured{action: entry.Action, address: entry.Address, provisioner: p.Type, nth: nth}, p.Length())
			}
			add(measured{action: entry.Action, address: entry.Address}, own)
		}
	}
	d := &Durations{logs: logs, medians: make(map[measured]time.Duration, len(samples))}
	for m, lengths := range samples {
		slices.Sort(lengths)
		d.medians[m] = (lengths[(len(lengths)-1)/2] + lengths[len(lengths)/2]) / 2
	}
	return d
}

func (d *Durations) logged(m measured, sources ...Source) (estimate, bool) {
	if d != nil {
		for _, source := range sources {
			if length, ok := d.medians[m.at(source)]; ok {
				return estimate{length, source}, true
			}
		}
	}
	return estimate{}, false
}

// own is the provider's part of an operation.
func (d *Durations) own(op *Operation) estimate {
	m := measured{action: op.Action, address: op.Change.Address}
	// What a sleep was told beats what other sleeps took, and what this one took if it was told otherwise then.
	written, isWritten := writtenDuration(op)
	if logged, ok := d.logged(m, FromInstanceLog); ok && (!isWritten || (logged.time-written).Abs() < time.Second) {
		return logged
	}
	if isWritten {
		return estimate{written, FromArgument}
	}
	if logged, ok := d.logged(m, FromBlockLog, FromTypeLog); ok {
		return logged
	}
	return roughFigure(op)
}

// provisioner does not go by the resource's type: that says nothing of what a command does.
func (d *Durations) provisioner(op *Operation, p *Provisioner, nth int) estimate {
	m := measured{action: op.Action, address: op.Change.Address, provisioner: p.Type, nth: nth}
	if logged, ok := d.logged(m, FromInstanceLog, FromBlockLog); ok {
		return logged
	}
	if p.Type == "remote-exec" {
		return estimate{30 * time.Second, FromDefault}
	}
	return estimate{defaultDuration, FromDefault}
}

func writtenDuration(op *Operation) (time.Duration, bool) {
	if !provider.Facts(op.Change.Address.Type).Sleeps || op.Action != model.Create && op.Action != model.Delete {
		return 0, false
	}
	object, argument := op.Change.After, "create_duration"
	if op.Action == model.Delete {
		object, argument = op.Change.Before, "destroy_duration"
	}
	// A secret stays one: the timeline would spell it out.
	value := model.Attribute(argument).In(object.Get())
	switch {
	case value.IsMarked() || !value.IsKnown():
		return 0, false
	case value.IsNull() || value.Type() != cty.String:
		return 0, value.IsNull()
	}
	length, err := time.ParseDuration(value.AsString())
	return min(length, 24*time.Hour), err == nil && length >= 0
}

func (d *Durations) notices(order *Order) []string {
	if d == nil || len(d.logs) == 0 {
		return nil
	}
	var notices []string
	for _, log := range d.logs {
		if log.CutShort {
			notices = append(notices, cutShort(log))
		}
	}
	timed, all := 0, 0
	for _, op := range order.Operations {
		if !op.IsJoin() && op.Action != model.Forget {
			all++
			if _, ok := d.logged(measured{action: op.Action, address: op.Change.Address}, FromInstanceLog); ok {
				timed++
			}
		}
	}
	if timed < all {
		notices = append(notices, fmt.Sprintf("The logs time %d of this plan's %s, so they may be from another plan. "+
			"The rest go by their block, their type or a rough figure.", timed, display.Count(all, "operation")))
	}
	return notices
}

func cutShort(log *applylog.Log) string {
	return log.Name + " is cut short, and is used as far as it goes."
}

const defaultDuration = 2 * time.Second

func roughFigure(op *Operation) estimate {
	const withNoService = 100 * time.Millisecond
	if !model.IsCloud(op.Change.Address.Type) || op.Action == model.Forget {
		return estimate{withNoService, FromTable}
	}
	seconds := provider.Facts(op.Change.Address.Type).Seconds
	if i := slices.Index([]model.Action{model.Create, model.Update, model.Delete}, op.Action); i >= 0 && seconds != nil {
		return estimate{time.Duration(seconds[i]) * time.Second, FromTable}
	}
	return estimate{defaultDuration, FromDefault}
}
