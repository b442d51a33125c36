package advice

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/explain/cause"
	"planwalk/explain/cure"
	"planwalk/explain/risk"
	"planwalk/model"
)

// undone lists the arguments that were changed outside Terraform, and that the plan would put back.
func (t *Adviser) undone(e *cause.Explanation) (names []string) {
	drift := t.Drift[e.Change.Address]
	if drift == nil || e.Change.Actions.Is(model.Delete) || !slices.ContainsFunc(e.Causes, func(c cause.Cause) bool { return c.Kind == cause.Drift }) {
		return nil
	}
	block := t.Now.Config.Resource(e.Change.Address.Resource)
	for key, now := range model.Elements(e.Change.Before.Get()) {
		name, _ := key.Name()
		field, planned := t.Field(e.Change.Address, name), e.Change.After.At(model.Path{key})
		isArgument := block != nil && block.Body.Sets(name) || field != nil && field.Optional && !field.Computed
		if applied := risk.Canonical(drift.Before.At(model.Path{key})); isArgument && planned.IsWhollyKnown() && risk.Canonical(planned) == applied && risk.Canonical(now) != applied {
			names = append(names, name)
		}
	}
	return names
}

// keepHandEdit writes into the configuration what was changed outside Terraform.
func (t *Adviser) keepHandEdit(e *cause.Explanation) cause.Advice {
	names, address := t.undone(e), e.Change.Address
	block := t.source.Block(t.Declaration(address))
	if names == nil || block == nil || len(t.ByBlock[address.Block()]) > 1 {
		return cause.Advice{}
	}
	kept := &cure.Cure{Goal: cure.Keep}
	var lines []string
	for _, name := range names {
		value := t.Secrets.Mask(e.Change.Before.At(model.Attribute(name)))
		if value.ContainsMarked() || !value.IsWhollyKnown() || t.Now.Config.Resource(address.Resource).Body.BlocksOf(name) != nil {
			return cause.Advice{}
		}
		var splices []cure.Splice
		if written := block.Body.Attributes[name]; written == nil {
			splices = t.source.Set(block, name, literal(value))
		} else {
			splices = t.respell(written.Expr, e.Change.After.At(model.Attribute(name)), value)
		}
		if splices == nil {
			return cause.Advice{}
		}
		kept.Splices, lines = append(kept.Splices, splices...), append(lines, "  "+name+" = "+display.Value(value)+"\n")
	}
	return cause.Advice{
		Title: fmt.Sprintf("Keep the change made outside Terraform: write it into %s of %s", display.List(names, 3), address.Block()),
		Cost:  "The configuration then asks for it, wherever it is applied.", HCL: inBlock(address, strings.Join(lines, ""), ""), Cure: kept,
	}
}

func literal(value cty.Value) string { return string(hclwrite.TokensForValue(value).Bytes()) }

// respell edits the constants in an expression so that it gives another value. It is nil if a reference would have to go.
func (t *Adviser) respell(written hclsyntax.Expression, gives, want cty.Value) (splices []cure.Splice) {
	object, isObject := written.(*hclsyntax.ObjectConsExpr)
	if !isObject || want.IsNull() || !model.IsMapping(want.Type()) {
		if len(written.Variables()) > 0 {
			return nil
		}
		return []cure.Splice{cure.Replace(written.Range(), literal(want))}
	}
	seen := map[model.Key]bool{}
	for _, item := range object.Items {
		name, _ := item.KeyExpr.Value(nil)
		key, isConstant := model.KeyOf(name)
		was, now := model.Path{key}.In(gives), model.Path{key}.In(want)
		switch seen[key] = true; {
		case !isConstant:
			return nil
		case now.IsNull() && !was.IsNull():
			at := item.KeyExpr.Range()
			at.End = item.ValueExpr.Range().End
			splices = append(splices, t.source.Remove(at))
		case risk.Canonical(was) != risk.Canonical(now):
			more := t.respell(item.ValueExpr, was, now)
			if more == nil {
				return nil
			}
			splices = append(splices, more...)
		}
	}
	var added []string
	for key, value := range model.Elements(want) {
		if name, _ := key.Name(); !seen[key] && hclsyntax.ValidIdentifier(name) {
			added = append(added, name+" = "+literal(value))
		} else if !seen[key] {
			added = append(added, model.Quote(name)+" = "+literal(value))
		}
	}
	if added != nil {
		splices = append(splices, t.source.AddItem(object, strings.Join(added, "\n"))...)
	}
	return splices
}
