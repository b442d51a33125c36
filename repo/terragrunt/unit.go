package terragrunt

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/model"
)

// Unit is one folder that Terragrunt runs the engine for. Its paths are absolute.
type Unit struct {
	// Config is its root module, with its generated files and its inputs. It is nil if there is an Err.
	Config *config.Config
	Err    error
	// Includes are the files that it includes, and ModuleDir the folder of its root module, if that is in the repository.
	Includes  []string
	ModuleDir string
	// MayBeFrom lists the folders that a source which is not known may name.
	MayBeFrom []Folder
	// Empty says that it has no root module at all, as a file that is only there to be included has not.
	Empty bool
	// HasOwnFiles says that its own folder has Terraform files.
	HasOwnFiles bool
	// NeedsValues says that it reads values and is given none, so that it is only the source of other units.
	NeedsValues bool
	// Awaits are the folders of the units that it names, and Reads those of the units whose outputs it takes.
	Awaits, Reads []string
	// Backend and Settings are those of remote_state. Backend is "" without one.
	Backend      string
	Settings     cty.Value
	BackendRange hcl.Range
	Workspace    string
	// Inputs is all of them, whether or not the root module declares them, as far as they are known without any dependency.
	Inputs cty.Value
	Unread []Unread
}

// Read reads the unit in a folder, which may be one that Expand has listed. The engine is "" to work it out.
// All that it asks for goes through the tree.
func (s *Site) Read(ctx context.Context, tree *files.Tree, dir string, engine model.Engine) *Unit {
	r, u := s.newReader(ctx, tree, dir), &Unit{}
	if p := s.placed[dir]; p != nil && p.From == "" {
		at := cmp.Or(r.block(p).Block, &config.Block{}).Range
		passed := object(nil, at)
		if values := r.valuesGiven(p); values != nil {
			passed = r.refer(values, nil, at)
		}
		return r.finish(u, r.notAtHand(p.source, at, passed, nil))
	}
	name := path.Join(dir, UnitFile)
	if _, err := r.tree.Stat(name); err != nil {
		name += ".json"
	}
	f, err := r.open(name, dir)
	if err != nil {
		return &Unit{Err: cmp.Or(r.err(), errors.New("it has no "+UnitFile+" that can be read"))}
	}
	for _, layer := range append([]*file{f}, f.includes...) {
		for _, local := range config.ByName(layer.locals().memberList()) {
			r.use(local)
		}
		if layer != f {
			u.Includes = append(u.Includes, layer.path)
		}
	}
	u.Awaits, u.Inputs = awaited(f), r.value(r.refer(inputsOf(f), nil, f.start))
	if field := remoteState(f); field != nil {
		u.Backend, _ = r.text(field("backend"))
		u.Backend, u.Settings = cmp.Or(u.Backend, "unknown"), r.value(field("config"))
		u.BackendRange = cmp.Or(field("config"), literal(model.Null, f.start)).Range()
	}
	noteHooks(f)
	if role := uppermost(f, "", "iam_role"); role != nil {
		r.noteCredentials("iam_role", role)
	}
	c, err := u.rootModule(f, engine)
	if u.Err = err; err == nil {
		u.assign(f, c)
	}
	entries, _ := r.tree.ReadDir(".")
	u.HasOwnFiles = slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return config.IsSource(entry.Name()) })
	return r.finish(u, c)
}

func (r *reader) lacksValues() bool {
	return slices.ContainsFunc(r.scope.In.Diagnostics(), func(d *hcl.Diagnostic) bool { return d.Extra == any(errNoValues) })
}

func (r *reader) finish(u *Unit, c *config.Config) *Unit {
	r.settle()
	u.Unread, u.NeedsValues = r.unreadParts(), r.lacksValues()
	if r.settle(); u.Err != nil || r.err() != nil {
		u.Err = cmp.Or(r.err(), u.Err)
		return u
	}
	for _, dependency := range r.wrapper.Dependencies {
		u.Reads = append(u.Reads, dependency.Dir)
	}
	maps.Copy(c.Sources, r.stub.Sources)
	c.Diagnostics, c.Broken = slices.Concat(r.scope.In.Diagnostics(), c.Diagnostics), c.Broken || r.stub.Broken
	u.Config, r.scope, r.stub = c, nil, nil
	return u
}

// rootModule reads the folder that Terragrunt would run the engine in: a copy of the source, with the unit's own files
// over that, and the generated ones over those.
func (u *Unit) rootModule(f *file, engine model.Engine) (*config.Config, error) {
	r, tree := f.r, f.r.tree
	generated, whole := generations(f)
	copied := newCopying(f)
	if written := uppermost(f, "terraform", "source"); written != nil && !r.value(written).IsNull() {
		r.wrapper.Source = written
		text, known := r.text(written)
		from := r.parseSource(r.dir, text)
		missing := func() (*config.Config, error) {
			return r.notAtHand(from, written.Range(), r.refer(inputsOf(f), nil, written.Range()), generated), nil
		}
		switch {
		case !known:
			u.MayBeFrom = r.possibleFolders(written)
			from = source{address: r.stub.Text(written.Range()), remedy: "Set the environment variables that its source reads, or write it without a command", isUnknown: true}
			return missing()
		case from.dir != "":
			if _, err := tree.ReadDir(from.dir); err != nil {
				r.lose(written.Range(), "Source not found", "There is no folder %s.", tree.Origin(from.dir))
				return r.stubConfig(), nil //nolint:nilerr // It is a fault of the configuration, at its line.
			}
			u.ModuleDir, tree = from.dir, tree.At(from.dir)
			copied.within, copied.isLocal = from.within, true
		default:
			fetched, err := from.fetch(r.site.Around)
			if err != nil {
				from.remedy = err.Error()
				return missing()
			}
			const cache = ".terragrunt-cache/source"
			copied.within = files.Relative(fetched.Package, fetched.Dir)
			tree = tree.Mounted(cache, fetched.Package).At(path.Join(cache, copied.within))
		}
		tree = tree.Overlaid(".", r.dir)
	}
	c, err := loadForEngine(f, r.generateInto(tree.Without(copied.lacks), generated, copied), engine)
	if errors.Is(err, config.ErrNoFiles) {
		if u.Empty = r.wrapper.Source == nil && !r.stub.Broken; !u.Empty && whole {
			r.lose(f.start, "No root module", "Neither the unit nor its source has a .tf file.")
		}
		return r.stubConfig(), nil
	}
	if err == nil && !whole {
		excuseUndeclared(c)
	}
	if err == nil && r.wrapper.Source == nil {
		warnOfModulesOutside(c)
	}
	if err == nil && whole {
		requireBackend(f, c)
	}
	return c, err
}

// requireBackend reports a remote_state that has no backend block to fill in, and generates none.
func requireBackend(f *file, c *config.Config) {
	field := remoteState(f)
	if field == nil || c.Broken || !f.r.value(field("generate")).IsNull() || slices.ContainsFunc(f.r.unread, func(u *unread) bool { return u.around != nil }) {
		return
	}
	for _, module := range c.Modules() {
		if module.Backend != nil {
			return
		}
	}
	if backend := field("backend"); backend != nil {
		f.r.fail(backend.Range(), "Missing backend block", "remote_state only fills in a backend block, and the root module has none. Add an empty one, or give remote_state a generate.")
	}
}

func (r *reader) stubConfig() *config.Config {
	return config.Empty(r.tree, model.Terraform, config.Surroundings{Wrapper: r.wrapper})
}

// notAtHand stands in for a root module that has not been fetched: a module block that passes it all that the unit does.
// A prediction then knows that it hides nothing for as long as none of that changes.
func (r *reader) notAtHand(from source, at hcl.Range, inputs config.Expression, generated []generation) *config.Config {
	c, written := r.stubConfig(), map[string]config.Expression{}
	for _, g := range generated {
		if g.ifDisabled == "" {
			written[g.path] = g.Contents
		}
	}
	c.Root.Calls[SourceCall] = &config.Call{
		Name: SourceCall, Source: from.address, Version: from.version, Range: at, Missing: config.Absence{Kind: config.NotFetched}, Remedy: strings.TrimSuffix(from.remedy, ".") + ".",
		Arguments: &config.Body{Attributes: []*config.Attribute{{Name: "inputs", Value: inputs, Range: at}, {Name: "generate", Value: object(written, at), Range: at}}},
	}
	if from.isUnknown {
		c.Root.Calls[SourceCall].Missing.Kind = config.SourceUnknown
	}
	return c
}

// SourceCall is the name of the module block that stands in for a root module which is not at hand. Terraform reserves it.
const SourceCall = "source"

// excuseUndeclared keeps what a file that was left out may declare from being an error.
func excuseUndeclared(c *config.Config) {
	c.Diagnostics = slices.DeleteFunc(c.Diagnostics, config.IsUndeclared)
	var used []config.ProviderName
	for _, resource := range c.Root.Resources {
		used = append(used, resource.Provider)
	}
	for _, call := range c.Root.Calls {
		for _, passed := range call.Providers {
			used = append(used, passed.Outer)
		}
	}
	for _, name := range used {
		if name.Alias != "" && c.Root.Providers[name] == nil {
			c.Root.Providers[name] = &config.Provider{ProviderName: name, Body: &config.Body{}}
		}
	}
}
