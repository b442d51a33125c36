package learn

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"

	"planwalk/loader/files"
)

// progressVersion is the format that this release writes. docs/learn.md describes it.
const progressVersion = 1

const examsKept = 100

// Score is how a round of questions went.
type Score struct {
	Right int `json:"right"`
	Asked int `json:"asked"`
}

func (s Score) String() string { return fmt.Sprintf("%d of %d", s.Right, s.Asked) }

// ExamResult is one exam that was taken to its end.
type ExamResult struct {
	Seed uint32 `json:"seed"`
	Score
}

// record is the content of the progress file.
type record struct {
	Version int `json:"version"`
	// Lessons holds the best score of each finished lesson, those that this release lacks too.
	Lessons map[string]Score `json:"lessons"`
	Exams   []ExamResult     `json:"exams"`
}

// Progress is what the learner has finished. Trouble with its file costs only the saving.
type Progress struct {
	record
	file string
}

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
	p := &Progress{file: file}
	stored, notice, err := p.read()
	p.record = stored
	return p, errors.Join(notice, notSaved(err))
}

// FinishLesson records a lesson's score, unless an earlier one was better.
func (p *Progress) FinishLesson(id string, score Score) error {
	return p.update(func(r *record) {
		if best := r.Lessons[id]; score.Right*best.Asked >= best.Right*score.Asked {
			r.Lessons[id] = score
		}
	})
}

// FinishExam records an exam's result.
func (p *Progress) FinishExam(result ExamResult) error {
	return p.update(func(r *record) { r.Exams = append(r.Exams[max(0, len(r.Exams)+1-examsKept):], result) })
}

// update starts from the file as it is now, since planwalk may be open in another terminal too.
func (p *Progress) update(change func(*record)) error {
	change(&p.record)
	stored, notice, err := p.read()
	if err == nil {
		change(&stored)
		err = p.write(stored)
	}
	return errors.Join(notice, notSaved(err))
}

func notSaved(cause error) error {
	if cause == nil {
		return nil
	}
	return fmt.Errorf("progress is not saved: %w", cause)
}

// read gives an empty record where there is none to be had. After an error the file must be left as it is.
func (p *Progress) read() (stored record, notice, err error) {
	empty := record{Version: progressVersion, Lessons: map[string]Score{}, Exams: []ExamResult{}}
	if p.file == "" {
		return empty, nil, errors.New("there is no home folder. Set XDG_STATE_HOME")
	}
	data, err := files.New(os.DirFS(filepath.Dir(p.file)), ".", "").ReadText(filepath.Base(p.file))
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		return empty, nil, nil
	case err != nil:
		return empty, nil, fmt.Errorf("in %s: %w", filepath.Dir(p.file), err)
	}
	stored = empty
	stored.Version, stored.Lessons = 0, map[string]Score{}
	damage := json.Unmarshal(data, &stored)
	switch {
	case stored.Version > progressVersion:
		return empty, nil, fmt.Errorf("%s is from a newer planwalk (format %d), and is left as it is. Upgrade to use it", p.file, stored.Version)
	case damage == nil && stored.Version == progressVersion && stored.Lessons != nil:
		return stored, nil, nil
	}
	aside, err := p.moveAside()
	if err != nil {
		return empty, nil, fmt.Errorf("%s is damaged, and cannot be moved aside: %w", p.file, err)
	}
	return empty, fmt.Errorf("%s was damaged, so progress starts afresh. It is kept as %s", p.file, filepath.Base(aside)), nil
}

func (p *Progress) moveAside() (string, error) {
	for n := 1; ; n++ {
		aside := fmt.Sprintf("%s.damaged-%d", p.file, n)
		if _, err := os.Lstat(aside); err != nil {
			return aside, os.Rename(p.file, aside)
		}
	}
}

// write puts a whole new file in the old one's place, so that a crash leaves one or the other.
func (p *Progress) write(r record) error {
	data, err := json.MarshalIndent(r, "", "  ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(p.file), 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(p.file), ".progress-*")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	_, err = draft.Write(append(data, '\n'))
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), p.file)
}
