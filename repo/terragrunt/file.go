package terragrunt

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/eval"
	"planwalk/loader/config"
	"planwalk/model"
)

// file is one file as one configuration has it. An included file is read for the file that includes it, so that
// get_terragrunt_dir() in root.hcl is the folder of the unit.
type file struct {
	*parsedFile
	r *reader
	// path is absolute. Its symbols start with prefix, as in "root.hcl:".
	path, prefix string
	start        hcl.Range
	// original is the folder of the unit or the stack file that it is read for.
	original string
	// owner is the file that includes it, or else itself.
	owner *file
	// as is the label of its include block, and strategy and exposed are what that says.
	as, strategy string
	exposed      bool
	includes     []*file
	// above is what a stack file lays over a unit, and lender the stack file whose locals such a layer reads.
	above, lender *file
}

// The strategies by which an included file is merged.
const (
	shallow = "shallow"
	deep    = "deep"
	noMerge = "no_merge"
)

// open reads a configuration, with the files that it includes, for the unit or the stack file in a folder.
func (r *reader) open(name, original string) (*file, error) {
	if f := r.opened[[2]string{name, original}]; f != nil {
		return f, nil
	}
	f, err := r.read(name)
	if err != nil {
		return nil, err
	}
	r.opened[[2]string{name, original}], f.original = f, original
	for _, block := range includeBlocks(f.parsedFile) {
		if r.err() == nil {
			f.include(block)
		}
	}
	if base := path.Base(name); base == UnitFile || base == UnitFileJSON {
		f.above = r.autoinclude(f)
	}
	return f, nil
}

func (r *reader) read(name string) (*file, error) {
	tree := r.tree
	if dir := path.Dir(name); dir != r.dir {
		tree = r.site.placed[dir].within(tree)
	}
	if _, err := tree.Stat(name); err != nil {
		return nil, err
	}
	shown := tree.Origin(name)
	if r.count.Add(1) > maxFiles {
		return nil, r.refuse(shown, errFiles)
	}
	key := name + "\x00" + shown
	parsed, known := r.site.parsed.Load(key)
	if !known || r.depth > 0 { // A nested reader may be given an earlier text.
		text, err := tree.ReadText(name)
		if limit, isLimit := errors.AsType[*model.LimitError](err); isLimit {
			return nil, r.refuse(shown, limit)
		} else if err != nil {
			return nil, err
		}
		if parsed = r.site.parse(shown, text); r.depth == 0 {
			parsed, _ = r.site.parsed.LoadOrStore(key, parsed)
		}
	}
	f := r.newFile(parsed.(*parsedFile), name, shown)
	r.stub.Sources[shown], r.stub.Broken = f.text, r.stub.Broken || f.diags.HasErrors()
	r.scope.In.Report(f.diags...)
	return f, nil
}

func (r *reader) newFile(parsed *parsedFile, name, shown string) *file {
	prefix := path.Base(shown)
	for n := 1; r.labels[prefix]; n++ {
		prefix = shown + strings.Repeat("'", n-1)
	}
	r.labels[prefix], r.wrapper.Folders[shown] = true, path.Dir(name)
	f := &file{parsedFile: parsed, r: r, path: name, prefix: prefix + ":", start: hcl.Range{Filename: shown, Start: hcl.InitialPos, End: hcl.InitialPos}}
	f.owner = f
	return f
}

func (r *reader) refuse(where string, limit error) error {
	if r.refusal == nil {
		r.refusal = fmt.Errorf("%s: %w", where, limit)
	}
	return r.refusal
}

// lose reports a fault that leaves a part of the configuration unread.
func (r *reader) lose(at hcl.Range, summary, format string, args ...any) {
	r.stub.Broken = true
	r.fail(at, summary, format, args...)
}

// includeBlocks also finds those of JSON syntax that have a label, which look like one block with an object for each.
func includeBlocks(f *parsedFile) (blocks []*config.Block) {
	if f.blocks["include"] == nil { // A stack file may have thousands of blocks, and is opened for each.
		return nil
	}
	for _, block := range f.body.BlocksOf("include") {
		if block.Body.Sets("path") || !strings.HasSuffix(block.Range.Filename, ".json") {
			blocks = append(blocks, block)
			continue
		}
		for _, named := range block.Body.Attributes {
			labelled := &config.Block{Type: block.Type, Labels: []string{named.Name}, Body: &config.Body{}, Range: named.Range}
			if written, ok := named.Value.(*hclsyntax.ObjectConsExpr); ok {
				for _, item := range written.Items {
					name, _ := model.TextOf(config.NewModule(".").Outline(item.KeyExpr))
					labelled.Body.Attributes = append(labelled.Body.Attributes, &config.Attribute{Name: name, Value: item.ValueExpr, Range: named.Range})
				}
			}
			blocks = append(blocks, labelled)
		}
	}
	return blocks
}

func (f *file) include(block *config.Block) {
	r := f.r
	name, known := r.text(f.argument(block.Body, "path"))
	if !known {
		r.lose(block.Range, "Include without a path", "Its path cannot be worked out, so the file is not read.")
		return
	}
	included, err := r.read(r.from(f.dir(), name))
	if errors.Is(err, fs.ErrNotExist) {
		r.lose(block.Range, "Included file not found", "There is no %s.", r.tree.Origin(r.from(f.dir(), name)))
		return
	} else if err != nil {
		r.lose(block.Range, "Included file cannot be read", "%s.", err)
		return
	}
	included.owner, included.as, included.strategy = f, label(block), shallow
	included.exposed = r.is(f.argument(block.Body, "expose"), cty.True)
	if strategy, set := r.text(f.argument(block.Body, "merge_strategy")); slices.Contains([]string{shallow, deep, noMerge}, strategy) {
		included.strategy = strategy
	} else if set {
		r.lose(block.Range, "Unknown merge strategy", "merge_strategy is shallow, deep or no_merge.")
	}
	if inner := included.body.BlocksOf("include"); len(inner) > 0 {
		r.lose(inner[0].Range, "Nested include", "%s includes this file, and Terragrunt allows only one level of includes.", display.Location(block.Range))
	}
	f.includes = append(f.includes, included)
}

// dir is the folder of the configuration that the file belongs to.
func (f *file) dir() string { return path.Dir(f.owner.path) }

// layers lists the files that make up the configuration, in order of rising precedence.
func (f *file) layers() []*file {
	layers := append(slices.DeleteFunc(slices.Clone(f.includes), func(included *file) bool { return included.strategy == noMerge }), f)
	if f.above != nil {
		layers = append(layers, f.above)
	}
	return layers
}

// argument is the rewritten expression of an argument, or nil.
func (f *file) argument(body *config.Body, name string) config.Expression {
	if attribute := body.Attribute(name); attribute != nil {
		return f.rewrite(attribute.Value)
	}
	return nil
}

// rewrite makes an expression refer to symbols, and call Terragrunt's functions for this file.
func (f *file) rewrite(whole config.Expression) config.Expression {
	free := map[hcl.Range]bool{}
	for _, traversal := range whole.Variables() {
		free[traversal.SourceRange()] = true
	}
	var replace func(config.Expression) config.Expression
	replace = func(expression config.Expression) config.Expression {
		switch node := expression.(type) {
		case *hclsyntax.ScopeTraversalExpr:
			if free[node.Traversal.SourceRange()] { // Any other is bound by a for expression.
				return f.reference(node)
			}
		case *hclsyntax.RelativeTraversalExpr:
			source := config.Rewritten(node.Source, replace)
			if s, steps := f.r.referent(source); s != nil {
				return f.r.refer(s, slices.Concat(steps, node.Traversal), node.SrcRange)
			}
			return &hclsyntax.RelativeTraversalExpr{Source: source, Traversal: node.Traversal, SrcRange: node.SrcRange}
		case *hclsyntax.FunctionCallExpr:
			call := *node
			call.Args = make([]config.Expression, len(node.Args))
			for i, argument := range node.Args {
				call.Args[i] = config.Rewritten(argument, replace)
			}
			return f.rewriteCall(&call)
		}
		return nil
	}
	return config.Rewritten(whole, replace)
}

var errNoValues = errors.New(`there is no variable "values" here`)

func (f *file) reference(node *hclsyntax.ScopeTraversalExpr) config.Expression {
	var s *symbol
	switch root := node.Traversal.RootName(); root {
	case "local":
		s = f.locals()
	case "include":
		s = f.exposedIncludes()
	case "dependency":
		s = dependenciesOf(f, true)
	case "feature":
		s = f.features()
	case "values":
		if s = f.values(); s == nil {
			return f.r.calling("values of terragrunt", node.SrcRange, func([]cty.Value) (cty.Value, error) { return cty.NilVal, errNoValues })
		}
	case "unit", "stack":
		s = components(f, root)
	}
	if s == nil {
		return f.r.failing(node.SrcRange, "there is no variable %q here", node.Traversal.RootName())
	}
	return f.r.refer(s, node.Traversal[1:], node.SrcRange)
}

// attributes is the group of the arguments of some bodies.
func (f *file) attributes(name string, bodies ...*config.Body) *symbol {
	return f.r.group(f.prefix+name, f.start, func() map[string]*symbol {
		members := map[string]*symbol{}
		for _, body := range bodies {
			for _, attribute := range body.Attributes {
				members[attribute.Name] = f.r.leaf(f.prefix+name+"."+attribute.Name, attribute.Range, func() config.Expression { return f.rewrite(attribute.Value) })
			}
		}
		return members
	})
}

func (f *file) locals() *symbol {
	if f.lender != nil {
		return f.lender.locals()
	}
	var bodies []*config.Body
	if block := f.blocks["locals"][""]; block != nil {
		bodies = append(bodies, block.Body)
	}
	return f.attributes("local", bodies...)
}

// exposedIncludes is what include stands for. A lone block with no label is not under any name.
func (f *file) exposedIncludes() *symbol {
	if len(f.includes) == 1 && f.includes[0].as == "" && f.includes[0].exposed {
		return whole(f.includes[0])
	}
	return f.r.group(f.prefix+"include", f.start, func() map[string]*symbol {
		members := map[string]*symbol{}
		for _, included := range f.includes {
			if included.exposed {
				members[included.as] = whole(included)
			}
		}
		return members
	})
}

func (f *file) features() *symbol {
	return f.r.group(f.prefix+"feature", f.start, func() map[string]*symbol {
		members := map[string]*symbol{}
		for _, layer := range append([]*file{f}, f.owner.layers()...) {
			for name, block := range config.ByName(layer.blocks["feature"]) {
				members[name] = f.r.leaf(layer.prefix+"feature."+name, block.Range, func() config.Expression {
					return object(map[string]config.Expression{"name": literal(cty.StringVal(name), block.Range), "value": layer.flag(block)}, block.Range)
				})
			}
		}
		return members
	})
}

// flag is the value of a feature: its default, unless TG_FEATURE sets it.
func (f *file) flag(block *config.Block) config.Expression {
	fallback := f.argument(block.Body, "default")
	overrides, _ := f.r.site.getenv("TG_FEATURE")
	for entry := range strings.SplitSeq(overrides, ",") {
		if text, named := strings.CutPrefix(entry, label(block)+"="); named {
			return literal(eval.Converted(cty.StringVal(text), f.r.value(fallback).Type()), block.Range)
		}
	}
	if fallback == nil {
		return f.r.failing(block.Range, "a feature needs a default")
	}
	return fallback
}

// values is what a stack file gives the unit, or else what the values file beside it holds. It is nil if there is neither.
func (f *file) values() *symbol {
	if f.lender != nil {
		return f.lender.values()
	}
	for _, dir := range []string{path.Dir(f.path), f.dir()} {
		if given := f.r.valuesGiven(f.r.site.placed[dir]); given != nil {
			return given
		}
		if written, err := f.r.open(path.Join(dir, valuesFile), f.owner.original); err == nil {
			return written.attributes("values", written.body)
		}
	}
	return nil
}
