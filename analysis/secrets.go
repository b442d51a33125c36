package analysis

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"planwalk/assets/catalog"
	"planwalk/eval"
	"planwalk/loader"
	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/secret"
)

// credentialArguments are the arguments of provider and connection blocks that hold a secret. No schema at hand says so.
var credentialArguments = []string{
	"password", "private_key", "bastion_password", "bastion_private_key", "proxy_user_password",
	"secret_key", "token", "access_token", "client_secret", "client_key", "credentials", "api_key", "api_token",
}

// learnSecrets collects what an input marks as sensitive, and the literals in its source that stand in a sensitive place.
// Evaluation adds what it meets, but a line of source may be shown without being evaluated.
func (f *family) learnSecrets(input *loader.Input) {
	if input.Plan != nil {
		f.secrets.Add(input.Plan.Secrets...)
		for name, value := range input.Plan.Variables {
			if variable := input.Config.Root.Variables[name]; variable != nil && variable.IsSecret() {
				f.secrets.AddMarked(value.Mark(model.Sensitive))
			}
		}
	}
	if input.State != nil {
		f.secrets.Add(input.State.Secrets...)
	}
	f.learnWrittenSecrets(input.Config, input.Values)
}

func (f *family) learnWrittenSecrets(c *config.Config, values []config.Assignment) {
	for _, assignment := range values {
		if variable := c.Root.Variables[assignment.Name]; variable != nil && variable.IsSecret() && assignment.Value == nil {
			f.secrets.Add(assignment.Raw)
		}
	}
	constants := eval.Applied(f.ctx, eval.Inputs{Config: c, Catalog: f.catalog}, nil, nil).ModuleScope(model.Root)
	for _, expression := range f.secretExpressions(c, values) {
		f.secrets.AddMarked(constants.Value(expression).Mark(model.Sensitive))
	}
	for _, expression := range writtenCredentials(c) {
		// A stand-in such as secret_key = "test" would otherwise hide every name with that word in it.
		const shortestReal = 8
		if text, _ := model.TextOf(constants.Value(expression)); len(text) >= shortestReal {
			f.secrets.Add(text)
		}
	}
}

// secretExpressions lists the constant expressions whose values are secrets.
func (f *family) secretExpressions(c *config.Config, values []config.Assignment) []config.Expression {
	var found []config.Expression
	for _, assignment := range values {
		if variable := c.Root.Variables[assignment.Name]; variable != nil && variable.IsSecret() {
			found = append(found, assignment.Value)
		}
	}
	seen := map[*config.Module]bool{}
	for _, module := range c.Modules() {
		if !seen[module] && !c.Sketch {
			seen[module] = true
			found = slices.Concat(found, declaredSecrets(module), f.argumentSecrets(module))
		}
	}
	return slices.DeleteFunc(found, func(e config.Expression) bool { return e == nil || len(e.Variables()) > 0 })
}

func declaredSecrets(module *config.Module) []config.Expression {
	var found []config.Expression
	for _, variable := range module.Variables {
		if variable.IsSecret() {
			found = append(found, variable.Default)
		}
	}
	for _, output := range module.Outputs {
		if output.Sensitive {
			found = append(found, output.Value)
		}
	}
	for _, call := range module.Calls {
		for _, argument := range call.Arguments.Attributes {
			if call.Module != nil && call.Module.Variables[argument.Name] != nil && call.Module.Variables[argument.Name].IsSecret() {
				found = append(found, argument.Value)
			}
		}
	}
	for expression := range module.Expressions() {
		_ = hclsyntax.VisitAll(expression, func(node hclsyntax.Node) hcl.Diagnostics {
			if call, ok := node.(*hclsyntax.FunctionCallExpr); ok && eval.FunctionName(call) == "sensitive" {
				found = append(found, call.Args...)
			}
			return nil
		})
	}
	return found
}

func (f *family) argumentSecrets(module *config.Module) []config.Expression {
	var found []config.Expression
	for _, resource := range module.Resources {
		found = append(found, sensitiveArguments(resource.Body, f.catalog.Schema(resource.Mode, resource.Type))...)
	}
	return found
}

// writtenCredentials lists the constants in the credential arguments of provider and connection blocks.
func writtenCredentials(c *config.Config) []config.Expression {
	var bodies []*config.Body
	for _, module := range c.Modules() {
		for _, provider := range module.Providers {
			bodies = append(bodies, provider.Body)
		}
		for _, resource := range module.Resources {
			bodies = append(bodies, resource.Connection)
			for _, provisioner := range resource.Provisioners {
				bodies = append(bodies, provisioner.Connection)
			}
		}
	}
	var found []config.Expression
	for _, body := range bodies {
		for _, name := range credentialArguments {
			if argument := body.Attribute(name); argument != nil && len(argument.Value.Variables()) == 0 {
				found = append(found, argument.Value)
			}
		}
	}
	return found
}

func sensitiveArguments(body *config.Body, schema *catalog.Schema) []config.Expression {
	if schema == nil {
		return nil
	}
	var found []config.Expression
	for _, argument := range body.Attributes {
		if field := schema.Fields[argument.Name]; field != nil && (field.Sensitive || field.WriteOnly) {
			found = append(found, argument.Value)
		}
	}
	for _, block := range body.Blocks {
		if field := schema.Fields[block.Type]; field != nil {
			found = append(found, sensitiveArguments(block.Body, field.Block)...)
		}
	}
	return found
}

// withoutSecretValues blanks what is assigned to sensitive variables in a file. Searching for the value would miss
// a short one, or one that is written with escapes.
func (a *Analysis) withoutSecretValues(file string, text []byte) []byte {
	if a.Secrets.Reveals() {
		return text
	}
	if first := a.firstUntrustedLine(file); first > 0 {
		return withoutValuesFrom(text, first)
	}
	expressions := slices.Concat(a.secretExpressions(a.Config, a.input.Values), writtenCredentials(a.Config))
	for _, assignment := range a.input.Values {
		if assignment.Value != nil && a.Config.Root.Variables[assignment.Name] == nil { // It may be a secret with a slip in its name.
			expressions = append(expressions, assignment.Value)
		}
	}
	var ranges []hcl.Range
	for _, expression := range expressions {
		if at := expression.Range(); at.Filename == file && at.CanSliceBytes(text) && !isBlank(a.Config.Text(at)) {
			ranges = append(ranges, at)
		}
	}
	slices.SortFunc(ranges, func(a, b hcl.Range) int { return a.Start.Byte - b.Start.Byte })
	var out bytes.Buffer
	done := 0
	for _, at := range ranges {
		if at.Start.Byte >= done {
			out.Write(text[done:at.Start.Byte])
			out.WriteString(secret.Placeholder + strings.Repeat("\n", bytes.Count(at.SliceBytes(text), []byte("\n"))))
			done = at.End.Byte
		}
	}
	out.Write(text[done:])
	return out.Bytes()
}

func isBlank(source string) bool { return slices.Contains([]string{"null", `""`, "[]", "{}"}, source) }

// firstUntrustedLine is the line of a faulty file from which on any value may be a secret, or zero. The parser's ranges
// do not hold past a fault, so in a variable file that is the first line that names a secret variable, and in a file of HCL
// the start of the first variable block, if any in it is declared a secret.
func (a *Analysis) firstUntrustedLine(file string) int {
	text := a.Config.Sources[file]
	if a.Secrets.Reveals() || !slices.ContainsFunc(a.Config.Diagnostics, func(d *hcl.Diagnostic) bool {
		return d.Severity == hcl.DiagError && d.Subject != nil && d.Subject.Filename == file
	}) {
		return 0
	}
	var names []string
	if config.IsSource(file) {
		if a.Config.Broken && regexp.MustCompile(`(sensitive|ephemeral)"?\s*[=:]\s*true`).Match(text) {
			names = []string{"variable"}
		}
	} else {
		for name, variable := range a.Config.Root.Variables {
			if variable.IsSecret() {
				names = append(names, name)
			}
		}
	}
	first := 0
	for _, name := range names {
		if at := bytes.Index(text, []byte(name)); at >= 0 {
			line := 1 + bytes.Count(text[:at], []byte("\n"))
			first = min(cmp.Or(first, line), line)
		}
	}
	return first
}

func (a *Analysis) hidesLine(file string, line int) bool {
	first := a.firstUntrustedLine(file)
	return first > 0 && line >= first
}

// withoutValuesFrom leaves, of each line from the first on, only a block's header or the name that it assigns to.
func withoutValuesFrom(text []byte, first int) []byte {
	harmless := regexp.MustCompile(`^(\s*[\]\[{}(),]*\s*$|[a-z]+( "[\w-]+")+ *\{\s*$|\s*(sensitive|ephemeral) *= *true\s*$|[\w-]+ += *|\s+(default|type|description) *= *|\s*)`)
	lines := bytes.Split(text, []byte("\n"))
	for i := first - 1; i < len(lines); i++ {
		if kept := harmless.Find(lines[i]); len(kept) < len(lines[i]) {
			lines[i] = slices.Concat(kept, []byte(secret.Placeholder))
		}
	}
	return bytes.Join(lines, []byte("\n"))
}
