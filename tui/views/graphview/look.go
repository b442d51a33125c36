package graphview

import (
	"planwalk/display"
	"planwalk/graph/apply"
	"planwalk/inspect/diagram"
	"planwalk/inspect/schedule"
	"planwalk/tui/shell"
	"planwalk/tui/widget"
)

// The styles of what the selected box needs, and of what needs it.
const upstreamStyle, downstreamStyle = widget.Read, widget.Warning

// highlight says how each box and arrow of the picture stands to the selection, the search and the apply.
type highlight struct {
	shell    shell.Host
	playback *shell.Playback
	scope    *scope
	// needs and neededBy are the diagram's boxes, beyond the selected one. upstream and downstream are what holds them in the picture.
	needs, neededBy      map[*diagram.Box]bool
	upstream, downstream map[*diagram.Box]bool
	// matches are the diagram's boxes that the search finds, and matched is what holds them.
	matches []*diagram.Box
	matched map[*diagram.Box]bool
	// progressOf holds, for one frame, how far the apply is with each box in view.
	progressOf map[*diagram.Box]widget.Line
}

func (h *highlight) match() {
	h.matches = nil
	if h.shell.Query() != "" {
		h.matches = shell.Matching(h.shell, h.scope.diagram.Boxes, func(box *diagram.Box) string { return h.shell.Analysis().Text(box.Node.String()) })
	}
}

func (h *highlight) set(needs, neededBy map[*diagram.Box]bool) {
	for _, own := range h.scope.box.Parts() {
		delete(needs, own)
		delete(neededBy, own)
	}
	holders := func(boxes map[*diagram.Box]bool) map[*diagram.Box]bool {
		held := map[*diagram.Box]bool{}
		for box := range boxes {
			held[h.scope.picture.Holder(box)] = true
		}
		return held
	}
	h.needs, h.neededBy, h.upstream, h.downstream, h.matched = needs, neededBy, holders(needs), holders(neededBy), map[*diagram.Box]bool{}
	for _, box := range h.matches {
		h.matched[h.scope.picture.Holder(box)] = true
	}
}

func (h *highlight) counts() widget.Line {
	return upstreamStyle.Line(display.Format("needs %d", len(h.needs))).Add(widget.Muted, display.Lit(" · ")).Add(downstreamStyle, display.Format("needed by %d", len(h.neededBy)))
}

func (h *highlight) arrowStyle(arrow *diagram.Arrow) widget.Style {
	switch selected := h.scope.box; {
	case arrow.InCycle:
		return widget.Failure
	case arrow.To == selected || h.upstream[arrow.To]:
		return upstreamStyle
	case arrow.From == selected || h.downstream[arrow.From]:
		return downstreamStyle
	}
	return widget.Border
}

func (h *highlight) frameStyle(box *diagram.Box) widget.Style {
	switch {
	case box == h.scope.box:
		return widget.Accent | widget.Bold
	case h.playback.Applying():
		return h.progressStyle(box)
	case box.InCycle:
		return widget.Failure
	case h.upstream[box]:
		return upstreamStyle
	case h.downstream[box]:
		return downstreamStyle
	}
	return widget.Border
}

// textStyle has the colour of the box's action. The selection, its upstream and its downstream are bold.
func (h *highlight) textStyle(box *diagram.Box) widget.Style {
	lit := box == h.scope.box || h.upstream[box] || h.downstream[box]
	if h.shell.Query() != "" {
		lit = h.matched[box]
	}
	style := widget.Plain
	if len(box.Shares) > 0 {
		style = shell.Styles[display.KindOf(box.Shares[0].Change)]
	} else if !lit || box.Faint() {
		style = widget.Muted
	}
	if h.playback.Applying() {
		style = h.progressStyle(box)
	} else if lit {
		style |= widget.Bold
	}
	return style
}

// progress says how far the apply is with a box: "2 running: create". It is nil if the box has no operations.
func (h *highlight) progress(box *diagram.Box) widget.Line {
	line, known := h.progressOf[box]
	if known || !h.playback.Applying() {
		return line
	}
	var all schedule.Tally
	for _, block := range box.Blocks {
		for status, count := range h.playback.Progress(block) {
			all[status] += count
		}
	}
	if line = shell.StateLine(all); line != nil {
		style := line[0].Style
		if all[apply.Running] > 0 && all[apply.Failed] == 0 {
			line = line.Add(style, display.Format(": %s", h.runningAction(box)))
		} else if done := all[apply.Done]; done > 0 && done < all.Total() {
			line = line.Add(style, display.Format(", %d done", done))
		}
	}
	h.progressOf[box] = line
	return line
}

func (h *highlight) runningAction(box *diagram.Box) display.Text {
	action, clock := "", h.playback
	for _, block := range box.Blocks {
		for _, lane := range clock.Simulation().Lanes[block] {
			for _, run := range lane.Runs {
				switch {
				case run.StatusAfter(clock.Step()) != apply.Running:
				case action == "":
					action = string(run.Action)
				case action != string(run.Action):
					return display.Lit("mixed")
				}
			}
		}
	}
	return h.shell.Mask().Text(action)
}

func (h *highlight) progressStyle(box *diagram.Box) widget.Style {
	if state := h.progress(box); state != nil {
		return state[0].Style
	}
	return widget.Border
}
