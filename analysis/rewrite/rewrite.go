// Package rewrite edits the arguments of resource and module blocks in memory, for a what-if. It changes the text and has that
// read again, so the result is the very one that saving the same edit would give.
package rewrite

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"planwalk/loader/config"
	"planwalk/model"
)

// Rewrite gives one argument of a block another expression, or writes it if it is not there.
type Rewrite struct {
	// Block has no keys. Name is as Arguments gives it, such as "count" or "ingress[1].from_port".
	Block      model.Target
	Name, Text string
}

// BlockOf is the block that an address comes from.
func BlockOf(target model.Target) model.Target {
	if target.IsModule {
		return model.ModuleTarget(target.Module.Static())
	}
	return model.Target{Instance: target.Block().Instance(model.NoKey)}
}

// IsBlock reports whether an address comes from a resource or module block whose source is at hand.
func IsBlock(c *config.Config, target model.Target) bool {
	body, _ := partsOf(c, target)
	return body != nil && c.Sources[body.Range.Filename] != nil
}

func partsOf(c *config.Config, block model.Target) (*config.Body, config.Repetition) {
	if block.IsModule {
		if call := c.Call(block.Module); call != nil {
			return call.Arguments, call.Repetition
		}
	} else if resource := c.Resource(block.Resource); resource != nil {
		return resource.Body, resource.Repetition
	}
	return nil, config.Repetition{}
}

// written is an argument that is in the source, and the place of its expression.
type written struct {
	name string
	at   hcl.Range
}

// writtenIn lists a block's count or for_each, its arguments, and those of its nested blocks.
func writtenIn(c *config.Config, block model.Target) (all []written) {
	body, repetition := partsOf(c, block)
	if name, expression := repetition.Argument(); name != "" {
		all = append(all, written{name, expression.Range()})
	}
	return appendBody(all, "", body)
}

func appendBody(all []written, prefix string, body *config.Body) []written {
	if body == nil {
		return all
	}
	for _, attribute := range body.Attributes {
		all = append(all, written{prefix + attribute.Name, attribute.Value.Range()})
	}
	seen := map[string]int{}
	for _, nested := range body.Blocks {
		name := fmt.Sprintf("%s%s[%d].", prefix, nested.Type, seen[nested.Type])
		if seen[nested.Type]++; nested.ForEach != nil {
			all = append(all, written{name + "for_each", nested.ForEach.Range()})
		}
		all = appendBody(all, name, nested.Body)
	}
	return all
}

// splice puts text in place of some bytes of a file.
type splice struct {
	file       string
	start, end int
	text       string
}

// Apply reads a configuration again with the rewrites in it. One whose block is no longer there is passed over.
func Apply(c *config.Config, rewrites []Rewrite) (*config.Config, error) {
	var splices []splice
	for _, rewrite := range slices.Backward(rewrites) {
		if !IsBlock(c, rewrite.Block) {
			continue
		}
		more, err := rewrite.splices(c)
		if err != nil {
			return nil, err
		}
		// Two calls of one module share its text, so the later of two rewrites at one place wins.
		splices = append(splices, slices.DeleteFunc(more, func(next splice) bool { return slices.ContainsFunc(splices, next.repeats) })...)
	}
	slices.SortStableFunc(splices, func(a, b splice) int { return cmp.Compare(b.start, a.start) })
	texts := map[string][]byte{}
	for _, s := range splices {
		if texts[s.file] == nil {
			texts[s.file] = c.Sources[s.file]
		}
		texts[s.file] = slices.Concat(texts[s.file][:s.start], []byte(s.text), texts[s.file][s.end:])
	}
	return c.WithTexts(texts)
}

func (s splice) repeats(other splice) bool {
	name, _, _ := strings.Cut(s.text, "=")
	otherName, _, _ := strings.Cut(other.text, "=")
	return s.file == other.file && s.start == other.start && s.end == other.end && (s.start < s.end || name == otherName)
}

var errJSON = errors.New("only blocks in native syntax can be edited here, and this one is in JSON")

func (r Rewrite) splices(c *config.Config) ([]splice, error) {
	text := strings.TrimSpace(r.Text)
	if _, faults := config.ParseExpression([]byte(text), r.Name, hcl.InitialPos); faults.HasErrors() {
		// The detail may quote what was typed, which may be a secret.
		return nil, fmt.Errorf("%s. Type one expression, with any text in quotes", faults[0].Summary)
	}
	body, _ := partsOf(c, r.Block)
	all, at := writtenIn(c, r.Block), body.Range
	index := slices.IndexFunc(all, func(w written) bool { return w.name == r.Name })
	if index >= 0 {
		at = all[index].at
	}
	switch {
	case strings.HasSuffix(at.Filename, ".json"):
		return nil, errJSON
	case index >= 0:
		return []splice{{at.Filename, at.Start.Byte, at.End.Byte, text}}, nil
	case strings.Contains(r.Name, "."): // A save has taken its nested block away.
		return nil, nil
	}
	// A block on one line may hold only one argument, so it is given more lines. The range of such a body leaves out the braces.
	inside, closing := at.Start.Byte, at.End.Byte
	hasBraces := c.Sources[at.Filename][inside] == '{'
	if hasBraces {
		inside, closing = inside+1, closing-1
	}
	added := splice{at.Filename, inside, inside, "\n  " + r.Name + " = " + text}
	if firstLine, _, _ := bytes.Cut(c.Sources[at.Filename][inside:], []byte("\n")); hasBraces && len(firstLine) < closing-inside {
		return []splice{added}, nil
	}
	added.text += "\n"
	return []splice{{at.Filename, closing, closing, "\n"}, added}, nil
}
