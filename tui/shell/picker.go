package shell

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sahilm/fuzzy"

	"planwalk/display"
	"planwalk/repo/survey"
	"planwalk/tui/widget"
)

// Choice is one thing that can be picked.
type Choice struct {
	Label, Note display.Text
	IsAddress   bool
	Run         func()
}

// Choices are things to pick from, with the text that each is found by.
type Choices struct {
	all   []Choice
	texts []string
	// more, if it is set, gives further choices for what is typed.
	more func(query string) []Choice
}

// Add appends a choice, which is found by its label and by any more words.
func (c *Choices) Add(choice Choice, words ...string) {
	c.all, c.texts = append(c.all, choice), append(c.texts, strings.ToLower(strings.Join(append([]string{choice.Label.String()}, words...), " ")))
}

// Len is the number of choices.
func (c *Choices) Len() int { return len(c.all) }

// picker narrows choices down as the user types.
type picker struct {
	Choices
	title  widget.Line
	prompt *Prompt
	accept func()
	found  []int
	list   widget.List
}

// Pick lets the user find one of some choices by name, and runs it.
func (s *Shell) Pick(title widget.Line, choices Choices) {
	p := &picker{Choices: choices, title: title}
	p.accept = func() {
		if s.prompt = nil; len(p.found) > 0 {
			p.all[p.found[p.list.Cursor()]].Run()
		}
	}
	move := func(keys, hint string, rows int) Action {
		return Key(keys, hint, "").Does(func() { p.list.Move(rows) })
	}
	const page = 10
	p.prompt = &Prompt{Label: display.Lit(">"), picker: p, change: p.narrow, Accept: func(string) { p.accept() }, Actions: []Action{
		move("down ctrl+n tab", "next", 1), move("up ctrl+p shift+tab", "previous", -1), move("pgdown", "", page), move("pgup", "", -page),
	}}
	p.narrow("")
	s.Ask(p.prompt, "")
}

// narrow puts the best match first, once there are few enough to weigh within a key press.
func (p *picker) narrow(query string) {
	const mostRanked = 500
	p.found = search(query, p.texts)
	if words := strings.Fields(strings.ToLower(query)); len(p.found) <= mostRanked && len(words) > 0 {
		scores := map[int]int{}
		for _, i := range p.found {
			for _, word := range words {
				for _, match := range fuzzy.FindNoSort(word, p.texts[i:i+1]) {
					scores[i] += match.Score
				}
			}
		}
		slices.SortStableFunc(p.found, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	}
	if p.all = slices.Clip(p.all[:len(p.texts)]); p.more != nil {
		more := p.more(query)
		if len(more) > 0 { // These have the very words, so loose matches go.
			p.found = slices.DeleteFunc(p.found, func(i int) bool { return !survey.ParseQuery(query).In(p.texts[i]) })
		}
		for _, choice := range more {
			p.found, p.all = append(p.found, len(p.all)), append(p.all, choice)
		}
	}
	p.list.SetLen(len(p.found))
	p.list.SetCursor(0)
}

func (p *picker) draw(c widget.Canvas) {
	const widest, mostRows, frameAndPrompt = 100, 20, 3
	box := overlay(c, widest, min(len(p.all), mostRows, c.Height()*2/3)+frameAndPrompt)
	field, rows := widget.Frame(box, p.title, widget.Muted.Line(display.Format("%d of %d", len(p.found), len(p.all))), true).CutTop(1)
	if len(p.found) == 0 {
		rows.Put(1, 0, widget.Muted.Line(display.Lit("Nothing matches.")))
	}
	p.list.Draw(rows, true, func(index, width int) widget.Line {
		choice, style := p.all[p.found[index]], widget.Plain
		if choice.IsAddress {
			style = widget.Address
		}
		return widget.Spread(style.Line(choice.Label), widget.Muted.Line(choice.Note).Truncate(width/2), width)
	})
	rows.Sub(0, 0, rows.Width(), len(p.found)).OnClick(func(int, int) { p.accept() })
	c.OnWheel(p.list.Move)
	p.prompt.draw(field)
}
