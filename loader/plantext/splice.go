package plantext

import (
	"slices"
	"strings"
)

// splicer joins the comments that Atlantis has cut a long output into. It cuts at any byte, and closes and reopens its fences there:
//
//	      ~ size = "sm
//	```
//	</details>
//	<br>
//
//	**Warning**: Output length greater than max comment size. Continued in next comment.
//	Continued plan output from previous comment.
//	<details><summary>Show Output</summary>
//
//	```diff
//	all" -> "large"
type splicer struct {
	// held is the latest line with text in it, and the closing markup after it.
	held  []numbered
	state spliceState
	// head is the first part of the line that was cut.
	head string
	// passed counts the lines between two comments.
	passed int
}

type numbered struct {
	text   string
	number int
}

type spliceState uint8

const (
	inComment spliceState = iota
	betweenComments
	reopening
	atTail
)

func isClosingMarkup(line string) bool {
	return line == "" || line == "```" || line == "</details>" || line == "<br>"
}

// splice takes a line, and hands on those that are now known to be whole.
func (s *Scanner) splice(line numbered) {
	const mostHeld, mostBetween = 16, 100
	p, text := &s.splicer, strings.TrimSpace(line.text)
	continues := strings.HasSuffix(text, " from previous comment.") && strings.Contains(text, "Continued ")
	switch {
	case p.state == betweenComments && continues:
		p.state = reopening
	case p.state == betweenComments && strings.HasPrefix(text, "Ran "): // The rest is missing, and another run's comment follows.
		p.state, p.head, s.roll.lacksComment = inComment, "", true
		s.splice(line)
	case p.state == betweenComments && p.passed < mostBetween: // Who wrote the comment, and when.
		p.passed++
	case p.state == betweenComments:
		p.state, p.head = inComment, ""
		s.roll.lacksComment = true
		s.splice(line)
	case p.state == reopening && strings.HasPrefix(text, "```"):
		p.state = atTail
	case p.state == reopening && (text == "" || strings.HasSuffix(text, "Show Output") || strings.HasPrefix(text, "<details>")):
	case p.state != inComment:
		line.text, p.head, p.state = p.head+line.text, "", inComment
		s.splice(line)
	case strings.Contains(text, "Output length greater than max comment size. Continued in next comment."):
		// A copy of the rendered page has lost the markup, and with it whether the cut was in mid-line.
		if cut := slices.IndexFunc(p.held, func(l numbered) bool { return l.text != "" && isClosingMarkup(l.text) }); cut > 0 {
			p.head, p.held = p.held[cut-1].text, p.held[:cut-1]
		}
		s.release()
		if p.state, p.passed = betweenComments, 0; continues {
			p.state = reopening
		}
	case continues, strings.Contains(text, "maximum number of comments per command. Output truncated."):
		s.release()
		s.roll.lacksComment = true
	default:
		if !isClosingMarkup(text) || len(p.held) == mostHeld {
			s.release()
		}
		p.held = append(p.held, line)
	}
}

func (s *Scanner) release() {
	for _, line := range s.splicer.held {
		s.unwrap(line)
	}
	s.splicer.held = s.splicer.held[:0]
}

// endSplice hands on what is held. The head of a line whose tail never came is left out, since it may read as another value.
func (s *Scanner) endSplice() {
	s.release()
	if s.splicer.state != inComment {
		s.roll.lacksComment = true
	}
}
