package report

import (
	"strings"
	"time"

	"planwalk/analysis"
	"planwalk/display"
	"planwalk/explain/risk"
	"planwalk/graph/apply"
	"planwalk/inspect/schedule"
	"planwalk/model"
)

// SimulateJSON is the document of simulate, which that of follow extends.
type SimulateJSON struct {
	FormatVersion version         `json:"format_version"`
	Source        model.Source    `json:"source"`
	Replayed      bool            `json:"replayed"`
	Parallelism   int             `json:"parallelism"`
	Seconds       float64         `json:"seconds"`
	Guessed       bool            `json:"guessed"`
	CriticalPath  []display.Text  `json:"critical_path"`
	Operations    []operationJSON `json:"operations"`
	Curve         []curveJSON     `json:"by_parallelism"`
	Costs         []costJSON      `json:"depends_on_costs"`
	Downtime      []windowJSON    `json:"downtime"`
	Overlaps      []windowJSON    `json:"overlaps"`
	Clashes       []clashJSON     `json:"name_clashes"`
	DataLoss      []display.Text  `json:"data_loss"`
	Aftermath     []leftoverJSON  `json:"aftermath"`
	Extras        []extraJSON     `json:"extras"`
	Gaps          []gapJSON       `json:"gaps"`
}

type operationJSON struct {
	ID           display.Text      `json:"id"`
	Action       model.Action      `json:"action"`
	WaitsFor     []display.Text    `json:"waits_for"`
	Start        float64           `json:"start"`
	End          float64           `json:"end"`
	Status       display.Text      `json:"status"`
	Slack        float64           `json:"slack"`
	Source       durationSource    `json:"duration_source,omitzero"`
	StoppedBy    display.Text      `json:"stopped_by,omitzero"`
	Provisioners []provisionerJSON `json:"provisioners"`
}

type provisionerJSON struct {
	Type    display.Verbatim `json:"type"`
	Runs    bool             `json:"runs"`
	Certain bool             `json:"certain"`
	Why     display.Text     `json:"why"`
	*segmentJSON
	Arguments  map[display.Text]display.Verbatim `json:"arguments,omitempty"`
	Connection map[display.Text]display.Verbatim `json:"connection,omitempty"`
}

type segmentJSON struct {
	Start  float64        `json:"start"`
	End    float64        `json:"end"`
	Status display.Text   `json:"status"`
	Source durationSource `json:"duration_source"`
}

type curveJSON struct {
	Parallelism int     `json:"parallelism"`
	Seconds     float64 `json:"seconds"`
}

type costJSON struct {
	From    display.Text     `json:"from"`
	To      display.Text     `json:"to"`
	Seconds float64          `json:"seconds"`
	File    display.Verbatim `json:"file,omitzero"`
	Line    int              `json:"line,omitempty"`
}

type windowJSON struct {
	Address     display.Text       `json:"address"`
	Start       float64            `json:"start"`
	End         float64            `json:"end"`
	Open        bool               `json:"open"`
	MadeAgainAs display.Text       `json:"made_again_as,omitzero"`
	StoppedFor  []display.Verbatim `json:"stopped_for,omitempty"`
}

type clashJSON struct {
	Deleted  display.Text     `json:"deleted"`
	Created  display.Text     `json:"created"`
	Argument display.Verbatim `json:"argument"`
}

type leftoverJSON struct {
	Address  display.Text     `json:"address"`
	Deposed  display.Verbatim `json:"deposed,omitzero"`
	Fate     display.Text     `json:"fate"`
	Left     display.Verbatim `json:"left"`
	NextPlan display.Verbatim `json:"next_plan"`
}

type durationSource string

var durationSources = map[apply.Source]durationSource{
	apply.FromInstanceLog: "instance_log", apply.FromArgument: "argument", apply.FromBlockLog: "block_log",
	apply.FromTypeLog: "type_log", apply.FromTable: "table", apply.FromDefault: "default",
}

// seconds divides once, where Duration.Seconds adds two parts and can give 1.2000000000000002.
// What a forecast has yet to start lies a nanosecond ahead, which is no use to a reader.
func seconds(d time.Duration) float64 {
	if d%time.Microsecond == 1 {
		d--
	}
	return float64(d) / float64(time.Second)
}

func SimulateDocument(a *analysis.Analysis, s *schedule.Schedule) SimulateJSON {
	mask := a.Masker()
	document := SimulateJSON{
		FormatVersion: formatVersion, Source: a.Plan.Source, Replayed: s.Replayed, Parallelism: s.Parallelism, Seconds: seconds(s.Total),
		Guessed: s.Guessed, CriticalPath: []display.Text{}, Operations: make([]operationJSON, len(s.Runs)),
		Curve: []curveJSON{}, Costs: []costJSON{}, Downtime: []windowJSON{}, Overlaps: []windowJSON{}, Aftermath: []leftoverJSON{},
		Clashes: []clashJSON{}, DataLoss: []display.Text{}, Extras: extrasJSON(a), Gaps: gapsJSON(mask, a.Gaps),
	}
	ids, step := operationIDs(mask, s), s.Step()
	for i := range s.Runs {
		document.Operations[i] = operationEntry(a, s, &s.Runs[i], ids, step)
	}
	for _, op := range s.CriticalPath {
		document.CriticalPath = append(document.CriticalPath, ids[op.Index])
	}
	for _, point := range s.Curve() {
		document.Curve = append(document.Curve, curveJSON{point.Parallelism, seconds(point.Total)})
	}
	for _, cost := range s.DependsOnCosts() {
		edge := cost.Edge
		document.Costs = append(document.Costs, costJSON{mask.Text(edge.From.String()), mask.Text(edge.To.String()), seconds(cost.Time), public.Verbatim(edge.Range.Filename), edge.Range.Start.Line})
	}
	for _, window := range s.Windows() {
		list := &document.Downtime
		if window.Overlap {
			list = &document.Overlaps
		}
		entry := windowJSON{mask.Address(window.Change.Address), seconds(window.Start), seconds(window.End), window.Open, blank, each(risk.Stops(window.Change), mask.Verbatim)}
		if window.Successor != nil {
			entry.MadeAgainAs = mask.Address(window.Successor.Address)
		}
		*list = append(*list, entry)
	}
	for _, pair := range s.Clashes() {
		document.Clashes = append(document.Clashes, clashJSON{mask.Address(pair.Old.Address), mask.Address(pair.New.Address), mask.Verbatim(pair.Name())})
	}
	for _, change := range a.Plan.Changes {
		if risk.LosesData(change) {
			document.DataLoss = append(document.DataLoss, mask.Address(change.Address))
		}
	}
	for _, left := range s.Leftovers() {
		document.Aftermath = append(document.Aftermath, leftoverJSON{
			mask.Address(left.Change.Address), public.Verbatim(left.Change.Deposed), public.Text(left.Fate.String()), mask.Verbatim(left.Left), mask.Verbatim(left.Next),
		})
	}
	return document
}

func operationEntry(a *analysis.Analysis, s *schedule.Schedule, run *apply.Run, ids []display.Text, step int) operationJSON {
	mask := a.Masker()
	entry := operationJSON{
		ID: ids[run.Index], Action: run.Action, WaitsFor: make([]display.Text, len(run.WaitsFor)), Start: seconds(run.Start), End: seconds(run.End),
		Status: public.Text(s.StatusAt(run, step).String()), Slack: seconds(run.Slack), Provisioners: []provisionerJSON{},
	}
	for i, wait := range run.WaitsFor {
		entry.WaitsFor[i] = ids[wait.On.Index]
	}
	if run.StoppedBy != nil {
		entry.StoppedBy = ids[run.StoppedBy.Index]
	}
	if own := schedule.SegmentOf(run, nil); own != nil {
		entry.Source = durationSources[own.Source]
	}
	for _, p := range schedule.Provisioners(a.Stack, run) {
		provisioner := provisionerJSON{
			Type: mask.Verbatim(p.Type), Runs: p.Runs, Certain: p.Certain, Why: mask.Text(p.Why),
			Arguments: settingsJSON(mask, p.Arguments), Connection: settingsJSON(mask, p.Connection),
		}
		if segment := schedule.SegmentOf(run, p.Provisioner); segment != nil {
			provisioner.segmentJSON = &segmentJSON{seconds(segment.Start), seconds(segment.End), public.Text(s.SegmentStatusNow(*segment).String()), durationSources[segment.Source]}
		}
		entry.Provisioners = append(entry.Provisioners, provisioner)
	}
	return entry
}

func settingsJSON(mask display.Masker, settings []schedule.Setting) map[display.Text]display.Verbatim {
	texts := make(map[display.Text]display.Verbatim, len(settings))
	for _, setting := range settings {
		texts[mask.Name(setting.Name)] = mask.Verbatim(strings.Join(setting.Lines, "\n"))
	}
	return texts
}

// operationIDs leave the action as it is, whatever a secret is spelled like: --fail takes these ids.
func operationIDs(mask display.Masker, s *schedule.Schedule) []display.Text {
	return each(s.IDs(), func(id string) display.Text {
		action, address, _ := strings.Cut(id, " ")
		return joined(space, public.Text(action), mask.Text(address))
	})
}
