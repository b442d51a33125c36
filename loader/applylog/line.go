package applylog

import (
	"cmp"
	"encoding/json"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"

	"planwalk/model"
)

type eventKind uint8

const (
	started eventKind = iota
	progressed
	completed
	errored
	provisionStarted
	provisionCompleted
	provisionErrored
	// applyBegan ends the planning that an apply without a saved plan does first.
	applyBegan
	applyEnded
	// applyFailed is an error in plain text, which is all that tells of an operation's failure there.
	applyFailed
)

// event is what one line says.
type event struct {
	kind        eventKind
	action      model.Action
	address     model.Instance
	deposed     string
	provisioner string
	// at is zero without a timestamp. It is exact if the engine wrote it, and not a wrapper.
	at      time.Time
	exact   bool
	elapsed time.Duration
}

// longest is more than any operation takes, and keeps sums of times from overflowing.
const longest = 30 * 24 * time.Hour

func parseLine(line string) (event, bool) {
	if strings.Contains(line, "\x1b") {
		line = ansi.Strip(line)
	}
	if brace := strings.IndexByte(line, '{'); brace >= 0 && strings.Contains(line, `"@timestamp"`) {
		return parseJSON(line[brace:])
	}
	return parseText(line)
}

var jsonKinds = map[string]eventKind{
	"apply_start": started, "apply_progress": progressed, "apply_complete": completed, "apply_errored": errored,
	"provision_start": provisionStarted, "provision_complete": provisionCompleted, "provision_errored": provisionErrored,
}

func parseJSON(line string) (event, bool) {
	var message struct {
		Type      string
		Level     string    `json:"@level"`
		Timestamp time.Time `json:"@timestamp"`
		Changes   struct{ Operation string }
		Hook      struct {
			Resource    struct{ Addr string }
			Action      model.Action
			Provisioner string
			Elapsed     float64 `json:"elapsed_seconds"`
		}
	}
	if json.NewDecoder(strings.NewReader(line)).Decode(&message) != nil {
		return event{}, false
	}
	if message.Type == "change_summary" && message.Changes.Operation == "plan" {
		return event{kind: applyBegan}, true
	} else if message.Type == "change_summary" || message.Level == "error" {
		return event{kind: applyEnded}, true
	}
	hook := message.Hook
	kind, known := jsonKinds[message.Type]
	address, err := model.ParseInstance(hook.Resource.Addr)
	return event{
		kind: kind, action: hook.Action, address: address, provisioner: hook.Provisioner, at: message.Timestamp, exact: true,
		elapsed: time.Duration(min(max(hook.Elapsed, 0), longest.Seconds()) * float64(time.Second)),
	}, known && err == nil
}

// phrases are how a line goes on after "ADDRESS: ". The first that fits counts.
var phrases = []struct {
	text   string
	kind   eventKind
	action model.Action
}{
	{"Creating...", started, model.Create},
	{"Modifying...", started, model.Update},
	{"Destroying...", started, model.Delete},
	{"Reading...", started, model.Read},
	{"Still creating...", progressed, model.Create},
	{"Still modifying...", progressed, model.Update},
	{"Still destroying...", progressed, model.Delete},
	{"Still reading...", progressed, model.Read},
	{"Creation complete after ", completed, model.Create},
	{"Modifications complete after ", completed, model.Update},
	{"Destruction complete after ", completed, model.Delete},
	{"Read complete after ", completed, model.Read},
	{"Provisioning with '", provisionStarted, ""},
}

func parseText(line string) (event, bool) {
	for _, phrase := range phrases {
		before, after, found := strings.Cut(line, ": "+phrase.text)
		if !found {
			continue
		}
		e := event{kind: phrase.kind, action: phrase.action}
		if rest, key, deposed := strings.Cut(before, " (deposed object "); deposed {
			before, e.deposed = rest, strings.TrimSuffix(key, ")")
		}
		prefix, address, ok := addressAtEnd(before)
		// A provisioner may print the log of another apply: "a.b (local-exec): c.d: Creating...".
		if !ok || strings.Contains(prefix, "-exec): ") {
			return event{}, false
		}
		e.address, e.at = address, timestampIn(prefix)
		switch e.kind {
		case provisionStarted:
			e.provisioner, _, _ = strings.Cut(after, "'")
		case completed:
			e.elapsed = parseElapsed(strings.Fields(after + " 0s")[0])
		case progressed:
			if head, _, found := strings.Cut(after, " elapsed]"); found {
				e.elapsed = parseElapsed(head[strings.LastIndexAny(head, "[ ")+1:])
			}
		}
		return e, true
	}
	return parseSummary(line)
}

func parseSummary(line string) (event, bool) {
	switch line = strings.TrimSpace(line); {
	case strings.Contains(line, "-exec): "):
	case strings.Contains(line, "Apply complete!"), strings.Contains(line, "Destroy complete!"):
		return event{kind: applyEnded}, true
	case strings.Contains(line, "Plan: ") && strings.Contains(line, " to add, "):
		return event{kind: applyBegan}, true
	case strings.HasPrefix(line, "Error: "), strings.Contains(line, " Error: "):
		return event{kind: applyFailed}, true
	}
	return event{}, false
}

// addressAtEnd parts a wrapper's prefix from the address after it, in which a quoted key may hold anything.
func addressAtEnd(text string) (prefix string, address model.Instance, ok bool) {
	start, quoted := len(text), false
	for ; start > 0; start-- {
		if c := text[start-1]; c == '"' && (!quoted || !strings.HasSuffix(text[:start-1], `\`)) {
			quoted = !quoted
		} else if !quoted && strings.IndexByte(" \t\r|:>", c) >= 0 {
			break
		}
	}
	address, err := model.ParseInstance(text[start:])
	return text[:start], address, err == nil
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
