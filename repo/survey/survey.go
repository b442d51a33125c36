// Package survey answers a newcomer's questions about a whole repository: what it builds, where a name or a value is, how its
// environments differ, and which stack reads which. Each stack is read once into a Sheet, and a Survey joins the sheets.
package survey

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/hashicorp/hcl/v2"
	"golang.org/x/sync/errgroup"

	"planwalk/repo/stackset"
)

// Survey is the sheets of some stacks. It is not altered once it is made.
type Survey struct {
	// Sheets are in the order of the set.
	Sheets []*Sheet
	// Blocks have the kinds in order, and what holds data first.
	Blocks []*Block
}

// Block is one place in the code at one address, with its use in each stack that has it.
type Block struct {
	Uses []*Use
}

// First stands for all the uses, which agree in kind, address and place.
func (b *Block) First() *Use { return b.Uses[0] }

// Stacks names the stacks that have it.
func (b *Block) Stacks() []string {
	names := make([]string, len(b.Uses))
	for i, use := range b.Uses {
		names[i] = use.Sheet.Name
	}
	return names
}

// Count is the number of instances in all stacks. One whose number is not known counts once.
func (b *Block) Count() (count int) {
	for _, use := range b.Uses {
		count += len(use.Instances)
	}
	return count
}

// Only is the block in the stacks that a test picks, or nil.
func (b *Block) Only(keep func(*Use) bool) *Block {
	var uses []*Use
	for _, use := range b.Uses {
		if keep(use) {
			uses = append(uses, use)
		}
	}
	if uses == nil {
		return nil
	}
	return &Block{uses}
}

// Join makes a survey of sheets.
func Join(sheets []*Sheet) *Survey {
	type place struct {
		address, file string
		start         hcl.Pos
	}
	s, blocks := &Survey{Sheets: sheets}, map[place]*Block{}
	for _, sheet := range sheets {
		for _, use := range sheet.Uses {
			key := place{use.Address, use.Place.Filename, use.Place.Start}
			if blocks[key] == nil {
				blocks[key] = &Block{}
				s.Blocks = append(s.Blocks, blocks[key])
			}
			blocks[key].Uses = append(blocks[key].Uses, use)
		}
	}
	slices.SortStableFunc(s.Blocks, func(a, b *Block) int { return cmp.Compare(a.First().rank, b.First().rank) })
	return s
}

// Evaluated is the surveyed stacks as a set in which each has its analysis or its error.
func (s *Survey) Evaluated(of *stackset.Set) *stackset.Set {
	stacks := make([]*stackset.Stack, len(s.Sheets))
	for i, sheet := range s.Sheets {
		stacks[i] = sheet.Stack
	}
	return stackset.New(of.Name, of.Source, stacks)
}

// Surveyor keeps the sheet of each stack for as long as its analysis lasts. It is safe for concurrent use, and its zero value is ready.
type Surveyor struct {
	mutex  sync.Mutex
	sheets map[string]*Sheet
}

// Read evaluates a stack, if that was left out, and notes its sheet.
func (s *Surveyor) Read(stack *stackset.Stack) *Sheet {
	opened := new(*stack)
	opened.Analysis, opened.Err = stack.Open()
	s.mutex.Lock()
	sheet := s.sheets[stack.Name]
	s.mutex.Unlock()
	if sheet != nil && sheet.Analysis == opened.Analysis && opened.Analysis != nil {
		return sheet
	}
	sheet = read(opened)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.sheets == nil {
		s.sheets = map[string]*Sheet{}
	}
	s.sheets[stack.Name] = sheet
	return sheet
}

// SoFar gives the sheets that have been read, by name.
func (s *Surveyor) SoFar() (sheets []*Sheet) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, sheet := range s.sheets {
		sheets = append(sheets, sheet)
	}
	slices.SortFunc(sheets, func(a, b *Sheet) int { return cmp.Compare(a.Name, b.Name) })
	return sheets
}

// Survey reads every stack of a set, on every core. progress may be nil.
func (s *Surveyor) Survey(ctx context.Context, set *stackset.Set, progress stackset.Progress) (*Survey, error) {
	stacks := slices.DeleteFunc(slices.Clone(set.Stacks), func(stack *stackset.Stack) bool {
		return stack.Removed || stack.Analysis == nil && stack.Err == nil && stack.Evaluate == nil
	})
	sheets := make([]*Sheet, len(stacks))
	var workers errgroup.Group
	var done atomic.Int32
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, stack := range stacks {
		workers.Go(func() error {
			if ctx.Err() == nil {
				if sheets[i] = s.Read(stack); progress != nil {
					progress("Reading", int(done.Add(1)), len(stacks))
				}
			}
			return ctx.Err()
		})
	}
	if err := workers.Wait(); err != nil {
		return nil, err
	}
	return Join(sheets), nil
}

// Of surveys a set once.
func Of(ctx context.Context, set *stackset.Set, progress stackset.Progress) (*Survey, error) {
	return new(Surveyor).Survey(ctx, set, progress)
}
