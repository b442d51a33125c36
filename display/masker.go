package display

import (
	"encoding/json"
	"path/filepath"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/display/secret"
	"planwalk/model"
	"planwalk/model/term"
)

// Masker makes Text of what comes from the input. It hides what its set knows at the time of each call.
// The zero Masker is for when no input has been read: it hides only marked values, and credentials in URLs.
type Masker struct {
	secrets *secret.Set
	// doubts says that what is unknown may be so to planwalk alone.
	doubts bool
}

// NewMasker hides the secrets of a set.
func NewMasker(secrets *secret.Set) Masker { return Masker{secrets: secrets} }

var noSecrets = secret.New()

// asItIs spells values for the sentences of an answer, which are masked when they are shown.
var asItIs = Masker{secrets: secret.Revealing()}

func (m Masker) set() *secret.Set {
	if m.secrets == nil {
		return noSecrets
	}
	return m.secrets
}

// Known grows whenever the set learns a secret, so that whoever keeps Text can tell that it is stale.
func (m Masker) Known() int { return m.set().Len() }

// Text is one line. A line break becomes a visible escape, as any control character does.
func (m Masker) Text(text string) Text { return m.spell(m.set().Scrub(text), Safe) }

// Name is Text for the name of a block, an argument or the like. One that stands in the code is shown even if a secret is spelled the same,
// since to hide it would tell of that.
func (m Masker) Name(name string) Text { return m.spell(m.set().ScrubName(name), Safe) }

// Keys is Text for the keys that end an address, spelled without the rest of it: ["a"][0].
func (m Masker) Keys(keys string) Text {
	const name = "a" // The set knows a key by the name before it.
	whole := m.Text(name + keys)
	return whole.Slice(len(whole.text)-len(strings.TrimPrefix(whole.text, name)), len(whole.text))
}

// Texts is Text for each of several.
func (m Masker) Texts(texts []string) []Text {
	masked := make([]Text, len(texts))
	for i, text := range texts {
		masked[i] = m.Text(text)
	}
	return masked
}

// Block is text of several lines. Line breaks stay, as LF, and tabs become spaces.
func (m Masker) Block(text string) Text { return m.spell(m.set().Scrub(text), SafeLines) }

// spell escapes text that has been scrubbed, and puts words in the place of its tokens.
func (m Masker) spell(scrubbed string, escape func(string) string) Text {
	if !term.InText(scrubbed) {
		return withHidden(escape(scrubbed))
	}
	var out builder
	for piece, t := range term.Pieces(scrubbed) {
		if t == nil {
			out.add(withHidden(escape(piece)))
		} else {
			out.add(asPlaceholder(Safe(m.words(piece))))
		}
	}
	return out.done()
}

// words spell a token. They hold an address, whose key may be a secret.
func (m Masker) words(token string) string { return m.set().Scrub(term.Spell(token)) }

// withHidden notes where Scrub has left its placeholder.
func withHidden(scrubbed string) Text {
	if !strings.Contains(scrubbed, Sensitive) {
		return Text{text: scrubbed}
	}
	var out builder
	for i, part := range strings.Split(scrubbed, Sensitive) {
		if i > 0 {
			out.add(asPlaceholder(Sensitive))
		}
		out.write(part)
	}
	return out.done()
}

// Verbatim is masked text that keeps its tabs and control characters, for a JSON document, a file or the clipboard.
// Nothing that writes to a terminal takes it.
type Verbatim struct{ text string }

// Verbatim hides secrets, and escapes nothing.
func (m Masker) Verbatim(text string) Verbatim {
	if text = m.set().Scrub(text); term.InText(text) {
		text = m.words(text)
	}
	return Verbatim{text}
}

func (v Verbatim) String() string { return v.text }

// MarshalText makes a Verbatim a string in JSON. Use omitzero to leave an empty one out.
func (v Verbatim) MarshalText() ([]byte, error) { return []byte(v.text), nil }

// Value spells a value on one line, as HCL would.
func (m Masker) Value(value cty.Value) Text { return m.whole(m.set().Mask(value)) }

// Short is Value cut to width cells.
func (m Masker) Short(value cty.Value, width int) Text { return m.short(m.set().Mask(value), width) }

// Pair cuts two values to width cells each, keeping the place where they first differ in view. If one is a secret, both are hidden.
func (m Masker) Pair(before, after cty.Value, width int) (Text, Text) {
	return m.pair(m.set().Mask(before), m.set().Mask(after), width)
}

// ValueLines spells a value over as many lines as it needs to be read, with a heredoc for text of several lines.
func (m Masker) ValueLines(value cty.Value) []Text {
	return m.appendLines(nil, m.set().Mask(value), 0, Text{}, Text{})
}

// JSON spells the known parts of a value for a document.
func (m Masker) JSON(value cty.Value) json.RawMessage { return JSON(m.set().Mask(value)) }

// Address spells an instance, with any key that holds a secret hidden.
func (m Masker) Address(address model.Instance) Text {
	return withHidden(Safe(address.In(m.module(address.Module)).Instance(m.key(address.Key)).String()))
}

// Module is Address for a module. The root module gives nothing.
func (m Masker) Module(address model.Module) Text {
	return withHidden(Safe(m.module(address).String()))
}

// Key spells an instance key, with its brackets.
func (m Masker) Key(key model.Key) Text { return withHidden(Safe(m.key(key).String())) }

// Label is a change's address, and any deposed key.
func (m Masker) Label(change *model.Change) Text {
	if change.Deposed != "" {
		return Format("%s (deposed %s)", m.Address(change.Address), Text{text: Safe(change.Deposed)})
	}
	return m.Address(change.Address)
}

func (m Masker) module(address model.Module) model.Module {
	return address.WithKeys(m.key)
}

func (m Masker) key(key model.Key) model.Key {
	if name, ok := key.Name(); ok {
		return model.StringKey(m.set().Key(name))
	}
	return key
}

// Location is where a range starts, as in "main.tf:16". A range with no file gives nothing.
func (m Masker) Location(at hcl.Range) Text {
	name := m.Text(filepath.ToSlash(at.Filename))
	if name.IsZero() || at.Start.Line <= 0 {
		return name
	}
	return Format("%s:%s", name, Int(at.Start.Line))
}
