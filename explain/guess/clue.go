package guess

import (
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"planwalk/explain/facts"
	"planwalk/model"
	"planwalk/model/payload"
)

// fit says how well an input's value matches the part of a result that changed.
type fit int

const (
	// elsewhere is a value that shows only in the part that stayed the same.
	elsewhere fit = iota
	// neutral is a value that does not show at all, as behind a hash.
	neutral
	overlaps
	// arrives is a value that is in the changed part, and was nowhere in the old result.
	arrives
)

// clue is a plan's old and new value as text. In "prod-shop-1.4.0" → "prod-shop-1.5.0" only the "5" is new.
type clue struct {
	old, text  string
	start, end int
}

func newClue(before, after cty.Value) clue {
	c := clue{old: strings.Join(texts(before), "\n"), text: strings.Join(texts(after), "\n")}
	c.start, c.end = facts.CommonPrefix(c.old, c.text), len(c.text)
	for last := len(c.old); last > c.start && c.end > c.start && c.old[last-1] == c.text[c.end-1]; last-- {
		c.end--
	}
	return c
}

// texts lists the known primitives in a value, in lower case and with encoded documents opened.
func texts(value cty.Value) []string {
	const most = 256
	if value == cty.NilVal {
		return nil
	}
	var found []string
	for key, element := range model.Elements(value) {
		if name, isName := key.Name(); isName {
			found = append(found, name)
		}
		if found = append(found, texts(element)...); len(found) > most {
			break
		}
	}
	plain, _ := value.Unmark()
	if text, err := convert.Convert(plain, cty.String); err == nil && facts.IsSet(text) {
		if opened, ok := payload.Open(text.AsString()); ok {
			return []string{strings.ToLower(opened.Text)}
		}
		return []string{strings.ToLower(text.AsString())}
	}
	return found
}

// fit judges an input by its texts. holds says that it is a collection.
func (c clue) fit(parts []string, holds bool) fit {
	best := elsewhere
	switch {
	case holds && c.start == c.end:
		best = overlaps // Something was taken out, perhaps from this collection.
	case len(parts) == 0:
		best = neutral
	}
	for _, part := range parts {
		best = max(best, c.fitText(part))
	}
	return best
}

func (c clue) fitText(part string) fit {
	// The part may lie within the changed text, or the changed text with a little context within the part.
	const context = 4
	if strings.TrimSpace(part) == "" {
		return neutral
	}
	near := c.text[max(0, c.start-len(part)+1):max(c.start, min(len(c.text), c.end+len(part)-1))]
	changed := c.text[max(0, c.start-context):min(len(c.text), c.end+context)]
	switch {
	case strings.Contains(near, part) && !strings.Contains(c.old, part):
		return arrives
	case len(changed) > context && strings.Contains(part, changed) && !strings.Contains(c.old, changed):
		return arrives
	case strings.Contains(near, part) && (len(part) > 2 || part == c.text[c.start:c.end]):
		return overlaps
	case strings.Contains(c.text, part):
		return elsewhere
	}
	return neutral
}
