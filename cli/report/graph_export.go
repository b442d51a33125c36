package report

import (
	"planwalk/display"
	"planwalk/inspect/diagram"
)

// GraphDiagram is a picture as DOT or Mermaid.
func GraphDiagram(format Format, mask display.Masker, picture *diagram.Picture, redundant bool) []display.Text {
	d := newDiagram(format, display.Lit("planwalk"))
	d.within(mask.Text(picture.Module.String()), func() {
		for i, box := range picture.Boxes {
			look := nodeLook{tooltip: mask.Text(box.Node.String()), isFaint: box.Faint()}
			if len(box.Shares) > 0 { // The most destructive action is the first.
				look.fill = verbFills[box.Shares[0].Change.Actions.Verb()]
			}
			d.node(i, picture.Label(box).Lines(), look)
		}
	})
	for i, arrow := range picture.Arrows {
		if picture.Redundant[i] && !redundant {
			continue
		}
		why := display.Lit(diagram.Remembered)
		if len(arrow.Edges) > 0 {
			why = mask.Text(arrow.Edges[0].Explain())
		}
		d.edge(picture.Index(arrow.From), picture.Index(arrow.To), edgeLook{why, arrow.Explicit(), arrow.InCycle})
	}
	return d.done()
}
