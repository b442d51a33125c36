package files

import (
	"maps"
	"sync"
)

// Footprint records what has been asked of a tree, so that one can tell whether an edit could change the outcome.
// A file that was looked for and not found counts too. It is safe for concurrent use.
type Footprint struct {
	mutex sync.Mutex
	paths map[string]bool
}

// Recording is the tree that notes all that is asked of it in a footprint.
func (t *Tree) Recording(footprint *Footprint) *Tree {
	recording := *t
	recording.footprint = footprint
	return &recording
}

func (f *Footprint) add(absolute string, listed bool) {
	if f == nil {
		return
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.paths == nil {
		f.paths = map[string]bool{}
	}
	f.paths[absolute] = f.paths[absolute] || listed
}

// Paths maps each absolute path to whether it is a folder that was listed.
func (f *Footprint) Paths() map[string]bool {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return maps.Clone(f.paths)
}

// Lists reports whether a folder was listed.
func (f *Footprint) Lists(dir string) bool {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return f.paths[dir]
}

// Include adds all that another footprint has so far.
func (f *Footprint) Include(other *Footprint) {
	for absolute, listed := range other.Paths() {
		f.add(absolute, listed)
	}
}
