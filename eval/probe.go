package eval

import (
	"maps"
	"path"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval/funcs"
	"planwalk/loader/config"
	"planwalk/model"
)

// Rewind puts chosen inputs of an expression back as they were in an earlier snapshot.
// Comparing the results tells which inputs matter.
type Rewind struct {
	// Earlier is the same place in the earlier snapshot.
	Earlier *Scope
	// Parts maps the subject of a reference, such as "local.tags", to the paths in it that take their earlier values.
	Parts map[string][]model.Path
	// Edits maps a node to the form that it had.
	Edits map[config.Expression]config.Expression
	Files map[string]bool
	// Supposed, if it is set, gives one part of a reference a value that it has in neither snapshot.
	Supposed *Supposition
}

// Supposition is a value for a path within the subject of a reference.
type Supposition struct {
	Subject string
	Path    model.Path
	Value   cty.Value
}

// Effects are the calls through which an expression depends on more than its references.
type Effects struct {
	Files  []FileRead
	Impure []*hclsyntax.FunctionCallExpr
}

// FileRead is a file that a call read, or that fileset listed.
type FileRead struct {
	Name string
	Call *hclsyntax.FunctionCallExpr
}

// probe is the state of a run that is rewound or watched. Its methods accept a nil probe, which does neither.
type probe struct {
	Rewind
	effects *Effects
	see     func(Seen)
}

// Rewound evaluates an expression with some of its inputs as they were. The value is unknown if that fails.
func (sc *Scope) Rewound(expression config.Expression, rewind Rewind) cty.Value {
	r := sc.NewRun()
	r.probe = &probe{Rewind: rewind}
	value, _ := r.Top(expression)
	return value
}

// Effects evaluates an expression and lists the files and impure functions on the branches that it takes.
func (sc *Scope) Effects(expression config.Expression) Effects {
	var effects Effects
	r := sc.NewRun()
	r.probe = &probe{effects: &effects}
	r.Top(expression) //nolint:errcheck // Faults were reported when the expression was first evaluated.
	return effects
}

func (p *probe) earlierForm(expression config.Expression) (config.Expression, bool) {
	if p == nil {
		return nil, false
	}
	earlier, edited := p.Edits[expression]
	return earlier, edited
}

// rewound patches a referenced value, of which the first `used` steps of the reference have been followed already.
func (p *probe) rewound(ref config.Reference, used int, value cty.Value) cty.Value {
	if p == nil {
		return value
	}
	followed := config.PathOf(ref.Rest[:used])
	var paths []model.Path
	for _, part := range p.Parts[ref.Subject()] {
		if part.Overlaps(followed) {
			paths = append(paths, part[min(len(part), used):])
		}
	}
	if paths != nil {
		value = Graft(value, followed.In(p.Earlier.Referenced(ref)), paths)
	}
	if p.Supposed != nil && p.Supposed.Subject == ref.Subject() {
		value = supposing(value, followed, *p.Supposed)
	}
	return value
}

// supposing applies a supposition to the part of its subject that lies at a path.
func supposing(value cty.Value, at model.Path, s Supposition) cty.Value {
	switch {
	case at.HasPrefix(s.Path):
		return at[len(s.Path):].In(s.Value)
	case !s.Path.HasPrefix(at) || !model.HasElements(value):
		return value
	}
	key, elements := s.Path[len(at)], maps.Collect(model.Elements(value))
	if _, present := elements[key]; present || !s.Value.IsNull() {
		elements[key] = supposing(model.Path{key}.In(value), at.Join(key), s)
	}
	return Assemble(elements, model.IsMapping(value.Type()))
}

// Graft returns value with the parts at the given paths taken from donor.
func Graft(value, donor cty.Value, paths []model.Path) cty.Value {
	if len(paths) == 0 {
		return value
	}
	below := map[model.Key][]model.Path{}
	for _, path := range paths {
		if len(path) == 0 || !model.HasElements(value) {
			return donor
		}
		below[path[0]] = append(below[path[0]], path[1:])
	}
	elements, donated := maps.Collect(model.Elements(value)), maps.Collect(model.Elements(donor))
	for key, inner := range below {
		own, inValue := elements[key]
		switch theirs, inDonor := donated[key]; {
		case inValue && inDonor:
			elements[key] = Graft(own, theirs, inner)
		case inDonor:
			elements[key] = theirs
		default:
			delete(elements, key)
		}
	}
	return Assemble(elements, model.IsMapping(value.Type()))
}

func Assemble(elements map[model.Key]cty.Value, mapping bool) cty.Value {
	if mapping {
		attributes := make(map[string]cty.Value, len(elements))
		for key, element := range elements {
			name, _ := key.Name()
			attributes[name] = element
		}
		return cty.ObjectVal(attributes)
	}
	var sequence []cty.Value
	for _, key := range slices.SortedFunc(maps.Keys(elements), model.Key.Compare) {
		sequence = append(sequence, elements[key])
	}
	return cty.TupleVal(sequence)
}

func (p *probe) pause() *Effects {
	if p == nil {
		return nil
	}
	effects := p.effects
	p.effects = nil
	return effects
}

func (p *probe) resume(effects *Effects) {
	if p != nil {
		p.effects = effects
	}
}

func (p *probe) sawImpure(node *hclsyntax.FunctionCallExpr) {
	if p != nil && p.effects != nil {
		p.effects.Impure = append(p.effects.Impure, node)
	}
}

// sawFile notes a read, and reports whether the file is rewound.
func (p *probe) sawFile(name string, node *hclsyntax.FunctionCallExpr) bool {
	if p != nil && p.effects != nil {
		p.effects.Files = append(p.effects.Files, FileRead{name, node})
	}
	return p != nil && p.Files[name]
}

func FileName(argument cty.Value) (string, bool) {
	name, ok := model.TextOf(argument)
	return path.Clean(name), ok
}

// filesFor gives the function table through which a file is read: the earlier one if the file is rewound.
func (r *run) filesFor(node *hclsyntax.FunctionCallExpr, argument cty.Value) *funcs.Table {
	if r.In.Config.Files == nil {
		r.doubt = r.doubt.Or(Doubt{Reason: "the files that it reads are not at hand"})
	}
	in := r.In
	if name, ok := FileName(argument); ok && r.probe.sawFile(name, node) {
		in = r.probe.Earlier.In
	}
	// A wrapper reads its files before it generates any, so file("../module/a.tf") is not the a.tf that it writes over its copy of that module.
	if wrapper := in.Config.Wrapper(); wrapper != nil && len(wrapper.Generated) > 0 && wrapper.Folders[node.NameRange.Filename] != "" {
		return funcs.New(in.Config.Engine, in.Config.Files.Originals())
	}
	return in.Functions
}

// listFiles is fileset. A rewound file is listed if it was there before.
func (r *run) listFiles(node *hclsyntax.FunctionCallExpr, args []cty.Value) (cty.Value, error) {
	listed, err := r.In.Functions.Call("fileset", args)
	if err != nil || r.probe == nil || !model.HasElements(listed) {
		return listed, err
	}
	folder, _ := FileName(args[0])
	var names []cty.Value
	keep := func(listing cty.Value, wantRewound bool) {
		for _, element := range model.Elements(listing) {
			if name, _ := FileName(element); r.probe.sawFile(path.Join(folder, name), node) == wantRewound {
				names = append(names, element)
			}
		}
	}
	keep(listed, false)
	if len(r.probe.Files) > 0 {
		if earlier, err := r.probe.Earlier.In.Functions.Call("fileset", args); err == nil {
			keep(earlier, true)
		}
	}
	if len(names) == 0 {
		return cty.SetValEmpty(cty.String), nil
	}
	return cty.SetVal(names), nil
}
