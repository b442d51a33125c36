package terragrunt

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/internal/lang"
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
	// Empty says that it has no root module at all, as a file that is only there to be included has not.
	Empty bool
	// HasOwnFiles says that its own folder has Terraform files.
	HasOwnFiles bool
	// NeedsValues says that it reads values and is given none, so that it is only the source of other units.
	NeedsValues bool
	// Awaits are the folders of the units that it names, and Reads those of the units whose outputs it takes.
	Awaits, Reads []string
	// Backend and Settings are those of remote_state. Backend is "" without one.
	Backend   string
	Settings  cty.Value
	Workspace string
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
	}
	noteHooks(f)
	c, err := u.rootModule(f, engine)
	if u.Err = err; err == nil {
		u.assign(f, c)
	}
	entries, _ := r.tree.ReadDir(".")
	u.HasOwnFiles = slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return config.IsSource(entry.Name()) })
	return r.finish(u, c)
}

func (r *reader) lacksValues() bool {
	return slices.ContainsFunc(r.scope.In.Diagnostics(), func(d *hcl.Diagnostic) bool { return strings.Contains(d.Detail, fmt.Sprintf(noVariable, "values")) })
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
	if written := uppermost(f, "terraform", "source"); written != nil && !r.value(written).IsNull() {
		r.wrapper.Source = written
		text, known := r.text(written)
		from := r.parseSource(r.dir, text)
		missing := func() (*config.Config, error) {
			return r.notAtHand(from, written.Range(), r.refer(inputsOf(f), nil, written.Range()), generated), nil
		}
		switch {
		case !known:
			from = source{address: r.stub.Text(written.Range()), remedy: "Give its source a value that needs no command"}
			return missing()
		case from.dir != "":
			if _, err := tree.ReadDir(from.dir); err != nil {
				r.lose(written.Range(), "Source not found", "There is no folder %s.", tree.Origin(from.dir))
				return r.stubConfig(), nil //nolint:nilerr // It is a fault of the configuration, at its line.
			}
			u.ModuleDir, tree = from.dir, tree.At(from.dir)
		default:
			fetched, err := from.fetch(r.site.Around)
			if err != nil {
				from.remedy = err.Error()
				return missing()
			}
			const cache = ".terragrunt-cache/source"
			tree = tree.Mounted(cache, fetched.Package).At(path.Join(cache, files.Relative(fetched.Package, fetched.Dir)))
		}
		tree = tree.Overlaid(".", r.dir)
	}
	if binary, _ := r.text(uppermost(f, "", "terraform_binary")); engine == "" && path.Base(binary) == string(model.Tofu) {
		engine = model.Tofu
	}
	around := r.site.Around
	around.Wrapper = r.wrapper
	tree = r.generateInto(tree, generated)
	c, err := config.LoadWithin(tree, cmp.Or(engine, config.EngineOf(tree)), around)
	if errors.Is(err, config.ErrNoFiles) {
		if u.Empty = r.wrapper.Source == nil && !r.stub.Broken; !u.Empty && whole {
			r.lose(f.start, "No root module", "Neither the unit nor its source has a .tf file.")
		}
		return r.stubConfig(), nil
	}
	if err == nil && !whole {
		excuseUndeclared(c)
	}
	return c, err
}

func (r *reader) stubConfig() *config.Config {
	return config.Empty(r.tree, model.Terraform, config.Surroundings{Wrapper: r.wrapper})
}

// notAtHand stands in for a root module that has not been fetched: a module block that passes it all that the unit does.
// A prediction then knows that it hides nothing for as long as none of that changes.
func (r *reader) notAtHand(from source, at hcl.Range, inputs config.Expression, generated []generation) *config.Config {
	c, written := r.stubConfig(), map[string]config.Expression{}
	for _, g := range generated {
		written[g.path] = g.Contents
	}
	c.Root.Calls[SourceCall] = &config.Call{
		Name: SourceCall, Source: from.address, Version: from.version, Range: at, Missing: "not fetched", Remedy: strings.TrimSuffix(from.remedy, ".") + ".",
		Arguments: &config.Body{Attributes: []*config.Attribute{{Name: "inputs", Value: inputs, Range: at}, {Name: "generate", Value: object(written, at), Range: at}}},
	}
	return c
}

// SourceCall is the name of the module block that stands in for a root module which is not at hand. Terraform reserves it.
const SourceCall = "source"

// excuseUndeclared keeps what a file that was left out may declare from being an error.
func excuseUndeclared(c *config.Config) {
	c.Diagnostics = slices.DeleteFunc(c.Diagnostics, func(d *hcl.Diagnostic) bool { return strings.HasPrefix(d.Summary, "Reference to undeclared") })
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

// assign gives the root module its values: inputs lowest, then the environment, its own files, and extra_arguments highest.
func (u *Unit) assign(f *file, c *config.Config) {
	r, pieces := f.r, piecesOf(f)
	var inputs, flags []config.Assignment
	pass := func(to *[]config.Assignment, name string, value config.Expression) {
		if value != nil && c.Root.Variables[name] != nil {
			r.wrapper.Passed[value] = true
			*to = append(*to, config.Assignment{Name: name, Value: value, Origin: value.Range().Filename, Range: value.Range()})
		}
	}
	for name := range config.ByName(c.Root.Variables) {
		if _, overridden := r.site.getenv("TF_VAR_" + name); !overridden {
			pass(&inputs, name, input(f, pieces, name))
		}
	}
	for _, extra := range namedBlocks(f, "extra_arguments") {
		field := extra.in.blockFields(extra.Block)
		if commands, _ := r.texts(field("commands")); !slices.Contains(commands, "plan") && !slices.Contains(commands, "apply") {
			continue
		}
		environment := field("env_vars")
		for key, value := range config.ByName(lang.AttributesOf(r.value(environment))) {
			if name, isVariable := strings.CutPrefix(key, "TF_VAR_"); isVariable {
				pass(&inputs, name, objectFields(environment)(key))
			} else if key == "TF_WORKSPACE" {
				u.Workspace, _ = model.TextOf(value)
			}
		}
		for _, kind := range []string{"arguments", "required_var_files", "optional_var_files"} {
			written := field(kind)
			words, whole := r.texts(written)
			if !whole {
				r.leaveUnread(model.GapVariableFile, "extra_arguments "+model.Quote(label(extra.Block)), "not all of its "+kind+" are known, so a variable may lack its value", written)
			}
			for flag, text := range variableFlags(words, kind) {
				if name, _, _ := strings.Cut(text, "="); flag == "var" {
					pass(&flags, name, r.calling("var", written.Range(), flagValue, written, literal(cty.StringVal(name), written.Range())))
				} else if content, err := c.Files.ReadText(text); err == nil {
					flags = append(flags, c.ReadValues(c.Files.Origin(text), content)...)
				} else if kind != "optional_var_files" && c.Root.Calls[SourceCall] == nil {
					r.fail(written.Range(), "Variable file cannot be read", "There is no %s.", c.Files.Origin(text))
				}
			}
		}
	}
	c.Values = slices.Concat(inputs, c.Values, flags)
}

// variableFlags yields each -var and -var-file among some arguments, or -var-file for each of a list of files.
func variableFlags(words []string, kind string) func(func(flag, text string) bool) {
	return func(yield func(flag, text string) bool) {
		for i, word := range words {
			flag, text, attached := strings.Cut(strings.TrimLeft(word, "-"), "=")
			switch {
			case kind != "arguments":
				flag, text = "var-file", word
			case !strings.HasPrefix(word, "-"):
				continue
			case !attached && i+1 < len(words):
				text = words[i+1]
			}
			if (flag == "var" || flag == "var-file") && !yield(flag, text) {
				return
			}
		}
	}
}

// flagValue gives what a list of arguments sets a variable to.
func flagValue(args []cty.Value) (value cty.Value, err error) {
	var words []string
	for _, element := range model.Elements(args[0]) {
		word, _ := model.TextOf(element)
		words = append(words, word)
	}
	err = fmt.Errorf("no argument sets %s", args[1].AsString())
	for flag, text := range variableFlags(words, "arguments") {
		if given, sets := strings.CutPrefix(text, args[1].AsString()+"="); sets && flag == "var" {
			value, err = cty.StringVal(given), nil
		}
	}
	return value, err
}
