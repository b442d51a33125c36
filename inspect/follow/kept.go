package follow

import (
	"planwalk/display"
	"planwalk/inspect/schedule"
)

// What is kept of an apply's own words is bounded. Diagnostics past the bound are printed at once instead.
const (
	maxDiagnosticBytes = 16 << 20
	maxOutputLines     = 200
	maxOutputWidth     = 1000
	// maxOutputs is how many operations keep their output once they are done.
	maxOutputs = 1000
)

// kept holds diagnostics and provisioners' output. Lists are only appended to, so a shallow copy stays as it is.
type kept struct {
	diagnostics []schedule.Diagnostic
	bytes       int
	// open says that the lines of plain text that follow belong to the last diagnostic.
	open   bool
	output map[int][]string
}

func (k *kept) hasRoom(lines ...string) bool {
	const overhead = 32
	for _, line := range lines {
		k.bytes += overhead + len(line)
	}
	return k.bytes <= maxDiagnosticBytes
}

func (k *kept) addDiagnostic(d schedule.Diagnostic, goesOn bool) bool {
	if !k.hasRoom(d.Lines...) {
		return false
	}
	k.diagnostics, k.open = append(k.diagnostics, d), goesOn
	return true
}

func (k *kept) isInError() bool { return k.open && k.diagnostics[len(k.diagnostics)-1].IsError }

func (k *kept) continueDiagnostic(line string) bool {
	if k.open = k.hasRoom(line); k.open && line != "" {
		last := &k.diagnostics[len(k.diagnostics)-1]
		last.Lines = append(last.Lines, line)
	}
	return k.open
}

func (k *kept) addOutput(index int, lines []string) {
	if k.output == nil {
		k.output = map[int][]string{}
	}
	for _, line := range lines {
		k.output[index] = append(k.output[index][max(0, len(k.output[index])+1-maxOutputLines):], display.Truncate(line, maxOutputWidth))
	}
}

func (k *kept) thinOutput(done int) {
	if len(k.output) > maxOutputs {
		delete(k.output, done)
	}
}
