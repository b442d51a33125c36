package learn

import (
	"os"
	"path/filepath"
	"runtime"

	"planwalk/learn/internal/progress"
)

// Progress is what the learner has done. Trouble with its file costs only the saving.
type Progress struct{ progress.Store }

type (
	// Score is how a round of questions went.
	Score = progress.Score
	// ExamResult is one exam that was taken to its end.
	ExamResult = progress.ExamResult
)

// ProgressFile is where progress is kept, or "" if the user has no state folder.
func ProgressFile() string {
	dir := os.Getenv("XDG_STATE_HOME")
	if !filepath.IsAbs(dir) {
		home, err := os.UserHomeDir()
		switch {
		case runtime.GOOS == "windows":
			dir = os.Getenv("LocalAppData")
		case err != nil:
			return ""
		case runtime.GOOS == "darwin":
			dir = filepath.Join(home, "Library", "Application Support")
		default:
			dir = filepath.Join(home, ".local", "state")
		}
	}
	if dir == "" {
		return ""
	}
	return filepath.Join(dir, "planwalk", "progress.json")
}

// OpenProgress reads the file. The progress is always usable; an error is for the learner to read.
func OpenProgress(file string) (*Progress, error) {
	store, err := progress.Open(file)
	return &Progress{*store}, err
}
