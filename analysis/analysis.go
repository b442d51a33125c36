// Package analysis holds one loaded input, and the questions that commands and views both ask of it.
package analysis

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/hashicorp/hcl/v2"

	"planwalk/analysis/stack"
	"planwalk/display"
	"planwalk/display/secret"
	"planwalk/eval"
	"planwalk/eval/recorded"
	"planwalk/explain/cure"
	"planwalk/explain/risk"
	"planwalk/graph/apply"
	"planwalk/internal/parallel"
	"planwalk/loader"
	"planwalk/loader/config"
	"planwalk/loader/plugin"
	"planwalk/model"
	"planwalk/model/abridged"
	"planwalk/provider/catalog"
)

// Options are the flags that shape an analysis.
type Options struct {
	// Before is the configuration that was last applied: a folder, a git ref, NoBefore, or "" to look in git history.
	Before        string
	Replace       []model.Instance
	Destroy       bool
	ShowSensitive bool
	// Posted is set for an answer that is meant to be posted. It holds the text from outside the repository that was met before the analysis.
	Posted *secret.Set
	// IsGated says that --fail-on looks for more than creates, so that a prediction from nothing will not do.
	IsGated bool
	// SchemaFile holds the output of `terraform providers schema -json`.
	SchemaFile string
	// Providers are asked once that pool allows it. It may be nil.
	Providers *plugin.Pool
	// Assume supplies what only a provider or a missing module could tell.
	Assume []eval.Assumption
	// NotWorkspaces are those that have analyses of their own, where this one stands for all the rest.
	NotWorkspaces []string
	// Neighbours is set for one stack of a repository. Before then only names the earlier version, which the input brings along.
	Neighbours Neighbours
	// Learning, if it is set, is given the masker before any secret is learned, so that an error or a panic on the way can be masked.
	Learning func(display.Masker)
}

// Presentable makes a message fit to show where no analysis is at hand to know the secrets.
func (o Options) Presentable(message string) string { return o.Masker().Block(message).String() }

// Masker hides what is known to be secret before any analysis is open.
func (o Options) Masker() display.Masker {
	if o.ShowSensitive {
		return display.NewMasker(secret.Revealing())
	}
	return display.NewMasker(o.Posted)
}

// NoBefore is the value of Options.Before that turns the search of git history off.
const NoBefore = "none"

// Analysis is a plan or a prediction, joined with its configuration. Its fields are not altered once it is open,
// and its methods are safe for concurrent use. A what-if makes a new one.
type Analysis struct {
	Name    string
	Dir     string
	engine  model.Engine
	Plan    *model.Plan
	Config  *config.Config
	Secrets *secret.Set
	// Notices and the text of Diagnostics have been cleared of secrets. One that quotes Terraform has several lines.
	Notices     []string
	Diagnostics hcl.Diagnostics
	// Gaps are what the answer lacks, the gravest first. They are fit to show.
	Gaps []model.Gap
	// edit is the what-if that it shows. It is empty for an input as it was opened.
	edit Edit

	*stack.Stack
	*shared
	// input has the rewrites of the edit in its configuration, and unedited has not.
	input, unedited *loader.Input
	why             func() (*Why, error)
	// imagined says that the prediction starts from an imagined apply.
	imagined bool
	// predicted is the snapshot of a prediction.
	predicted *eval.Snapshot
	// from is the imagined apply, where there is one.
	from   *baseline
	order  func() *apply.Order
	remade func() risk.Remade
	// prover is used only within exclusively.
	prover *cure.Prover
}

// shared is what an analysis shares with the what-ifs and reloads that come from it.
type shared struct {
	ctx       context.Context
	options   Options
	catalog   *catalog.Catalog
	installed installation
	opened    *loader.Input
	secrets   *secret.Set
	// matched says which variable files a plan is taken to have been made with, if it was not told.
	matched string
	// imagining guards the baseline, which what-ifs share and which is evaluated further as they read it.
	imagining sync.Mutex
	baseline  *baseline
	// releasing guards releases alone, so that Close never waits for an evaluation.
	releasing sync.Mutex
	checking  sync.Mutex
	// checked is the input that faults are the staticFaults of.
	checked  *loader.Input
	faults   hcl.Diagnostics
	releases []func()
}

// Open analyses an input. The context bounds all later evaluation too. Close it when it is no longer used.
func Open(ctx context.Context, input *loader.Input, options Options) (*Analysis, error) {
	f := &shared{ctx: ctx, options: options, catalog: catalog.Builtin(), opened: input, secrets: options.Posted.Fresh()}
	if options.ShowSensitive {
		f.secrets = secret.Revealing()
	} else if options.Posted != nil && options.Neighbours == nil {
		f.secrets.Within(loader.Repository(input.Dir, options.Before, stack.Folders(input.Config)...))
	}
	if options.Learning != nil {
		options.Learning(display.NewMasker(f.secrets))
	}
	if options.SchemaFile != "" {
		text, err := loader.ReadText(ctx, options.SchemaFile)
		if err != nil {
			return nil, err
		}
		if f.catalog, err = f.catalog.With(bytes.NewReader(text)); err != nil {
			return nil, fmt.Errorf("%s: %w", options.SchemaFile, err)
		}
	}
	f.installed = f.install(input.Config, f.catalog)
	f.catalog = f.installed.catalog
	if abridged.Is(input.Plan) {
		f.opened = f.unabridged(input)
	} else {
		f.opened = f.withPlannedFiles(input)
	}
	a, err := f.analyse(f.opened, Edit{Replace: slices.Concat(input.Replace, options.Replace), Destroy: options.Destroy || input.Destroy, Assume: options.Assume})
	if err == nil {
		err = a.checkReplaceTargets()
	}
	if err != nil {
		f.Close()
		return nil, err
	}
	return a, nil
}

// Close ends what was started to read git history, for the analysis and all its what-ifs.
func (f *shared) Close() {
	f.releasing.Lock()
	defer f.releasing.Unlock()
	for _, release := range f.releases {
		release()
	}
	f.releases = nil
}

func (f *shared) releaseLater(release func()) {
	f.releasing.Lock()
	defer f.releasing.Unlock()
	f.releases = append(f.releases, release)
}

func (f *shared) analyse(unedited *loader.Input, edit Edit) (*Analysis, error) {
	input, err := edit.rewritten(unedited)
	if err != nil {
		return nil, err
	}
	a := &Analysis{
		Name: input.Name, Dir: input.Dir, engine: input.Engine, Plan: input.Plan, Config: input.Config, Secrets: f.secrets,
		Notices: slices.Clone(input.Notices), Gaps: slices.Clone(input.Gaps), edit: edit, shared: f, input: input, unedited: unedited,
		Stack: stack.New(input.Config, input.Values, f.catalog, f.secrets),
	}
	a.remade = sync.OnceValue(a.findRemade)
	if f.options.Neighbours != nil {
		a.Elsewhere = f.options.Neighbours.Source
	}
	a.order = sync.OnceValue(func() *apply.Order { return apply.Build(a.Graph(), a.Plan, input.State) })
	a.why = sync.OnceValues(a.explain)
	f.learnSecrets(input)
	for _, assumption := range edit.Assume {
		if err := assumption.Check(input.Config, f.catalog); err != nil && input == f.opened {
			return nil, fmt.Errorf("--assume %s: %w", assumption.Address(), err)
		}
	}
	diagnostics := slices.Concat(input.Config.Diagnostics, a.Graph().Diagnostics())
	if input.Plan != nil && edit.isEmpty() && len(edit.Assume) == 0 && input == f.opened {
		stack.Settle(a.Stack, a.Plan, func() *eval.Snapshot { return recorded.Planned(f.ctx, a.inputs(), a.Plan) })
		a.LearnFromArguments()
		a.explainFailure()
		if !a.Plan.Errored && !input.Config.Broken && len(a.Gaps) == 0 { // The engine took this very configuration.
			diagnostics = softened(diagnostics, "", func(*hcl.Diagnostic) bool { return true })
		}
	} else {
		if a.imagined = input.Plan == nil && input.State == nil && (f.namesBefore() || !edit.isEmpty() || input != f.opened); a.imagined {
			f.imagining.Lock()
			defer f.imagining.Unlock()
		}
		var static func() hcl.Diagnostics
		predicted := sync.OnceValues(a.predict)
		if !input.Config.Broken && !input.Config.Sketch {
			// A check that runs long waits for the prediction, so that a loop which is past a limit is not run twice over.
			static = parallel.Ahead(func() hcl.Diagnostics {
				return f.staticFaults(input, func() error { _, err := predicted(); return err })
			})
		}
		faults, err := predicted()
		if err != nil {
			return nil, err
		}
		if static != nil {
			diagnostics = slices.Concat(diagnostics, static(), faults)
		}
		a.doubtTextAsState()
		diagnostics = a.withoutLacks(diagnostics)
		a.findGaps(diagnostics)
	}
	a.prover = &cure.Prover{Plan: a.Plan, Config: a.Config, Predict: a.forecast}
	a.Notices = append(a.Notices, f.installed.remarks()...)
	a.NumberHiddenKeys()
	a.Gaps = a.presentableGaps(a.Gaps)
	if len(diagnostics) > model.MaxDiagnostics {
		a.Notices = append(a.Notices, fmt.Sprintf("There are more errors and warnings than the %d shown.", model.MaxDiagnostics))
	}
	for i, notice := range a.Notices {
		a.Notices[i] = display.SafeLines(a.Secrets.Scrub(notice))
	}
	a.Diagnostics = a.Presentable(diagnostics)
	return a, nil
}

// Trusted reports whether the list of changes is whole. Bad syntax or a cycle leaves holes in a prediction.
func (a *Analysis) Trusted() bool {
	return a.Plan.Source != model.FromPrediction || !a.Config.Broken && len(a.Graph().Cycles()) == 0
}

// Placeholder is a module block whose source is not at hand.
type Placeholder struct {
	Address model.Module
	*config.Call
}

// Placeholders lists the modules that are not at hand.
func (a *Analysis) Placeholders() []Placeholder {
	var placeholders []Placeholder
	for address, module := range a.Config.Modules() {
		for name, call := range config.ByName(module.Calls) {
			if call.Module == nil {
				placeholders = append(placeholders, Placeholder{address.Child(name, model.NoKey), call})
			}
		}
	}
	return placeholders
}
