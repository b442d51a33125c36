package survey

import (
	"cmp"
	"maps"
	"slices"

	"planwalk/provider"
)

const otherService = provider.OtherService

// Inventory is what a repository builds. A block with no instance is not in it.
type Inventory struct {
	// Clouds has the largest first.
	Clouds []*Cloud
	// Stores hold data, and Public is known to be open to the internet.
	Stores, Public []*Block
	// Modules has the most widely used first.
	Modules []*Module
	// Unread are the stacks that may have more.
	Unread []*Sheet
	// Resources counts the instances. With AtLeast there may be more.
	Resources int
	AtLeast   bool
}

// Cloud is all that one provider, or one family of them, builds.
type Cloud struct {
	Name     string
	Regions  []string
	Services []*Service
	Count    int
}

// Service is the blocks that go by one plain name, with their parts last.
type Service struct {
	Name   string
	Blocks []*Block
	// Count is of the objects that the name stands for, and Parts of those that only serve them.
	Count, Parts int
	// Stores is how many of the Count hold data.
	Stores int
	rank   int
}

// Module is one source, and the blocks that call it.
type Module struct {
	Source string
	// Versions are those that the calls ask for.
	Versions []string
	Calls    []*Block
	Stacks   int
}

// Inventory sorts the blocks by cloud and service.
func (s *Survey) Inventory() *Inventory {
	all, clouds, modules := &Inventory{}, map[string]*Cloud{}, map[string]*Module{}
	for _, block := range s.Blocks {
		if kind := block.First().Kind; kind == Call {
			noteCall(modules, block)
		} else if kind != Resource {
			continue
		}
		if block = block.Only(func(use *Use) bool { return len(use.Instances) > 0 && use.Service.Cloud != "" }); block == nil {
			continue
		}
		first := block.First()
		if clouds[first.Service.Cloud] == nil {
			clouds[first.Service.Cloud] = &Cloud{Name: first.Service.Cloud}
		}
		clouds[first.Service.Cloud].add(block)
		if first.Kind == Resource {
			all.Resources += block.Count()
		}
		if all.AtLeast = all.AtLeast || slices.ContainsFunc(block.Uses, func(use *Use) bool { return use.Uncounted }); first.HoldsData {
			all.Stores = append(all.Stores, block)
		}
		if public := block.Only(func(use *Use) bool { return use.Public != nil }); public != nil {
			all.Public = append(all.Public, public)
		}
	}
	for _, sheet := range s.Sheets {
		for name, regions := range sheet.Regions {
			if cloud := clouds[name]; cloud != nil {
				cloud.Regions = sorted(append(cloud.Regions, regions...))
			}
		}
		if sheet.Unread != nil {
			all.Unread, all.AtLeast = append(all.Unread, sheet), true
		}
	}
	for _, cloud := range clouds {
		slices.SortFunc(cloud.Services, func(a, b *Service) int { return a.rank - b.rank })
	}
	slices.SortStableFunc(all.Stores, func(a, b *Block) int { return a.First().Service.Rank - b.First().Service.Rank })
	weight := func(cloud *Cloud) int {
		if cloud.Name == provider.Helpers {
			return 0
		}
		return cloud.Count
	}
	all.Clouds = slices.SortedFunc(maps.Values(clouds), func(a, b *Cloud) int { return cmp.Or(weight(b)-weight(a), cmp.Compare(a.Name, b.Name)) })
	for _, module := range modules {
		var stacks []string
		for _, call := range module.Calls {
			stacks = append(stacks, call.Stacks()...)
		}
		module.Stacks, module.Versions = len(sorted(stacks)), sorted(module.Versions)
	}
	all.Modules = slices.SortedFunc(maps.Values(modules), func(a, b *Module) int { return cmp.Or(b.Stacks-a.Stacks, cmp.Compare(a.Source, b.Source)) })
	return all
}

func sorted(names []string) []string {
	slices.Sort(names)
	return slices.Compact(names)
}

// noteCall goes use by use, since one block may take its source or its version from each stack's wrapper.
func noteCall(modules map[string]*Module, block *Block) {
	calls := map[[2]string]*Block{}
	for _, use := range block.Uses {
		if modules[use.Source] == nil {
			modules[use.Source] = &Module{Source: use.Source}
		}
		module, key := modules[use.Source], [2]string{use.Source, use.Version}
		if calls[key] == nil {
			calls[key] = &Block{}
			if module.Calls = append(module.Calls, calls[key]); use.Version != "" {
				module.Versions = append(module.Versions, use.Version)
			}
		}
		calls[key].Uses = append(calls[key].Uses, use)
	}
}

func (c *Cloud) add(block *Block) {
	first, count := block.First(), block.Count()
	at := slices.IndexFunc(c.Services, func(service *Service) bool { return service.Name == first.Service.Name })
	if at < 0 {
		at, c.Services = len(c.Services), append(c.Services, &Service{Name: first.Service.Name, rank: first.Service.Rank})
	}
	service := c.Services[at]
	if service.Blocks, c.Count = append(service.Blocks, block), c.Count+count; first.Service.IsPart {
		service.Parts += count
	} else if service.Count += count; first.HoldsData {
		service.Stores += count
	}
}
