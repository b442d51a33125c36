package survey

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/model"
)

// Query is words in lower case, all of which a match has.
type Query []string

// ParseQuery splits what the user typed.
func ParseQuery(text string) Query { return strings.Fields(strings.ToLower(text)) }

// In reports whether every word is in one of some texts, which are in lower case.
func (q Query) In(texts ...string) bool {
	return !slices.ContainsFunc(q, func(word string) bool {
		return !slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, word) })
	})
}

// touches reports whether a text has any of the words.
func (q Query) touches(text string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(q, func(word string) bool { return strings.Contains(text, word) })
}

// How says where in a block a query was found. The best comes first.
type How uint8

// ByName is for an address, a type or a service, ByValue for what is computed, and ByText for the code as it is written.
const (
	ByName How = iota
	ByValue
	ByText
	noMatch
)

// Match is a block, in the stacks in which a query finds it.
type Match struct {
	Block
	How How
}

// index spells what a search looks through. A secret is left out before the search, so that no query can tell anything of it.
func (u *Use) index() {
	secrets, seen := u.Sheet.Analysis.Secrets, map[string]bool{}
	var values strings.Builder
	note := func(text string) {
		if !seen[text] {
			seen[text] = true
			values.WriteString(text)
			values.WriteByte('\n')
		}
	}
	for _, instance := range u.Instances {
		if u.Name == "" && (instance.Address.Key != model.NoKey || instance.Address.Module != u.Module) {
			note(u.Sheet.Analysis.Address(instance.Address))
		}
		walk(instance.Value, nil, func(_ model.Path, value cty.Value) { note(knownText(value)) })
	}
	u.names = u.Label().String() + "\n" + secrets.Scrub(u.Source)
	if u.Service.Name != "" && !u.Service.IsPart && u.Service.Name != otherService {
		u.names += "\n" + u.Service.Name
	}
	u.names, u.values, u.written = strings.ToLower(u.names), strings.ToLower(secrets.Scrub(values.String())), strings.ToLower(strings.Join(u.Lines(), "\n"))
}

// Lines is the block as it is written, cleared of secrets. It is empty for one that is declared a secret.
func (u *Use) Lines() []string {
	lines := u.Sheet.Analysis.Source(u.At.Filename)
	isPacked := len(lines) == 1 && strings.HasSuffix(u.At.Filename, ".json") // That line is every block's.
	if first := u.At.Start.Line; first < 1 || first > u.lastLine || u.lastLine > len(lines) || isPacked {
		return nil
	}
	return lines[u.At.Start.Line-1 : u.lastLine]
}

func (u *Use) match(q Query) How {
	how := ByName
	for _, word := range q {
		switch {
		case strings.Contains(u.names, word):
		case strings.Contains(u.values, word):
			how = max(how, ByValue)
		case strings.Contains(u.written, word):
			how = ByText
		default:
			return noMatch
		}
	}
	return how
}

// Find gives the blocks that have every word of a query, the best first.
func (s *Survey) Find(q Query) []Match {
	if len(q) == 0 {
		return nil
	}
	var found [noMatch][]Match
	for _, block := range s.Blocks {
		match := Match{How: noMatch}
		for _, use := range block.Uses {
			if how := use.match(q); how != noMatch {
				match.Uses, match.How = append(match.Uses, use), min(match.How, how)
			}
		}
		if match.How != noMatch {
			found[match.How] = append(found[match.How], match)
		}
	}
	return slices.Concat(found[:]...)
}

// Holding lists the first few values that have a word of a query.
func (u *Use) Holding(q Query, most int) (leaves []Leaf) {
	for _, instance := range u.Instances {
		if len(leaves) >= most {
			break
		}
		leaves = append(leaves, u.leaves(instance, func(_ model.Path, value cty.Value) bool { return q.touches(knownText(value)) })...)
	}
	return leaves[:min(len(leaves), most)]
}

// Values lists the first few values that its first instance is given.
func (u *Use) Values(most int) []Leaf {
	if len(u.Instances) == 0 {
		return nil
	}
	leaves := u.leaves(u.Instances[0], func(path model.Path, _ cty.Value) bool { return u.isWritten(path) })
	return leaves[:min(len(leaves), most)]
}

// Evidence is the value or the line for which a match was found, or nothing if its name says it all.
func (m Match) Evidence(q Query, width int) display.Text {
	for _, use := range m.Uses {
		if m.How == ByName || use.match(q) != m.How {
			continue
		}
		rest := use.Beyond(q)
		if leaves := use.Holding(rest, 1); m.How == ByValue && len(leaves) > 0 {
			return display.Format("%s = %s", leaves[0].Name(), leaves[0].Spelled(width))
		}
		if i := slices.IndexFunc(use.Lines(), rest.touches); i >= 0 {
			return use.Sheet.Masker().Text(strings.Join(strings.Fields(use.Lines()[i]), " ")).Truncate(width)
		}
	}
	return display.Text{}
}

// Beyond gives the words of a query that the block's own names do not have.
func (u *Use) Beyond(q Query) Query {
	return slices.DeleteFunc(slices.Clone(q), func(word string) bool { return strings.Contains(u.names, word) })
}
