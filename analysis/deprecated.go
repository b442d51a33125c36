package analysis

import (
	"planwalk/graph/apply"
	"planwalk/internal/diagram"
	"planwalk/internal/expansion"
	"planwalk/internal/inputs"
	"planwalk/internal/render"
	"planwalk/internal/schedule"
	"planwalk/internal/templates"
)

// Deprecated: these have moved to the internal packages that answer each question. Each works as it always has.
type (
	Arrow          = diagram.Arrow
	Box            = diagram.Box
	Diagram        = diagram.Diagram
	DiagramOptions = diagram.DiagramOptions
	Picture        = diagram.Picture
	Share          = diagram.Share
	Expansion      = expansion.Expansion
	Member         = expansion.Member
	Operand        = expansion.Operand
	Repeater       = expansion.Repeater
	Conflict       = inputs.Conflict
	Field          = inputs.Field
	Input          = inputs.Input
	InputUse       = inputs.InputUse
	Interface      = inputs.Interface
	Output         = inputs.Output
	Switch         = inputs.Switch
	Bar            = schedule.Bar
	Blocker        = schedule.Blocker
	Lane           = schedule.Lane
	Leg            = schedule.Leg
	Mark           = schedule.Mark
	Outage         = schedule.Outage
	Provisioner    = schedule.Provisioner
	Remains        = schedule.Remains
	Scenario       = schedule.Scenario
	Schedule       = schedule.Schedule
	Setting        = schedule.Setting
	Tally          = schedule.Tally
	Track          = schedule.Track
	Renderer       = templates.Renderer
	Rendering      = templates.Rendering
)

// Deprecated: these have moved with their types.
const (
	Remembered   = diagram.Remembered
	AwaitingSlot = schedule.AwaitingSlot
	Failing      = schedule.Failing
	Idle         = schedule.Idle
	PartialNote  = schedule.PartialNote
	Provisioning = schedule.Provisioning
	Working      = schedule.Working
)

// Deprecated: it has moved to package diagram.
func Reach(from []*Box, next func(*Box) []*Box, steps int) map[*Box]bool {
	return diagram.Reach(from, next, steps)
}

// Deprecated: it has moved to package inputs.
func HasWords(text, query string) bool { return inputs.HasWords(text, query) }

// Deprecated: it has moved to package schedule.
func ProvisionersOf(run *apply.Run) []*apply.Provisioner { return schedule.ProvisionersOf(run) }

// Deprecated: it has moved to package schedule.
func SegmentOf(run *apply.Run, p *apply.Provisioner) *apply.Segment {
	return schedule.SegmentOf(run, p)
}

// Deprecated: it has moved to package schedule.
func Starts(run *apply.Run) bool { return schedule.Starts(run) }

// Deprecated: it has moved to package schedule.
func StatusWord(status apply.Status) string { return schedule.StatusWord(status) }

// Deprecated: it has moved to package schedule.
func TallyOf(runs []*apply.Run, step int) Tally { return schedule.TallyOf(runs, step) }

// Deprecated: it has moved to package templates.
func RenderedHeading(document render.Document) string { return templates.RenderedHeading(document) }

// Deprecated: it has moved to package templates.
func TemplateVariables(document render.Document, width int) []string {
	return templates.TemplateVariables(document, width)
}

// Deprecated: it has moved to package inputs.
var InputFilters = inputs.InputFilters
