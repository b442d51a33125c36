package secret

import (
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
	"planwalk/model/term"
)

// AddMarked records every string and number that lies under a mark. Keys are not secrets.
func (s *Set) AddMarked(value cty.Value) {
	if !s.Reveals() {
		s.Add(appendMarked(nil, value)...)
	}
}

func appendMarked(texts []string, value cty.Value) []string {
	if value.IsMarked() {
		if text, ok := leafText(value); ok {
			return append(texts, text)
		}
	}
	for _, element := range model.Parts(value) {
		texts = appendMarked(texts, element)
	}
	return texts
}

// leafText is a known string or number as a template would spell it.
func leafText(value cty.Value) (string, bool) {
	// Spelling out a number with a larger binary exponent takes too long.
	const largestExponent = 1 << 12
	value, _ = value.Unmark()
	switch {
	case !value.IsKnown() || value.IsNull():
	case value.Type() == cty.String:
		return value.AsString(), true
	case value.Type() == cty.Number:
		number := value.AsBigFloat()
		if whole, accuracy := number.Int64(); accuracy == 0 {
			return strconv.FormatInt(whole, 10), true
		}
		if exponent := number.MantExp(nil); max(exponent, -exponent) <= largestExponent {
			return number.Text('f', -1), true
		}
	}
	return "", false
}

// Mask keeps a value's marks, and marks each string or number that is or holds a secret.
// A set with such an element, or a mapping with such a key, is marked whole.
// A Set that hides nothing strips all marks instead.
func (s *Set) Mask(value cty.Value) cty.Value {
	if s.Reveals() {
		plain, _ := value.UnmarkDeep()
		return plain
	}
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	if len(s.anywhere.hashes)+len(s.wholeValue) == 0 && !holdsCredential(value) {
		return value
	}
	masked, _ := s.mask(value)
	return masked
}

func (s *Set) mask(value cty.Value) (masked cty.Value, changed bool) {
	if value.IsMarked() {
		return value, false
	}
	if text, ok := leafText(value); ok && (s.contains(text) || term.InText(text) && s.contains(term.Spell(text))) {
		return value.Mark(model.Sensitive), true
	}
	var names []string
	var elements []cty.Value
	for key, element := range model.Elements(value) {
		element, hidden := s.mask(element)
		name, named := key.Name()
		if hidden && value.Type().IsSetType() || named && s.hidesKey(name, value.Type()) {
			return value.Mark(model.Sensitive), true
		}
		names, elements, changed = append(names, name), append(elements, element), changed || hidden
	}
	if !changed {
		return value, false
	}
	return rebuild(value.Type(), names, elements), true
}

// hidesKey reports whether a key gives a secret away. Short secrets do not count, and nor do a provider's own
// words: a secret user name such as "root" must not hide every object that has a root_block_device.
func (s *Set) hidesKey(name string, owner cty.Type) bool {
	if !s.isSecretKey(name, false) {
		return false
	}
	words := strings.Split(name, "_")
	isSnakeCase := strings.Trim(name, "abcdefghijklmnopqrstuvwxyz_") == "" || len(words) > 1 && isSchemaName(name)
	return !isSnakeCase || !isResource(owner) && (len(words) == 1 || !slices.ContainsFunc(words, func(word string) bool { return len(s.find(word)) > 0 }))
}

func isSchemaName(name string) bool {
	return strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789_") == ""
}

func isResource(kind cty.Type) bool {
	return kind.IsObjectType() && (kind.HasAttribute("id") || kind.HasAttribute(model.OpenAttribute))
}

// InOutput lists the secrets in the value of a sensitive output. A whole resource is among them only with its own secrets:
// `value = aws_db_instance.main` must be sensitive for its password, and that makes no secret of its region.
func InOutput(value cty.Value) []string {
	const fewestAttributes = 8
	if isResource(value.Type()) && (model.Length(value) >= fewestAttributes || value.Type().HasAttribute(model.OpenAttribute)) {
		return appendMarked(nil, value)
	}
	if text, ok := leafText(value); ok {
		return []string{text}
	}
	var texts []string
	for _, element := range model.Elements(value) {
		texts = append(texts, InOutput(element)...)
	}
	return texts
}

func rebuild(kind cty.Type, names []string, elements []cty.Value) cty.Value {
	switch {
	case kind.IsListType():
		return cty.ListVal(elements)
	case kind.IsTupleType():
		return cty.TupleVal(elements)
	}
	named := make(map[string]cty.Value, len(names))
	for i, name := range names {
		named[name] = elements[i]
	}
	if kind.IsMapType() {
		return cty.MapVal(named)
	}
	return cty.ObjectVal(named)
}
