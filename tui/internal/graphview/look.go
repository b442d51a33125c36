package graphview

import (
	"slices"

	"planwalk/graph/layout"
	"planwalk/internal/diagram"
	"planwalk/internal/tally"
	"planwalk/tui/internal/shell"
	"planwalk/tui/widget"
)

func (v *graphView) boxLook(index int) layout.Box {
	box := v.sheet.picture.Boxes[index]
	look := layout.Box{Lines: v.sheet.picture.Label(box)}
	if state := v.boxProgress(box); state != nil {
		look.Lines = append(look.Lines, state.String())
	}
	switch {
	case box == v.box && box.Faint():
		look.Border = layout.HeavyDashed
	case box == v.box:
		look.Border = layout.Heavy
	case box.Faint():
		look.Border = layout.Dashed
	}
	return look
}

// The styles of what the selected box depends on, and of what depends on it.
const upstreamStyle, downstreamStyle = widget.Read, widget.Warning

func (v *graphView) arrowStyle(arrow *diagram.Arrow) widget.Style {
	switch {
	case arrow.InCycle:
		return widget.Failure
	case arrow.To == v.box || v.upstream[arrow.To]:
		return upstreamStyle
	case arrow.From == v.box || v.downstream[arrow.From]:
		return downstreamStyle
	}
	return widget.Border
}

func (v *graphView) emphasis(edge, picked int) layout.Emphasis {
	switch {
	case edge == picked:
		return layout.Picked
	case v.arrowStyle(v.sheet.picture.Arrows[edge]) != widget.Border:
		return layout.Lit
	}
	return layout.Normal
}

func (v *graphView) cellStyle(cell layout.Cell, picked int) widget.Style {
	switch {
	case cell.Kind == layout.Blank:
		return widget.Plain
	case cell.Kind == layout.Line && cell.Index == picked:
		return v.arrowStyle(v.sheet.picture.Arrows[cell.Index]) | widget.Bold
	case cell.Kind == layout.Line:
		return v.arrowStyle(v.sheet.picture.Arrows[cell.Index])
	case cell.Kind == layout.Frame:
		return v.frameStyle(v.sheet.picture.Boxes[cell.Index])
	}
	return v.textStyle(v.sheet.picture.Boxes[cell.Index])
}

func (v *graphView) frameStyle(box *diagram.Box) widget.Style {
	switch {
	case box == v.box:
		return widget.Accent | widget.Bold
	case v.Playback.Applying():
		return v.progressStyle(box)
	case box.InCycle:
		return widget.Failure
	case v.upstream[box]:
		return upstreamStyle
	case v.downstream[box]:
		return downstreamStyle
	}
	return widget.Border
}

// textStyle has the colour of the box's action. The selection, its upstream and its downstream are bold.
func (v *graphView) textStyle(box *diagram.Box) widget.Style {
	lit := box == v.box || v.upstream[box] || v.downstream[box]
	if v.Tab.Query != "" {
		lit = slices.Contains(v.matches, box)
	}
	style := widget.Plain
	if len(box.Shares) > 0 {
		style = shell.Styles[tally.KindOf(box.Shares[0].Change)]
	} else if !lit || box.Faint() {
		style = widget.Muted
	}
	if v.Playback.Applying() {
		style = v.progressStyle(box)
	} else if lit {
		style |= widget.Bold
	}
	if box == v.box {
		style |= widget.Selected
	}
	return style
}
