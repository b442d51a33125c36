package lesson

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"planwalk/model"
)

// View names one of the explorer's views.
type View string

// The views that a page or an answer can show.
const (
	Code      View = "code"
	Changes   View = "changes"
	Why       View = "why"
	Graph     View = "graph"
	Expand    View = "expand"
	Apply     View = "apply"
	Inputs    View = "inputs"
	Templates View = "templates"
	Problems  View = "problems"
)

// Place is a view, and what is selected in it. The target may be zero.
type Place struct {
	View   View
	Target model.Target
}

func placeOf(view View, address model.Instance) Place {
	return Place{view, model.Target{Instance: address}}
}

// Page is a few sentences, and the place that they are about.
type Page struct {
	Title      string
	Show       Place
	Paragraphs []Paragraph
	// Exhibit is shown beside the code. It may be nil.
	Exhibit *Exhibit
}

// Callout is the label of a paragraph that has its own look. Plain prose has none.
type Callout string

// The callouts.
const (
	Gotcha   Callout = "Gotcha"
	Fact     Callout = "Fact"
	Decision Callout = "Decision"
	Try      Callout = "Try"
)

// Paragraph is text on one line, with code between backticks.
type Paragraph struct {
	Callout Callout
	Text    string
}

// parsePages reads lesson.md, and keeps its runs for the questions that name them.
func (l *Lesson) parsePages(source []byte) error {
	title, sections, err := parseMarkdown("lesson.md", source)
	if err != nil {
		return err
	}
	if l.Title, l.runs = title, map[string]string{}; title == "" || sections == nil {
		return errors.New("lesson.md needs a # title and a ## heading for each page")
	}
	for _, section := range sections {
		page, line, err := l.readPage(section)
		if err != nil {
			return fmt.Errorf("lesson.md:%d: %w", line, err)
		}
		l.Pages = append(l.Pages, page)
	}
	return nil
}

// readPage gives the line of any fault.
func (l *Lesson) readPage(section *markdownSection) (page Page, line int, err error) {
	page = Page{Title: section.Title, Show: Place{View: Code}}
	if len(section.Items) > 0 || len(section.Fences) > 1 {
		return page, section.Line, errors.New("a page has no list, and at most one fenced block")
	}
	if show, has := section.Notes["show"]; has {
		if page.Show, err = parsePlace(show.Words); err != nil {
			return page, show.Line, err
		}
	}
	for _, written := range section.Paragraphs {
		paragraph := Paragraph{Text: written.Words}
		if written.Quoted {
			label, text, _ := strings.Cut(written.Words, ": ")
			if paragraph = (Paragraph{Callout(label), text}); !slices.Contains([]Callout{Gotcha, Fact, Decision, Try}, paragraph.Callout) {
				return page, written.Line, errors.New("a quote starts with **Gotcha:**, **Fact:**, **Decision:** or **Try:**")
			}
		}
		page.Paragraphs = append(page.Paragraphs, paragraph)
	}
	for _, fence := range section.Fences {
		if page.Exhibit, err = l.exhibitOf(fence); err != nil {
			return page, fence.Line, err
		}
		if fence.Kind == "run" {
			l.runs[cmp.Or(fence.Name, section.Title)] = fence.Content
		}
	}
	return page, 0, nil
}

func parsePlace(text string) (place Place, err error) {
	view, address, _ := strings.Cut(strings.TrimSpace(text), " ")
	if place.View = View(view); !slices.Contains([]View{Code, Changes, Why, Graph, Expand, Apply, Inputs, Templates, Problems}, place.View) {
		return place, fmt.Errorf("there is no view %q", view)
	}
	if address != "" {
		place.Target, err = model.ParseTarget(address)
	}
	return place, err
}
