package recorded

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model/term"
)

type binding struct {
	Condition bindingCondition `json:"condition,omitzero"`
	Members   []string         `json:"members,omitempty"`
	Role      string           `json:"role,omitempty"`
}

type bindingCondition struct {
	Description string `json:"description,omitempty"`
	Expression  string `json:"expression,omitempty"`
	Title       string `json:"title,omitempty"`
}

type auditConfig struct {
	Logs    []auditLog `json:"auditLogConfigs,omitempty"`
	Service string     `json:"service,omitempty"`
}

type auditLog struct {
	Exempted []string `json:"exemptedMembers,omitempty"`
	Type     string   `json:"logType,omitempty"`
}

// googlePolicy writes policy_data. A block with a token in the place of nested ones is one token in the document.
func googlePolicy(written cty.Value) map[string]cty.Value {
	var document struct {
		AuditConfigs []json.RawMessage `json:"auditConfigs,omitempty"`
		Bindings     []json.RawMessage `json:"bindings,omitempty"`
	}
	blocks, others := closedBlocksAt(written, "audit_config", "audit_log_configs")
	document.AuditConfigs = append(encodeEach(auditConfigsOf(blocks)), encodeEach(others)...)
	blocks, others = closedBlocksAt(written, "binding", "condition")
	document.Bindings = append(encodeEach(bindingsOf(blocks)), encodeEach(others)...)
	text, _ := json.Marshal(document)
	return map[string]cty.Value{"policy_data": term.Document(string(text)), "id": idOf(string(text))}
}

// closedBlocksAt is blocksAt for blocks whose own nested ones must be sure too.
func closedBlocksAt(written cty.Value, name, nested string) (closed []cty.Value, others []string) {
	blocks, others := blocksAt(written, name)
	for _, block := range blocks {
		if _, open := blocksAt(block, nested); open == nil {
			closed = append(closed, block)
		} else {
			others = append(others, standIn(term.Single(block, block)))
		}
	}
	return closed, others
}

func encodeEach[T any](elements []T) (encoded []json.RawMessage) {
	for _, element := range elements {
		text, _ := json.Marshal(element)
		encoded = append(encoded, text)
	}
	return encoded
}

// bindingsOf joins the blocks that have one role and condition. A member that two of them name is there twice.
func bindingsOf(blocks []cty.Value) []binding {
	type grant struct {
		role      string
		condition bindingCondition
	}
	joined, seen := map[grant]binding{}, map[grant][][]string{}
	for _, block := range blocks {
		g, members := grant{role: textAt(block, "role")}, membersAt(block, "members")
		if conditions, _ := blocksAt(block, "condition"); len(conditions) > 0 {
			g.condition = bindingCondition{textAt(conditions[0], "description"), textAt(conditions[0], "expression"), textAt(conditions[0], "title")}
		}
		if !slices.ContainsFunc(seen[g], func(other []string) bool { return slices.Equal(other, members) }) {
			seen[g] = append(seen[g], members)
			joined[g] = binding{g.condition, slices.Sorted(slices.Values(slices.Concat(seen[g]...))), g.role}
		}
	}
	return slices.SortedFunc(maps.Values(joined), func(a, b binding) int {
		return cmp.Or(cmp.Compare(a.Role, b.Role), cmp.Compare(a.Condition.Expression, b.Condition.Expression),
			cmp.Compare(a.Condition.Title, b.Condition.Title), cmp.Compare(a.Condition.Description, b.Condition.Description))
	})
}

func auditConfigsOf(blocks []cty.Value) (configs []auditConfig) {
	spellLog := func(log auditLog) string {
		return "exempted_members:" + spellSet(log.Exempted) + "log_type:" + spellText(log.Type)
	}
	for _, block := range blocks {
		var logs []auditLog
		nested, _ := blocksAt(block, "audit_log_configs")
		for _, log := range nested {
			logs = append(logs, auditLog{inSetOrder(textsAt(log, "exempted_members"), spellText), textAt(log, "log_type")})
		}
		configs = append(configs, auditConfig{inSetOrder(logs, spellLog), textAt(block, "service")})
	}
	return inSetOrder(configs, func(config auditConfig) string {
		return "audit_log_configs:" + spellAll("{", config.Logs, func(log auditLog) string { return "<" + spellLog(log) + ">;" }, "}") + "service:" + spellText(config.Service)
	})
}
