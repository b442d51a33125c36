package graphview

import (
	"fmt"

	"planwalk/graph/apply"
	"planwalk/internal/diagram"
	"planwalk/internal/schedule"
	"planwalk/tui/internal/shell"
	"planwalk/tui/widget"
)

// boxProgress says how far the apply is with a box: "2 running: create". It is nil if the box has no operations.
func (v *graphView) boxProgress(box *diagram.Box) widget.Line {
	line, known := v.progressOf[box]
	if known || !v.Playback.Applying() {
		return line
	}
	var all schedule.Tally
	for _, block := range box.Blocks {
		for status, count := range v.Playback.Progress(block) {
			all[status] += count
		}
	}
	if line = shell.StateLine(all); line != nil {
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

func (v *graphView) runningAction(box *diagram.Box) string {
	action := ""
	for _, block := range box.Blocks {
		for _, lane := range v.Playback.Lanes[block] {
			for _, run := range lane.Runs {
				switch {
				case run.StatusAfter(v.Playback.Step) != apply.Running:
				case action == "":
					action = string(run.Action)
				case action != string(run.Action):
					return "mixed"
				}
			}
		}
	}
	return v.Analysis.Text(action)
}

func (v *graphView) progressStyle(box *diagram.Box) widget.Style {
	if state := v.boxProgress(box); state != nil {
		return state[0].Style
	}
	return widget.Border
}
