package applylog

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"planwalk/model"
)

var jsonKinds = map[string]Kind{
	"apply_start": Started, "apply_progress": Progressed, "apply_complete": Finished, "apply_errored": Failed,
	"provision_start": ProvisionStarted, "provision_complete": ProvisionFinished, "provision_errored": ProvisionFailed, "provision_progress": ProvisionOutput,
	"outputs": Outputs, "change_summary": ApplyEnded,
	"version": Routine, "planned_change": Routine, "planned_action_invocation": Routine, "resource_drift": Routine, "refresh_start": Routine, "refresh_complete": Routine,
}

type message struct {
	Type      string    `json:"type"`
	Level     string    `json:"@level"`
	Message   string    `json:"@message"`
	Timestamp time.Time `json:"@timestamp"`
	Changes   struct {
		Operation string `json:"operation"`
	} `json:"changes"`
	Hook struct {
		Resource struct {
			Addr string `json:"addr"`
		} `json:"resource"`
		// Action is an object in the events of an action block.
		Action      jsontext.Value `json:"action"`
		Provisioner string         `json:"provisioner"`
		Output      string         `json:"output"`
		Elapsed     float64        `json:"elapsed_seconds"`
	} `json:"hook"`
	Diagnostic struct {
		Detail  string `json:"detail"`
		Address string `json:"address"`
		Range   struct {
			Filename string `json:"filename"`
			Start    struct {
				Line int `json:"line"`
			} `json:"start"`
		} `json:"range"`
	} `json:"diagnostic"`
	Outputs map[string]Output `json:"outputs"`
}

func parseJSON(line string, start int) Event {
	var m message
	decoder := jsontext.NewDecoder(strings.NewReader(line[start:]), jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	err := json.UnmarshalDecode(decoder, &m)
	// What was read before a fault holds: an error that is too long, or cut, is still an error.
	e := Event{Kind: cmp.Or(jsonKinds[m.Type], Remark), Text: cmp.Or(m.Message, line), IsJSON: true, at: m.Timestamp, Outputs: m.Outputs}
	switch {
	case m.Level == "error":
		e.Kind, e.Text = Error, m.diagnosticText(e.Text)
	case m.Level == "warn":
		e.Kind, e.Text = Warning, m.diagnosticText(e.Text)
	case err != nil:
		e.Kind = Text
	case e.Kind == ApplyEnded && m.Changes.Operation == "plan":
		e.Kind = ApplyBegan
	case e.Kind >= Started && e.Kind <= ProvisionOutput:
		if e.Address, err = model.ParseInstance(m.Hook.Resource.Addr); err != nil {
			e.Kind = Text
		} else if e.Kind == ProvisionOutput {
			e.Text = m.Hook.Output
		}
		e.Action, e.Provisioner = model.Action(strings.Trim(string(m.Hook.Action), `"`)), m.Hook.Provisioner
		e.elapsed = time.Duration(min(max(m.Hook.Elapsed, 0), longest.Seconds()) * float64(time.Second))
	}
	return e
}

// diagnosticText lays a diagnostic out as Terraform would. The source line and its values are left out, since they may be secrets.
func (m *message) diagnosticText(headline string) string {
	d, lines := m.Diagnostic, []string{headline}
	var place []string
	if d.Address != "" {
		place = append(place, "with "+d.Address)
	}
	if d.Range.Filename != "" {
		place = append(place, fmt.Sprintf("on %s line %d", d.Range.Filename, d.Range.Start.Line))
	}
	if place != nil {
		lines = append(lines, "  "+strings.Join(place, ", "))
	}
	return strings.TrimSpace(strings.Join(append(lines, d.Detail), "\n"))
}
