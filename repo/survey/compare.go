package survey

import (
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/model"
)

// Comparison is how the stacks of a family differ.
type Comparison struct {
	*Family
	// Inputs are the root variables, and the arguments and versions of the root's module blocks. Resources has the numbers of
	// instances first, and then the arguments.
	Inputs, Resources []Difference
	// Open counts the values that could not be compared, for they are secret or not known.
	Open int
}

// Difference is one thing that is not the same everywhere. It has a cell for each stack.
type Difference struct {
	Subject display.Text
	Cells   []Cell
}

// Cell is a Leaf, or else Words such as "not set".
type Cell struct {
	Leaf  *Leaf
	Words display.Text
	// compared is "" for what cannot be compared.
	compared string
	isCount  bool
}

// Spelled is the cell on one line of some width.
func (c Cell) Spelled(width int) display.Text {
	if c.Leaf == nil {
		return c.Words.Truncate(width)
	}
	return c.Leaf.Spelled(width)
}

// Written is the line that the cell's value comes from. It is zero if there is none.
func (c Cell) Written() hcl.Range {
	if c.Leaf == nil || c.isCount {
		return hcl.Range{}
	}
	return c.Leaf.Written()
}

func words(text display.Text) Cell { return Cell{Words: text, compared: "words " + text.String()} }

// Compare lists what is known to differ.
func (f *Family) Compare() *Comparison {
	c, byAddress := &Comparison{Family: f}, map[string][]*Use{}
	var addresses []string
	for i, sheet := range f.Sheets {
		for _, use := range sheet.Uses {
			if use.Kind == Resource || use.Module.IsRoot() && (use.Kind == Variable || use.Kind == Call) {
				if byAddress[use.Address] == nil {
					byAddress[use.Address], addresses = make([]*Use, len(f.Sheets)), append(addresses, use.Address)
				}
				byAddress[use.Address][i] = use
			}
		}
	}
	var calls, arguments []Difference
	for _, address := range addresses {
		switch uses := byAddress[address]; anyOf(uses).Kind {
		case Variable:
			c.Inputs = append(c.Inputs, c.values(uses)...)
		case Call:
			calls = slices.Concat(calls, c.counts(uses), c.sources(uses), c.values(uses))
		default:
			c.Resources, arguments = append(c.Resources, c.counts(uses)...), append(arguments, c.values(uses)...)
		}
	}
	c.Inputs, c.Resources = append(c.Inputs, calls...), append(c.Resources, arguments...)
	return c
}

func anyOf(uses []*Use) *Use {
	return uses[slices.IndexFunc(uses, func(use *Use) bool { return use != nil })]
}

// weigh gives a row if two of its cells are known to differ.
func (c *Comparison) weigh(subject func() display.Text, cells []Cell) []Difference {
	first, isOpen := "", false
	for _, cell := range cells {
		switch {
		case cell.compared == "":
			isOpen = isOpen || cell.Leaf != nil
		case first == "":
			first = cell.compared
		case cell.compared != first:
			return []Difference{{subject(), cells}}
		}
	}
	if isOpen {
		c.Open++
	}
	return nil
}

func (c *Comparison) counts(uses []*Use) []Difference {
	cells := make([]Cell, len(uses))
	for i, use := range uses {
		switch {
		case use == nil && c.Sheets[i].Unread != nil, use != nil && use.Uncounted:
			cells[i] = Cell{Leaf: &Leaf{Use: anyOf(uses), Value: cty.DynamicVal}, isCount: true}
		case use == nil || len(use.Instances) == 0:
			cells[i] = words(display.Lit("none"))
		default:
			cells[i] = words(display.Quantity(len(use.Instances), "instance"))
		}
	}
	return c.weigh(anyOf(uses).Label, cells)
}

func (c *Comparison) sources(uses []*Use) []Difference {
	cells := make([]Cell, len(uses))
	for i, use := range uses {
		if cells[i].Words = display.Lit("no instance"); use != nil {
			cells[i] = words(use.Sheet.Masker().Text(use.Source + " " + use.Version).TrimRight(" "))
		}
	}
	return c.weigh(func() display.Text { return display.Format("%s.source", anyOf(uses).Label()) }, cells)
}

// values pairs instances by address. Where no stack has more than one, their keys may differ, as in ["dev"] and ["prod"].
func (c *Comparison) values(uses []*Use) (found []Difference) {
	isSingle := !slices.ContainsFunc(uses, func(use *Use) bool { return use != nil && len(use.Instances) > 1 })
	paired := map[model.Instance][]*Instance{}
	var order []model.Instance
	for i, use := range uses {
		for j := 0; use != nil && j < len(use.Instances); j++ {
			key := use.Instances[j].Address
			if isSingle {
				key = model.Instance{}
			}
			if paired[key] == nil {
				paired[key], order = make([]*Instance, len(uses)), append(order, key)
			}
			paired[key][i] = &use.Instances[j]
		}
	}
	sameCount := c.counted(uses)
	for _, key := range order {
		use := anyOf(uses)
		label := use.Label()
		if mask := c.Sheets[slices.IndexFunc(paired[key], func(in *Instance) bool { return in != nil })].Masker(); !isSingle && use.Kind == Resource {
			label = mask.Address(key)
		} else if !isSingle {
			label = mask.Module(key.Module.Child(use.Name[len("module."):], key.Key))
		}
		if sameCount && !isSingle && slices.Contains(paired[key], nil) { // No row of numbers tells of these.
			cells := make([]Cell, len(uses))
			for i, instance := range paired[key] {
				if cells[i] = words(display.Lit("none")); instance != nil {
					cells[i] = words(display.Lit("1 instance"))
				}
			}
			found = append(found, Difference{label, cells})
		}
		found = append(found, c.instance(label, uses, paired[key])...)
	}
	return found
}

// counted reports whether every stack is known to have the same number of instances.
func (c *Comparison) counted(uses []*Use) bool {
	count := len(anyOf(uses).Instances)
	return !slices.ContainsFunc(uses, func(use *Use) bool { return use == nil || use.Uncounted || len(use.Instances) != count })
}

func (c *Comparison) instance(label display.Text, uses []*Use, instances []*Instance) (found []Difference) {
	rows, present := map[string][]Cell{}, 0
	var paths []model.Path
	for i, instance := range instances {
		if instance == nil {
			continue
		}
		present++
		// What one stack writes is compared with what another leaves to the provider.
		for _, leaf := range uses[i].leaves(*instance, func(path model.Path, _ cty.Value) bool {
			return slices.ContainsFunc(uses, func(use *Use) bool { return use != nil && use.isWritten(path) })
		}) {
			key := leaf.Path.Suffix()
			if rows[key] == nil {
				rows[key], paths = make([]Cell, len(uses)), append(paths, leaf.Path)
			}
			if rows[key][i].Leaf = &leaf; !leaf.Value.IsKnown() && !uses[i].isWritten(leaf.Path) {
				rows[key][i] = words(display.Lit("not set"))
			} else if text, known := plainText(leaf.Value); known {
				rows[key][i].compared = strconv.Quote(text)
			}
		}
	}
	if present < 2 {
		return nil
	}
	for _, path := range paths {
		cells, mask := rows[path.Suffix()], display.Masker{}
		for i, instance := range instances {
			switch {
			case cells[i].Leaf != nil:
				mask = uses[i].Sheet.Masker()
			case instance == nil:
				cells[i].Words = display.Lit("no instance")
			default:
				cells[i] = absent(uses[i], instance, path)
			}
		}
		found = append(found, c.weigh(func() display.Text { return display.Concat(label, mask.Keys(path.Suffix())) }, cells)...)
	}
	return found
}

// absent is the cell for a path at which an instance has no leaf. It may lie within a value that cannot be looked into.
func absent(use *Use, instance *Instance, path model.Path) Cell {
	for depth := range len(path) + 1 {
		value := path[:depth].In(instance.Value)
		if value == cty.NilVal || !value.IsMarked() && value.IsNull() {
			break
		}
		if _, known := plainText(value); !known && (value.IsMarked() || !model.HasElements(value)) && use.isWritten(path[:depth]) {
			return Cell{Leaf: &Leaf{use, instance.Address, path[:depth], value}}
		} else if depth == len(path) && model.HasElements(value) && value.LengthInt() > 0 {
			return Cell{Words: display.Lit("several values")}
		}
	}
	return words(display.Lit("not set"))
}

// Summary says in a sentence how much differs, and what could not be compared.
func (c *Comparison) Summary() display.Text {
	text := display.Format("They differ in %s and in %s of resources.", display.Quantity(len(c.Inputs), "input"), display.Quantity(len(c.Resources), "detail"))
	if len(c.Inputs)+len(c.Resources) == 0 {
		text = display.Lit("No input or resource is known to differ.")
	}
	if c.Open > 0 {
		text = display.Format("%s %s could not be compared, being secret or not known.", text, display.Quantity(c.Open, "value"))
	}
	if slices.ContainsFunc(c.Sheets, func(sheet *Sheet) bool { return sheet.Unread != nil }) {
		text = display.Format("%s Some of their code could not be read.", text)
	}
	return text
}
