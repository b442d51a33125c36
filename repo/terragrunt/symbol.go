package terragrunt

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/loader/config"
	"planwalk/model"
)

// symbol is something that an expression can name: a local, a file's inputs, a whole file. It is built when it is first needed.
type symbol struct {
	name string
	at   hcl.Range
	// Either build or list is set. A symbol with members is an object of them.
	build func() config.Expression
	list  func() map[string]*symbol

	expression            config.Expression
	members               map[string]*symbol
	built, listed, isUsed bool
}

// leaf declares a symbol that an expression defines. One of the same name is kept.
func (r *reader) leaf(name string, at hcl.Range, build func() config.Expression) *symbol {
	if r.symbols[name] == nil {
		r.symbols[name] = &symbol{name: name, at: at, build: build}
	}
	return r.symbols[name]
}

// group declares a symbol that has members.
func (r *reader) group(name string, at hcl.Range, list func() map[string]*symbol) *symbol {
	s := r.leaf(name, at, nil)
	if s.list == nil {
		s.list = list
	}
	return s
}

func (s *symbol) memberList() map[string]*symbol {
	if !s.listed && s.list != nil {
		s.listed = true
		s.members = s.list()
	}
	return s.members
}

// define gives a symbol's expression. Once reading is over it alters nothing, since all that is used has been built.
func (r *reader) define(name string) config.Expression {
	s := r.symbols[name]
	if s == nil || !s.isUsed {
		return nil
	}
	if !s.built {
		if s.built = true; s.build != nil {
			s.expression = s.build()
			return s.expression
		}
		fields := map[string]config.Expression{}
		for name, member := range config.ByName(s.memberList()) {
			fields[name] = r.refer(member, nil, member.at)
		}
		s.expression = object(fields, s.at)
	}
	return s.expression
}

// refer gives a reference to a symbol, followed by some steps. It takes as many of them as it can now, so that reading one local
// of a file does not depend on all the rest of that file.
func (r *reader) refer(s *symbol, steps hcl.Traversal, at hcl.Range) config.Expression {
	for len(steps) > 0 {
		name, _ := append(config.PathOf(steps[:1]), model.NoKey)[0].Name()
		member := r.behind(s).memberList()[name]
		if member == nil {
			break
		}
		s, steps = member, steps[1:]
	}
	r.use(s)
	return &hclsyntax.ScopeTraversalExpr{Traversal: slices.Concat(config.WrapperName(s.name, at), steps), SrcRange: at}
}

func (r *reader) use(s *symbol) {
	if !s.isUsed {
		s.isUsed, r.used = true, append(r.used, s)
	}
}

// behind is the group that a symbol is only another name for, or else the symbol itself.
func (r *reader) behind(s *symbol) *symbol {
	for hops, current := 0, s; hops < maxDepth; hops++ {
		if current.list != nil {
			return current
		}
		r.use(current)
		target, steps := r.referent(r.define(current.name))
		if current = target; target == nil || len(steps) > 0 {
			break
		}
	}
	return s
}

// referent takes a rewritten reference apart. It gives nil for any other expression.
func (r *reader) referent(expression config.Expression) (*symbol, hcl.Traversal) {
	if node, ok := config.Unwrap(expression).(*hclsyntax.ScopeTraversalExpr); ok {
		if ref := config.ParseReference(node.Traversal); ref.Kind == config.ToWrapper {
			return r.symbols[ref.Name], ref.Rest
		}
	}
	return nil, nil
}

// settle builds and evaluates all that is used, as Terragrunt does, which meets every fault.
func (r *reader) settle() {
	for i := 0; i < len(r.used) && r.err() == nil; i++ {
		s := r.used[i]
		if result := r.scope.Evaluate(r.refer(s, nil, s.at)); result.Doubt.Reason == eval.CyclicExpansion.Doubt.Reason && s.build != nil {
			r.fail(s.at, "Cycle in Terragrunt's configuration", "%s cannot be worked out, since what it reads leads round in a circle.", s.name[strings.LastIndex(s.name, ":")+1:])
		}
	}
}

func literal(value cty.Value, at hcl.Range) config.Expression {
	return &hclsyntax.LiteralValueExpr{Val: value, SrcRange: at}
}

func callOf(name string, at hcl.Range, args ...config.Expression) *hclsyntax.FunctionCallExpr {
	return &hclsyntax.FunctionCallExpr{Name: name, Args: args, NameRange: at, OpenParenRange: at, CloseParenRange: at}
}

func object(fields map[string]config.Expression, at hcl.Range) config.Expression {
	built := &hclsyntax.ObjectConsExpr{SrcRange: at, OpenRange: at}
	for name, value := range config.ByName(fields) {
		built.Items = append(built.Items, hclsyntax.ObjectConsItem{KeyExpr: literal(cty.StringVal(name), value.Range()), ValueExpr: value})
	}
	return built
}

func step(name string, at hcl.Range) hcl.Traversal {
	return hcl.Traversal{hcl.TraverseAttr{Name: name, SrcRange: at}}
}
