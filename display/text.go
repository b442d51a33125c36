package display

import (
	"iter"
	"strconv"
	"strings"
	"time"
)

// Text is text that is fit to show. Its only control character is the line break. The zero Text is empty, and Texts compare with ==.
type Text struct {
	text string
	// roles has a role for each byte of text. It is empty if they are all ordinary.
	roles string
}

// The roles of a Text's bytes. A placeholder stands where a value would, as "(sensitive)" does.
const (
	ordinary    = "-"
	placeholder = "p"
)

// literal is unexported so that no other package can convert to it: only an untyped constant will do.
type literal string

// Lit is our own words.
func Lit(words literal) Text { return Text{text: string(words)} }

// Int spells a whole number.
func Int[N ~int | ~int64 | ~uint32](n N) Text { return Text{text: strconv.FormatInt(int64(n), 10)} }

// Quantity gives a number with its noun, whose plural must be regular: "1 cause", "1,200 dependencies".
func Quantity(n int, noun literal) Text { return Lit(noun).Counted(n) }

// Counted is Quantity for a noun that is not a constant.
func (t Text) Counted(n int) Text { return Text{text: Count(n, t.text)} }

// Elapsed spells a length of time as Terraform does: "0.4s", "12s", "2m5s", "1h3m".
func Elapsed(d time.Duration) Text { return Text{text: Duration(d)} }

// Repeat is our own words so many times over. A negative count gives nothing.
func Repeat(words literal, count int) Text { return Lit(words).Repeat(count) }

// Repeat is the text so many times over.
func (t Text) Repeat(count int) Text {
	return Text{strings.Repeat(t.text, max(0, count)), strings.Repeat(t.roles, max(0, count))}
}

func asPlaceholder(text string) Text { return Text{text, strings.Repeat(placeholder, len(text))} }

func (t Text) String() string { return t.text }

// MarshalText makes a Text a string in JSON. Use omitzero to leave an empty one out.
func (t Text) MarshalText() ([]byte, error) { return []byte(t.text), nil }

// IsZero reports whether the text is empty.
func (t Text) IsZero() bool { return t.text == "" }

// Stretches yields the text in order, and says of each stretch whether it is a placeholder for a value: one that is secret,
// or not known yet. A user's text that only reads like one is none.
func (t Text) Stretches() iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		if t.roles == "" {
			yield(t.text, false)
			return
		}
		for start := 0; start < len(t.text); {
			role := t.roles[start : start+1]
			end := len(t.roles) - len(strings.TrimLeft(t.roles[start:], role))
			if !yield(t.text[start:end], role == placeholder) {
				return
			}
			start = end
		}
	}
}

// builder joins Texts.
type builder struct{ text, roles strings.Builder }

func (b *builder) add(t Text) {
	if t.roles != "" {
		b.fillRoles()
		b.roles.WriteString(t.roles)
	}
	b.text.WriteString(t.text)
}

func (b *builder) write(ordinaryText string) { b.text.WriteString(ordinaryText) }

func (b *builder) fillRoles() {
	b.roles.WriteString(strings.Repeat(ordinary, b.text.Len()-b.roles.Len()))
}

func (b *builder) done() Text {
	if b.roles.Len() > 0 {
		b.fillRoles()
	}
	return Text{b.text.String(), b.roles.String()}
}
