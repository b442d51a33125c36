package display

// Maskers hide the secrets of several stacks, in text that may come from any of them.
type Maskers []Masker

// Verbatim is Masker.Verbatim by each in turn. With none, it is that of the zero Masker.
func (all Maskers) Verbatim(text string) Verbatim {
	if len(all) == 0 {
		return Masker{}.Verbatim(text)
	}
	for _, m := range all {
		text = m.Verbatim(text).text
	}
	return Verbatim{text}
}

// Text is one line.
func (all Maskers) Text(text string) Text { return withHidden(Safe(all.Verbatim(text).text)) }

// Block is text of several lines.
func (all Maskers) Block(text string) Text { return all.Verbatim(text).Block() }

// Block escapes what a terminal would obey, as Masker.Block does.
func (v Verbatim) Block() Text { return withHidden(SafeLines(v.text)) }

// AppendText spares a large document a copy of each string.
func (v Verbatim) AppendText(to []byte) ([]byte, error) { return append(to, v.text...), nil }

// AppendText spares a large document a copy of each string.
func (t Text) AppendText(to []byte) ([]byte, error) { return append(to, t.text...), nil }
