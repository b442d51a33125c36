package display

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
	"planwalk/model/payload"
)

// contextLines is how many unchanged lines are shown on each side of a change.
const contextLines = 2

// document is what one side's string holds. The zero document stands for null.
type document struct {
	payload.Opened
	present bool
	json    cty.Value
	isJSON  bool
}

func readDocument(value cty.Value) (document, bool) {
	text, ok := plainString(value)
	if !ok {
		return document{json: model.Null, isJSON: true}, value.IsNull() && !value.IsMarked()
	}
	opened, ok := payload.Open(text)
	if !ok {
		opened.Text = text
	}
	parsed, isJSON := payload.JSONValue(opened.Text)
	return document{opened, true, parsed, isJSON}, true
}

func (doc document) isPlainLine() bool {
	return len(doc.Layers) == 0 && !strings.Contains(strings.TrimRight(doc.Text, "\r\n"), "\n")
}

// document compares two strings by key or by line, and names their encodings.
// It reports false for values that read better on one line.
func (d *differ) document(before, after cty.Value) (body []DiffLine, encodings string, ok bool) {
	old, oldOK := readDocument(before)
	now, nowOK := readDocument(after)
	if !oldOK || !nowOK || d.depth >= payload.MaxDepth {
		return nil, "", false
	}
	byKey := old.isJSON && now.isJSON
	if !byKey && old.isPlainLine() && now.isPlainLine() {
		return nil, "", false
	}
	inner := differ{mask: d.mask, showUnchanged: d.showUnchanged, depth: d.depth + 1}
	if byKey {
		old.Layers, now.Layers = append(old.Layers, "JSON"), append(now.Layers, "JSON")
		body = inner.run(old.json, now.json)
	} else {
		body = inner.byLine(documentLines(old.Text), documentLines(now.Text))
	}
	if old.present && now.present && !model.Same(before, after) && !slices.ContainsFunc(body, DiffLine.isChange) {
		body = []DiffLine{note(inner.depth, invisibleChange(old, now))}
	}
	return body, describeLayers(old, now), true
}

func (l DiffLine) isChange() bool { return l.Kind != Unchanged && l.Kind != Note }

func invisibleChange(old, now document) string {
	switch {
	case old.Text == now.Text:
		return "the same text, encoded differently"
	case !old.isJSON || !now.isJSON:
		return "only line endings differ"
	case model.Same(old.json, now.json):
		return "the same JSON, formatted differently"
	}
	return "only keys that are null differ"
}

func describeLayers(old, now document) string {
	name := func(doc document) string {
		if len(doc.Layers) == 0 {
			return "text"
		}
		return strings.Join(doc.Layers, ", ")
	}
	switch {
	case !now.present:
		return "(" + name(old) + ")"
	case !old.present || name(old) == name(now):
		return "(" + name(now) + ")"
	}
	return "(" + name(old) + " → " + name(now) + ")"
}

func (d *differ) byLine(before, after []string) []DiffLine {
	done, lead := 0, 0
	for _, edit := range lcs.DiffLines(before, after) {
		d.context(before[done:edit.Start], lead, contextLines)
		d.text(Removed, before[edit.Start:edit.End])
		d.text(Added, after[edit.ReplStart:edit.ReplEnd])
		done, lead = edit.End, contextLines
	}
	d.context(before[done:], lead, 0)
	return d.lines
}

// context shows the first and last few of some unchanged lines, and counts those between.
func (d *differ) context(lines []string, first, last int) {
	hidden := len(lines) - first - last
	if d.showUnchanged || hidden <= 1 {
		d.text(Unchanged, lines)
		return
	}
	d.text(Unchanged, lines[:first])
	d.lines = append(d.lines, note(d.depth, Count(hidden, "unchanged line")+" hidden"))
	d.text(Unchanged, lines[len(lines)-last:])
}

func (d *differ) text(kind DiffKind, lines []string) {
	for _, line := range lines {
		d.lines = append(d.lines, DiffLine{Depth: d.depth, Kind: kind, Text: Text{text: safeLine(line)}})
	}
}
