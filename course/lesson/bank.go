package lesson

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
)

// This file reads a lesson's written questions: those whose answers no engine computes. They are model-labelled.

// bankFile is where a lesson keeps them.
const bankFile = "questions.md"

// bankQuestion is one section of the file.
type bankQuestion struct {
	Name, Prompt string
	Options      []bankOption
	// Docs is the page of the official docs that backs the answer, as a path under /terraform/.
	Docs string
	// Page is the title of the lesson's page that teaches the answer.
	Page string
	// Code is shown with the question. Run is the transcript that confirms the answer, where a command decides it.
	Code, Run string
	// Shares says that the run is one of the lesson's pages, and is confirmed there.
	Shares bool
}

// bankOption is an answer, and a sentence on why it is right or wrong.
type bankOption struct {
	Text, Why string
	Right     bool
}

// parseBank reads the file. A question may name one of the lesson's runs.
func parseBank(source []byte, runs map[string]string) ([]*bankQuestion, error) {
	_, sections, err := parseMarkdown(bankFile, source)
	if err != nil {
		return nil, err
	}
	var questions []*bankQuestion
	for _, section := range sections {
		question, err := readBankQuestion(section, runs)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", bankFile, section.Line, err)
		}
		questions = append(questions, question)
	}
	return questions, nil
}

func readBankQuestion(section *markdownSection, runs map[string]string) (*bankQuestion, error) {
	q := &bankQuestion{Name: section.Title, Docs: section.Notes["docs"].Words, Page: section.Notes["page"].Words}
	if name := section.Notes["run"].Words; name != "" {
		if q.Run, q.Shares = runs[name]; !q.Shares {
			return nil, fmt.Errorf("lesson.md has no run %q", name)
		}
	}
	for _, fence := range section.Fences {
		switch fence.Kind {
		case "hcl":
			q.Code = fence.Content
		case "run":
			q.Run, q.Shares = fence.Content, false
		default:
			return nil, fmt.Errorf("a question's block is hcl or run, and not %q", fence.Kind)
		}
	}
	if len(section.Paragraphs) != 1 || q.Docs == "" {
		return nil, errors.New("a question needs one paragraph, and <!-- docs: PAGE -->")
	}
	q.Prompt = section.Paragraphs[0].Words
	return q, q.readOptions(section.Items)
}

func (q *bankQuestion) readOptions(items []markdownText) error {
	rights := 0
	for _, item := range items {
		words, right := strings.CutPrefix(item.Words, "[x] ")
		words, wrong := strings.CutPrefix(words, "[ ] ")
		if right == wrong {
			return errors.New("an option starts with [x] or [ ]")
		} else if right {
			rights++
		}
		text, why, _ := strings.Cut(words, " — ")
		q.Options = append(q.Options, bankOption{text, why, right})
	}
	if rights == 0 || rights == len(q.Options) {
		return errors.New("a question needs a right option and a wrong one")
	}
	if q.IsTrueOrFalse() { // One sentence settles both.
		why := cmp.Or(q.Options[0].Why, q.Options[1].Why)
		q.Options[0].Why, q.Options[1].Why = why, why
	}
	for _, option := range q.Options {
		if option.Why == "" {
			return fmt.Errorf("%q needs its reason, after a dash: —", option.Text)
		}
	}
	return nil
}

// IsTrueOrFalse reports whether the prompt is a statement to judge.
func (q *bankQuestion) IsTrueOrFalse() bool {
	return len(q.Options) == 2 && q.Options[0].Text == "True" && q.Options[1].Text == "False"
}
