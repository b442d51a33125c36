package learn

import (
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

// parsePages reads the part of Markdown that lessons are written in.
func parsePages(text string) (title string, pages []Page, err error) {
	var page *Page
	var paragraph *Paragraph
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		switch {
		case line == "":
			paragraph = nil
		case strings.HasPrefix(line, "# "):
			title = line[len("# "):]
		case strings.HasPrefix(line, "## "):
			pages = append(pages, Page{Title: line[len("## "):], Show: Place{View: Code}})
			page, paragraph = &pages[len(pages)-1], nil
		case page == nil:
			err = errors.New("text must follow a ## heading")
		case strings.HasPrefix(line, "<!-- show:"):
			page.Show, err = parsePlace(strings.TrimSuffix(line[len("<!-- show:"):], "-->"))
		case paragraph != nil:
			paragraph.Text += " " + strings.TrimPrefix(line, "> ")
		default:
			page.Paragraphs = append(page.Paragraphs, Paragraph{})
			paragraph = &page.Paragraphs[len(page.Paragraphs)-1]
			*paragraph, err = startParagraph(line)
		}
		if err != nil {
			return "", nil, fmt.Errorf("lesson.md:%d: %w", i+1, err)
		}
	}
	if title == "" || len(pages) == 0 {
		return "", nil, errors.New("lesson.md needs a # title and a ## heading for each page")
	}
	return title, pages, nil
}

func startParagraph(line string) (Paragraph, error) {
	if !strings.HasPrefix(line, ">") {
		return Paragraph{Text: line}, nil
	}
	for _, callout := range []Callout{Gotcha, Fact, Decision, Try} {
		if text, ok := strings.CutPrefix(line, "> **"+string(callout)+":** "); ok {
			return Paragraph{callout, text}, nil
		}
	}
	return Paragraph{}, errors.New("a quote starts with **Gotcha:**, **Fact:**, **Decision:** or **Try:**")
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
