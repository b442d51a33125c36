package eval

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/model/term"
	"planwalk/provider/catalog"
)

// Assumption gives a value to an attribute of a data source, or to an output of a module that is not at hand.
type Assumption struct {
	// Owner is the data source or the module. Where it has no key it stands for every instance.
	Owner model.Target
	Name  string
	Value cty.Value
}

// Address spells what is assumed: "data.aws_region.here.name".
func (a Assumption) Address() string { return a.Owner.String() + "." + a.Name }

// ParseAssumption reads ADDRESS=VALUE, in which the value is an HCL constant or a bare word.
// An error never quotes the value, which may be a secret.
func ParseAssumption(text string) (Assumption, error) {
	for at, c := range text { // A key in the address may hold an equals sign too.
		address := strings.TrimSpace(text[:at])
		dot := strings.LastIndex(address, ".")
		if c != '=' || dot < 0 || !hclsyntax.ValidIdentifier(address[dot+1:]) {
			continue
		}
		if owner, err := model.ParseTarget(address[:dot]); err == nil && (owner.IsModule || owner.Mode == model.Data) {
			assumption := Assumption{Owner: owner, Name: address[dot+1:]}
			if assumption.Value, err = constantValue(strings.TrimSpace(text[at+1:])); err != nil {
				return assumption, fmt.Errorf("%s: %w", address, err)
			}
			return assumption, nil
		}
	}
	return Assumption{}, errors.New(`it takes ADDRESS=VALUE, as in data.aws_region.here.name="eu-west-1" or module.vpc.id="vpc-1"`)
}

func constantValue(text string) (cty.Value, error) {
	if expression, diags := config.ParseExpression([]byte(text), "", hcl.InitialPos); !diags.HasErrors() && len(config.References(expression)) == 0 {
		empty := &config.Config{Root: config.NewModule("."), Engine: model.Terraform}
		if value := New(context.Background(), Inputs{Config: empty, Catalog: &catalog.Catalog{}}, nil, Planning).RootModule.Scope.Value(expression); value.IsWhollyKnown() {
			return value, nil
		}
	}
	if text == "" || strings.ContainsAny(text, `"[]{}()`) {
		return cty.NilVal, errors.New(`the value is not HCL. Write a list as ["a", "b"] and a map as {a = "b"}`)
	}
	return cty.StringVal(text), nil
}

// Check says what is wrong with an assumption for a configuration.
func (a Assumption) Check(c *config.Config, known *catalog.Catalog) error {
	switch call, schema := c.Call(a.Owner.Module), known.Schema(model.Data, a.Owner.Type); {
	case a.Owner.IsModule && call == nil, !a.Owner.IsModule && c.Resource(a.Owner.Resource) == nil:
		return fmt.Errorf("the configuration has no %s", a.Owner)
	case a.Owner.IsModule && call.Module != nil:
		return fmt.Errorf("%s is at hand, so its outputs are worked out. Assume what it reads instead", a.Owner)
	case !a.Owner.IsModule && schema != nil && schema.Fields[a.Name] == nil:
		if hint := config.DidYouMean(a.Name, slices.Collect(maps.Keys(schema.Fields))); hint != "" {
			return fmt.Errorf("%s has no attribute %q.%s", a.Owner, a.Name, hint)
		}
	}
	return nil
}

func (s *Snapshot) withAssumptions(instance model.Instance, object Result) Result {
	for _, assumption := range s.Assumptions {
		if assumption.Owner.IsModule || !assumption.Owner.Covers(instance) {
			continue
		}
		attributes, value := AttributesOf(object.Value), assumption.Value
		if term.Of(object.Value) != nil {
			attributes[model.OpenAttribute] = object.Value
		} else if !object.Value.IsKnown() {
			attributes[model.OpenAttribute] = cty.UnknownVal(cty.String)
		} else if was, has := attributes[assumption.Name]; has && !was.IsKnown() {
			continue // Its read is put off until apply, so Terraform does not know it either.
		}
		if schema := s.Schema(instance.ResourceName); schema != nil && schema.Fields[assumption.Name] != nil {
			field := schema.Fields[assumption.Name]
			if value = Converted(value, field.ValueType()); field.Sensitive {
				value = s.conceal(value)
			}
		}
		attributes[assumption.Name] = value
		object.Value, object.Doubt.Unaffected = cty.ObjectVal(attributes), append(slices.Clip(object.Doubt.Unaffected), assumption.Name)
	}
	return object
}

// assumedOutput gives what is assumed for a reference to a missing module, and how many steps of the reference that covers.
func (m *Module) assumedOutput(ref config.Reference) (cty.Value, int) {
	inside := model.Instance{Resource: model.Resource{Module: m.Address.Child(ref.Name, ref.Key())}}
	for _, assumption := range slices.Backward(m.Assumptions) {
		if !assumption.Owner.IsModule || assumption.Name != ref.Member() || !assumption.Owner.Covers(inside) {
			continue
		}
		if ref.Key() == model.NoKey {
			return assumption.Value, 1
		}
		return assumption.Value, 2
	}
	return cty.NilVal, 0
}

func (m *Module) noteWanted(ref config.Reference) {
	if owner := m.Address.Static().Qualify(ref.Subject()); !slices.Contains(m.wanted[owner], ref.Member()) {
		m.wanted[owner] = append(m.wanted[owner], ref.Member())
	}
}

// Wanted lists the attributes of a data source, or the outputs of a module, that expressions have asked for and found unknown.
func (s *Snapshot) Wanted(block model.Target) []string {
	return slices.Sorted(slices.Values(s.wanted[block.String()]))
}
