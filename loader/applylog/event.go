package applylog

import (
	"cmp"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"planwalk/loader/logline"
	"planwalk/model"
)

// Kind is what sort of thing a line says.
type Kind uint8

// The kinds. Those from Started to ProvisionFailed move an operation on.
const (
	// Text is a line that is not understood, and Remark an event that is only worth passing on.
	Text Kind = iota
	Remark
	// Routine is an event that tells nothing of the apply, such as one of planning.
	Routine
	Started
	Progressed
	Finished
	Failed
	ProvisionStarted
	ProvisionFinished
	ProvisionFailed
	ProvisionOutput
	// ApplyBegan ends the planning that an apply without a saved plan does first.
	ApplyBegan
	ApplyEnded
	// Error and Warning are a whole diagnostic in JSON. In plain text they are its first line, and all that tells of a failure.
	Error
	Warning
	Outputs
)

// Event is what one line says.
type Event struct {
	Kind        Kind
	Action      model.Action
	Address     model.Instance
	Deposed     string
	Provisioner string
	// Text is the line, the message, the provisioner's output or the diagnostic, as it stands. It may hold secrets.
	Text    string
	Outputs map[string]Output
	IsJSON  bool
	// at is zero without a timestamp. It is exact if the engine wrote it, as it does in JSON, and not a wrapper.
	at      time.Time
	elapsed time.Duration
}

// Output is a value of the root module, as the apply leaves it. Value is empty while it is only planned.
type Output struct {
	Sensitive bool           `json:"sensitive"`
	Value     jsontext.Value `json:"value"`
}

// longest is more than any operation takes, and keeps sums of times from overflowing.
const longest = 30 * 24 * time.Hour

// Parse reads one line by itself. A Parser also knows whether the line stands in a quoted text.
func Parse(line string) Event {
	line = logline.Plain(line)
	if brace := strings.IndexByte(line, '{'); brace >= 0 && strings.Contains(line, `"@timestamp"`) && !logline.IsQuoted(line[:brace]) && !strings.Contains(line[:brace], "│") {
		return parseJSON(line, brace)
	}
	e := parseText(line)
	e.Text = cmp.Or(e.Text, line)
	return e
}

// phrases are how a line goes on after "ADDRESS: ". The first that fits counts.
var phrases = []struct {
	text   string
	kind   Kind
	action model.Action
}{
	{"Creating...", Started, model.Create},
	{"Modifying...", Started, model.Update},
	{"Destroying...", Started, model.Delete},
	{"Reading...", Started, model.Read},
	{"Still creating...", Progressed, model.Create},
	{"Still modifying...", Progressed, model.Update},
	{"Still destroying...", Progressed, model.Delete},
	{"Still reading...", Progressed, model.Read},
	{"Creation complete after ", Finished, model.Create},
	{"Modifications complete after ", Finished, model.Update},
	{"Destruction complete after ", Finished, model.Delete},
	{"Read complete after ", Finished, model.Read},
	{"Provisioning with '", ProvisionStarted, ""},
}

func parseText(line string) Event {
	if before, output, found := strings.Cut(line, "-exec):"); found {
		// A provisioner may print the log of another apply, so nothing in its output counts.
		open := max(0, strings.LastIndex(before, " ("))
		_, address, ok := logline.AddressAtEnd(before[:open])
		if !ok {
			return Event{}
		}
		return Event{Kind: ProvisionOutput, Address: address, Provisioner: before[open+len(" ("):] + "-exec", Text: cmp.Or(strings.TrimPrefix(output, " "), " ")}
	}
	for _, phrase := range phrases {
		before, after, found := strings.Cut(line, ": "+phrase.text)
		if !found {
			continue
		}
		e := Event{Kind: phrase.kind, Action: phrase.action}
		if rest, key, deposed := strings.Cut(before, " (deposed object "); deposed {
			before, e.Deposed = rest, strings.TrimSuffix(key, ")")
		}
		prefix, address, ok := logline.AddressAtEnd(before)
		if !ok || strings.Contains(prefix, "│") || logline.IsQuoted(prefix) { // An error or a value may quote such a line.
			return Event{}
		}
		e.Address, e.at = address, timestampIn(prefix)
		switch e.Kind {
		case ProvisionStarted:
			e.Provisioner, _, _ = strings.Cut(after, "'")
		case Finished:
			e.elapsed = parseElapsed(strings.Fields(after + " 0s")[0])
		case Progressed:
			if head, _, found := strings.Cut(after, " elapsed]"); found {
				e.elapsed = parseElapsed(head[strings.LastIndexAny(head, "[ ")+1:])
			}
		}
		return e
	}
	return Event{Kind: kindOfSummary(line)}
}

func kindOfSummary(line string) Kind {
	for _, headline := range []struct {
		text string
		kind Kind
	}{{"Warning: ", Warning}, {"Error: ", Error}} {
		if prefix, _, found := strings.Cut(line, headline.text); found && logline.IsStamp(prefix) && !strings.Contains(prefix, "Error: ") {
			return headline.kind
		}
	}
	says := func(phrase string) bool {
		prefix, _, found := strings.Cut(line, phrase)
		return found && !logline.IsQuoted(prefix) && !strings.Contains(prefix, "│") && !strings.Contains(prefix, "Output: ")
	}
	switch {
	case says("Apply complete!"), says("Destroy complete!"):
		return ApplyEnded
	case says("Plan: ") && strings.Contains(line, " to add, "):
		return ApplyBegan
	}
	return Text
}

func parseElapsed(text string) time.Duration {
	elapsed, _ := time.ParseDuration(text)
	return min(max(elapsed, 0), longest)
}

var timestampPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:(\d{4}-\d\d-\d\d)[T ])?(\d\d:\d\d:\d\d(?:\.\d+)?)`)
})

// timestampIn ignores the zone, since only differences matter.
func timestampIn(prefix string) time.Time {
	match := timestampPattern().FindStringSubmatch(prefix)
	if match == nil {
		return time.Time{}
	}
	at, _ := time.Parse(time.DateTime, cmp.Or(match[1], "2000-01-01")+" "+match[2])
	return at
}
