package discover

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/eval/recorded"
	"planwalk/loader"
	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/model"
	"planwalk/provider"
	"planwalk/provider/catalog"
	"planwalk/repo/terragrunt"
)

const (
	stateFile        = "terraform.tfstate"
	defaultWorkspace = "default"
)

// Stack is one stack as a version has it. It is not altered once it is read, so that versions can share it.
type Stack struct {
	Spec
	// Config has the values of its environment or its unit. It is nil if there is an Err.
	Config *config.Config
	Err    error
	// Unit is empty for a stack that is none, but for the Unread steps of its workflow.
	Unit *terragrunt.Unit
	// InWorkspace is what terraform.workspace gives.
	InWorkspace string
	Backend     loader.Backend
	// StateFile is where a local backend keeps its state, if that is known.
	StateFile string
	// Places are where its state is, or may be: the likeliest first.
	Places []Place
	// Reads are the states that its data sources read.
	Reads []Read
	// readsElsewhere are those among them that turn on the workspace, where none is named, as they are in any but the default one.
	readsElsewhere []Read
	// Footprint grows as the stack is evaluated.
	Footprint *files.Footprint
	// ReadsFiles says that its expressions or its providers may read files, and Impure that it may differ on every run.
	ReadsFiles, Impure bool
	// sharesState says that its Config has the error for a state that another stack writes too.
	sharesState bool
}

// Read is a data source that reads another state.
type Read struct {
	Place
	Data  model.Resource
	Range hcl.Range
}

func failed(spec Spec, err error) *Stack {
	return &Stack{Spec: spec, Err: err, Unit: &terragrunt.Unit{}, Footprint: &files.Footprint{}}
}

// survive must be deferred. It keeps a bug that one stack meets from taking the others with it.
func survive(err *error) {
	if fault := recover(); fault != nil {
		*err = fmt.Errorf("planwalk crashed on it, which is a bug. Please report it: %v", fault)
	}
}

var (
	fileReading = regexp.MustCompile(`file(set|exists|base64\w*|md5|sha\d+)?\s*\(|\b(read_terragrunt_config|` + strings.Join(provider.FileArguments, "|") + `)\b`)
	impureCall  = regexp.MustCompile(`\b((plan)?timestamp|uuid|bcrypt)\s*\(`)
)

func (f *finder) readStack(spec Spec) *Stack {
	s := failed(spec, f.ctx.Err())
	defer survive(&s.Err)
	if s.Err != nil {
		return s
	}
	tree := f.Tree.At(spec.Dir).Recording(s.Footprint)
	if spec.IsUnit {
		s.Unit = f.site.Read(f.ctx, tree, spec.Dir, f.Engine)
		s.Config, s.Err = s.Unit.Config, s.Unit.Err
	} else {
		s.Config, s.Err = f.readRoot(spec, tree, s.Footprint)
		s.Unit.Unread = spec.unreadSteps(tree)
	}
	if s.Err != nil {
		s.Config = nil
		return s
	}
	s.Config.LockedVersions() // An edit to the lock file reaches the stack too.
	for _, text := range s.Config.Sources {
		found := f.effectsOf(text)
		s.ReadsFiles, s.Impure = s.ReadsFiles || found.readsFiles, s.Impure || found.impure
	}
	s.ReadsFiles = s.ReadsFiles || providersReadFiles(s.Config)
	s.locate(f.ctx, tree, f.Values)
	return s
}

type effects struct{ readsFiles, impure bool }

// effectsOf searches a text once, however many stacks share it.
func (f *finder) effectsOf(text []byte) effects {
	if len(text) == 0 {
		return effects{}
	}
	found, known := f.effects.Load(&text[0])
	if !known {
		found = effects{mentions(text, fileReading, "file", "source_dir", "read_terragrunt"), mentions(text, impureCall, "timestamp", "uuid", "bcrypt")}
		f.effects.Store(&text[0], found)
	}
	return found.(effects)
}

// mentions looks for a pattern only in the names that hold one of its words, each with any bracket that follows, since that is many times quicker.
func mentions(text []byte, pattern *regexp.Regexp, words ...string) bool {
	const inName = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
	for _, word := range words {
		for rest := text; ; {
			before, after, found := bytes.Cut(rest, []byte(word))
			if !found {
				break
			}
			start, after := len(bytes.TrimRight(before, inName)), bytes.TrimLeft(bytes.TrimLeft(after, inName), " \t\r\n\f")
			end := len(rest) - len(bytes.TrimPrefix(after, []byte("(")))
			if pattern.Match(rest[start:end]) {
				return true
			}
			rest = rest[end:]
		}
	}
	return false
}

// readRoot gives a root module the values of its environment.
func (f *finder) readRoot(spec Spec, tree *files.Tree, footprint *files.Footprint) (*config.Config, error) {
	found := f.folder(spec.Dir)
	footprint.Include(found.footprint)
	shared, err := found.config, found.err
	v := f.Version
	if v.Engine = cmp.Or(v.Engine, spec.engine); err == nil && (f.Around.Fetch != nil || v.Engine != "" && v.Engine != shared.Engine) {
		shared, err = v.load(tree, f.Around)
	}
	if err != nil {
		return nil, err
	}
	c := *shared
	c.Files, c.Sources, c.Diagnostics = shared.Files.Recording(footprint), maps.Clone(shared.Sources), slices.Clip(shared.Diagnostics)
	given := func(outranks int) (values []config.Assignment) {
		for _, value := range spec.Values {
			if value.Outranks == outranks && c.Root.Variables[value.Name] != nil {
				values = append(values, config.Assignment{Name: value.Name, Raw: value.Text, Origin: "atlantis.yaml"})
			}
		}
		return values
	}
	values := given(0)
	for i, file := range spec.VarFiles {
		name := files.Relative(spec.Dir, file)
		text, err := tree.ReadText(name)
		if err != nil {
			return nil, err
		}
		for _, assignment := range c.ReadValues(name, text) {
			if c.Root.Variables[assignment.Name] != nil || Within(spec.Dir, file) { // One that several root modules share sets more than each declares.
				values = append(values, assignment)
			}
		}
		values = append(values, given(i+1)...)
	}
	all := slices.Concat(given(-1), c.Values, values)
	settled, err := c.Under(all)
	if err == nil {
		settled.Values = all
	}
	return settled, err
}

// providersReadFiles reports whether any block may have its provider read a local file, or run a program.
func providersReadFiles(c *config.Config) bool {
	for _, module := range c.Modules() {
		for _, block := range module.Providers {
			if settingsNameFile(c, block.Body) {
				return true
			}
		}
		for _, block := range module.Resources {
			facts := provider.Facts(block.Type)
			if facts.Runs != "" || facts.Reads != nil || slices.ContainsFunc(block.Body.Attributes, func(a *config.Attribute) bool { return provider.NamesFile(a.Name) }) {
				return true
			}
		}
	}
	return false
}

// settingsNameFile goes by the words of a provider block, since a setting may be a key within an object.
func settingsNameFile(c *config.Config, body *config.Body) bool {
	isBreak := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) }
	return body != nil && (slices.ContainsFunc(body.Blocks, func(block *config.Block) bool { return settingsNameFile(c, block.Body) }) ||
		slices.ContainsFunc(body.Attributes, func(a *config.Attribute) bool {
			return slices.ContainsFunc(strings.FieldsFunc(a.Name+" "+c.Text(a.Value.Range()), isBreak), provider.SettingNamesFile)
		}))
}

// locate works out where the stack keeps its state, and which states it reads. Only what those need is evaluated.
func (s *Stack) locate(ctx context.Context, tree *files.Tree, given []config.Assignment) {
	c := s.Config
	var early, late []config.Assignment
	for _, assignment := range given {
		if assignment.FromEnvironment() {
			early = append(early, assignment)
		} else {
			late = append(late, assignment)
		}
	}
	inputs := eval.Inputs{Config: c, Values: slices.Concat(early, c.Values, late), Catalog: &catalog.Catalog{}, Workspace: cmp.Or(s.Workspace, s.Unit.Workspace)}
	s.readBackend(recorded.Applied(ctx, inputs, nil, nil).RootModule.Scope, tree)
	s.findPlaces(tree, inputs.Workspace)
	inputs.Workspace = s.InWorkspace
	if s.Reads = s.readsUnder(ctx, inputs); inputs.Workspace == "" && readsWorkspace(c) {
		inputs.AnyWorkspace = true
		s.readsElsewhere = slices.DeleteFunc(s.readsUnder(ctx, inputs), func(read Read) bool { return slices.Contains(s.Reads, read) })
	}
}

func (s *Stack) readsUnder(ctx context.Context, inputs eval.Inputs) (all []Read) {
	snapshot := recorded.Applied(ctx, inputs, nil, nil)
	for address, module := range s.Config.Modules() {
		for _, block := range module.SortedResources() {
			if _, reads := provider.ReadsState(block.Type); reads && block.Mode == model.Data {
				for _, arguments := range instancesOf(snapshot, address, block) {
					all = append(all, Read{PlaceRead(s.Dir, block.Type, arguments), block.In(address), block.Range})
				}
			}
		}
	}
	return all
}

// instancesOf gives the arguments of each instance of a data source. Where the instances are not known, it gives what they would share.
func instancesOf(s *eval.Snapshot, static model.Module, block *config.Resource) (all []map[string]cty.Value) {
	modules := s.ModuleInstances(static)
	for _, address := range modules {
		module := s.ModuleAt(address)
		expansion := module.ExpandResource(block)
		for _, key := range expansion.Keys {
			all = append(all, expansion.Scope(key).ArgumentsOf(block.Body).Values)
		}
		if len(expansion.Keys) == 0 && !expansion.Value.IsWhollyKnown() {
			all = append(all, module.Scope.ArgumentsOf(block.Body).Values)
		}
	}
	if len(modules) == 0 && slices.ContainsFunc(static.Lineage(), func(outer model.Module) bool {
		expansion := s.ExpandCall(outer.Parent(), outer.Name())
		return expansion != nil && !expansion.Value.IsWhollyKnown()
	}) {
		shared := map[string]cty.Value{}
		for _, argument := range block.Body.Attributes {
			shared[argument.Name] = s.Config.Module(static).Outline(argument.Value)
		}
		all = append(all, shared)
	}
	return all
}

func (s *Stack) readBackend(scope *eval.Scope, tree *files.Tree) {
	s.Backend = loader.Backend{Type: "local", Settings: map[string]cty.Value{}}
	if block := s.Config.Root.Backend; block != nil {
		s.Backend.Type, s.Backend.Settings = append(slices.Clone(block.Labels), block.Type)[0], scope.ArgumentsOf(block.Body).Values
	}
	if unit := s.Unit; unit.Backend != "" {
		s.Backend.Type = unit.Backend
		maps.Copy(s.Backend.Settings, eval.AttributesOf(unit.Settings))
		if !unit.Settings.IsKnown() {
			s.Backend.Settings["key"], s.Backend.Settings["path"], s.Backend.Settings["prefix"] = cty.DynamicVal, cty.DynamicVal, cty.DynamicVal
		}
	}
	for _, file := range s.BackendFiles {
		text, _ := tree.ReadText(file)
		body, _ := (*config.Parsed)(nil).Body(path.Base(file), text)
		maps.Copy(s.Backend.Settings, scope.ArgumentsOf(body).Values)
	}
	for _, entry := range s.BackendValues {
		name, text, _ := strings.Cut(entry, "=")
		if s.Backend.Settings[name] = cty.StringVal(text); strings.Contains(text, unknownText) {
			s.Backend.Settings[name] = cty.UnknownVal(cty.String)
		}
	}
}
