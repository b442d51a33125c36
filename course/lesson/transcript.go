package lesson

import (
	"regexp"
	"strings"
)

// This file reads a run: shell commands, each with lines of what real Terraform prints for it. The learner sees a run
// as evidence, and the tests play it to confirm it. The product never runs one.

// runStep is one command.
type runStep struct {
	Command string
	// Hidden marks a command that only prepares or checks.
	Hidden bool
	// Prints are whole lines of its output, in order, in which … stands for any text. Never is text that the output lacks.
	Prints, Never []string
}

// parseRun reads "$ command", "% hidden command", "! text that is never printed", and lines of output.
func parseRun(run string) (steps []*runStep) {
	for line := range strings.SplitSeq(run, "\n") {
		switch mark, rest, _ := strings.Cut(line, " "); {
		case mark == "$" || mark == "%" || steps == nil:
			steps = append(steps, &runStep{Command: rest, Hidden: mark != "$"})
		case mark == "!":
			steps[len(steps)-1].Never = append(steps[len(steps)-1].Never, rest)
		default:
			steps[len(steps)-1].Prints = append(steps[len(steps)-1].Prints, line)
		}
	}
	return steps
}

// shownRun is the part of a run that the learner sees.
func shownRun(run string) string {
	var lines []string
	for _, step := range parseRun(run) {
		if !step.Hidden {
			lines = append(append(lines, "$ "+step.Command), step.Prints...)
		}
	}
	return strings.Join(lines, "\n")
}

// Mismatch says how some output departs from the step, or gives "". Spacing and the frame around a diagnostic do not count.
func (s *runStep) Mismatch(output string) string {
	tidy := func(line string) string { return strings.Join(strings.Fields(strings.TrimPrefix(line, "│")), " ") }
	lines := strings.Split(output, "\n")
	for _, want := range s.Prints {
		pattern := regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(tidy(want)), "…", ".*") + "$")
		for len(lines) > 0 && !pattern.MatchString(tidy(lines[0])) {
			lines = lines[1:]
		}
		if len(lines) == 0 {
			return "it does not print " + want
		}
		lines = lines[1:]
	}
	for _, text := range s.Never {
		if strings.Contains(output, text) {
			return "it prints " + text
		}
	}
	return ""
}
