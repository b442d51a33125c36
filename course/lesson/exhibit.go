package lesson

import (
	"fmt"
	"io/fs"
	"strings"

	"planwalk/display"
	"planwalk/loader/config"
)

// recordedWith is the Terraform that the runs are confirmed against, which a test holds.
const recordedWith = "1.15.5"

// Exhibit is text that is shown beside a page or a question.
type Exhibit struct {
	// Kind is "hcl" for code, "run" for commands and their output, "text" for prose with code between backticks,
	// "file" for a file to stand beside the code, or "console" for expressions, one a line, that are yet to be evaluated.
	Kind        string
	Title, Text string
}

func runExhibit(run string) *Exhibit {
	return &Exhibit{"run", "Terraform " + recordedWith + ", abridged", shownRun(run)}
}

func (l *Lesson) exhibitOf(fence markdownFence) (*Exhibit, error) {
	switch fence.Kind {
	case "run":
		return runExhibit(fence.Content), nil
	case "console":
		return &Exhibit{fence.Kind, "Console", fence.Content}, nil
	case "hcl", "text":
		return &Exhibit{fence.Kind, fence.Name, fence.Content}, nil
	case "file":
		text, err := fs.ReadFile(l.folder, fence.Name)
		return &Exhibit{fence.Kind, fence.Name, string(text)}, err
	case "versions":
		verdicts, err := config.ResolveVersions(fence.Name, strings.Fields(fence.Content))
		var rows [][]string
		for _, verdict := range verdicts {
			mark := "✗"
			if verdict.Chosen {
				mark = "▶"
			} else if verdict.Allowed {
				mark = "✓"
			}
			rows = append(rows, []string{mark, verdict.Version, verdict.Why})
		}
		return &Exhibit{"text", "Resolving " + fence.Name, strings.Join(display.Table(rows), "\n")}, err
	}
	return nil, fmt.Errorf("there is no kind of fenced block %q", fence.Kind)
}
