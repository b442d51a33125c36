package lesson

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// This file reads the Markdown that lessons and written questions are kept in: a title, and sections under ## headings.

// markdownSection is what stands under one ## heading.
type markdownSection struct {
	Title string
	Line  int
	// Notes come from comments such as <!-- docs: language/state; run: lost -->.
	Notes      map[string]markdownText
	Paragraphs []markdownParagraph
	Items      []markdownText
	Fences     []markdownFence
}

// markdownText is some words, and the line that they start on. They are on one line, with code between backticks and no other markup.
type markdownText struct {
	Words string
	Line  int
}

// markdownParagraph is prose, or a quote.
type markdownParagraph struct {
	markdownText
	Quoted bool
}

// markdownFence is a fenced block. Kind is the first word after its backticks, and Name is the rest.
type markdownFence struct {
	Kind, Name, Content string
	Line                int
}

// parseMarkdown reads a file. An error starts with its name and a line.
func parseMarkdown(name string, source []byte) (title string, sections []*markdownSection, err error) {
	source = bytes.ReplaceAll(source, []byte("\r\n"), []byte("\n"))
	reader := parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...), parser.WithInlineParsers(parser.DefaultInlineParsers()...))
	for node := reader.Parse(text.NewReader(source)).FirstChild(); node != nil; node = node.NextSibling() {
		switch heading, _ := node.(*ast.Heading); {
		case heading != nil && heading.Level == 1:
			title = textOf(node, source).Words
		case heading != nil && heading.Level == 2:
			sections = append(sections, &markdownSection{Title: textOf(node, source).Words, Line: lineOf(node, source), Notes: map[string]markdownText{}})
		case sections == nil:
			return "", nil, fmt.Errorf("%s:%d: text must follow a ## heading", name, lineOf(node, source))
		case !sections[len(sections)-1].add(node, source):
			return "", nil, fmt.Errorf("%s:%d: a %s cannot be shown", name, lineOf(node, source), node.Kind())
		}
	}
	return title, sections, nil
}

func (s *markdownSection) add(node ast.Node, source []byte) (known bool) {
	switch node := node.(type) {
	case *ast.Paragraph, *ast.Blockquote:
		s.Paragraphs = append(s.Paragraphs, markdownParagraph{textOf(node, source), node.Kind() == ast.KindBlockquote})
	case *ast.List:
		for item := node.FirstChild(); item != nil; item = item.NextSibling() {
			s.Items = append(s.Items, textOf(item, source))
		}
	case *ast.FencedCodeBlock:
		fence := markdownFence{Content: strings.TrimSuffix(string(node.Lines().Value(source)), "\n"), Line: lineOf(node, source)}
		if node.Info != nil {
			fence.Kind, fence.Name, _ = strings.Cut(string(node.Info.Value(source)), " ")
		}
		s.Fences = append(s.Fences, fence)
	case *ast.HTMLBlock:
		comment, isComment := strings.CutPrefix(strings.TrimSpace(string(node.Lines().Value(source))), "<!--")
		for note := range strings.SplitSeq(strings.TrimSuffix(comment, "-->"), ";") {
			key, value, _ := strings.Cut(note, ":")
			s.Notes[strings.TrimSpace(key)] = markdownText{strings.TrimSpace(value), lineOf(node, source)}
		}
		return isComment
	default:
		return false
	}
	return true
}

func lineOf(node ast.Node, source []byte) int {
	return 1 + bytes.Count(source[:min(len(source), max(0, node.Pos()))], []byte("\n"))
}

func textOf(block ast.Node, source []byte) markdownText {
	var words strings.Builder
	_ = ast.Walk(block, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		switch node := node.(type) {
		case *ast.CodeSpan:
			words.WriteByte('`')
		case *ast.Paragraph:
			words.WriteByte(' ')
		case *ast.RawHTML:
			if entering {
				words.Write(node.Segments.Value(source))
			}
		case *ast.Text:
			switch {
			case !entering && (node.SoftLineBreak() || node.HardLineBreak()):
				words.WriteByte(' ')
			case entering && node.IsRaw():
				words.Write(node.Value(source))
			case entering:
				words.Write(util.UnescapePunctuations(node.Value(source)))
			}
		}
		return ast.WalkContinue, nil
	})
	return markdownText{strings.Join(strings.Fields(words.String()), " "), lineOf(block, source)}
}
