package recorded

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
	"planwalk/model/term"
)

// This file writes an IAM policy as its provider does. What tokens leave open is written in the way that term.Document describes.

type policy struct {
	Version   string      `json:",omitempty"`
	ID        string      `json:"Id,omitempty"`
	Statement []statement `json:",omitempty"`
}

type statement struct {
	statementFields
	// guards are tokens that decide whether it is there. standIn, if set, is a token for statements of which nothing is known.
	guards  []string
	standIn string
}

type statementFields struct {
	Sid                                      string                        `json:",omitempty"`
	Effect                                   string                        `json:",omitempty"`
	Action, NotAction, Resource, NotResource *listing                      `json:",omitempty"`
	Principal, NotPrincipal                  principals                    `json:",omitempty"`
	Condition                                map[string]map[string]listing `json:",omitempty"`
}

// listing is a list of strings, or one string that stands alone.
type listing struct {
	texts []string
	alone bool
}

// principals holds identifiers by their type.
type principals map[string]listing

// What stands beside a token that is a key.
const (
	guardNote   = "decides whether this statement is here"
	standInNote = "may add more"
)

func awsPolicy(written cty.Value) map[string]cty.Value {
	own := policy{Version: cmp.Or(textAt(written, "version"), "2012-10-17"), ID: textAt(written, "policy_id")}
	for _, e := range entriesAt(written, "statement") {
		own.Statement = append(own.Statement, statementOf(e))
	}
	sources, sourcesRead := policiesAt(written, "source_json", "source_policy_documents")
	overrides, overridesRead := policiesAt(written, "override_policy_documents", "override_json")
	if !sourcesRead || !overridesRead || repeatsSid(own) || repeatsSid(sources...) {
		return nil
	}
	var merged policy
	for _, source := range sources { // No two of their statements may share a Sid, so none overrides another.
		merged.merge(source, 0)
	}
	merged.merge(own, len(merged.Statement))
	for _, override := range overrides {
		merged.merge(override, len(merged.Statement))
	}
	minified, _ := json.Marshal(merged)
	var indented bytes.Buffer
	_ = json.Indent(&indented, minified, "", "  ")
	return map[string]cty.Value{"json": term.Document(indented.String()), "minified_json": term.Document(string(minified)), "id": idOf(indented.String())}
}

func repeatsSid(policies ...policy) bool {
	seen := map[string]bool{}
	for _, p := range policies {
		for _, s := range p.Statement {
			if s.Sid != "" && s.guards == nil {
				if seen[s.Sid] {
					return true
				}
				seen[s.Sid] = true
			}
		}
	}
	return false
}

// merge adds the statements of a later document. Each takes the place of one that has its Sid, among the first few.
func (p *policy) merge(later policy, few int) {
	p.Version, p.ID = max(p.Version, later.Version), cmp.Or(later.ID, p.ID)
	for _, s := range later.Statement {
		if i := slices.IndexFunc(p.Statement, func(old statement) bool { return old.Sid == s.Sid }); i >= 0 && s.Sid != "" && s.guards == nil {
			p.Statement[i] = s
			continue
		}
		for i, old := range p.Statement[:few] {
			if old.Sid != "" && (s.standIn != "" || s.Sid != "" && term.Compare(cty.StringVal(s.Sid), cty.StringVal(old.Sid)).Verdict != term.Differs) {
				overridden, _ := model.TextOf(term.Applied("override", cty.String, term.NotNull, cty.StringVal(s.standIn+s.Sid+strings.Join(s.guards, ""))))
				p.Statement[i].guards = append(slices.Clip(old.guards), overridden)
			}
		}
		p.Statement = append(p.Statement, s)
	}
}

// policiesAt reads the documents in arguments that hold one or a list. It reports false if one is in a form that versions of the provider differ on, or refuse.
func policiesAt(written cty.Value, names ...string) (policies []policy, ok bool) {
	for _, name := range names {
		entries := []term.Entry{term.Single(model.Null, model.Attribute(name).In(written))}
		if strings.HasSuffix(name, "_documents") {
			entries = entriesAt(written, name)
		}
		for _, e := range entries {
			var read policy
			switch text, _ := model.TextOf(e.Value); {
			case text == "":
				continue
			case json.Unmarshal([]byte(text), &read) == nil:
			case term.InText(text):
				policies = append(policies, policy{Statement: []statement{{standIn: standIn(e)}}})
				continue
			default:
				return nil, false
			}
			for i := 0; i < len(read.Statement) && !e.IsPlain(); i++ {
				read.Statement[i].guards = append(read.Statement[i].guards, presence(e))
			}
			policies = append(policies, read)
		}
	}
	return policies, true
}

func statementOf(e term.Entry) statement {
	block := e.Value
	if term.Of(block) != nil {
		return statement{standIn: standIn(e)}
	}
	optional := func(l listing) *listing {
		if len(l.texts) == 0 {
			return nil
		}
		return &l
	}
	s := statement{statementFields: statementFields{
		Sid: textAt(block, "sid"), Effect: cmp.Or(textAt(block, "effect"), "Allow"),
		Action: optional(setAt(block, "actions")), NotAction: optional(setAt(block, "not_actions")),
		Resource: optional(setAt(block, "resources").withVariables()), NotResource: optional(setAt(block, "not_resources").withVariables()),
		Principal: principalsAt(block, "principals"), NotPrincipal: principalsAt(block, "not_principals"), Condition: conditionsOf(block),
	}}
	if !e.IsPlain() {
		s.guards = []string{presence(e)}
	}
	return s
}

// setAt gives a set in descending order.
func setAt(block cty.Value, name string) listing {
	texts := membersAt(block, name)
	slices.Reverse(texts)
	return listing{texts, len(texts) == 1}
}

// withVariables writes &{aws:username} as ${aws:username}.
func (l listing) withVariables() listing {
	for i, text := range l.texts {
		l.texts[i] = strings.ReplaceAll(text, "&{", "${")
	}
	return l
}

func (l listing) descending() listing {
	slices.SortFunc(l.texts, func(a, b string) int { return strings.Compare(b, a) })
	return l
}

// addTo puts a listing under a key, after what is there.
func (l listing) addTo(all map[string]listing, key string) {
	if first, taken := all[key]; taken {
		l = listing{texts: slices.Concat(first.texts, l.texts)}
	}
	all[key] = l
}

func principalsAt(statement cty.Value, name string) principals {
	all := principals{}
	blocks, others := blocksAt(statement, name)
	for _, block := range inSetOrder(blocks, func(block cty.Value) string {
		return "identifiers:" + spellSet(textsAt(block, "identifiers")) + "type:" + spellText(textAt(block, "type"))
	}) {
		setAt(block, "identifiers").withVariables().descending().addTo(all, textAt(block, "type"))
	}
	for _, token := range others {
		all[token] = listing{[]string{standInNote}, true}
	}
	return all
}

func conditionsOf(statement cty.Value) map[string]map[string]listing {
	all := map[string]map[string]listing{}
	blocks, others := blocksAt(statement, "condition")
	for _, block := range inSetOrder(blocks, func(block cty.Value) string {
		return "test:" + spellText(textAt(block, "test")) + "values:" + spellAll("(", textsAt(block, "values"), spellText, ")") + "variable:" + spellText(textAt(block, "variable"))
	}) {
		test, values := textAt(block, "test"), textsAt(block, "values")
		if all[test] == nil {
			all[test] = map[string]listing{}
		}
		listing{values, len(values) == 1}.withVariables().addTo(all[test], textAt(block, "variable"))
	}
	for _, token := range others {
		all[token] = map[string]listing{}
	}
	return all
}

func (l listing) MarshalJSON() ([]byte, error) {
	if l.alone {
		return json.Marshal(l.texts[0])
	}
	return json.Marshal(append([]string{}, l.texts...))
}

func (l *listing) UnmarshalJSON(text []byte) error {
	if l.alone = text[0] != '['; !l.alone {
		return json.Unmarshal(text, &l.texts)
	}
	if l.texts = []string{string(text)}; l.texts[0] == "true" || l.texts[0] == "false" {
		return nil
	}
	return json.Unmarshal(text, &l.texts[0])
}

func (p principals) MarshalJSON() ([]byte, error) {
	if len(p) == 1 && slices.Equal(p["*"].texts, []string{"*"}) {
		return json.Marshal("*")
	}
	return json.Marshal(map[string]listing(p))
}

var errTokenForObject = errors.New("a token stands for an object")

func (p *principals) UnmarshalJSON(text []byte) error {
	if text[0] == '"' {
		if *p = (principals{"*": {[]string{"*"}, true}}); term.InText(string(text)) {
			return errTokenForObject
		}
		return nil
	}
	err := json.Unmarshal(text, (*map[string]listing)(p))
	for _, identifiers := range *p {
		identifiers.descending()
	}
	return err
}

func (s statement) MarshalJSON() ([]byte, error) {
	if s.standIn != "" {
		return json.Marshal(s.standIn)
	}
	text, err := json.Marshal(s.statementFields)
	for _, guard := range slices.Compact(slices.Sorted(slices.Values(s.guards))) {
		if text = text[:len(text)-1]; len(text) > 1 {
			text = append(text, ',')
		}
		text = append(text, `"`+guard+`":"`+guardNote+`"}`...)
	}
	return text, err
}

func (s *statement) UnmarshalJSON(text []byte) error {
	if text[0] == '"' && term.InText(string(text)) {
		return json.Unmarshal(text, &s.standIn)
	}
	var fields map[string]json.RawMessage
	if err := errors.Join(json.Unmarshal(text, &fields), json.Unmarshal(text, &s.statementFields)); err != nil {
		return err
	}
	s.guards = slices.DeleteFunc(slices.Sorted(maps.Keys(fields)), func(key string) bool { return !term.InText(key) })
	if len(s.guards) == 0 {
		s.guards = nil
	}
	for _, tests := range s.Condition {
		for variable, values := range tests {
			tests[variable] = listing{values.texts, len(values.texts) == 1}
		}
	}
	return nil
}
