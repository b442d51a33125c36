package edit

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"planwalk/explain/cure"
	"planwalk/explain/facts"
	"planwalk/loader/config"
	"planwalk/model"
)

// Counted is the blocks of one module that count the same list. They slide together, so they are given keys together:
//
//	count = length(var.queues)                for_each = toset(var.queues)
//	name  = var.queues[count.index]       →   name     = each.value
//	url   = queue.q[count.index].url          url      = queue.q[each.key].url
type Counted struct {
	source *Source
	module *config.Module
	List   config.Expression
	// Members are by their names within the module: "aws_sqs_queue.q", "module.app".
	Members map[string]*Member
}

// Member is one of the counted blocks.
type Member struct {
	block *hclsyntax.Block
	// length is the part of its count that gives the size of the list. In `var.on ? length(var.queues) : 0`, choice is the whole.
	length config.Expression
	choice *hclsyntax.ConditionalExpr
}

// Keying says how an item gives its key.
type Keying struct {
	// IsSet says that the items are strings, which are their own keys. Otherwise Attribute leads to the key, and may be empty.
	IsSet     bool
	Attribute model.Path
	// Keys are in the order of the list. They are nil if they are not the same wherever the module is called.
	Keys []model.Key
}

func nameOf(block *hclsyntax.Block) string {
	if block.Type == "resource" {
		return strings.Join(block.Labels, ".")
	}
	return block.Type + "." + strings.Join(block.Labels, ".")
}

// CountedWith finds the list that a block counts, and the other blocks that take their items from it. It is nil if the count
// is not the length of a list, or if a file that cannot be edited names one of the blocks.
func (s *Source) CountedWith(module *config.Module, header hcl.Range) *Counted {
	first := s.Block(header)
	c := &Counted{source: s, module: module, Members: map[string]*Member{}}
	var blocks []*hclsyntax.Block
	for _, file := range s.beside(header.Filename) {
		if body := s.file(file); body != nil {
			blocks = append(blocks, body.Blocks...)
		}
	}
	// With count = length(queue.q), the list is the one that queue.q counts.
	for range blocks {
		member, list := c.counts(first)
		if member == nil {
			return nil
		}
		name := blockRead(list)
		at := slices.IndexFunc(blocks, func(block *hclsyntax.Block) bool { return nameOf(block) == name })
		if at < 0 {
			c.List, c.Members[nameOf(first)] = list, member
			break
		}
		first = blocks[at]
	}
	for grew := c.List != nil; grew; {
		grew = false
		for _, block := range blocks {
			if member, list := c.counts(block); member != nil && c.Members[nameOf(block)] == nil && c.follows(list) && c.picks(block) {
				c.Members[nameOf(block)], grew = member, true
			}
		}
	}
	for _, file := range s.beside(header.Filename) {
		for name := range c.Members {
			if s.file(file) == nil && bytes.Contains(s.Config.Sources[file], []byte(name)) {
				return nil
			}
		}
	}
	if c.List == nil {
		return nil
	}
	return c
}

// counts gives the list whose length a block's count is.
func (c *Counted) counts(block *hclsyntax.Block) (*Member, config.Expression) {
	if block == nil || block.Type != "resource" && block.Type != "module" || block.Body.Attributes["count"] == nil {
		return nil, nil
	}
	member := &Member{block: block, length: block.Body.Attributes["count"].Expr}
	if choice, ok := member.length.(*hclsyntax.ConditionalExpr); ok && c.text(choice.FalseResult) == "0" {
		member.length, member.choice = choice.TrueResult, choice
	}
	length := member.length
	if ref, ok := facts.PlainReference(length); ok && ref.Kind == config.ToLocal && len(ref.Rest) == 0 && c.module.Locals[ref.Name] != nil {
		length = c.module.Locals[ref.Name].Value
	}
	if call, ok := config.Unwrap(length).(*hclsyntax.FunctionCallExpr); ok && call.Name == "length" && len(call.Args) == 1 {
		return member, call.Args[0]
	}
	return nil, nil
}

// blockRead names the block in `queue.q` or `queue.q[*].id`.
func blockRead(expression config.Expression) string {
	if splat, ok := expression.(*hclsyntax.SplatExpr); ok {
		expression = splat.Source
	}
	if ref, ok := facts.PlainReference(expression); ok && len(ref.Rest) == 0 && (ref.Kind == config.ToResource || ref.Kind == config.ToModule) {
		return ref.Subject()
	}
	return ""
}

func (c *Counted) isList(expression config.Expression) bool {
	return len(config.Edits(expression, c.List)) == 0
}

// follows reports whether an expression has an element for each item of the list.
func (c *Counted) follows(expression config.Expression) bool {
	return c.isList(expression) || c.Members[blockRead(expression)] != nil
}

func (c *Counted) picks(block *hclsyntax.Block) (found bool) {
	visit(block, func(node hclsyntax.Node) {
		if from := facts.PickedFrom(node); from != nil && c.follows(from) {
			found = true
		}
	})
	return found
}

// Positional names the members that use count.index for more than to pick their item.
func (c *Counted) Positional() (names []string) {
	for name, member := range config.ByName(c.Members) {
		others := 0
		visit(member.block, func(node hclsyntax.Node) {
			if from := facts.PickedFrom(node); from != nil && c.follows(from) {
				others--
			} else if ref, ok := node.(*hclsyntax.ScopeTraversalExpr); ok && ref.Traversal.RootName() == "count" {
				others++
			}
		})
		if others > 0 {
			names = append(names, name)
		}
	}
	return names
}

// Without leaves one block with its count.
func (c *Counted) Without(name string) *Counted {
	fewer := *c
	fewer.Members = maps.Clone(c.Members)
	delete(fewer.Members, name)
	return &fewer
}

// visit goes through a block, with each node before those inside it.
func visit(block *hclsyntax.Block, each func(hclsyntax.Node)) {
	_ = hclsyntax.VisitAll(block, func(node hclsyntax.Node) hcl.Diagnostics {
		each(node)
		return nil
	})
}

func (c *Counted) text(expression config.Expression) string {
	return c.source.Config.Text(expression.Range())
}

// ForEach is the expression that gives an instance for each item.
func (c *Counted) ForEach(keying Keying) string {
	if keying.IsSet {
		return "toset(" + c.text(c.List) + ")"
	}
	return fmt.Sprintf("{ for item in %s : item%s => item }", c.text(c.List), keying.Attribute.Suffix())
}

// Rekeyed gives the blocks for_each in place of count, and rewrites every reference so that it has the value that it had.
func (c *Counted) Rekeyed(keying Keying) (splices []cure.Splice) {
	for _, member := range config.ByName(c.Members) {
		splices = append(splices, cure.Replace(member.block.Body.Attributes["count"].NameRange, "for_each"), cure.Replace(member.length.Range(), c.ForEach(keying)))
		if member.choice != nil && keying.IsSet {
			splices = append(splices, cure.Replace(member.choice.FalseResult.Range(), "toset([])"))
		} else if member.choice != nil {
			splices = append(splices, cure.Replace(member.choice.FalseResult.Range(), "{}"))
		}
	}
	first := c.Members[slices.Min(slices.Collect(maps.Keys(c.Members)))]
	for _, file := range c.source.beside(first.block.TypeRange.Filename) {
		body := c.source.file(file)
		for i := 0; body != nil && i < len(body.Blocks); i++ {
			if block := body.Blocks[i]; block.Type != "moved" && block.Type != "removed" {
				r := &rekeying{Counted: c, Keying: keying, within: c.Members[nameOf(block)]}
				if r.within != nil {
					r.done = []hcl.Range{r.within.length.Range()}
				}
				visit(block, r.rewrite)
				splices = append(splices, r.splices...)
			}
		}
	}
	return splices
}

// rekeying rewrites the references in one block.
type rekeying struct {
	*Counted
	Keying
	// within is the block, if it is a member itself.
	within  *Member
	splices []cure.Splice
	// done holds the ranges that have been dealt with whole, and addresses the arguments that name blocks and take no values.
	done, addresses []hcl.Range
}

func (r *rekeying) replace(at hcl.Range, text string) {
	r.splices, r.done = append(r.splices, cure.Replace(at, text)), append(r.done, at)
}

func liesIn(at hcl.Range, ranges []hcl.Range) bool {
	return slices.ContainsFunc(ranges, func(outer hcl.Range) bool { return outer.Start.Byte <= at.Start.Byte && at.End.Byte <= outer.End.Byte })
}

func (r *rekeying) rewrite(node hclsyntax.Node) {
	if liesIn(node.Range(), r.done) || r.within != nil && r.rewritePick(node) {
		return
	}
	switch node := node.(type) {
	case *hclsyntax.Attribute:
		if node.Name == "depends_on" || node.Name == "replace_triggered_by" {
			r.addresses = append(r.addresses, node.SrcRange)
		}
	case *hclsyntax.FunctionCallExpr:
		if node.Name == "length" && len(node.Args) == 1 && r.whole(node.Args[0]) != "" {
			r.done = append(r.done, node.Range())
		}
	case *hclsyntax.IndexExpr:
		if key := node.Key.Range(); r.whole(node.Collection) != "" {
			r.done = append(r.done, node.Collection.Range())
			r.splices = append(r.splices, cure.Insert(key.Filename, key.Start.Byte, r.indexable()+"["), cure.Insert(key.Filename, key.End.Byte, "]"+r.Attribute.Suffix()))
		}
	case *hclsyntax.SplatExpr:
		if name, each := r.whole(node.Source), attributesOf(node); name != "" && each != nil {
			r.replace(hcl.RangeBetween(node.Source.Range(), each.SourceRange()), r.inOrder(name, r.source.Config.Text(each.SourceRange())))
		}
	case *hclsyntax.ScopeTraversalExpr:
		r.rewriteReference(config.ParseReference(node.Traversal))
	}
}

// rewritePick is for what a member takes by count.index from the list, or from another member.
func (r *rekeying) rewritePick(node hclsyntax.Node) bool {
	from := facts.PickedFrom(node)
	if from == nil {
		return false
	}
	at := hcl.RangeOver(from.Range(), node.Range())
	splat, isSplat := from.(*hclsyntax.SplatExpr)
	switch {
	case r.isList(from):
		r.replace(at, "each.value")
	case r.whole(from) != "":
		r.replace(at, r.whole(from)+"[each.key]")
	case isSplat && r.whole(splat.Source) != "" && attributesOf(splat) != nil:
		r.replace(at, r.whole(splat.Source)+"[each.key]"+r.attributes(r.source.Config.Text(attributesOf(splat).SourceRange())))
	default:
		return false
	}
	return true
}

func (r *rekeying) rewriteReference(ref config.Reference) {
	name := ref.Subject()
	switch index, isIndexed := ref.Key().Index(); {
	case ref.Kind == config.ToCount && r.within != nil:
		r.replace(ref.Range, "index("+r.text(r.List)+", each.value)")
	case r.Members[name] == nil:
	case isIndexed && index < len(r.Keys):
		r.replace(ref.Rest[0].SourceRange(), r.Keys[index].String())
	case isIndexed:
		r.replace(ref.Rest[0].SourceRange(), fmt.Sprintf("[%s[%d]%s]", r.indexable(), index, r.Attribute.Suffix()))
	case len(ref.Rest) == 0 && !liesIn(ref.Range, r.addresses):
		r.replace(ref.Range, r.inOrder(name, ""))
	}
}

// whole names the member that an expression is, with all its instances.
func (r *rekeying) whole(expression config.Expression) string {
	if ref, ok := facts.PlainReference(expression); ok && len(ref.Rest) == 0 && r.Members[ref.Subject()] != nil {
		return ref.Subject()
	}
	return ""
}

// attributesOf is what a splat takes from each element, if that is only names and constant keys.
func attributesOf(splat *hclsyntax.SplatExpr) hcl.Traversal {
	if each, ok := splat.Each.(*hclsyntax.RelativeTraversalExpr); ok && each.Source == splat.Item {
		return each.Traversal
	}
	return nil
}

// attributes makes the text of a traversal fit to follow an index. That of the older splat, a.*.id, starts after its dot.
func (r *rekeying) attributes(text string) string {
	if text == "" || text[0] == '.' || text[0] == '[' {
		return text
	}
	return "." + text
}

// inOrder lists a member's instances in the order of the list, which values() would lose.
func (r *rekeying) inOrder(name, attributes string) string {
	condition := ""
	if choice := r.Members[name].choice; choice != nil {
		condition = " if " + r.text(choice.Condition)
	}
	return fmt.Sprintf("[for item in %s : %s[item%s]%s%s]", r.text(r.List), name, r.Attribute.Suffix(), r.attributes(attributes), condition)
}

func (r *rekeying) indexable() string {
	switch r.List.(type) {
	case *hclsyntax.ScopeTraversalExpr, *hclsyntax.FunctionCallExpr, *hclsyntax.ParenthesesExpr:
		return r.text(r.List)
	}
	return "(" + r.text(r.List) + ")"
}
