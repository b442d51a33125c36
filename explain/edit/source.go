// Package edit works out the splices that change a block as its author would: comments and layout stay, and references follow.
package edit

import (
	"bytes"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"planwalk/explain/cure"
	"planwalk/internal/memo"
	"planwalk/loader/config"
)

// Source makes edits of a configuration's text, which keep its comments and layout. They are not aligned until they are printed.
type Source struct {
	Config *config.Config
	parsed memo.Cache[string, *hclsyntax.Body]
}

// file is nil for one that is not in native syntax.
func (s *Source) file(name string) *hclsyntax.Body {
	return s.parsed.Get(name, func() *hclsyntax.Body {
		if s.Config.Sources[name] == nil || s.Config.Broken || !config.IsSource(name) || strings.HasSuffix(name, ".json") {
			return nil
		}
		file, faults := hclsyntax.ParseConfig(s.Config.Sources[name], name, hcl.InitialPos)
		if faults.HasErrors() {
			return nil
		}
		return file.Body.(*hclsyntax.Body)
	})
}

// beside lists the files of the module that a file belongs to.
func (s *Source) beside(file string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.Config.Sources)), func(name string) bool { return path.Dir(name) != path.Dir(file) || !config.IsSource(name) })
}

// Block finds the block with a header. It is nil if that cannot be edited.
func (s *Source) Block(header hcl.Range) *hclsyntax.Block {
	if body := s.file(header.Filename); body != nil {
		at, _ := slices.BinarySearchFunc(body.Blocks, header.Start.Byte, func(block *hclsyntax.Block, start int) int { return block.CloseBraceRange.End.Byte - 1 - start })
		if at < len(body.Blocks) && body.Blocks[at].DefRange().Overlaps(header) {
			return body.Blocks[at]
		}
	}
	return nil
}

// Set gives an argument of a block an expression, and writes the argument if it is not there.
func (s *Source) Set(block *hclsyntax.Block, name, expression string) []cure.Splice {
	if written := block.Body.Attributes[name]; written != nil {
		return []cure.Splice{cure.Replace(written.Expr.Range(), expression)}
	}
	return s.add(block.OpenBraceRange, block.CloseBraceRange, name+" = "+expression)
}

// SetLifecycle is Set for the lifecycle block, which is written too if it is not there.
func (s *Source) SetLifecycle(block *hclsyntax.Block, name, expression string) []cure.Splice {
	for _, nested := range block.Body.Blocks {
		if nested.Type == "lifecycle" {
			return s.Set(nested, name, expression)
		}
	}
	return s.add(block.OpenBraceRange, block.CloseBraceRange, "\nlifecycle {\n"+name+" = "+expression+"\n}")
}

// Ignore adds entries to a block's ignore_changes.
func (s *Source) Ignore(block *hclsyntax.Block, entries []string) []cure.Splice {
	for _, nested := range block.Body.Blocks {
		if written := nested.Body.Attributes["ignore_changes"]; written != nil && nested.Type == "lifecycle" {
			if list, ok := written.Expr.(*hclsyntax.TupleConsExpr); ok && len(list.Exprs) > 0 {
				last, separator := list.Exprs[len(list.Exprs)-1].Range(), ", "
				if first := list.Exprs[0].Range(); first.Start.Line > list.OpenRange.Start.Line {
					return []cure.Splice{cure.Insert(first.Filename, list.OpenRange.End.Byte, "\n"+strings.Join(entries, ",\n")+",")}
				}
				return []cure.Splice{cure.Insert(last.Filename, last.End.Byte, separator+strings.Join(entries, separator))}
			}
		}
	}
	return s.SetLifecycle(block, "ignore_changes", "["+strings.Join(entries, ", ")+"]")
}

// AddItem writes one more entry into an object.
func (s *Source) AddItem(object *hclsyntax.ObjectConsExpr, item string) []cure.Splice {
	closing := object.SrcRange
	closing.Start = closing.End
	closing.Start.Byte--
	return s.add(object.OpenRange, closing, item)
}

// add writes lines before a closing brace. A block on one line may hold only one argument, so it is given more lines.
func (s *Source) add(opening, closing hcl.Range, lines string) (splices []cure.Splice) {
	file, text := closing.Filename, s.Config.Sources[closing.Filename]
	lineStart := bytes.LastIndexByte(text[:closing.Start.Byte], '\n') + 1
	if len(bytes.TrimSpace(text[opening.End.Byte:closing.Start.Byte])) == 0 {
		lines = strings.TrimPrefix(lines, "\n")
	} else if opening.Start.Line == closing.Start.Line {
		splices = append(splices, cure.Insert(file, opening.End.Byte, "\n"))
	}
	if len(bytes.TrimSpace(text[lineStart:closing.Start.Byte])) == 0 {
		return append(splices, cure.Insert(file, lineStart, lines+"\n"))
	}
	return append(splices, cure.Insert(file, closing.Start.Byte, "\n"+lines+"\n"))
}

// Remove takes a range away, with the comma after it, and with its lines if nothing else is on them.
func (s *Source) Remove(at hcl.Range) cure.Splice {
	text, start, end := s.Config.Sources[at.Filename], at.Start.Byte, at.End.Byte
	if rest := bytes.TrimLeft(text[end:], " \t"); bytes.HasPrefix(rest, []byte(",")) {
		end = len(text) - len(rest) + 1
	}
	lineStart := bytes.LastIndexByte(text[:start], '\n') + 1
	if after, _, ends := bytes.Cut(text[end:], []byte("\n")); ends && len(bytes.TrimSpace(after))+len(bytes.TrimSpace(text[lineStart:start])) == 0 {
		start, end = lineStart, end+len(after)+1
	}
	return cure.Splice{File: at.Filename, Start: start, End: end}
}

// StopWaiting takes entries out of a block's depends_on, and the argument itself if none is left.
func (s *Source) StopWaiting(block *hclsyntax.Block, entries []hcl.Range) (splices []cure.Splice) {
	written := block.Body.Attributes["depends_on"]
	if written == nil {
		return nil
	}
	list, _ := hcl.ExprList(written.Expr)
	for _, entry := range list {
		if slices.ContainsFunc(entries, entry.Range().Overlaps) {
			splices = append(splices, s.Remove(entry.Range()))
		}
	}
	if len(splices) == len(list) {
		return []cure.Splice{s.Remove(written.SrcRange)}
	}
	return splices
}

// WaitFor is the variable through which a module's resources wait for what the whole module did.
const WaitFor = "wait_for"

// Narrow turns a module block's depends_on into a value that only its managed resources and modules wait for.
func (s *Source) Narrow(call *config.Call) (splices []cure.Splice) {
	block := s.Block(call.Range)
	if block == nil || block.Body.Attributes["depends_on"] == nil || call.Module == nil || call.Module.Variables[WaitFor] != nil {
		return nil
	}
	var headers []hcl.Range
	for _, resource := range call.Module.SortedResources() {
		headers = append(headers, resource.Range)
	}
	for _, inner := range config.ByName(call.Module.Calls) {
		headers = append(headers, inner.Range)
	}
	for _, header := range headers {
		waiter := s.Block(header)
		if waiter == nil {
			return nil
		} else if waiter.Type != "resource" && waiter.Type != "module" {
			continue
		}
		if written := waiter.Body.Attributes["depends_on"]; written == nil {
			splices = append(splices, s.add(waiter.OpenBraceRange, waiter.CloseBraceRange, "\ndepends_on = [var."+WaitFor+"]")...)
		} else if list, ok := written.Expr.(*hclsyntax.TupleConsExpr); ok && len(list.Exprs) > 0 {
			splices = append(splices, cure.Insert(header.Filename, list.Exprs[len(list.Exprs)-1].Range().End.Byte, ", var."+WaitFor))
		} else {
			splices = append(splices, cure.Replace(written.Expr.Range(), "[var."+WaitFor+"]"))
		}
	}
	if headers == nil {
		return nil
	}
	file := headers[0].Filename
	if usual := path.Join(path.Dir(file), "variables.tf"); s.file(usual) != nil {
		file = usual
	}
	declaration := "\nvariable \"" + WaitFor + "\" {\ndescription = \"What the resources of this module are applied after.\"\ntype = any\ndefault = null\n}\n"
	if !bytes.HasSuffix(s.Config.Sources[file], []byte("\n")) {
		declaration = "\n" + declaration
	}
	return append(splices, cure.Insert(file, len(s.Config.Sources[file]), declaration), cure.Replace(block.Body.Attributes["depends_on"].NameRange, WaitFor))
}
