// Package analysis holds one loaded input, and the questions that commands and views both ask of it.
package analysis

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/assets/catalog"
	"planwalk/display"
	"planwalk/eval"
	"planwalk/graph"
	"planwalk/loader"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/secret"
)

// Options are the flags that shape an analysis.
type Options struct {
	// Before is the configuration that was last applied: a folder, a git ref, NoBefore, or "" to look in git history.
	Before        string
	Replace       []model.Instance
	Destroy       bool
	ShowSensitive bool
	// SchemaFile holds the output of `terraform providers schema -json`.
	SchemaFile string
	// Assume supplies what only a provider or a missing module could tell.
	Assume []eval.Assumption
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
	// Gaps are what the answer lacks, the gravest first. They are fit to show, and Notices has the text of each as well.
	Gaps []model.Gap
	// edit is the what-if that it shows. It is empty for an input as it was opened.
	edit Edit

	*family
	input    *loader.Input
	graph    func() *graph.Graph
	snapshot func() *eval.Snapshot
	why      func() (*Why, error)
	// imagined says that the prediction starts from an imagined apply.
	imagined bool
	// from is the imagined apply, where there is one.
	from    *baseline
	sources sync.Map
	order   lazyOrder
}

// family is what an analysis shares with the what-ifs and reloads that come from it.
type family struct {
	ctx     context.Context
	options Options
	catalog *catalog.Catalog
	opened  *loader.Input
	secrets *secret.Set
	// matched says which variable files a plan is taken to have been made with, if it was not told.
	matched string
	// evaluating guards every snapshot of the family, since one may read another.
	evaluating sync.Mutex
	baseline   *baseline
	// releasing guards releases alone, so that Close never waits for an evaluation.
	releasing sync.Mutex
	// checked is the input that faults are the staticFaults of.
	checked  *loader.Input
	faults   hcl.Diagnostics
	releases []func()
}

// Open analyses an input. The context bounds all later evaluation too. Close it when it is no longer used.
func Open(ctx context.Context, input *loader.Input, options Options) (*Analysis, error) {
	f := &family{ctx: ctx, options: options, catalog: catalog.Builtin(), opened: input, secrets: secret.New()}
	if options.ShowSensitive {
		f.secrets = secret.Revealing()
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
	f.opened = f.withPlannedFiles(input)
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
func (f *family) Close() {
	f.releasing.Lock()
	defer f.releasing.Unlock()
	for _, release := range f.releases {
		release()
	}
	f.releases = nil
}

func (f *family) releaseLater(release func()) {
	f.releasing.Lock()
	defer f.releasing.Unlock()
	f.releases = append(f.releases, release)
}

func (f *family) analyse(input *loader.Input, edit Edit) (*Analysis, error) {
	f.evaluating.Lock()
	defer f.evaluating.Unlock()
	a := &Analysis{
		Name: input.Name, Dir: input.Dir, engine: input.Engine, Plan: input.Plan, Config: input.Config, Secrets: f.secrets,
		Notices: remarks(input.Notices, input.Gaps), Gaps: slices.Clone(input.Gaps), edit: edit, family: f, input: input,
		graph: sync.OnceValue(func() *graph.Graph { return graph.Build(input.Config) }),
	}
	a.why = sync.OnceValues(a.explain)
	f.learnSecrets(input)
	for _, assumption := range edit.Assume {
		if err := assumption.Check(input.Config, f.catalog); err != nil && input == f.opened {
			return nil, fmt.Errorf("--assume %s: %w", assumption.Address(), err)
		}
	}
	diagnostics := slices.Concat(input.Config.Diagnostics, a.Graph().Diagnostics())
	if input.Plan != nil && edit.isEmpty() && len(edit.Assume) == 0 && input == f.opened {
		a.snapshot = sync.OnceValue(func() *eval.Snapshot { return eval.Planned(f.ctx, a.inputs(), a.Plan) })
		a.explainFailure()
		if !a.Plan.Errored && !input.Config.Broken && len(a.Gaps) == 0 { // The engine took this very configuration.
			diagnostics = softened(diagnostics, "", func(*hcl.Diagnostic) bool { return true })
		}
	} else {
		faults, err := a.predict()
		if err != nil {
			return nil, err
		}
		if !input.Config.Broken {
			diagnostics = slices.Concat(diagnostics, f.staticFaults(input), faults)
		}
		a.findGaps(diagnostics)
	}
	a.Gaps = a.presentableGaps(a.Gaps)
	for _, gap := range a.Gaps {
		a.Notices = append(a.Notices, gap.String())
	}
	for i, notice := range a.Notices {
		a.Notices[i] = display.SafeLines(a.Secrets.Scrub(notice))
	}
	a.Diagnostics = a.presentable(diagnostics)
	return a, nil
}

// Graph is the dependency graph of the configuration.
func (a *Analysis) Graph() *graph.Graph { return a.graph() }

// Evaluate gives sole use of the snapshot for the length of the call. Its values are not masked.
// The function must not call Evaluate, Why or WhatIf.
func (a *Analysis) Evaluate(use func(*eval.Snapshot)) {
	a.evaluating.Lock()
	defer a.evaluating.Unlock()
	use(a.snapshot())
}

// stored is the state as it was last written, before any refresh or move, or nil.
func (a *Analysis) stored() *model.State { return a.input.State }

// Trusted reports whether the list of changes is whole. Bad syntax or a cycle leaves holes in a prediction.
func (a *Analysis) Trusted() bool {
	return a.Plan.Source != model.FromPrediction || !a.Config.Broken && len(a.Graph().Cycles()) == 0
}

// Values gives a change's old and new value with every secret marked, ready for package display.
func (a *Analysis) Values(change *model.Change) (before, after cty.Value) {
	return a.Secrets.Mask(change.Before.Get()), a.Secrets.Mask(change.After.Get())
}

// Text makes one line that may hold users' text fit to show.
func (a *Analysis) Text(text string) string { return display.Safe(a.Secrets.Scrub(text)) }

// Address spells an address, with any key that holds a secret hidden.
func (a *Analysis) Address(address model.Instance) string {
	return address.In(a.Module(address.Module)).Instance(a.Key(address.Key)).String()
}

// Module is a module's address with any key that holds a secret hidden.
func (a *Analysis) Module(address model.Module) model.Module {
	module := model.Root
	for _, step := range address.Lineage() {
		module = module.Child(step.Name(), a.Key(step.Key()))
	}
	return module
}

// Key is an instance key that is fit to show.
func (a *Analysis) Key(key model.Key) model.Key {
	if name, ok := key.Name(); ok && a.Secrets.Contains(name) {
		return model.StringKey(secret.Placeholder)
	}
	return key
}

// Label is a change's address and any deposed key, fit to show.
func (a *Analysis) Label(change *model.Change) string {
	if change.Deposed != "" {
		return display.Safe(a.Address(change.Address) + " (deposed " + change.Deposed + ")")
	}
	return display.Safe(a.Address(change.Address))
}

// Source gives the lines of a configuration file, a variable file or a template, cleared of secrets.
// They may hold control characters. It is nil if the file is not at hand.
func (a *Analysis) Source(file string) []string {
	if lines, ok := a.sources.Load(file); ok {
		return lines.([]string)
	}
	text, ok := a.Config.Sources[file]
	if !ok && a.Config.Files != nil && file != "" {
		read, err := a.Config.Files.ReadText(file)
		text, ok = read, err == nil
	}
	if !ok {
		return nil
	}
	scrubbed := a.Secrets.Scrub(string(a.withoutSecretValues(file, text)))
	lines := strings.Split(strings.TrimSuffix(strings.ReplaceAll(scrubbed, "\r\n", "\n"), "\n"), "\n")
	a.sources.Store(file, lines)
	return lines
}

// Declaration is where a resource's block starts, or where its removed block does. It is zero if there is neither.
func (a *Analysis) Declaration(resource model.Resource) hcl.Range {
	if block := a.Config.Resource(resource); block != nil {
		return block.Range
	}
	if removed := a.Config.RemovedBlock(resource.Instance(model.NoKey)); removed != nil {
		return removed.Range
	}
	return hcl.Range{}
}

// Schema is what the catalog knows of a resource's type, or nil.
func (a *Analysis) Schema(resource model.Resource) *catalog.Schema {
	return a.catalog.Schema(resource.Mode, resource.Type)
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
