// Package quietstart keeps libraries from looking for programs while they are initialised, which every command would pay for.
// Lip Gloss would run `tmux info` for a writer that we never use, and the text field of Bubbles would search PATH for five
// clipboard programs, which is slow where PATH holds network or Windows folders.
//
// Go initialises the first package, in the order of import paths, whose imports are ready. This one imports only syscall, so it
// comes before time, hence before os, and hence before any such library. It must import nothing else.
package quietstart

import "syscall"

var path, hasPath = syscall.Getenv("PATH")

func init() {
	if hasPath {
		_ = syscall.Setenv("PATH", "")
	}
}

// End puts PATH back. It is the first thing that main calls.
func End() {
	if hasPath {
		_ = syscall.Setenv("PATH", path)
	}
}
