// Package loader works out what an input is, and joins a plan or a state with its configuration.
// All access to files, git and other programs is here and in the packages below.
package loader

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"planwalk/loader/config"
	"planwalk/loader/document"
	"planwalk/loader/files"
	"planwalk/loader/savedplan"
	"planwalk/model"
)

// Stdin is the name that stands for standard input.
const Stdin = "-"

// Request says what to load.
type Request struct {
	// Input is a folder, a file or Stdin. "" is the current folder.
	Input string
	Stdin io.Reader
	// ConfigDir is --config, and StateFile is --state.
	ConfigDir, StateFile string
	// Variables are --var and --var-file, in the order of the command line.
	Variables []VariableFlag
	Environ   []string
	// Cwd is the working folder before -chdir, which is what path.cwd gives. It is "" if there was no -chdir.
	Cwd string
	// Engine is "" to work it out.
	Engine model.Engine
	Binary string
	// Stack, if it is set, takes the place of the configuration's folder.
	Stack *Stack
	// UnitAt, if it is set, reads the Terragrunt unit in a folder that may be behind a plan. It gives nil for any other folder.
	UnitAt func(dir string) *Stack
	// FetchModules and PullState let the user's engine go to the network.
	FetchModules, PullState bool
	// Progress, if it is set, is told each step as it starts.
	Progress func(step string)
}

func (r Request) report(step string) {
	if r.Progress != nil {
		r.Progress(step)
	}
}

// Input is all that was loaded.
type Input struct {
	// Name is what to call it in a header.
	Name   string
	Engine model.Engine
	// Plan is nil for a folder. For a state file it is all no-op.
	Plan *model.Plan
	// Config is never nil. With no HCL at hand it is a sketch.
	Config *config.Config
	// Dir is the configuration's folder on disk, or "" if there is none.
	Dir string
	// Workspace is the one that is selected in that folder, and "" if none is.
	Workspace string
	// State is as it was last stored, before any refresh or move. It is nil if there is none.
	State *model.State
	// Values are TF_VAR_*, the folder's variable files and the flags, in order of rising precedence.
	Values  []config.Assignment
	Notices []string
	// Gaps are what reading the input found to be missing.
	Gaps []model.Gap
	// Cwd is as in the Request.
	Cwd string
	// Replace and Destroy are what TF_CLI_ARGS adds to each plan.
	Replace []model.Instance
	Destroy bool
	// Before is the configuration that was last applied, where the input brings it along, as a built-in example does.
	Before *files.Tree

	origin origin
}

// origin is the part of an input that is read once. The configuration is read from it again at each Reload.
type origin struct {
	Request
	name string
	// Either folder or document is set. A built-in example may have both.
	folder, before *files.Tree
	document       *document.Document
	archive        *savedplan.Archive
	// dir is the folder on disk, where that is settled. Otherwise near lists the folders that may hold a document's HCL.
	dir    string
	near   []string
	stored storedState
	// planned is the file that RunPlan has had the engine write.
	planned string
	// complaint is what the engine said of a plan that failed, which the plan itself does not hold.
	complaint string
	// fetch is nil without FetchModules.
	fetch func(source, version string) (*config.Fetched, error)
}

// Load reads a folder, a saved plan, plan JSON or a state. Faults in HCL are the Config's Diagnostics, not errors.
func Load(ctx context.Context, r Request) (*Input, error) {
	isOnlyStack := r.Input == "" && r.Stack != nil // The folder that planwalk was started in then has no bearing.
	r.Input = cmp.Or(r.Input, ".")
	if r.Input == Stdin && r.StateFile == Stdin {
		return nil, errors.New("standard input can hold the plan or the state, but not both: name a file for one of them")
	}
	o := origin{Request: r, name: displayName(r.Input), dir: r.ConfigDir}
	if r.FetchModules {
		o.fetch = r.Fetcher(ctx)
	}
	if r.Stack != nil {
		o.dir = r.Stack.Dir
	}
	var err error
	switch {
	case r.Input == Stdin || !isFolder(r.Input):
		err = o.readInput(ctx)
	case !isOnlyStack && HoldsPlans(r.Input):
		err = o.readPlanFolder(ctx, planFiles(r.Input))
	case r.Stack != nil:
		o.name = r.Stack.Name
	default:
		o.dir = cmp.Or(r.ConfigDir, r.Input)
		o.name = filepath.Base(absolute(o.dir))
		o.folder, err = files.Disk(o.dir)
	}
	if err != nil {
		return nil, err
	}
	return o.assemble(ctx)
}

// Reload reads the configuration and the variable files again, and the state if its file has changed.
// A plan, and whatever came from a pipe, is kept. No progress is reported.
func (in *Input) Reload(ctx context.Context) (*Input, error) { return in.origin.assemble(ctx) }

// WithVariableFiles is the input as if these files had been given with --var-file, ahead of any other.
func (in *Input) WithVariableFiles(ctx context.Context, names []string) (*Input, error) {
	o := in.origin
	var flags []VariableFlag
	for _, name := range names {
		flags = append(flags, VariableFlag{Text: absolute(within(in.Dir, filepath.FromSlash(name))), IsFile: true})
	}
	o.Variables = append(flags, o.Variables...)
	return o.assemble(ctx)
}

// LoadVersion reads another version of the input's configuration, in the way that the input's own was read.
func (in *Input) LoadVersion(tree *files.Tree) (*config.Config, error) {
	if stack := in.origin.Stack; stack != nil {
		version, err := stack.Version(tree)
		if err != nil {
			return nil, err
		}
		return ownCopy(version), nil
	}
	return config.Load(tree, in.Engine, in.origin.surroundings())
}

func (o *origin) surroundings() config.Surroundings {
	return config.Surroundings{DataDir: o.getenv(dataDirVariable), Fetch: o.fetch}
}

func (o origin) assemble(ctx context.Context) (*Input, error) {
	in := &Input{Name: o.name, Dir: o.dir, Cwd: o.Cwd, Before: o.before}
	if o.StateFile != "" {
		if err := o.refreshState(ctx, o.StateFile); err != nil {
			return nil, err
		}
	}
	o.report("Reading the configuration")
	var err error
	if o.document == nil {
		err = o.openFolder(ctx, in)
	} else {
		err = o.join(in)
	}
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	if err = o.assign(in); err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(in.Gaps, func(gap model.Gap) bool { return gap.Kind == model.GapFailed }); i >= 0 && o.complaint != "" {
		in.Gaps[i].Detail += "; " + o.complaint
	} else if o.complaint != "" {
		in.Notices = append(in.Notices, o.complaint)
	}
	o.Progress = nil
	in.Engine, in.Workspace, in.State, in.origin = in.Config.Engine, o.namedWorkspace(in.Dir), o.stored.state, o
	return in, nil
}

func (o *origin) openFolder(ctx context.Context, in *Input) (err error) {
	if o.Stack != nil {
		o.openStack(ctx, in)
		return nil
	}
	if in.Config, err = o.loadConfig(o.folder, cmp.Or(o.dir, o.name), o.engineFor(o.folder)); err != nil {
		return err
	}
	if o.dir == "" || o.StateFile != "" {
		return nil
	}
	in.Gaps = append(in.Gaps, o.readLocalState(ctx, in.Config)...)
	if engine := o.engineFor(o.folder); engine != in.Config.Engine { // The state showed it.
		in.Config, err = o.loadConfig(o.folder, o.dir, engine)
	}
	return err
}

// engineFor weighs the flag, then what wrote the plan, then the folder, which may be nil, and last the state.
func (o *origin) engineFor(folder *files.Tree) model.Engine {
	var ofArchive, ofDocument, ofFolder model.Engine
	if o.archive != nil {
		ofArchive = o.archive.Engine
	}
	if o.document != nil {
		ofDocument = o.document.Engine
	}
	if folder != nil && config.EngineOf(folder) == model.Tofu {
		ofFolder = model.Tofu
	}
	return cmp.Or(o.Engine, ofArchive, ofDocument, engineNamed(o.Binary), ofFolder, o.stored.engine, model.Terraform)
}

func engineNamed(binary string) model.Engine {
	switch filepath.Base(binary) {
	case "tofu", "tofu.exe":
		return model.Tofu
	case "terraform", "terraform.exe":
		return model.Terraform
	}
	return ""
}

func (o *origin) loadConfig(tree *files.Tree, name string, engine model.Engine) (*config.Config, error) {
	loaded, err := config.Load(tree, engine, o.surroundings())
	switch {
	case errors.Is(err, config.ErrNoFiles) && engine != model.Tofu && config.EngineOf(tree) == model.Tofu:
		return nil, fmt.Errorf("%s: is written for OpenTofu. Pass --engine tofu", name)
	case errors.Is(err, config.ErrNoFiles):
		return nil, fmt.Errorf("%s: %w. Give a configuration's folder, a plan or a state, or try `planwalk demo`", name, err)
	case err != nil:
		return nil, about(name, err)
	}
	return loaded, nil
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

func displayName(name string) string {
	if name == Stdin {
		return "standard input"
	}
	return name
}

// about puts the name that the user gave in front of an error, once.
func about(name string, err error) error {
	if pathError, ok := err.(*fs.PathError); ok { //nolint:errorlint // One that is wrapped is worded already.
		err = pathError.Err
	}
	return fmt.Errorf("%s: %w", displayName(name), err)
}
