// Package terragrunt reads Terragrunt's configuration, and runs nothing that it names.
//
// It does not work a unit's inputs out once and for all. It rewrites each expression to refer to symbols, which the evaluator
// resolves as it does locals:
//
//	cidr = include.root.locals.env.cidr   becomes   cidr = ‹env.hcl:local.cidr›
//
// So a dependency's outputs can flow in later, and a cause is traced to the line of env.hcl. Only what decides which files
// and which root module there are is evaluated while reading.
package terragrunt

import (
	"context"
	"fmt"
	"path"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/model"
	"planwalk/provider/catalog"
)

// The names of Terragrunt's files.
const (
	UnitFile     = "terragrunt.hcl"
	UnitFileJSON = "terragrunt.hcl.json"
	StackFile    = "terragrunt.stack.hcl"
	valuesFile   = "terragrunt.values.hcl"
	autoFile     = "terragrunt.autoinclude.hcl"
)

// The limits of one unit. A large one has some twenty files, three deep.
const (
	maxFiles = 1000
	maxDepth = 64
)

var (
	errFiles = &model.LimitError{Limit: "1,000 files that one Terragrunt unit includes or reads"}
	errDepth = &model.LimitError{Limit: fmt.Sprintf("Terragrunt files that read or generate each other %d deep", maxDepth)}
)

// Site is one version of a repository. It is safe for concurrent use once its stack files are expanded.
type Site struct {
	// Tree may have any folder for its root, since every path here is absolute.
	Tree *files.Tree
	// Top is the top of the git repository.
	Top     string
	Environ []string
	Around  config.Surroundings

	// placed holds the folders that stack files generate.
	placed map[string]*Placed
	parsed sync.Map
	// installed is the engine that Terragrunt would find.
	installed struct {
		once sync.Once
		model.Engine
	}
}

func (s *Site) getenv(name string) (value string, set bool) {
	for _, entry := range s.Environ {
		if text, ok := strings.CutPrefix(entry, name+"="); ok {
			value, set = text, true
		}
	}
	return value, set
}

// parsedFile is shared by all units that have the same name for a file, and is not altered.
type parsedFile struct {
	text  []byte
	body  *config.Body
	diags hcl.Diagnostics
	// blocks are by type, and then by first label. Of two with the same label it has the later.
	blocks map[string]map[string]*config.Block
}

func (s *Site) parse(name string, text []byte) *parsedFile {
	body, diags := s.Around.Parsed.Body(name, text)
	return indexed(&parsedFile{text: text, body: body, diags: diags})
}

func indexed(parsed *parsedFile) *parsedFile {
	parsed.blocks = map[string]map[string]*config.Block{}
	for _, block := range parsed.body.Blocks {
		if parsed.blocks[block.Type] == nil {
			parsed.blocks[block.Type] = map[string]*config.Block{}
		}
		parsed.blocks[block.Type][label(block)] = block
	}
	return parsed
}

func label(block *config.Block) string {
	return strings.Join(block.Labels[:min(1, len(block.Labels))], "")
}

// reader reads one unit, or one stack file.
type reader struct {
	ctx  context.Context
	site *Site
	// dir is the unit's folder. Files are named from it.
	dir  string
	tree *files.Tree
	// stub has no root module, and holds the sources and the faults. Its scope evaluates what is needed while reading.
	stub  *config.Config
	scope *eval.Scope

	wrapper   *config.Wrapper
	symbols   map[string]*symbol
	used      []*symbol
	functions map[string]function
	opened    map[[2]string]*file
	labels    map[string]bool
	unread    []*unread

	// count is of all files, those of nested readers too. Depth is that of this reader among them.
	count   *atomic.Int32
	depth   int
	refusal error
	// nested holds the results of the files that are read only as an expression is evaluated.
	nested sync.Map
}

func (s *Site) newReader(ctx context.Context, tree *files.Tree, dir string) *reader {
	r := &reader{
		ctx: ctx, site: s, dir: dir, tree: s.placed[dir].within(tree).At(dir).NamedFrom(dir), count: &atomic.Int32{},
		symbols: map[string]*symbol{}, functions: map[string]function{}, opened: map[[2]string]*file{}, labels: map[string]bool{},
	}
	r.wrapper = &config.Wrapper{
		Define: r.define, Functions: r.call, Passed: map[config.Expression]config.Passing{}, Folders: map[string]string{},
		Dependencies: map[string]config.Dependency{}, Generated: map[string]config.Generated{},
	}
	r.stub = config.Empty(r.tree, model.Tofu, config.Surroundings{Wrapper: r.wrapper})
	r.scope = eval.New(ctx, eval.Inputs{Config: r.stub, Catalog: &catalog.Catalog{}, Secrets: r.site.Around.Secrets}, nil, eval.Planning).RootModule.Scope
	return r
}

// fail reports a fault that Terragrunt would stop at.
func (r *reader) fail(at hcl.Range, summary, format string, args ...any) {
	r.scope.In.Report(model.Error(at, summary, format, args...))
}

// err is the limit that was passed, if one was.
func (r *reader) err() error {
	if r.refusal != nil {
		return r.refusal
	}
	return r.scope.In.Err()
}

// value evaluates an expression that may be nil, and reports its faults.
func (r *reader) value(expression config.Expression) cty.Value {
	if expression == nil {
		return model.Null
	}
	value, _ := r.scope.Evaluate(expression).Value.UnmarkDeep()
	return value
}

func (r *reader) text(expression config.Expression) (string, bool) {
	return model.TextOf(eval.Converted(r.value(expression), cty.String))
}

func (r *reader) is(expression config.Expression, want cty.Value) bool {
	return eval.Converted(r.value(expression), cty.Bool).RawEquals(want)
}

// texts gives the strings of a list, and reports whether they are all known.
func (r *reader) texts(expression config.Expression) (texts []string, whole bool) {
	list := r.value(expression)
	for _, element := range model.Elements(list) {
		if text, known := model.TextOf(element); known {
			texts = append(texts, text)
		}
	}
	return texts, list.IsWhollyKnown()
}

// from resolves a path that may be relative to a folder.
func (r *reader) from(dir, name string) string {
	if name = strings.ReplaceAll(name, `\`, "/"); path.IsAbs(name) || len(name) > 1 && name[1] == ':' {
		return path.Clean(name)
	}
	return path.Join(dir, name)
}
