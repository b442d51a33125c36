package exercise

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"planwalk/display"
	"planwalk/loader"
)

// sheet holds the task, and tells a folder in which an exercise was begun from any other.
const sheet = "EXERCISE.md"

func (e *Exercise) mark() string { return "<!-- planwalk exercise: " + e.Name + " -->" }

// Begin writes the starter into a folder that is new or empty. In one where this exercise was begun it writes nothing, and
// reports false. Any other folder is an error.
func (e *Exercise) Begin(ctx context.Context, dir string) (written bool, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, fmt.Errorf("%w. An exercise needs a new or empty folder", err)
	}
	if len(entries) > 0 {
		if text, _ := loader.ReadText(ctx, filepath.Join(dir, sheet)); strings.Contains(string(text), e.mark()) {
			return false, nil
		}
		return false, fmt.Errorf("%s is not empty, and %s was not begun in it. Nothing was written. Name a new or empty folder", dir, e.Name)
	}
	// Each file is opened so that it fails if it exists, since the folder may have been filled in the meantime.
	if err := os.CopyFS(dir, e.part("start")); err != nil {
		return false, err
	}
	file, err := os.OpenFile(filepath.Join(dir, sheet), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return false, err
	}
	_, err = file.WriteString(e.sheetText())
	return true, errors.Join(err, file.Close())
}

func (e *Exercise) sheetText() string {
	lines := append([]string{e.mark(), "# " + e.Title, ""}, display.Wrap(e.Task, 80)...)
	lines = append(lines, "")
	for _, goal := range e.Goals {
		lines = append(lines, "- "+goal.Text)
	}
	return strings.Join(append(lines, "", "To go on, in this folder: `planwalk learn --practice "+e.Name+" .`", ""), "\n")
}

// Watch reports each save in a folder, or in those below it, until ctx ends. It is nil if they cannot be watched.
func Watch(ctx context.Context, dir string) <-chan struct{} {
	const mostFiles = 1000
	dir, _ = filepath.Abs(dir)
	return loader.WatchFolders(ctx, func() []string {
		folders := []string{dir}
		names, _ := loader.FilesBelow(ctx, os.DirFS(dir), mostFiles)
		for _, name := range names {
			folders = append(folders, filepath.Join(dir, filepath.Dir(name)))
		}
		return folders
	})
}
