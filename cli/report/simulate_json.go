package report

import (
	"strings"
	"time"

	"planwalk/analysis"
	"planwalk/explain/risk"
	"planwalk/graph/apply"
	"planwalk/inspect/schedule"
	"planwalk/model"
)

// SimulateJSON is the document of simulate, which that of follow extends.
type SimulateJSON struct {
	FormatVersion string          `json:"format_version"`
	Source        model.Source    `json:"source"`
	Replayed      bool            `json:"replayed"`
	Parallelism   int             `json:"parallelism"`
	Seconds       float64         `json:"seconds"`
	Guessed       bool            `json:"guessed"`
	CriticalPath  []string        `json:"critical_path"`
	Operations    []operationJSON `json:"operations"`
	Curve         []curveJSON     `json:"by_parallelism"`
	Costs         []costJSON      `json:"depends_on_costs"`
	Downtime      []windowJSON    `json:"downtime"`
	Overlaps      []windowJSON    `json:"overlaps"`
	Clashes       []clashJSON     `json:"name_clashes"`
	DataLoss      []string        `json:"data_loss"`
	Aftermath     []leftoverJSON  `json:"aftermath"`
	Extras        []extraJSON     `json:"extras"`
	Gaps          []gapJSON       `json:"gaps"`
}

type operationJSON struct {
	ID           string            `json:"id"`
	Action       model.Action      `json:"action"`
	WaitsFor     []string          `json:"waits_for"`
	Start        float64           `json:"start"`
	End          float64           `json:"end"`
	Status       string            `json:"status"`
	Slack        float64           `json:"slack"`
	Source       string            `json:"duration_source,omitempty"`
	StoppedBy    string            `json:"stopped_by,omitempty"`
	Provisioners []provisionerJSON `json:"provisioners"`
}

type provisionerJSON struct {
	Type    string `json:"type"`
	Runs    bool   `json:"runs"`
	Certain bool   `json:"certain"`
	Why     string `json:"why"`
	*segmentJSON
	Arguments  map[string]string `json:"arguments,omitempty"`
	Connection map[string]string `json:"connection,omitempty"`
}

type segmentJSON struct {
	Start  float64 `json:"start"`
	End    float64 `json:"end"`
	Status string  `json:"status"`
	Source string  `json:"duration_source"`
}

type curveJSON struct {
	Parallelism int     `json:"parallelism"`
	Seconds     float64 `json:"seconds"`
}

type costJSON struct {
	From    string  `json:"from"`
	To      string  `json:"to"`
	Seconds float64 `json:"seconds"`
	File    string  `json:"file,omitempty"`
	Line    int     `json:"line,omitempty"`
}

type windowJSON struct {
	Address     string   `json:"address"`
	Start       float64  `json:"start"`
	End         float64  `json:"end"`
	Open        bool     `json:"open"`
	MadeAgainAs string   `json:"made_again_as,omitempty"`
	StoppedFor  []string `json:"stopped_for,omitempty"`
}

type clashJSON struct {
	Deleted  string `json:"deleted"`
	Created  string `json:"created"`
	Argument string `json:"argument"`
}

type leftoverJSON struct {
	Address  string `json:"address"`
	Deposed  string `json:"deposed,omitempty"`
	Fate     string `json:"fate"`
	Left     string `json:"left"`
	NextPlan string `json:"next_plan"`
}

var durationSources = map[apply.Source]string{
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
	document := SimulateJSON{
		FormatVersion: formatVersion, Source: a.Plan.Source, Replayed: s.Replayed, Parallelism: s.Parallelism, Seconds: seconds(s.Total),
		Guessed: s.Guessed, CriticalPath: []string{}, Operations: make([]operationJSON, len(s.Runs)),
		Curve: []curveJSON{}, Costs: []costJSON{}, Downtime: []windowJSON{}, Overlaps: []windowJSON{}, Aftermath: []leftoverJSON{},
		Clashes: []clashJSON{}, DataLoss: []string{}, Extras: extrasJSON(a), Gaps: GapsJSON(a, a.Gaps),
	}
	ids, step := s.IDs(), s.Step()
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
		document.Costs = append(document.Costs, costJSON{a.Text(edge.From.String()), a.Text(edge.To.String()), seconds(cost.Time), edge.Range.Filename, edge.Range.Start.Line})
	}
	for _, window := range s.Windows() {
		list := &document.Downtime
		if window.Overlap {
			list = &document.Overlaps
		}
		entry := windowJSON{a.Address(window.Change.Address), seconds(window.Start), seconds(window.End), window.Open, "", risk.Stops(window.Change)}
		if window.Successor != nil {
			entry.MadeAgainAs = a.Address(window.Successor.Address)
		}
		*list = append(*list, entry)
	}
	for _, pair := range s.Clashes() {
		document.Clashes = append(document.Clashes, clashJSON{a.Address(pair.Old.Address), a.Address(pair.New.Address), pair.Name()})
	}
	for _, change := range a.Plan.Changes {
		if risk.LosesData(change) {
			document.DataLoss = append(document.DataLoss, a.Address(change.Address))
		}
	}
	for _, left := range s.Leftovers() {
		document.Aftermath = append(document.Aftermath, leftoverJSON{a.Address(left.Change.Address), left.Change.Deposed, left.Fate.String(), left.Left, left.Next})
	}
	return document
}

func operationEntry(a *analysis.Analysis, s *schedule.Schedule, run *apply.Run, ids []string, step int) operationJSON {
	entry := operationJSON{
		ID: ids[run.Index], Action: run.Action, WaitsFor: make([]string, len(run.WaitsFor)), Start: seconds(run.Start), End: seconds(run.End),
		Status: s.StatusAt(run, step).String(), Slack: seconds(run.Slack), Provisioners: []provisionerJSON{},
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
			Type: p.Type, Runs: p.Runs, Certain: p.Certain, Why: a.Text(p.Why), Arguments: settingsJSON(p.Arguments), Connection: settingsJSON(p.Connection),
		}
		if segment := schedule.SegmentOf(run, p.Provisioner); segment != nil {
			provisioner.segmentJSON = &segmentJSON{seconds(segment.Start), seconds(segment.End), s.SegmentStatusNow(*segment).String(), durationSources[segment.Source]}
		}
		entry.Provisioners = append(entry.Provisioners, provisioner)
	}
	return entry
}

func settingsJSON(settings []schedule.Setting) map[string]string {
	texts := make(map[string]string, len(settings))
	for _, setting := range settings {
		texts[setting.Name] = strings.Join(setting.Lines, "\n")
	}
	return texts
}
