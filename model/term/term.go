// Package term gives an identity to values that only the cloud knows.
//
// A prediction need not know an account's number. It needs to know whether a name that is built from it is the same as before.
// So each such value is a Term: a leaf for what comes from outside, and a node for each operation on one. A term travels as a
// token, a short string that no user can write. Text holds tokens among its other characters, and collections hold them as
// elements, so templates and most of the language carry them unaided:
//
//	"logs-${data.aws_caller_identity.me.account_id}"     is "logs-" and one token
//
// Equal terms have equal tokens. Compare says what follows for unequal ones, and Spell puts words in their place.
package term

import (
	"crypto/rand"
	"crypto/sha256"
	"iter"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
)

// Term is a value that is not known, and how it comes about. It is not altered once it has a token.
type Term struct {
	Op Op
	// Name is what users call a leaf, or the function of a call.
	Name string
	// Args are all that the value depends on. Each Op says what they are.
	Args []cty.Value
	// Source is where a leaf comes from, and Block the block that it is an instance of, if it is.
	Source Source
	Block  string
	// Type is the value's type. The zero value is for one that is not known.
	Type cty.Type
	Sure Assurance
	// Unique is set for an attribute that identifies its object, to the type of that.
	Unique string
	// Random says that it is made up during an apply, so that no configuration spells it.
	Random bool
	// Never are texts that it is sure not to be.
	Never []string
	// Bound says that it differs among the elements that one Entry stands for.
	Bound bool

	// outcomes counts the cases of a choice, nested ones included.
	outcomes int
}

// Op is the kind of a term.
type Op uint8

const (
	// Leaf comes from outside. Its Args are what it was asked with.
	Leaf Op = iota
	// Part is an attribute or an element. Its Args are the whole and the key.
	Part
	// Call is the result of a function or an operator.
	Call
	// Choice is one of several values. Its Args are what decides, the cases by name, and perhaps a value for all other cases.
	Choice
	// Collection has known entries that may not be present, or whose number or order is not known. Its Args are the entries.
	Collection
)

// Source is where a leaf comes from.
type Source uint8

const (
	// Object is one that exists, and whose provider has filled its attributes in.
	Object Source = iota
	// Renewed is an object that is sure to be made anew, so that its attributes are none that exist.
	Renewed
	// Unsettled is an object that the change may or may not alter.
	Unsettled
	Lookup
	Variable
	Module
	Stack
	Workspace
	Environment
	File
	// Moment is what a function such as timestamp gave at the last apply.
	Moment
	// Unevaluated is an expression that planwalk cannot work out.
	Unevaluated
	// Iteration is the element that a loop or a block is at.
	Iteration
)

// Assurance is what is sure of a value.
type Assurance uint8

const (
	MayBeNull Assurance = iota
	NotNull
	// NotEmpty is for a string that is not "" either.
	NotEmpty
)

// A token is an opening mark, the term's digest, and the seal. All are characters that Unicode gives no meaning, so no change of case or
// normal form touches them. The seal is random, which keeps users from writing a token. It comes last, so that tokens sort alike in every run.
const (
	opening     = "\uFDD0"
	digestBytes = 12
	sealBytes   = 6
	tokenLength = len(opening) + 2*(digestBytes+sealBytes)
)

var (
	seal = sync.OnceValue(func() string { return privateUse([]byte(rand.Text()[:sealBytes])) })
	// byToken only grows, since a token may be anywhere that a string can.
	byToken sync.Map
	inUse   atomic.Bool
)

// privateUse spells each three bytes as two characters of the private use area.
func privateUse(bytes []byte) string {
	const first = 0xE000
	var runes []rune
	for ; len(bytes) > 0; bytes = bytes[3:] {
		runes = append(runes, first+(rune(bytes[0])<<4|rune(bytes[1]>>4)), first+(rune(bytes[1]&0xF)<<8|rune(bytes[2])))
	}
	return string(runes)
}

// InUse reports whether any token has been made. Until one has, no value needs to be searched.
func InUse() bool { return inUse.Load() }

// Value is the term's token.
func (t Term) Value() cty.Value {
	if t.Type == cty.NilType {
		t.Type = cty.DynamicPseudoType
	}
	text := appendText(appendText([]byte{byte(t.Op), byte(t.Source), byte(t.Sure)}, t.Name), t.Unique)
	text = appendText(appendText(text, t.Type.FriendlyName()), strings.Join(t.Never, "\x00"))
	for _, argument := range t.Args {
		text = appendValue(text, argument)
	}
	digest := sha256.Sum256(text)
	token := opening + privateUse(digest[:digestBytes]) + seal()
	if _, known := byToken.Load(token); !known {
		for _, argument := range t.Args {
			t.Bound = t.Bound || Any(argument, func(inner *Term) bool { return inner.Bound })
		}
		byToken.LoadOrStore(token, &t)
		inUse.Store(true)
	}
	return cty.StringVal(token)
}

func appendText(to []byte, text string) []byte {
	text = strings.ReplaceAll(text, seal(), "\xff")
	return append(append(strconv.AppendInt(to, int64(len(text)), 10), ':'), text...)
}

func appendValue(to []byte, value cty.Value) []byte {
	if value.HasMark(model.Sensitive) {
		to = append(to, '!')
	}
	value, _ = value.Unmark()
	switch kind := value.Type(); {
	case !value.IsKnown():
		return append(to, '?')
	case value.IsNull():
		return append(to, '-')
	case kind == cty.String:
		return appendText(to, value.AsString())
	case kind == cty.Number:
		return append(value.AsBigFloat().Append(append(to, '#'), 'p', 0), ';')
	case kind == cty.Bool:
		return strconv.AppendBool(to, value.True())
	case kind.IsSetType():
		to = append(to, '<')
	case model.IsMapping(kind):
		to = append(to, '{')
	default:
		to = append(to, '[')
	}
	for key, element := range model.Elements(value) {
		if name, named := key.Name(); named {
			to = appendText(to, name)
		}
		to = appendValue(to, element)
	}
	return append(to, ']')
}

// Of is the term that a value stands for. It is nil unless the value is one token and nothing more.
func Of(value cty.Value) *Term {
	if value == cty.NilVal || value.Type() != cty.String {
		return nil
	}
	text, _ := model.TextOf(value)
	return ofToken(text)
}

func ofToken(text string) *Term {
	if len(text) != tokenLength || !strings.HasPrefix(text, opening) {
		return nil
	}
	found, _ := byToken.Load(text)
	t, _ := found.(*Term)
	return t
}

// Pieces yields a text in order: each token with its term, and what lies between with none.
func Pieces(text string) iter.Seq2[string, *Term] {
	return func(yield func(string, *Term) bool) {
		for from := 0; ; {
			at := strings.Index(text[from:], opening)
			if at < 0 {
				break
			}
			at += from
			end := min(at+tokenLength, len(text))
			t := ofToken(text[at:end])
			if t == nil {
				from = at + len(opening)
				continue
			}
			if at > 0 && !yield(text[:at], nil) || !yield(text[at:end], t) {
				return
			}
			text, from = text[end:], 0
		}
		if text != "" {
			yield(text, nil)
		}
	}
}

// InText reports whether a text holds a token.
func InText(text string) bool { return InUse() && strings.Contains(text, seal()) }

// In reports whether there is a token anywhere in a value, its keys included.
func In(value cty.Value) bool {
	if !InUse() || value == cty.NilVal {
		return false
	}
	if value, _ = value.Unmark(); value.Type() == cty.String {
		text, _ := model.TextOf(value)
		return anyInText(text, always)
	}
	for name, part := range model.Parts(value) {
		if anyInText(name, always) || In(part) {
			return true
		}
	}
	return false
}

func always(*Term) bool { return true }

func anyInText(text string, test func(*Term) bool) bool {
	if len(text) >= tokenLength && InText(text) {
		for _, t := range Pieces(text) {
			if t != nil && test(t) {
				return true
			}
		}
	}
	return false
}

// Any reports whether one of the tokens in a value has a term that passes a test. Unlike In it goes in order, for a test that collects.
func Any(value cty.Value, test func(*Term) bool) bool {
	if !InUse() || value == cty.NilVal {
		return false
	}
	if value.Type() == cty.String {
		text, _ := model.TextOf(value)
		return anyInText(text, test)
	}
	for key, element := range model.Elements(value) {
		if name, _ := key.Name(); anyInText(name, test) || Any(element, test) {
			return true
		}
	}
	return false
}

// Replace rebuilds a value with each string in it that holds a token put through a function. Keys are left as they are.
func Replace(value cty.Value, with func(text cty.Value) cty.Value) cty.Value {
	if !In(value) {
		return value
	}
	plain, marks := value.Unmark()
	if plain.Type() == cty.String {
		return with(plain).WithMarks(marks)
	}
	return Rebuild(plain, func(_ model.Key, element cty.Value) cty.Value { return Replace(element, with) }).WithMarks(marks)
}

// Rebuild puts each element of an unmarked collection through a function. A token is a string whatever it stands for, so a list, a set
// or a map whose elements no longer have one type becomes a tuple or an object.
func Rebuild(collection cty.Value, with func(model.Key, cty.Value) cty.Value) cty.Value {
	kind := collection.Type()
	if collection.LengthInt() == 0 {
		return collection
	}
	if model.IsMapping(kind) {
		named := map[string]cty.Value{}
		for key, element := range model.Elements(collection) {
			name, _ := key.Name()
			named[name] = with(key, element)
		}
		if kind.IsMapType() && cty.CanMapVal(named) {
			return cty.MapVal(named)
		}
		return cty.ObjectVal(named)
	}
	var elements []cty.Value
	for key, element := range model.Elements(collection) {
		elements = append(elements, with(key, element))
	}
	switch {
	case kind.IsListType() && cty.CanListVal(elements):
		return cty.ListVal(elements)
	case kind.IsSetType() && cty.CanSetVal(elements):
		return cty.SetVal(elements)
	}
	return cty.TupleVal(elements)
}

// Forget is a value with an unknown in the place of all that holds a token.
func Forget(value cty.Value) cty.Value {
	switch t := Of(value); {
	case !In(value):
		return value
	case t != nil && t.Type != cty.String, HasTokenKeys(value):
		return cty.DynamicVal.WithSameMarks(value)
	case value.Type() == cty.String:
		return cty.UnknownVal(cty.String).WithSameMarks(value)
	}
	plain, marks := value.Unmark()
	if model.IsMapping(plain.Type()) {
		plain = cty.ObjectVal(plain.AsValueMap())
	} else {
		plain = cty.TupleVal(plain.AsValueSlice())
	}
	return Rebuild(plain, func(_ model.Key, element cty.Value) cty.Value { return Forget(element) }).WithMarks(marks)
}

// IsText reports whether a value is sure to be a string, and not a token for something else.
func IsText(value cty.Value) bool {
	t := Of(value)
	return value.Type() == cty.String && (t == nil || t.Type == cty.String)
}

// Assured is what is sure of a value, whether or not it holds a token.
func Assured(value cty.Value) Assurance {
	text, isText := model.TextOf(value)
	switch t := Of(value); {
	case t != nil:
		return t.Sure
	case !value.IsKnown() || value.IsNull():
		return MayBeNull
	case isText:
		for _, t := range Pieces(text) {
			if t == nil || t.Sure == NotEmpty {
				return NotEmpty
			}
		}
	}
	return NotNull
}

// Applied is the token for a function of some values. It is as secret as any of them.
func Applied(function string, kind cty.Type, sure Assurance, args ...cty.Value) cty.Value {
	return Term{Op: Call, Name: function, Type: kind, Sure: sure, Args: args}.Value().WithMarks(marksIn(args))
}

func marksIn(values []cty.Value) cty.ValueMarks {
	marks := cty.NewValueMarks()
	for _, value := range values {
		if value.ContainsMarked() {
			_, inner := value.UnmarkDeep()
			marks = cty.NewValueMarks(marks, inner)
		}
	}
	return marks
}
