// Package cure holds edits of the source that spare objects, and proves each by predicting the plan with it in place.
// Package advice chooses which to try. Nothing here writes a file.
package cure

import (
	"bytes"
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"planwalk/loader/config"
	"planwalk/model"
)

// Patch is an edit of a configuration's text.
type Patch struct {
	Splices []Splice
	Blocks  []Block
}

// Splice puts text in place of some bytes of a file.
type Splice struct {
	File       string
	Start, End int
	Text       string
}

// Block is added to the end of a file of the root module, which need not exist.
type Block struct{ File, Text string }

// Replace is the splice that puts text in place of a range.
func Replace(at hcl.Range, text string) Splice {
	return Splice{at.Filename, at.Start.Byte, at.End.Byte, text}
}

// Insert is the splice that adds text before a byte of a file.
func Insert(file string, at int, text string) Splice { return Splice{file, at, at, text} }

// Moved is a moved block.
func Moved(from, to string) Block {
	return Block{"moved.tf", "moved {\n  from = " + from + "\n  to   = " + to + "\n}"}
}

// Removed is the block that has a stack forget a resource, and leave its objects alone.
func Removed(from model.Resource) Block {
	return Block{"removed.tf", "removed {\n  from = " + from.Block().String() + "\n\n  lifecycle {\n    destroy = false\n  }\n}"}
}

// Import is an import block.
func Import(to model.Instance, id string) Block {
	return Block{"imports.tf", "import {\n  to = " + to.String() + "\n  id = " + model.Quote(id) + "\n}"}
}

// Spell gives blocks as they stand in a file.
func Spell(blocks []Block) string {
	texts := make([]string, len(blocks))
	for i, block := range blocks {
		texts[i] = block.Text
	}
	return strings.Join(texts, "\n\n")
}

// Together is the patch that makes all the cures.
func Together(cures []*Cure) (all Patch) {
	for _, one := range cures {
		all.Splices, all.Blocks = append(all.Splices, one.Splices...), append(all.Blocks, one.Blocks...)
	}
	return all
}

var errOverlap = errors.New("two edits are of the same text")

// Texts gives the new text of each file that the patch touches. An edit that it holds twice is made once,
// since two calls of one module share its text.
func (p Patch) Texts(sources map[string][]byte) (map[string][]byte, error) {
	splices := distinct(p.Splices)
	slices.SortStableFunc(splices, func(a, b Splice) int { return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End)) })
	texts, done, endings := map[string][]byte{}, map[string]int{}, map[string]string{}
	write := func(file, text string) {
		if endings[file] == "" {
			if endings[file] = "\n"; bytes.Contains(sources[file], []byte("\r\n")) {
				endings[file] = "\r\n"
			}
		}
		texts[file] = append(texts[file], strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", endings[file])...)
	}
	for _, s := range splices {
		if s.Start < done[s.File] || s.End > len(sources[s.File]) {
			return nil, errOverlap
		}
		texts[s.File], done[s.File] = append(texts[s.File], sources[s.File][done[s.File]:s.Start]...), s.End
		write(s.File, s.Text)
	}
	for file, end := range done {
		texts[file] = append(texts[file], sources[file][end:]...)
	}
	for _, block := range distinct(p.Blocks) {
		if texts[block.File] == nil {
			texts[block.File] = slices.Clone(sources[block.File])
		}
		if text := texts[block.File]; len(text) > 0 && !bytes.HasSuffix(text, []byte("\n")) {
			write(block.File, "\n\n")
		} else if len(text) > 0 {
			write(block.File, "\n")
		}
		write(block.File, block.Text+"\n")
	}
	return texts, nil
}

func distinct[T comparable](items []T) []T {
	seen := map[T]bool{}
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool {
		repeats := seen[item]
		seen[item] = true
		return repeats
	})
}

// Apply reads a configuration again with the patch in it.
func (p Patch) Apply(c *config.Config) (*config.Config, error) {
	texts, err := p.Texts(c.Sources)
	if err != nil {
		return nil, err
	}
	grown := *c
	for _, file := range slices.Sorted(maps.Keys(texts)) {
		if _, exists := c.Sources[file]; !exists {
			grown.Files = grown.Files.Holding(file, texts[file])
		}
	}
	return grown.WithTexts(texts)
}
