package recorded

import (
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/eval/conform"
	"planwalk/model"
	"planwalk/model/term"
)

// This file reads lists and sets as the old provider SDK hands them to a data source.

func checksum(text string) string {
	return strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(text))), 10)
}

// idOf is the id of a data source that makes a document.
func idOf(document string) cty.Value {
	if term.InText(document) {
		return term.Applied(term.Digest, cty.String, term.NotEmpty, term.Document(document))
	}
	return cty.StringVal(checksum(document))
}

// entriesAt takes an argument apart. The entry for a token of which nothing is known stands for all its elements.
func entriesAt(block cty.Value, name string) []term.Entry {
	value := model.Attribute(name).In(block)
	if model.IsMapping(value.Type()) && !value.IsNull() { // JSON syntax may give one block bare.
		value = cty.TupleVal([]cty.Value{value})
	}
	_, entries, _ := term.Entries(value, "a data source")
	return entries
}

// presence is a token for all that decides whether an entry is there, and how often.
func presence(e term.Entry) string {
	text, _ := model.TextOf(term.Applied("presence", cty.String, term.NotNull, e.When, e.Over))
	return text
}

// standIn is a token for the elements that an entry stands for, of which there may be any number.
func standIn(e term.Entry) string {
	text, _ := model.TextOf(term.Applied("elements", cty.DynamicPseudoType, term.MayBeNull, e.Value, e.When, e.Over))
	return text
}

// textsAt gives a list of strings. A null in it is "".
func textsAt(block cty.Value, name string) []string {
	texts := []string{}
	for _, e := range entriesAt(block, name) {
		text, _ := model.TextOf(eval.Converted(e.Value, cty.String))
		if !e.IsPlain() {
			text = standIn(e)
		}
		texts = append(texts, text)
	}
	return texts
}

// membersAt gives a set of strings, sorted.
func membersAt(block cty.Value, name string) []string {
	return slices.Compact(slices.Sorted(slices.Values(textsAt(block, name))))
}

// blocksAt gives the nested blocks that are sure to be there, and a token for each entry that stands for others.
func blocksAt(block cty.Value, name string) (blocks []cty.Value, others []string) {
	for _, e := range entriesAt(block, name) {
		if e.IsPlain() && term.Of(e.Value) == nil && !conform.IsUnset(e.Value) {
			blocks = append(blocks, e.Value)
		} else {
			others = append(others, standIn(e))
		}
	}
	return blocks, others
}

// inSetOrder orders the members of a set by the digits of the checksum of their spelling, and drops repeats.
// Those with a token come last, in an order that is the same in every run.
func inSetOrder[T any](members []T, spelling func(T) string) []T {
	byKey := map[string]T{}
	var keys []string
	for _, member := range members {
		key := "token " + spelling(member)
		if !term.InText(key) {
			key = checksum(spelling(member))
		}
		byKey[key], keys = member, append(keys, key)
	}
	slices.Sort(keys)
	var ordered []T
	for _, key := range slices.Compact(keys) {
		ordered = append(ordered, byKey[key])
	}
	return ordered
}

func spellText(text string) string { return text + ";" }

// spellAll spells the elements of a list between "(" and ")", or those of a set between "{" and "}".
func spellAll[T any](open string, elements []T, spelling func(T) string, end string) string {
	var spelled strings.Builder
	for _, element := range elements {
		spelled.WriteString(spelling(element))
	}
	return open + spelled.String() + end + ";"
}

func spellSet(texts []string) string {
	return spellAll("{", inSetOrder(texts, spellText), spellText, "}")
}
