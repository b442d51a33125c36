package plan

import (
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	tfjson "github.com/hashicorp/terraform-json"

	"planwalk/loader/rawjson"
)

// Outline is the "configuration" member of plan JSON. Its parts are terraform-json's, but for the
// expressions: that package drops single nested blocks and rounds large numbers.
type Outline struct {
	Providers map[string]outlineProvider `json:"provider_config"`
	// Root is nil if the plan has no such member.
	Root *outlineModule `json:"root_module"`
}

type outlineProvider struct {
	tfjson.ProviderConfig
	Expressions outlineBody `json:"expressions"`
}

type outlineModule struct {
	Variables map[string]outlineVariable `json:"variables"`
	Outputs   map[string]outlineOutput   `json:"outputs"`
	Resources []outlineResource          `json:"resources"`
	Calls     map[string]outlineCall     `json:"module_calls"`
}

type outlineVariable struct {
	tfjson.ConfigVariable
	Default jsontext.Value `json:"default"`
}

type outlineOutput struct {
	tfjson.ConfigOutput
	Expression outlineExpression `json:"expression"`
}

type outlineResource struct {
	tfjson.ConfigResource
	SchemaVersion jsontext.Value     `json:"schema_version"` // It is not needed, so no spelling of it is refused.
	Expressions   outlineBody        `json:"expressions"`
	Count         *outlineExpression `json:"count_expression"`
	ForEach       *outlineExpression `json:"for_each_expression"`
	Provisioners  []struct {
		Type        string      `json:"type"`
		Expressions outlineBody `json:"expressions"`
	} `json:"provisioners"`
}

type outlineCall struct {
	tfjson.ModuleCall
	Expressions outlineBody        `json:"expressions"`
	Count       *outlineExpression `json:"count_expression"`
	ForEach     *outlineExpression `json:"for_each_expression"`
	Module      *outlineModule     `json:"module"`
}

// outlineBody maps a name to an expression, a nested body, or a list of nested bodies.
type outlineBody map[string]jsontext.Value

type outlineExpression struct {
	Constant   jsontext.Value `json:"constant_value"`
	References []string       `json:"references"`
}

func (o *Outline) read(d *jsontext.Decoder) error {
	text, err := d.ReadValue()
	if err != nil {
		return err
	}
	if err = rawjson.CheckNesting(text); err == nil {
		err = json.Unmarshal(text, o, rawjson.Options)
	}
	if err != nil {
		return fmt.Errorf("configuration: %w", err)
	}
	return nil
}

// asExpression fails for a nested block.
func asExpression(text jsontext.Value) (outlineExpression, bool) {
	var expression outlineExpression
	err := json.Unmarshal(text, &expression, rawjson.Options, json.RejectUnknownMembers(true))
	return expression, err == nil
}

func (m *outlineModule) hasSecretVariable(name string) bool {
	return m != nil && m.Variables[name].Sensitive
}

// noteSecrets finds the constants that sensitive variables take: their defaults, and the arguments of module blocks.
func (m *outlineModule) noteSecrets(pool *rawjson.Pool, arguments outlineBody) error {
	if m == nil {
		return nil
	}
	for name, variable := range m.Variables {
		if !variable.Sensitive {
			continue
		}
		argument, _ := asExpression(arguments[name])
		for _, text := range []jsontext.Value{variable.Default, argument.Constant} {
			if _, err := pool.Keep(text, rawjson.Everything(true), nil); err != nil {
				return err
			}
		}
	}
	for _, call := range m.Calls {
		if err := call.Module.noteSecrets(pool, call.Expressions); err != nil {
			return err
		}
	}
	return nil
}
