package config

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/display/secret"
	"planwalk/loader/files"
	"planwalk/model"
)

// Surroundings is what a root module is read with, besides its own files. The zero value is a plain folder.
type Surroundings struct {
	// Secrets, if it is set, is told what a wrapper reads from outside the repository.
	Secrets *secret.Set
	// DataDir is where `init` has installed modules, as TF_DATA_DIR names it.
	DataDir string
	Parsed  *Parsed
	// Fetch finds a module that is not installed.
	Fetch   func(source, version string) (*Fetched, error)
	Wrapper *Wrapper
}

// Fetched is a module that is kept outside the repository, at Dir within the Package that it came in. Both are absolute.
type Fetched struct{ Package, Dir string }

// Load reads the root module of a tree, its variable files, and every module that is at hand.
// Faults in the text are Diagnostics. The error is for a folder that cannot be read at all, or is past a limit.
func Load(tree *files.Tree, engine model.Engine, around Surroundings) (*Config, error) {
	return load(&Config{Engine: engine, Files: tree, around: around})
}

// Empty is a root module with nothing in it.
func Empty(tree *files.Tree, engine model.Engine, around Surroundings) *Config {
	return &Config{Root: NewModule("."), Engine: engine, Files: tree, Sources: map[string][]byte{}, around: around}
}

// Wrapper is what a program that runs the engine, such as Terragrunt, adds to a root module. Its own expressions have been
// rewritten to refer to Names and to call Functions, so that they are evaluated and traced like any other.
type Wrapper struct {
	// Define gives the expression for one of its names, or nil.
	Define    func(name string) Expression
	Functions func(name string, args []cty.Value) (cty.Value, error)
	// Passed holds the values of those assignments that reach the engine as text.
	Passed map[Expression]Passing
	// Folders gives, for each of its files, the absolute path that names start from in the templates which that file renders.
	Folders map[string]string
	// Dependencies are the names that stand for the outputs of other root modules. They have no expression.
	Dependencies map[string]Dependency
	// Source names the root module, if that is not in the wrapper's own folder.
	Source Expression
	// Generated are the files that it writes, by name.
	Generated map[string]Generated
}

// Passing says when a wrapper passes a value.
type Passing struct {
	// If is false where it passes nothing after all, so that the variable has its default. It is nil if it always does.
	If Expression
}

// Passes reports whether an expression is the value of an assignment that reaches the engine as text. The wrapper may be nil.
func (w *Wrapper) Passes(value Expression) (passed bool) {
	if w != nil {
		_, passed = w.Passed[value]
	}
	return passed
}

// Dependency is another root module whose outputs a wrapper reads.
type Dependency struct {
	// Dir is absolute, and Path the expression that gives it.
	Dir  string
	Path Expression
	// Mocks gives the outputs that the wrapper makes up for a plan, or is nil. With MocksApply, an apply gets them too.
	Mocks      Expression
	MocksApply bool
	// MockDepth is how far mocks fill in what real outputs lack: 1 for whole outputs, and more for the keys of their maps.
	// At 0, they only stand in for a root module that has no output at all.
	MockDepth int
}

// Generated is a file that a wrapper writes.
type Generated struct {
	// Contents gives its text.
	Contents Expression
	// Splice puts back, into an expression of the file, the parts of that text which were not known as it was written.
	Splice func(Expression) Expression
}

// Wrapper is nil for a root module that is run as it is.
func (c *Config) Wrapper() *Wrapper { return c.around.Wrapper }

// Fetches reports whether the modules that are not installed have been fetched.
func (c *Config) Fetches() bool { return c.around.Fetch != nil }

// wrapperRoot starts a reference to one of a wrapper's names. No identifier has a space.
const wrapperRoot = "a wrapper's"

// WrapperName is the start of a traversal that refers to one of a wrapper's names.
func WrapperName(name string, at hcl.Range) hcl.Traversal {
	return hcl.Traversal{hcl.TraverseRoot{Name: wrapperRoot, SrcRange: at}, hcl.TraverseAttr{Name: name, SrcRange: at}}
}

// Parsed keeps parsed files for the root modules that share them. It is safe for concurrent use, and a nil one keeps nothing.
type Parsed struct{ files sync.Map }

type parsedFile struct {
	once  sync.Once
	text  []byte
	body  *Body
	diags hcl.Diagnostics
}

// Body parses a wrapper's file of either syntax, once for each name and text. The body is the caller's to alter, but not its expressions.
func (p *Parsed) Body(name string, text []byte) (*Body, hcl.Diagnostics) {
	_, body, diags := p.parse(name, text, wrapperLayout)
	return body, diags
}

func (p *Parsed) parse(name string, text []byte, kind string) (shared []byte, body *Body, diags hcl.Diagnostics) {
	if p == nil {
		body, diags = parseBody(name, text, kind)
		return text, body, diags
	}
	entry, _ := p.files.LoadOrStore(strings.Join([]string{name, kind, string(text)}, "\x00"), &parsedFile{})
	file := entry.(*parsedFile)
	file.once.Do(func() {
		file.text = bytes.Clone(text)
		file.body, file.diags = parseBody(name, text, kind)
	})
	return file.text, file.body.copied(nil), slices.Clip(file.diags)
}

// copied gives a body that decoding may take apart. If rewrite is set, it replaces each argument's expression.
func (b *Body) copied(rewrite func(Expression) Expression) *Body {
	body := &Body{Range: b.Range}
	for _, attribute := range b.Attributes {
		if attribute = new(*attribute); rewrite != nil {
			attribute.Value = rewrite(attribute.Value)
		}
		body.Attributes = append(body.Attributes, attribute)
	}
	for _, block := range b.Blocks {
		block = new(*block)
		block.Body, body.Blocks = block.Body.copied(rewrite), append(body.Blocks, block)
	}
	return body
}
