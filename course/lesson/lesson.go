package lesson

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/gohcl"
	"github.com/hashicorp/hcl/v2/hclparse"

	"planwalk/analysis"
	"planwalk/loader"
	"planwalk/loader/config"
)

// Lesson is a small configuration, some pages about it, and questions.
type Lesson struct {
	// ID is the folder's name without its number. Progress is kept under it.
	ID, Title string
	Pages     []Page

	folder  fs.FS
	quiz    quizFile
	written []*bankQuestion
	// runs are the transcripts on its pages, by name.
	runs map[string]string
}

// quizFile is a lesson's questions.hcl.
type quizFile struct {
	// Edit says how before/ differs from after/, for questions about that change.
	Edit      string   `hcl:"edit,optional"`
	Questions []recipe `hcl:"question,block"`
}

// Read reads each folder of fsys as a lesson, in order of name.
func Read(fsys fs.FS) ([]*Lesson, error) {
	entries, err := fs.ReadDir(fsys, ".")
	if err != nil {
		return nil, err
	}
	var lessons []*Lesson
	for _, entry := range entries {
		lesson := &Lesson{ID: strings.TrimLeft(entry.Name(), "0123456789-")}
		if lesson.folder, err = fs.Sub(fsys, entry.Name()); err == nil {
			err = lesson.read()
		}
		if err != nil {
			return nil, fmt.Errorf("lesson %s: %w", entry.Name(), err)
		}
		lessons = append(lessons, lesson)
	}
	return lessons, nil
}

func (l *Lesson) read() error {
	text, err := fs.ReadFile(l.folder, "lesson.md")
	if err != nil {
		return err
	}
	if err := errors.Join(l.parsePages(text), l.readRecipes()); err != nil {
		return err
	}
	if text, err = fs.ReadFile(l.folder, bankFile); err == nil {
		l.written, err = parseBank(text, l.runs)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	ids := slices.Sorted(slices.Values(l.QuestionIDs()))
	for i := 1; i < len(ids); i++ {
		if ids[i] == ids[i-1] {
			return fmt.Errorf("two questions are called %s", ids[i])
		}
	}
	return nil
}

func (l *Lesson) readRecipes() error {
	text, err := fs.ReadFile(l.folder, "questions.hcl")
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	file, faults := hclparse.NewParser().ParseHCL(text, "questions.hcl")
	if !faults.HasErrors() {
		faults = gohcl.DecodeBody(file.Body, nil, &l.quiz)
	}
	if faults.HasErrors() {
		return faults
	}
	seen := map[string]int{}
	for i, r := range l.quiz.Questions {
		if kinds[r.Kind] == nil && trials[r.Kind] == nil {
			return fmt.Errorf("questions.hcl: there is no kind of question %q", r.Kind)
		}
		if seen[r.Kind]++; r.Name == "" {
			l.quiz.Questions[i].Name = strings.TrimSuffix(fmt.Sprintf("%s-%d", r.Kind, seen[r.Kind]), "-1")
		}
	}
	return nil
}

// Find picks a lesson by its name or its number.
func Find(lessons []*Lesson, name string) (*Lesson, error) {
	if n, err := strconv.Atoi(name); err == nil && n >= 1 && n <= len(lessons) {
		return lessons[n-1], nil
	}
	var names []string
	for _, lesson := range lessons {
		names = append(names, lesson.ID)
	}
	if i := slices.Index(names, strings.ReplaceAll(name, "_", "-")); i >= 0 {
		return lessons[i], nil
	}
	return nil, fmt.Errorf("there is no lesson %q.%s `planwalk learn --list` names them all", name, config.DidYouMean(name, names))
}

// Open predicts the lesson's plan, from before/ if it has one. The context bounds all later evaluation too.
func (l *Lesson) Open(ctx context.Context) (*analysis.Analysis, error) { return l.open(ctx, "") }

func (l *Lesson) open(ctx context.Context, before string) (*analysis.Analysis, error) {
	input, err := loader.LoadExample(ctx, l.folder, l.ID)
	if err != nil {
		return nil, err
	}
	return analysis.Open(ctx, input, analysis.Options{Before: before})
}

// stage works out one of the lesson's scenarios. A change starts from after/ as if that had been applied.
func (l *Lesson) stage(ctx context.Context, s scenario) (*scene, error) {
	before := ""
	if s.changes() {
		before = analysis.NoBefore
	}
	base, err := l.open(ctx, before)
	if err != nil {
		return nil, err
	}
	staged, err := stage(base, s)
	if err == nil && !s.changes() && l.quiz.Edit != "" {
		staged.premise = strings.TrimSpace(l.quiz.Edit + " " + staged.failureWords())
	}
	return staged, err
}
