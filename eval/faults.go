package eval

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/loader/config"
	"planwalk/model"
	"planwalk/secret"
)

// checkMoves reports a moved block whose source is still there. A whole block is there even with count = 0:
//
//	moved { from = a.b     to = a.c }   refused while a.b is declared
//	moved { from = a.b[1]  to = a.c }   refused only while count gives index 1
func (m *moduleInstance) checkMoves() {
	for _, moved := range m.config.Moved {
		from, parent := moved.From, moved.From.Within(m.address).Module
		expansion, key, toKey := m.ExpandResource(from.In(parent)), from.Key, moved.To.Key
		if from.IsModule {
			expansion, key, toKey = m.ExpandCall(parent.Parent(), parent.Name()), parent.Key(), moved.To.Module.Key()
		}
		if expansion != nil && from != moved.To && (key == model.NoKey && toKey == model.NoKey || expansion.Scope(key) != nil) {
			m.reportIn(model.Error(moved.Range, "Moved object still exists", "%s is still declared, so nothing can move away from it.", from))
		}
	}
}

// checkProviderKeys reports the use of an instance that a provider's for_each does not give.
func (m *moduleInstance) checkProviderKeys() {
	check := func(name config.ProviderName, key config.Expression, users *Expansion) {
		provider := m.config.Providers[name]
		if key == nil || provider == nil || provider.ForEach == nil {
			return
		}
		instances := m.expand("provider."+name.String(), config.Repetition{ForEach: provider.ForEach})
		for _, user := range users.Keys {
			wanted, known := model.KeyOf(converted(users.Scope(user).evaluate(key).value, cty.String))
			if known && instances.Unknown == "" && instances.Scope(wanted) == nil {
				m.reportIn(model.Error(key.Range(), "Provider instance not present", "The for_each of %s does not give the key %s.", name, wanted))
			}
		}
	}
	for _, block := range m.config.SortedResources() {
		check(block.Provider, block.ProviderKey, m.expandResource(block))
	}
	for _, call := range config.ByName(m.config.Calls) {
		for _, passed := range call.Providers {
			check(passed.Outer, passed.Key, m.expandCall(call))
		}
	}
}

// wakeDormant reports the faults in the content of those dynamic blocks that have an element.
func (sc *Scope) wakeDormant(body *config.Body) {
	for _, block := range body.Blocks {
		if block.ForEach == nil {
			sc.wakeDormant(block.Body)
			continue
		}
		for key, element := range model.Elements(sc.Value(block.ForEach)) {
			sc.module.reportIn(sc.module.Config.Dormant[block]...)
			sc.With(block.Iterator, cty.ObjectVal(map[string]cty.Value{"key": key.Value(), "value": element})).wakeDormant(block.Body)
		}
	}
}

// withoutSecrets clears what hcl says of an expression that reads a secret. It quotes keys and pieces of text,
// and one that was computed from a secret is not known to be one.
func (sc *Scope) withoutSecrets(expression config.Expression, diags hcl.Diagnostics) hcl.Diagnostics {
	if len(diags) == 0 || sc.module.Secrets != nil && sc.module.Secrets.Reveals() {
		return diags
	}
	source := sc.module.Config.Text(expression.Range())
	if !strings.Contains(source, "sensitive(") &&
		!slices.ContainsFunc(config.References(expression), func(ref config.Reference) bool { return sc.readsSecret(ref) }) {
		return diags
	}
	cleared := make(hcl.Diagnostics, len(diags))
	for i, diagnostic := range diags {
		cleared[i] = new(*diagnostic)
		cleared[i].Detail = secret.WithoutQuoted(diagnostic.Detail, source)
	}
	return cleared
}

func (sc *Scope) readsSecret(ref config.Reference) bool {
	named, used := sc.resolve(ref)
	return config.PathOf(ref.Rest[used:]).In(named.value).ContainsMarked()
}
