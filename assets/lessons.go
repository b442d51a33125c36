package assets

import (
	"embed"
	"io/fs"
)

//go:embed lessons exercises syllabus.hcl
var course embed.FS

// Lessons holds a folder for each lesson. docs/development/course.md describes what is in one.
func Lessons() fs.FS {
	folder, _ := fs.Sub(course, "lessons")
	return folder
}

// Course holds the lessons, a folder for each exercise under exercises/, and syllabus.hcl, which puts them in order.
func Course() fs.FS { return course }
