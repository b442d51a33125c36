package progress

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"planwalk/loader/files"
)

// patience is how long a save waits for another planwalk to finish its own.
var patience = 5 * time.Second

var (
	errNoHome  = errors.New("there is no home folder. Set XDG_STATE_HOME")
	errDamaged = errors.New("it is damaged")
)

// read gives an empty record where there is none to be had.
func read(file string) (record, error) {
	if file == "" {
		return newRecord(), errNoHome
	}
	data, err := files.New(os.DirFS(filepath.Dir(file)), ".", "").ReadText(filepath.Base(file))
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		return newRecord(), nil
	case err != nil:
		return newRecord(), fmt.Errorf("in %s: %w", filepath.Dir(file), err)
	}
	stored := newRecord()
	stored.Version = 0
	damage := json.Unmarshal(data, &stored)
	switch {
	case stored.Version > version:
		return newRecord(), fmt.Errorf("%s is from a newer planwalk (format %d), and is left as it is. Upgrade to use it", file, stored.Version)
	case damage != nil || stored.Version < 1 || stored.Lessons == nil || stored.Questions == nil || stored.Exercises == nil:
		return newRecord(), errDamaged
	}
	// Format 1 is format 2 without questions, mocks and exercises, which start empty.
	stored.Version = version
	return stored, nil
}

// rewrite applies changes to the file as it is now. It holds a lock from the read to the write, since planwalk may be
// open in another terminal too. The system drops the lock of a process that dies.
func rewrite(file string, changes []func(*record)) (stored record, notice, err error) {
	if file == "" {
		return stored, nil, errNoHome
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		return stored, nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	lock := flock.New(file + ".lock")
	if _, err := lock.TryLockContext(ctx, time.Millisecond); errors.Is(err, context.DeadlineExceeded) {
		return stored, nil, fmt.Errorf("another planwalk holds %s", lock.Path())
	} else if err != nil {
		return stored, nil, err
	}
	defer func() { _ = lock.Unlock() }()
	if stored, err = read(file); errors.Is(err, errDamaged) {
		aside, err := moveAside(file)
		if err != nil {
			return stored, nil, fmt.Errorf("%s is damaged, and cannot be moved aside: %w", file, err)
		}
		notice = fmt.Errorf("%s was damaged, so progress starts afresh. It is kept as %s", file, filepath.Base(aside))
	} else if err != nil {
		return stored, nil, err
	}
	for _, change := range changes {
		change(&stored)
	}
	return stored, notice, write(file, stored)
}

func moveAside(file string) (string, error) {
	for n := 1; ; n++ {
		aside := fmt.Sprintf("%s.damaged-%d", file, n)
		if _, err := os.Lstat(aside); err != nil {
			return aside, os.Rename(file, aside)
		}
	}
}

// write puts a whole new file in the old one's place, so that a crash leaves one or the other.
func write(file string, r record) error {
	data, err := json.MarshalIndent(r, "", "  ")
	if err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(file), ".progress-*")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	_, err = draft.Write(append(data, '\n'))
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), file)
}
