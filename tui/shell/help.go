package shell

import (
	"slices"
	"strings"

	"charm.land/bubbles/v2/viewport"
	"charm.land/lipgloss/v2"
	"charm.land/lipgloss/v2/table"

	"planwalk/display"
	"planwalk/tui/widget"
)

// Guide is what the help says of a view, before its keys.
type Guide struct {
	// Try has three keys to start with, and Marks the marks that the view draws beyond those of every view.
	Try, Marks []Entry
}

// Entry is a key or a mark, and what it means.
type Entry struct{ Sign, Meaning string }

// Explain pairs each sign with the meaning that follows it.
func Explain(signsAndMeanings ...string) (entries []Entry) {
	for pair := range slices.Chunk(signsAndMeanings, 2) {
		entries = append(entries, Entry{pair[0], pair[1]})
	}
	return entries
}

func commonMarks() []Entry {
	marks := Explain("-/+", "Replace: delete the old object, then create the new one", "+/-", "Replace: create the new object, then delete the old one")
	for k := display.Deleted; k < display.OtherChange; k++ {
		marks = append(marks, Entry{k.Sign(), strings.ToUpper(k.Verb()[:1]) + k.Verb()[1:]})
	}
	return append(marks, Explain(
		"+4  ×4", "Four changes with that sign; four instances",
		"[*]", "All instances of a block, whose number is not known",
		"at least", "A gap may hide more changes",
		"perhaps", "These changes are not certain",
		"? ! ✗", "A gap in what planwalk knows, a warning, an error. Press "+ProblemsKey+" for the list.",
		"a → b", "The old value, and the new one",
		widget.Muted.Line(display.Lit("(id of …")).Add(widget.Accent, display.Lit(")")).Gloss(), "A stand-in for a value that only a real apply could supply",
		"…", "Text is left out to make room",
		"┏━┓", "The pane that has the keys",
		"▌ ▐", "The selected row; the part of a long pane that is in sight",
		"▸ ▾", "Folded, unfolded",
		"▶ ◆", "In source: the line in question; a remark on a line",
	)...)
}

// helpPage lies over the view. Its text is short, so a viewport holds all of it.
type helpPage struct {
	title display.Text
	// about is the view's own sections, and keys those that every view has.
	about, keys []helpSection
	viewport    viewport.Model
}

type helpSection struct {
	title   string
	entries []Entry
}

func newHelp(s *Shell) *helpPage {
	page := &helpPage{title: display.Format("Help: %s", s.Tab.Name), viewport: viewport.New()}
	page.about = []helpSection{{"Try this", s.Tab.Guide.Try}, {"Marks in this view", s.Tab.Guide.Marks}, keySection(KeyGroup{"Keys of this view", s.Tab.View.Actions()})}
	if s.Side != nil {
		page.about = append(page.about, keySection(KeyGroup{s.Side.Title.String(), s.Side.keys()}))
	}
	page.about = append(page.about, helpSection{"Marks in every view", commonMarks()})
	for _, group := range slices.Backward(s.SharedKeys()) { // The header already shows the views.
		group.Actions = slices.DeleteFunc(group.Actions, func(a Action) bool { return a.Run == nil && (a.Is(keySearch) || a.Is(keyFilter)) })
		page.keys = append(page.keys, keySection(group))
	}
	return page
}

func keySection(group KeyGroup) helpSection {
	section := helpSection{title: group.Title}
	for _, a := range group.Actions {
		if a.About != "" {
			section.entries = append(section.entries, Entry{strings.Join(a.Labels(), " "), a.About})
		}
	}
	return section
}

func helpColumn(sections []helpSection, width int) string {
	const signWidth = 18
	signs, meanings := widget.Accent.Gloss().Width(signWidth).PaddingLeft(2).PaddingRight(1), lipgloss.NewStyle().Width(max(10, width-signWidth))
	var parts []string
	for _, section := range sections {
		if len(section.entries) == 0 {
			continue
		}
		rows := table.New().BorderTop(false).BorderBottom(false).BorderLeft(false).BorderRight(false).BorderColumn(false).
			StyleFunc(func(_, column int) lipgloss.Style { return []lipgloss.Style{signs, meanings}[column] })
		for _, entry := range section.entries {
			rows.Row(entry.Sign, entry.Meaning)
		}
		parts = append(parts, widget.Bold.Line(ownWords.Text(section.title)).Gloss()+"\n"+rows.String())
	}
	return strings.Join(parts, "\n\n")
}

// Move implements widget.Scroller.
func (p *helpPage) Move(rows int) { p.viewport.SetYOffset(p.viewport.YOffset() + rows) }

// PageSize implements widget.Scroller.
func (p *helpPage) PageSize() int { return p.viewport.Height() }

func (p *helpPage) draw(c widget.Canvas, dismiss func()) {
	const column, frameAndMargin = 76, 4
	width := min(c.Width()-frameAndMargin, column)
	if c.Width() >= 2*column+frameAndMargin {
		width = 2 * column
	}
	if width != p.viewport.Width() {
		p.viewport.SetWidth(width)
		content := helpColumn(slices.Concat(p.about, p.keys), width)
		if width > column {
			content = lipgloss.JoinHorizontal(lipgloss.Top, helpColumn(p.about, column-2), "  ", helpColumn(p.keys, column))
		}
		p.viewport.SetContent(content)
	}
	box := overlay(c, width+frameAndMargin, p.viewport.TotalLineCount()+2)
	c.OnWheel(p.Move)
	c.OnClick(func(int, int) { dismiss() })
	inside := widget.Frame(box, widget.Bold.Line(p.title), widget.Muted.Line(display.Lit("j k scroll · esc close")), true)
	p.viewport.SetHeight(inside.Height())
	p.Move(0)
	inside.Sub(1, 0, width, inside.Height()).Lines(widget.FromGloss(ownWords, p.viewport.View()))
	inside.PlaceCaret(0, 0)
	widget.Scrollbar(inside, p.viewport.YOffset(), p.viewport.TotalLineCount())
}

// overlay clears the middle of the canvas, and has the mouse ignore what lies beneath.
func overlay(c widget.Canvas, width, height int) widget.Canvas {
	width, height = min(width, c.Width()), min(height, c.Height())
	box := c.Sub((c.Width()-width)/2, (c.Height()-height)/2, width, height)
	c.Modal()
	box.Clear()
	return box
}
