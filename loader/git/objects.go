package git

import (
	"bufio"
	"bytes"
	"context"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"os/exec"
	"sync"

	"planwalk/loader/files"
	"planwalk/model"
)

var errNotFetched = fmt.Errorf("%w; the clone may be partial", files.ErrNotAtHand)

// objectReader reads objects through one `git cat-file`, which it starts when it is first needed.
type objectReader struct {
	dir string

	mutex   sync.Mutex
	process *exec.Cmd
	ask     io.WriteCloser
	answer  *bufio.Reader
	closed  bool
	folders map[string]map[string]treeEntry
}

// treeEntry is one name within a folder of a commit.
type treeEntry struct {
	hash string
	kind entryKind
}

// entryKind is a mode as git writes it.
type entryKind string

const (
	folderEntry    entryKind = "40000"
	linkEntry      entryKind = "120000"
	submoduleEntry entryKind = "160000"
)

func (o *objectReader) blob(hash string) ([]byte, error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return o.read(hash)
}

// folder lists a tree object. Commits share most of theirs, so each is kept.
func (o *objectReader) folder(hash string) (map[string]treeEntry, error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if entries, seen := o.folders[hash]; seen {
		return entries, nil
	}
	data, err := o.read(hash)
	if err != nil {
		return nil, err
	}
	entries, hashBytes := map[string]treeEntry{}, len(hash)/2
	for len(data) > 0 {
		header, rest, _ := bytes.Cut(data, []byte{0})
		mode, name, _ := bytes.Cut(header, []byte(" "))
		if len(rest) < hashBytes {
			return nil, fmt.Errorf("git's tree %s is damaged", hash)
		}
		entries[string(name)] = treeEntry{hex.EncodeToString(rest[:hashBytes]), entryKind(bytes.TrimLeft(mode, "0"))}
		data = rest[hashBytes:]
	}
	if o.folders == nil {
		o.folders = map[string]map[string]treeEntry{}
	}
	o.folders[hash] = entries
	return entries, nil
}

func (o *objectReader) read(hash string) ([]byte, error) {
	if err := o.start(); err != nil {
		return nil, err
	}
	data, err := o.exchange(hash)
	if err != nil { // The rest of the answer may still be on its way.
		o.stop()
	}
	return data, err
}

func (o *objectReader) exchange(hash string) ([]byte, error) {
	if _, err := fmt.Fprintln(o.ask, hash); err != nil {
		return nil, err
	}
	header, _ := o.answer.ReadString('\n')
	var kind string
	var size int
	if _, err := fmt.Sscanf(header, hash+" %s %d", &kind, &size); err != nil {
		return nil, errNotFetched
	}
	if size > model.MaxFileBytes {
		return nil, model.ErrFileSize
	}
	data := make([]byte, size+len("\n"))
	_, err := io.ReadFull(o.answer, data)
	return data[:size], err
}

func (o *objectReader) start() (err error) {
	if o.closed {
		return fs.ErrClosed
	}
	if o.process != nil {
		return nil
	}
	process := command(context.Background(), o.dir, "cat-file", "--batch")
	if o.ask, err = process.StdinPipe(); err != nil {
		return err
	}
	output, err := process.StdoutPipe()
	if err != nil {
		return err
	}
	if err := process.Start(); err != nil {
		return err
	}
	o.process, o.answer = process, bufio.NewReader(output)
	return nil
}

func (o *objectReader) stop() {
	if o.process != nil {
		_ = o.process.Process.Kill()
		_ = o.process.Wait()
		o.process = nil
	}
}

func (o *objectReader) close() {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.stop()
	o.closed = true
}
