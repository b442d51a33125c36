package report

import (
	"slices"

	"planwalk/display"
)

// diagramWriter writes a graph as DOT or as Mermaid. Nodes go by number, so that no user's text is ever an identifier.
type diagramWriter struct {
	format Format
	lines  []display.Text
	// last are the lines for the end. Mermaid cannot style a node where it declares it.
	last []display.Text
}

// nodeLook is all of a node but its label. Mermaid has no tooltip.
type nodeLook struct {
	tooltip, fill display.Text
	isFaint       bool
}

// edgeLook is how an arrow is drawn. Mermaid has only the dashes.
type edgeLook struct {
	tooltip             display.Text
	isDashed, isInCycle bool
}

// verbFills are colours that read under black text.
var verbFills = map[string]display.Text{
	"create": display.Lit("#d3f5d8"), "update": display.Lit("#fff3bf"), "replace": display.Lit("#f0d6f7"),
	"delete": display.Lit("#ffd6d6"), "read": display.Lit("#d0f0f7"),
}

func newDiagram(format Format, name display.Text) *diagramWriter {
	if format == Mermaid {
		return &diagramWriter{format: format, lines: []display.Text{display.Lit("flowchart TD")}}
	}
	return &diagramWriter{format: format, last: []display.Text{display.Lit("}")}, lines: []display.Text{
		display.Format("digraph %s {", name), display.Lit(`  node [shape=box, style="rounded,filled", fillcolor=white, fontname="sans-serif"];`),
	}}
}

func (d *diagramWriter) add(line display.Text) { d.lines = append(d.lines, line) }

// within gives a title, if there is one, to the nodes that declare adds.
func (d *diagramWriter) within(title display.Text, declare func()) {
	switch {
	case title.IsZero():
	case d.format == DOT:
		d.add(display.Format("  labelloc=t; label=%s;", title.DOTString()))
	default:
		d.add(display.Format("  subgraph inside[%s]", title.MermaidString()))
		defer d.add(display.Lit("  end"))
	}
	declare()
}

func (d *diagramWriter) node(number int, label []display.Text, look nodeLook) {
	name, text := display.Format("n%d", number), display.Join(label, "\n")
	if d.format == DOT {
		attributes := []display.Text{dotAttribute(display.Lit("label"), text), dotAttribute(display.Lit("tooltip"), look.tooltip), dotAttribute(display.Lit("fillcolor"), look.fill)}
		if look.isFaint {
			attributes = append(attributes, display.Lit(`style="rounded,filled,dashed"`))
		}
		d.add(dotStatement(name, attributes...))
		return
	}
	d.add(display.Format("  %s(%s)", name, text.MermaidString()))
	if !look.fill.IsZero() {
		d.last = append(d.last, d.filling(number, look.fill))
	} else if look.isFaint {
		d.last = append(d.last, display.Format("  style %s stroke-dasharray:4", name))
	}
}

// filling is a line that colours a node.
func (d *diagramWriter) filling(number int, colour display.Text) display.Text {
	if d.format == DOT {
		return dotStatement(display.Format("n%d", number), dotAttribute(display.Lit("fillcolor"), colour))
	}
	return display.Format("  style n%s fill:%s,color:#000", display.Int(number), colour)
}

func (d *diagramWriter) edge(from, to int, look edgeLook) {
	switch {
	case d.format == DOT:
		attributes := []display.Text{dotAttribute(display.Lit("tooltip"), look.tooltip)}
		if look.isDashed {
			attributes = append(attributes, display.Lit("style=dashed, arrowhead=empty"))
		}
		if look.isInCycle {
			attributes = append(attributes, display.Lit("color=red"))
		}
		d.add(dotStatement(display.Format("n%d -> n%d", from, to), attributes...))
	case look.isDashed:
		d.add(display.Format("  n%d -.-> n%d", from, to))
	default:
		d.add(display.Format("  n%d --> n%d", from, to))
	}
}

func (d *diagramWriter) comment(text display.Text) {
	d.add(display.Format("  %s", diagramComment(d.format, text)))
}

func (d *diagramWriter) done() []display.Text { return slices.Concat(d.lines, d.last) }

func diagramComment(format Format, text display.Text) display.Text {
	if format == DOT {
		return display.Format("// %s", text.DiagramComment())
	}
	return display.Concat(display.Lit("%% "), text.DiagramComment())
}

// dotAttribute gives nothing for an empty value.
func dotAttribute(name, value display.Text) display.Text {
	if value.IsZero() {
		return blank
	}
	return display.Format("%s=%s", name, value.DOTString())
}

func dotStatement(subject display.Text, attributes ...display.Text) display.Text {
	if list := joined(display.Lit(", "), attributes...); !list.IsZero() {
		return display.Format("  %s [%s];", subject, list)
	}
	return display.Format("  %s;", subject)
}
