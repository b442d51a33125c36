package assets

import (
	"embed"
	"io/fs"
)

//go:embed lessons
var lessons embed.FS

// Lessons holds a folder for each lesson. docs/learn.md describes what is in one.
func Lessons() fs.FS {
	folder, _ := fs.Sub(lessons, "lessons")
	return folder
}
