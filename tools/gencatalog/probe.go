package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/zclconf/go-cty/cty"

	"planwalk/provider/catalog"
	"planwalk/provider/protocol"
	"planwalk/tools/plugin"
)

const (
	// A type with more fields than this takes its provider up to a second a plan.
	maxFields = 2500
	// Arguments that the provider will not have together are spread over this many configurations.
	maxBaselines = 2
	maxCrashes   = 3
	// A few types wait seconds for their cloud in every plan.
	typeTimeout = 3 * time.Minute
	// Each argument takes at least minVariants values, and an enumerated one up to maxVariants.
	minVariants, maxVariants = 3, 7
)

// planner is the part of a provider that probing needs.
type planner interface {
	Validate(typeName string, ty cty.Type, config cty.Value) ([]plugin.Objection, error)
	Plan(typeName string, ty cty.Type, prior, proposed, config cty.Value) (plugin.Answer, error)
}

// prober finds out how a provider plans one type.
type prober struct {
	provider  planner
	typeName  string
	root      *node
	fields    []*node
	arguments []*node
	legacy    bool
	crashes   int
	started   time.Time
	// refusal is why the provider last refused a configuration.
	refusal error
}

// probe fills in a schema's probed facts. An error says why some or all are missing.
func probe(provider planner, typeName string, schema *catalog.Schema) error {
	if size := countFields(schema); size > maxFields {
		return errors.Join(fmt.Errorf("too large, at %d fields", size), probeSDK(provider, typeName, schema))
	}
	p := &prober{provider: provider, typeName: typeName, root: newTree(schema), started: time.Now()}
	p.fields = p.root.descendants()
	p.arguments = filter(p.fields, (*node).isArgument)
	topLevel := len(filter(p.root.children, (*node).isArgument))
	p.arguments = p.arguments[:min(len(p.arguments), max(topLevel, effort(typeName)/max(len(p.fields), 1)))]
	p.chooseStrings()
	variant, err := p.changeAll()
	cutShort := p.crashes >= maxCrashes
	if err == nil {
		p.changeAlone(variant)
		p.addTo(p.root, variant)
	}
	schema.Legacy = p.legacy
	for _, n := range p.fields {
		n.conclude(p.legacy)
		// The plans that were never made might have disagreed. Only blocks and sets rest on the later ones.
		if p.crashes >= maxCrashes && (cutShort || n.Block != nil || n.inSet) && n.Replace != catalog.Depends {
			n.Replace, err = catalog.Unprobed, plugin.ErrCrashed
		}
	}
	return err
}

// probeSDK finds only which SDK implements a type, from the plan of an empty create.
func probeSDK(provider planner, typeName string, schema *catalog.Schema) error {
	root := newTree(schema)
	empty := setting{}.object(root)
	a, err := provider.Plan(typeName, root.valueType, cty.NullVal(root.valueType), empty, empty)
	for _, n := range append(root.descendants(), root) {
		if n.Block != nil {
			n.Block.Legacy = a.Legacy
		}
	}
	return err
}

func countFields(schema *catalog.Schema) int {
	count := len(schema.Fields)
	for _, f := range schema.Fields {
		if f.Block != nil {
			count += countFields(f.Block)
		}
	}
	return count
}

func filter(nodes []*node, keep func(*node) bool) []*node {
	return slices.DeleteFunc(slices.Clone(nodes), func(n *node) bool { return !keep(n) })
}

func (p *prober) plan(prior cty.Value, config setting) (plugin.Answer, error) {
	if time.Since(p.started) > typeTimeout {
		p.crashes = maxCrashes
	}
	if p.crashes >= maxCrashes {
		return plugin.Answer{}, plugin.ErrCrashed
	}
	value := config.object(p.root)
	a, err := p.provider.Plan(p.typeName, p.root.valueType, prior, protocol.Propose(p.root.Block, prior, value), value)
	if errors.Is(err, plugin.ErrCrashed) {
		p.crashes++
	}
	p.legacy = p.legacy || a.Legacy
	// Terraform disregards a forcing path whose value does not change.
	a.Forcing = slices.DeleteFunc(a.Forcing, func(path string) bool { return p.unchanged(path, prior, a.Planned) })
	return a, err
}

func (p *prober) unchanged(path string, prior, planned cty.Value) bool {
	i := slices.IndexFunc(p.fields, func(n *node) bool { return n.path == path })
	if i < 0 || p.legacy {
		return false
	}
	before, inPrior := p.fields[i].in(prior)
	after, inPlan := p.fields[i].in(planned)
	return inPrior && inPlan && before.RawEquals(after)
}

// changeAll edits every argument among all the others, and returns a variant that the provider accepted.
func (p *prober) changeAll() (accepted int, err error) {
	variants := minVariants
	for _, n := range p.arguments {
		variants = min(max(variants, len(n.strings)), maxVariants)
	}
	accepted = -1
	for variant := range variants {
		nodes := p.arguments
		if variant >= minVariants {
			nodes = filter(nodes, func(n *node) bool { return len(n.children) == 0 && (n.parent == p.root || len(n.strings) > variant) })
		}
		if err = p.changeFrom(nodes, variant); err == nil && accepted < 0 {
			accepted = variant
		}
	}
	if accepted < 0 {
		return 0, err
	}
	return accepted, nil
}

// changeAlone edits each top-level argument with nothing else set but what is required, unless it has already been
// seen to update in place: company can both hide a change and make one force.
func (p *prober) changeAlone(variant int) {
	for _, n := range p.arguments {
		if n.parent != p.root || n.Block != nil || n.mixed() || n.forced == 0 && n.concrete > minObservations {
			continue
		}
		config := p.configure(nil, variant)
		setTo(variant+1)(config, n)
		if b, err := p.settle(config, variant); err == nil {
			p.try(b, []*node{n}, setTo(variant))
			if n.forcing() == catalog.Unprobed {
				p.try(b, []*node{n}, setTo(variant+2))
			}
		}
	}
}

func (p *prober) configure(nodes []*node, variant int) setting {
	config := setting{}
	config.add(p.root, variant)
	for _, n := range nodes {
		config.add(n, variant)
	}
	return config
}

// changeFrom starts from a configuration that sets the nodes, or from a few if the provider will not have them together.
func (p *prober) changeFrom(nodes []*node, variant int) error {
	for round := range maxBaselines {
		b := p.extend(nil, nodes, variant)
		if b == nil && round == 0 {
			return p.refusal
		} else if b == nil {
			break
		}
		isIn := func(n *node) bool { return isSet(b.config, n) }
		accepted := filter(nodes, isIn)
		nodes = slices.DeleteFunc(slices.Clone(nodes), isIn)
		if p.change(b, accepted, variant); len(nodes) == 0 {
			break
		}
	}
	return nil
}

// extend adds to a baseline, which may be nil, as many of the nodes as the provider accepts.
func (p *prober) extend(b *baseline, nodes []*node, variant int) *baseline {
	config := p.configure(nodes, variant)
	if b != nil {
		maps.Copy(config, b.config)
	}
	larger, err := p.settle(config, variant)
	if err == nil {
		return larger
	}
	p.refusal = err
	if len(nodes) <= 1 || errors.Is(err, plugin.ErrCrashed) {
		return b
	}
	return p.extend(p.extend(b, nodes[:len(nodes)/2], variant), nodes[len(nodes)/2:], variant)
}
