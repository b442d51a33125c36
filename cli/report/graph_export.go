package report

import (
	"fmt"
	"strings"
	"unicode"

	"planwalk/analysis"
	"planwalk/inspect/diagram"
)

// verbColours are fills that read under black text.
var verbColours = map[string]string{
	"create": "#d3f5d8", "update": "#fff3bf", "replace": "#f0d6f7", "delete": "#ffd6d6", "read": "#d0f0f7",
}

// fill is the colour of a box's most destructive action, or "".
func fill(box *diagram.Box) string {
	if len(box.Shares) > 0 {
		return verbColours[box.Shares[0].Change.Actions.Verb()]
	}
	return ""
}

// dotEscaper keeps text from ending its string, or from being read as an escape such as \N or as an entity.
var dotEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\n", `\n`)

func dotString(lines ...string) string {
	return `"` + dotEscaper.Replace(strings.Join(lines, "\n")) + `"`
}

// GraphDOT names nodes by number, so that no user's text is ever an identifier. So does graphMermaid.
func GraphDOT(a *analysis.Analysis, picture *diagram.Picture, redundant bool) []string {
	lines := []string{"digraph planwalk {", `  node [shape=box, style="rounded,filled", fillcolor=white, fontname="sans-serif"];`}
	if !picture.Module.IsRoot() {
		lines = append(lines, "  labelloc=t; label="+dotString(a.Text(picture.Module.String()))+";")
	}
	for i, box := range picture.Boxes {
		attributes := "label=" + dotString(picture.Label(box).Strings()...) + ", tooltip=" + dotString(a.Text(box.Node.String()))
		if colour := fill(box); colour != "" {
			attributes += ", fillcolor=" + dotString(colour)
		}
		if box.Faint() {
			attributes += `, style="rounded,filled,dashed"`
		}
		lines = append(lines, fmt.Sprintf("  n%d [%s];", i, attributes))
	}
	for i, arrow := range picture.Arrows {
		if picture.Redundant[i] && !redundant {
			continue
		}
		why := diagram.Remembered
		if len(arrow.Edges) > 0 {
			why = a.Text(arrow.Edges[0].Explain())
		}
		attributes := "tooltip=" + dotString(why)
		if arrow.Explicit() {
			attributes += ", style=dashed, arrowhead=empty"
		}
		if arrow.InCycle {
			attributes += ", color=red"
		}
		lines = append(lines, fmt.Sprintf("  n%d -> n%d [%s];", picture.Index(arrow.From), picture.Index(arrow.To), attributes))
	}
	return append(lines, "}")
}

// mermaidString spells as an entity all that Mermaid, its Markdown or HTML could take for syntax.
func mermaidString(lines ...string) string {
	var out strings.Builder
	for i, line := range lines {
		if i > 0 {
			out.WriteString("<br>")
		}
		characters := []rune(line)
		for at, r := range characters {
			inWord := at > 0 && at < len(characters)-1 && isWordCharacter(characters[at-1]) && isWordCharacter(characters[at+1])
			if isWordCharacter(r) || r == ' ' || r == '×' || at > 0 && strings.ContainsRune("./?+-", r) || r == '_' && inWord {
				out.WriteRune(r)
			} else {
				fmt.Fprintf(&out, "#%d;", r)
			}
		}
	}
	return `"` + out.String() + `"`
}

func isWordCharacter(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func GraphMermaid(a *analysis.Analysis, picture *diagram.Picture, redundant bool) []string {
	var nodes, rest []string
	for i, box := range picture.Boxes {
		nodes = append(nodes, fmt.Sprintf("  n%d(%s)", i, mermaidString(picture.Label(box).Strings()...)))
		if colour := fill(box); colour != "" {
			rest = append(rest, fmt.Sprintf("  style n%d fill:%s,color:#000", i, colour))
		} else if box.Faint() {
			rest = append(rest, fmt.Sprintf("  style n%d stroke-dasharray:4", i))
		}
	}
	lines := append([]string{"flowchart TD"}, nodes...)
	if !picture.Module.IsRoot() {
		lines = append([]string{lines[0], "  subgraph inside[" + mermaidString(a.Text(picture.Module.String())) + "]"}, append(nodes, "  end")...)
	}
	for i, arrow := range picture.Arrows {
		line := "-->"
		switch {
		case picture.Redundant[i] && !redundant:
			continue
		case arrow.Explicit():
			line = "-.->"
		}
		lines = append(lines, fmt.Sprintf("  n%d %s n%d", picture.Index(arrow.From), line, picture.Index(arrow.To)))
	}
	return append(lines, rest...)
}

// nodeLabel quotes lines of users' text for DOT or Mermaid.
func nodeLabel(format Format, lines ...string) string {
	if format == DOT {
		return dotString(lines...)
	}
	return mermaidString(lines...)
}

// nodeFill is the colour of a node whose gravest action is the verb, or "".
func nodeFill(verb string) string { return verbColours[verb] }
