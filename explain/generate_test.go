package explain_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// term is an expression, with the inputs behind each string in it. Every operation that combines strings keeps all of
// them, so an input is a cause exactly if it is listed.
type term struct {
	source string
	// inputs is for a string. A map has an entry in parts for each of mapKeys, and a list one for each item.
	inputs []int
	parts  [][]int
}

var mapKeys = []string{"p", "q", "r"}

// generator makes a random graph of locals, modules and resources over a few inputs.
// The even inputs are variables, and the odd ones literals on lines of their own.
type generator struct {
	*rand.Rand
	texts, maps, lists []term
	blocks             []string
	// sinks holds the inputs that force the replacement of each resource.
	sinks   map[string][]int
	withIDs bool
}

const inputCount = 8

func generate(seed int, withIDs bool) *generator {
	g := &generator{Rand: rand.New(rand.NewPCG(uint64(seed), 1)), sinks: map[string][]int{}, withIDs: withIDs}
	for i := range inputCount {
		g.texts = append(g.texts, term{source: fmt.Sprintf([]string{"var.v%d", "local.v%d"}[i%2], i), inputs: []int{i}})
	}
	g.maps, g.lists = []term{g.named(g.writtenMap())}, []term{g.named(g.writtenList())}
	for range 14 {
		switch g.IntN(4) {
		case 0:
			g.maps = append(g.maps, g.named(g.mapping()))
		case 1:
			g.lists = append(g.lists, g.named(g.list()))
		default:
			g.texts = append(g.texts, g.named(g.text()))
		}
	}
	for range 6 {
		g.resource(g.text())
	}
	return g
}

// pick favours the newest terms, so that chains grow long.
func (g *generator) pick(terms []term) term {
	return terms[max(g.IntN(len(terms)), g.IntN(len(terms)))]
}

// named leaves a term inline, or passes it through a local or a module.
func (g *generator) named(value term) term {
	name := fmt.Sprintf("n%d", len(g.blocks))
	switch choice := g.IntN(4); {
	case choice == 0 && len(value.source) < 100:
	case choice == 1:
		g.blocks = append(g.blocks, fmt.Sprintf("module %q {\n  source = \"./pass\"\n  in = %s\n}", name, value.source))
		value.source = "module." + name + ".out"
	default:
		g.blocks = append(g.blocks, fmt.Sprintf("locals {\n  %s = %s\n}", name, value.source))
		value.source = "local." + name
	}
	return value
}

func (g *generator) resource(trigger term) string {
	name := fmt.Sprintf("n%d", len(g.blocks))
	g.blocks = append(g.blocks, fmt.Sprintf("resource \"terraform_data\" %q {\n  triggers_replace = %s\n}", name, trigger.source))
	g.sinks["terraform_data."+name] = trigger.inputs
	return "terraform_data." + name
}

func text(inputs []int, format string, args ...any) term {
	return term{source: fmt.Sprintf(format, args...), inputs: inputs}
}

func collection(parts [][]int, format string, args ...any) term {
	return term{source: fmt.Sprintf(format, args...), parts: parts}
}

func (g *generator) text() term {
	a, b, m, l := g.pick(g.texts), g.pick(g.texts), g.pick(g.maps), g.pick(g.lists)
	both, key, index := slices.Concat(a.inputs, b.inputs), g.IntN(len(mapKeys)), g.IntN(len(l.parts))
	choices := []term{
		text(both, `"${%s}-${%s}"`, a.source, b.source),
		text(both, `format("%%s.%%s", %s, upper(%s))`, a.source, b.source),
		text(a.inputs, `md5(%s)`, a.source),
		text(a.inputs, `(var.on ? %s : %s)`, a.source, b.source),
		text(b.inputs, `(!var.on ? %s : %s)`, a.source, b.source),
		text(m.parts[key], `%s[%q]`, m.source, mapKeys[key]),
		text(m.parts[key], `lookup(%s, %q, %s)`, m.source, mapKeys[key], a.source),
		text(a.inputs, `try(%s.absent, %s)`, m.source, a.source),
		text(l.parts[index], `element(%s, %d)`, l.source, index+len(l.parts)),
		text(l.parts[index], `%s[%d]`, l.source, index),
		text(slices.Concat(l.parts...), `join("+", %s)`, l.source),
		text(slices.Concat(m.parts...), `sha1(jsonencode(%s))`, m.source),
	}
	if g.withIDs && g.IntN(6) == 0 {
		return text(a.inputs, "%s.id", g.resource(a))
	}
	return choices[g.IntN(len(choices))]
}

func (g *generator) writtenMap() term {
	a, b, c := g.pick(g.texts), g.pick(g.texts), g.pick(g.texts)
	return collection([][]int{a.inputs, b.inputs, c.inputs}, "{ p = %s, q = %s, r = %s }", a.source, b.source, c.source)
}

func (g *generator) writtenList() term {
	a, b, c := g.pick(g.texts), g.pick(g.texts), g.pick(g.texts)
	return collection([][]int{a.inputs, b.inputs, c.inputs}, "[%s, %s, %s]", a.source, b.source, c.source)
}

func withEach(parts [][]int, more []int) [][]int {
	var all [][]int
	for _, part := range parts {
		all = append(all, slices.Concat(part, more))
	}
	return all
}

func (g *generator) mapping() term {
	a, m, l := g.pick(g.texts), g.pick(g.maps), g.pick(g.lists)
	choices := []term{
		g.writtenMap(),
		collection([][]int{m.parts[0], a.inputs, m.parts[2]}, "merge(%s, { q = %s })", m.source, a.source),
		collection(withEach(m.parts, a.inputs), `{ for k, v in %s : k => "${v}/${%s}" }`, m.source, a.source),
		collection(l.parts[:3], `zipmap(["p", "q", "r"], slice(%s, 0, 3))`, l.source),
	}
	if !g.withIDs { // One unknown would make all of it unknown.
		choices = append(choices, collection(m.parts, "jsondecode(jsonencode(%s))", m.source))
	}
	return choices[g.IntN(len(choices))]
}

func (g *generator) list() term {
	a, m, l := g.pick(g.texts), g.pick(g.maps), g.pick(g.lists)
	reversed := slices.Clone(l.parts)
	slices.Reverse(reversed)
	choices := []term{
		g.writtenList(),
		collection(m.parts, "values(%s)", m.source),
		collection(reversed, "reverse(%s)", l.source),
		collection(slices.Concat([][]int{a.inputs}, l.parts), "concat([%s], %s)", a.source, l.source),
		collection(withEach(l.parts, a.inputs), `[for v in %s : "${v}:${%s}"]`, l.source, a.source),
		collection(l.parts, "([for v in %s : { x = v, y = %s }][*].x)", l.source, a.source),
	}
	if !g.withIDs {
		choices = append(choices, collection(slices.Concat(l.parts, m.parts), "flatten([%s, values(%s)])", l.source, m.source),
			collection(l.parts, `split("|", join("|", %s))`, l.source))
	}
	return choices[g.IntN(len(choices))]
}

// files writes the configuration, with new values for the mutated inputs.
func (g *generator) files(mutated ...int) map[string]string {
	literals, variables, values := "locals {\n", "variable \"on\" { default = true }\n", ""
	for i, word := range strings.Fields("alder birch cedar dogwood elm fir ginkgo hazel") {
		if slices.Contains(mutated, i) {
			word += "-new"
		}
		if line := fmt.Sprintf("v%d = %q\n", i, word); i%2 == 0 {
			variables, values = variables+fmt.Sprintf("variable \"v%d\" {}\n", i), values+line
		} else {
			literals += line
		}
	}
	return map[string]string{
		"literals.tf": literals + "}\n", "variables.tf": variables, "terraform.tfvars": values, "main.tf": strings.Join(g.blocks, "\n") + "\n",
		"pass/main.tf": "variable \"in\" {}\noutput \"out\" { value = var.in }\n",
	}
}

// causes names the mutated inputs that reach a resource.
func (g *generator) causes(address string, mutated []int) []string {
	var names []string
	for _, i := range mutated {
		if slices.Contains(g.sinks[address], i) {
			names = append(names, []string{fmt.Sprintf("variable var.v%d", i), fmt.Sprintf("expression literals.tf:%d", 2+i/2)}[i%2])
		}
	}
	return names
}
