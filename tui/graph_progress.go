package tui

import (
	"fmt"

	"planwalk/analysis"
	"planwalk/graph/apply"
	"planwalk/tui/widget"
)

// boxProgress says how far the apply is with a box: "2 running: create". It is nil if the box has no operations.
func (v *graphView) boxProgress(box *analysis.Box) widget.Line {
	line, known := v.progressOf[box]
	if known || !v.applying() {
		return line
	}
	var all analysis.Tally
	for _, block := range box.Blocks {
		for status, count := range v.progress(block) {
			all[status] += count
		}
	}
	if line = stateLine(all); line != nil {
		style := line[0].Style
		if all[apply.Running] > 0 && all[apply.Failed] == 0 {
			line = line.Add(style, ": "+v.runningAction(box))
		} else if done := all[apply.Done]; done > 0 && done < all.Total() {
			line = line.Add(style, fmt.Sprintf(", %d done", done))
		}
	}
	v.progressOf[box] = line
	return line
}

func (v *graphView) runningAction(box *analysis.Box) string {
	action := ""
	for _, block := range box.Blocks {
		for _, lane := range v.playback.lanes[block] {
			for _, run := range lane.Runs {
				switch {
				case run.StatusAfter(v.playback.step) != apply.Running:
				case action == "":
					action = string(run.Action)
				case action != string(run.Action):
					return "mixed"
				}
			}
		}
	}
	return v.analysis.Text(action)
}

func (v *graphView) progressStyle(box *analysis.Box) widget.Style {
	if state := v.boxProgress(box); state != nil {
		return state[0].Style
	}
	return widget.Border
}
