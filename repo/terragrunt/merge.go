package terragrunt

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/loader/config"
	"planwalk/model"
)

// inputsOf is the merged inputs. Each include is merged under all that comes after it, by its own strategy.
func inputsOf(f *file) *symbol {
	return f.r.leaf(f.prefix+"inputs", f.start, func() (merged config.Expression) {
		for _, layer := range slices.Backward(f.layers()) {
			switch own := layer.argument(layer.body, "inputs"); {
			case own == nil:
			case merged == nil:
				merged = own
			case layer.strategy == deep:
				merged = f.r.calling("deep_merge", merged.Range(), mergeDeeply, own, merged)
			default:
				merged = callOf("merge", merged.Range(), own, merged)
			}
		}
		return cmp.Or(merged, object(nil, f.start))
	})
}

// mergeDeeply joins lists, merges maps key by key, and otherwise takes the later value.
func mergeDeeply(args []cty.Value) (merged cty.Value, err error) {
	merged = cty.EmptyObjectVal
	for _, upper := range args {
		if !upper.IsNull() && err == nil {
			merged, err = mergePair(merged, upper)
		}
	}
	return merged, err
}

func mergePair(lower, upper cty.Value) (_ cty.Value, err error) {
	switch {
	case !model.HasElements(upper) || lower.IsNull():
		return upper, nil
	case !lower.IsKnown() && !lower.Type().IsPrimitiveType():
		return cty.DynamicVal, nil
	case model.IsSequence(upper.Type()) && !model.IsSequence(lower.Type()):
		return upper, errors.New("a list cannot be merged with a " + lower.Type().FriendlyName())
	case model.IsSequence(upper.Type()):
		return cty.TupleVal(slices.Concat(lower.AsValueSlice(), upper.AsValueSlice())), nil
	case !model.IsMapping(lower.Type()):
		return upper, nil
	}
	merged := eval.AttributesOf(lower)
	for name, value := range config.ByName(eval.AttributesOf(upper)) {
		if below, has := merged[name]; has && err == nil {
			value, err = mergePair(below, value)
		}
		merged[name] = value
	}
	return cty.ObjectVal(merged), err
}

// piece is one of the maps that make up the inputs: a layer's, or an argument of the merge() that gives that.
type piece struct {
	layer *file
	// items are its entries, unless open says that its keys are not known yet.
	items map[string]config.Expression
	open  bool
}

// piecesOf lists the pieces of the inputs, in order of rising precedence.
func piecesOf(f *file) (pieces []piece) {
	var split func(layer *file, expression config.Expression)
	split = func(layer *file, expression config.Expression) {
		if call, ok := config.Unwrap(expression).(*hclsyntax.FunctionCallExpr); ok && call.Name == "merge" && !call.ExpandFinal {
			for _, argument := range call.Args {
				split(layer, argument)
			}
		} else if expression != nil {
			pieces = append(pieces, layer.piece(expression, len(pieces)))
		}
	}
	for _, layer := range f.layers() {
		split(layer, layer.argument(layer.body, "inputs"))
	}
	return pieces
}

func (f *file) piece(expression config.Expression, number int) piece {
	r, at := f.r, expression.Range()
	p := piece{layer: f, items: map[string]config.Expression{}}
	if written, ok := config.Unwrap(expression).(*hclsyntax.ObjectConsExpr); ok {
		for _, item := range written.Items {
			name, known := r.text(item.KeyExpr)
			r.value(item.ValueExpr)
			p.items[name], p.open = item.ValueExpr, p.open || !known
		}
		return p
	}
	s, steps := r.referent(expression)
	if s == nil {
		s = r.leaf(f.prefix+"inputs"+model.IntKey(number).String(), at, func() config.Expression { return expression })
	}
	value := r.value(r.refer(s, steps, at))
	if p.open = !value.IsKnown(); model.HasElements(value) && !model.IsMapping(value.Type()) || value.Type().IsPrimitiveType() && !value.IsNull() {
		r.fail(at, "Invalid inputs", "inputs is a map of variables' names to their values.")
	}
	for name := range eval.AttributesOf(value) {
		p.items[name] = r.refer(s, slices.Concat(steps, step(name, at)), at)
	}
	return p
}

// input is the expression that gives one variable its value, or nil. Where one piece settles it, that is the very line which sets it.
func input(f *file, pieces []piece, name string) (config.Expression, config.Passing) {
	mayHave := func(p piece) bool { return p.open || p.items[name] != nil }
	for i, p := range slices.Backward(pieces) {
		if !mayHave(p) {
			continue
		}
		at := p.layer.body.Attribute("inputs").Range
		if !p.open {
			isMerged := slices.ContainsFunc(pieces[:i], func(lower piece) bool {
				return lower.layer != p.layer && lower.layer.strategy == deep && mayHave(lower)
			})
			if at = p.items[name].Range(); !isMerged || f.r.value(p.items[name]).Type().IsPrimitiveType() {
				return p.items[name], config.Passing{}
			}
		}
		all, key := f.r.refer(inputsOf(f), nil, at), literal(cty.StringVal(name), at)
		return callOf("lookup", at, all, key, literal(model.Null, at)), config.Passing{If: callOf("contains", at, callOf("keys", at, all), key)}
	}
	return nil, config.Passing{}
}

// setting is a block in the file that has it.
type setting struct {
	*config.Block
	in *file
}

// dependencyBlock is the blocks of one name that count, the uppermost first: one, unless they are merged deeply.
type dependencyBlock []setting

func dependencyBlocks(f *file) map[string]dependencyBlock {
	merged := map[string]dependencyBlock{}
	for _, layer := range slices.Backward(f.layers()) {
		for name, block := range layer.blocks["dependency"] {
			if merged[name] == nil || layer.strategy == deep {
				merged[name] = append(merged[name], setting{block, layer})
			}
		}
	}
	return merged
}

func (d dependencyBlock) argument(name string) config.Expression {
	for _, one := range d {
		if one.Body.Attribute(name) != nil {
			return one.in.argument(one.Body, name)
		}
	}
	return nil
}

// dir is the folder of the unit that it names. It is "" if the block is not enabled, or the folder is not known.
func (d dependencyBlock) dir() string {
	r := d[0].in.r
	if r.is(d.argument("enabled"), cty.False) {
		return ""
	}
	written := d.argument("config_path")
	if written == nil {
		r.fail(d[0].Range, "Missing required argument", "A dependency needs a config_path.")
		return ""
	}
	return d[0].in.unitAt(r.value(written), written)
}

// unitAt is the folder of the unit at a path, which may name its file.
func (f *file) unitAt(value cty.Value, written config.Expression) string {
	name, known := model.TextOf(value)
	if !known {
		f.r.leaveUnread(model.GapStack, "a dependency", "its path is not known", written)
		return ""
	}
	if name = f.r.from(f.dir(), name); path.Ext(name) == ".hcl" || path.Base(name) == UnitFileJSON {
		return path.Dir(name)
	}
	return name
}

func (d dependencyBlock) mocks(at hcl.Range) config.Expression {
	var layers []config.Expression
	for _, one := range slices.Backward(d) {
		if written := one.in.argument(one.Body, "mock_outputs"); written != nil {
			layers = append(layers, written)
		}
	}
	return d[0].in.r.calling("deep_merge", at, mergeDeeply, layers...)
}

// dependenciesOf is a file's own dependency blocks or, with merged, what dependency stands for in it: those of the whole configuration too.
func dependenciesOf(f *file, merged bool) *symbol {
	r := f.r
	return r.group(f.prefix+map[bool]string{true: "dependency", false: "dependency blocks"}[merged], f.start, func() map[string]*symbol {
		members, blocks, ofOwner := map[string]*symbol{}, dependencyBlocks(f), dependencyBlocks(f.owner)
		if merged {
			maps.Copy(blocks, ofOwner)
		}
		for name, d := range blocks {
			full := "dependency." + name
			if !slices.Equal(d, ofOwner[name]) {
				full = f.prefix + full
			} else if f.dir() != r.dir || !strings.HasPrefix(path.Base(f.owner.path), UnitFile) {
				full = f.owner.prefix + full
			}
			members[name] = r.group(full, d[0].Range, func() map[string]*symbol {
				fields := maps.Clone(d[0].in.attributes("dependency."+name+" block", d[0].Body).memberList())
				fields["outputs"] = r.leaf(full+".outputs", d[0].Range, func() config.Expression { return d.outputs(full + ".outputs") })
				return fields
			})
		}
		return members
	})
}

// mocksFor reports whether a command may be given the mocks. Blocks that are merged deeply join their lists.
func (d dependencyBlock) mocksFor(command string) bool {
	var allowed []string
	for _, one := range d {
		listed, _ := one.in.r.texts(one.in.argument(one.Body, "mock_outputs_allowed_terraform_commands"))
		allowed = append(allowed, listed...)
	}
	return len(allowed) == 0 || slices.Contains(allowed, command)
}

// mockDepth follows the strategy of the lowest block, since a deep merge does not carry that argument over.
func (d dependencyBlock) mockDepth() int {
	r, lowest := d[0].in.r, d[len(d)-1:]
	written := lowest.argument("mock_outputs_merge_strategy_with_state")
	switch strategy, set := r.text(written); {
	case strategy == shallow, !set && r.is(lowest.argument("mock_outputs_merge_with_state"), cty.True):
		return 1
	case strategy == "deep_map_only":
		return math.MaxInt
	case set && strategy != noMerge:
		r.fail(written.Range(), "Unknown merge strategy", "mock_outputs_merge_strategy_with_state is no_merge, shallow or deep_map_only.")
	}
	return 0
}

// outputs notes the unit whose outputs a name stands for, and gives nil. Where the real outputs are never asked for, it gives the mocks.
func (d dependencyBlock) outputs(name string) config.Expression {
	r, at := d[0].in.r, d[0].Range
	switch skips := r.is(d.argument("skip_outputs"), cty.True); {
	case r.is(d.argument("enabled"), cty.False), skips && d.mocksFor("apply"):
		return d.mocks(at)
	case skips:
		return r.unknowable(at, name+" has only mocks, which an apply does not get")
	}
	dependency := config.Dependency{Dir: d.dir(), Path: d.argument("config_path")}
	if dependency.Dir == "" {
		return r.unknowable(at, "the unit behind "+name+" is not known")
	}
	if d.argument("mock_outputs") != nil && (d.mocksFor("plan") || d.mocksFor("apply")) {
		dependency.Mocks, dependency.MocksApply, dependency.MockDepth = d.mocks(at), d.mocksFor("apply"), d.mockDepth()
		r.value(dependency.Mocks)
	}
	r.wrapper.Dependencies[name] = dependency
	return nil
}

// awaited lists the folders of the units that a configuration names in dependency and dependencies blocks.
func awaited(f *file) (dirs []string) {
	for _, d := range config.ByName(dependencyBlocks(f)) {
		dirs = append(dirs, d.dir())
	}
	for _, layer := range f.layers() {
		block := layer.blocks["dependencies"][""]
		if block == nil || block.Body.Attribute("paths") == nil {
			continue
		}
		written := layer.argument(block.Body, "paths")
		paths := f.r.value(written)
		if !paths.IsKnown() {
			layer.unitAt(paths, written)
		}
		for _, element := range model.Elements(paths) {
			dirs = append(dirs, layer.unitAt(element, written))
		}
	}
	slices.Sort(dirs)
	return slices.DeleteFunc(slices.Compact(dirs), func(dir string) bool { return dir == "" })
}

// uppermost finds the last layer that sets an argument of the terraform block, or with no kind one outside any block.
func uppermost(f *file, kind, name string) config.Expression {
	for _, layer := range slices.Backward(f.layers()) {
		body := layer.body
		if block := layer.blocks[kind][""]; block != nil {
			body = block.Body
		} else if kind != "" {
			continue
		}
		if written := layer.argument(body, name); written != nil {
			return written
		}
	}
	return nil
}
