package plantext

import (
	"cmp"
	"hash/crc64"
	"strings"

	"planwalk/model"
)

// strand reads the lines that have one prefix.
type strand struct {
	scanner *Scanner
	prefix  string
	// plan is the latest that has begun here, or nil.
	plan *draft
	// ids are the objects that have been refreshed or read for the next plan.
	ids map[model.Instance]string

	// awaited is the resource whose heading has been read, and whose opening line has not.
	awaited *entry
	// body is the resource, action or output that is being read, or nil.
	body                         *body
	inDrift, inOutputs, inChecks bool
	// invocation is what is known of the action blocks that come next.
	invocation *model.Invocation
}

func (s *strand) expects() bool { return s.awaited != nil || s.inOutputs }

var checksum = crc64.MakeTable(crc64.ISO)

// readInside reads a line of a body, and reports false if there is no body or the line is no part of it.
func (s *strand) readInside(line string) bool {
	if s.body == nil {
		return false
	}
	ok := s.body.read(line)
	if !ok && s.body.isOutput && len(s.body.stack) == 1 {
		s.body = nil
		return false
	}
	if s.body.isClosed() {
		s.body = nil
	}
	if text := strings.Trim(line, " +-~!"); ok && text != "" {
		s.plan.sum = crc64.Update(s.plan.sum, checksum, []byte(text))
	}
	return ok
}

// begin gives the plan that a landmark belongs to, which is a new one if the last has ended or if anew is set.
func (s *strand) begin(anew bool) *draft {
	if anew = anew || s.plan == nil || s.plan.ended; anew {
		run := s.scanner.roll.at(s.prefix)
		s.plan = &draft{name: run.name, prefix: s.prefix, run: run, ids: s.ids}
		s.ids, s.inDrift = nil, false
		if s.scanner.drafts = append(s.scanner.drafts, s.plan); len(s.scanner.drafts) > 2*maxPlans { // A comment says each twice.
			s.scanner.fail(errPlans)
		}
	}
	s.plan.run.plan(anew)
	return s.plan
}

func (s *strand) readLandmark(mark landmark) {
	if mark.kind == refreshLine || mark.kind == readLine {
		s.noteID(mark)
		return
	}
	if s.body != nil {
		s.plan.noteUnread(s.scanner.number)
	}
	if s.plan != nil && !s.plan.ended && mark.kind != headingLine && s.plan.run != s.scanner.roll.at(s.prefix) && (s.plan.introduced || !s.plan.isEmpty()) {
		s.plan = nil // It was cut off, and this is another's.
	}
	s.body, s.awaited, s.inOutputs, s.inChecks, s.invocation = nil, nil, false, false, nil
	listed := s.plan != nil && s.plan.introduced
	switch mark.kind {
	case headingLine:
		s.awaited = &entry{heading: mark.heading}
		s.add(s.awaited)
	case totalsLine:
		plan := s.begin(false)
		plan.totals, plan.ended = &mark.totals, true
	case legend, oldLegend:
		plan := s.begin(listed)
		plan.engine, plan.givesReasons, s.inDrift = mark.engine, mark.kind == legend, false
	case changesStart, failedChangesStart:
		plan := s.begin(listed)
		plan.engine, plan.introduced, plan.failed, s.inDrift = mark.engine, true, mark.kind == failedChangesStart, false
	case driftStart:
		s.begin(listed).engine, s.inDrift = engines[mark.text], true
	case outputsStart:
		if s.plan == nil || s.plan.outputs != nil || s.plan.ended && s.plan.totals == nil {
			s.begin(true)
		}
		s.inOutputs = true
	case nothingChanges, planningFailed:
		plan := s.begin(listed)
		plan.ended, plan.failed = true, mark.kind == planningFailed
	default:
		s.readAfterword(mark)
	}
}

func (s *strand) readAfterword(mark landmark) {
	switch {
	case s.plan == nil:
	case mark.kind == onlyStateChanges:
		s.plan.ended = true
	case mark.kind == partialPlan:
		s.plan.partial = true
	case mark.kind == checkFailed:
		s.inChecks = true
	}
}

func (s *strand) noteID(mark landmark) {
	// An apply reads data sources too, but refreshes nothing.
	if run := s.scanner.roll.at(mark.prefix); mark.kind == refreshLine || !run.planned {
		run.started, run.applying = true, false
	}
	if s.ids == nil {
		s.ids = map[model.Instance]string{}
	}
	if s.ids[mark.address] = mark.text; len(s.ids) > 2*model.MaxInstances {
		s.scanner.fail(model.ErrInstances)
	}
}

func (s *strand) add(e *entry) {
	plan := s.begin(false)
	if e.wording != nil {
		e.section = e.wording.section
	}
	if s.inDrift && e.change.MovedFrom != nil && e.change.Actions.Is(model.NoOp) {
		e.section = drifted
	}
	plan.entries = append(plan.entries, e)
	plan.sum = crc64.Update(plan.sum, checksum, []byte(e.change.Label()+e.phrase))
	if s.scanner.changes++; s.scanner.changes > model.MaxInstances {
		s.scanner.fail(model.ErrInstances)
	}
}

// readBetween reads a line that is no landmark, and that no body has taken. The line has been trimmed.
func (s *strand) readBetween(line string) {
	comment, isComment := strings.CutPrefix(line, "# ")
	switch {
	case line == "" || s.plan == nil:
	case s.body != nil:
		s.body.damage()
		s.plan.noteUnread(s.scanner.number)
	case isComment:
		s.readComment(comment)
	case s.awaited != nil:
		s.readOpening(line)
	case s.invocation != nil && strings.HasPrefix(line, `action "`):
		s.readAction(line)
	case s.inChecks:
		if _, rest, found := strings.Cut(line, `, in check "`); found {
			name, _, _ := strings.Cut(rest, `"`)
			s.plan.checks, s.inChecks = append(s.plan.checks, model.FailedCheck{Address: "check." + name, Advisory: true}), false
		}
	}
}

func (s *strand) readComment(text string) {
	when, triggered := strings.CutPrefix(text, "Actions to be invoked ")
	if address, invoked := strings.CutSuffix(text, " will be invoked"); invoked {
		s.invocation = &model.Invocation{Address: address}
	} else if triggered && len(s.plan.entries) > 0 {
		trigger := s.plan.entries[len(s.plan.entries)-1].change
		event := "_update"
		if trigger.Actions.Has(model.Create) {
			event = "_create"
		}
		when, _, _ = strings.Cut(when, " ")
		s.invocation = &model.Invocation{Trigger: trigger.Address, Event: when + event}
	} else if heading, ok := parseHeading(text); ok && !s.plan.ended {
		s.awaited = &entry{heading: heading} // Its phrase is new, so it counts only once a resource follows.
	} else if s.awaited != nil {
		s.awaited.note(text)
	}
}

func (s *strand) readOpening(line string) {
	e := s.awaited
	sign, rest, ok := cutOpening(line, e.change.Address)
	if !ok {
		return
	}
	if actions := signs[sign]; actions != nil {
		e.change.Actions = actions
	} else if e.wording == nil {
		e.change.Actions = model.Actions{model.Action(e.phrase)}
	}
	if e.wording == nil {
		s.add(e)
	}
	s.awaited = nil
	e.values = s.open(rest)
}

func (s *strand) readAction(line string) {
	words := strings.Split(line, `"`)
	if len(words) == len([]string{"action", "type", " ", "name", "{"}) {
		invocation := *s.invocation
		invocation.Address = cmp.Or(invocation.Address, invocation.Trigger.Module.Qualify("action."+words[1]+"."+words[3]))
		s.plan.actions = append(s.plan.actions, action{invocation, s.open(words[4])})
	}
}

// open starts a body at its brace, and gives the mapping that it will fill.
func (s *strand) open(brace string) *term {
	s.body = newBody(s.scanner)
	values := s.body.root
	if brace = strings.TrimSpace(brace); strings.HasPrefix(brace, "{}") || strings.HasPrefix(brace, mask+mask) {
		s.body, values.closed = nil, true
	}
	return values
}

// readOutput reads the first line of an output, and reports false if the line is none.
func (s *strand) readOutput(line string) bool {
	if sign, _ := cutSign(strings.TrimSpace(line)); !s.inOutputs || s.body != nil || sign == ' ' || !strings.Contains(line, " = ") {
		return false
	}
	s.body = newBody(s.scanner)
	s.body.isOutput = true
	root := s.body.root
	if !s.readInside(line) || len(root.items) == 0 {
		s.body = nil
		return false
	}
	s.plan.outputs = append(s.plan.outputs, root.items[0])
	return true
}
