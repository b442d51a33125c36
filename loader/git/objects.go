package git

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/hex"
	"fmt"
	"io"
	"sync"

	"planwalk/loader/files"
	"planwalk/model"
)

var errNotFetched = fmt.Errorf("%w; the clone may be partial", files.ErrNotAtHand)

// objectReader reads objects through one `git cat-file`.
type objectReader struct {
	stored server

	mutex   sync.Mutex
	folders map[string]map[string]treeEntry

	// blobs are those that were read last, of keptBytes in all. Hundreds of stacks may each read one file.
	keeping   sync.Mutex
	blobs     map[string][]byte
	keptBytes int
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
	programEntry   entryKind = "100755"
	linkEntry      entryKind = "120000"
	submoduleEntry entryKind = "160000"
)

// blob gives an object's content, which must not be altered.
func (o *objectReader) blob(hash string) ([]byte, error) {
	o.keeping.Lock()
	defer o.keeping.Unlock()
	if data, isKept := o.blobs[hash]; isKept {
		return data, nil
	}
	data, err := o.read(hash)
	if err != nil {
		return nil, err
	}
	if o.keptBytes += len(data); o.blobs == nil || o.keptBytes > 2*model.MaxFileBytes {
		o.blobs, o.keptBytes = map[string][]byte{}, len(data)
	}
	o.blobs[hash] = data
	return data, nil
}

func (o *objectReader) read(hash string) (data []byte, err error) {
	var missing error
	err = o.stored.ask(hash+"\n", func(answer *bufio.Reader) error {
		header, err := answer.ReadString('\n')
		if err != nil {
			return errNotFetched
		}
		var kind string
		var size int
		if fields, _ := fmt.Sscanf(header, hash+" %s %d", &kind, &size); fields < 2 {
			missing = errNotFetched
			return nil
		}
		if size > model.MaxFileBytes {
			return model.ErrFileSize
		}
		data = make([]byte, size+len("\n"))
		_, err = io.ReadFull(answer, data)
		data = data[:size]
		return err
	})
	return data, cmp.Or(err, missing)
}

// rootOf gives the hash of a commit's tree.
func (o *objectReader) rootOf(commit string) (root string, err error) {
	text, err := o.blob(commit)
	if err == nil {
		_, err = fmt.Sscanf(string(text), "tree %s", &root)
	}
	return root, err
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
