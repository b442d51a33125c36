package eval

import "testing"

// LimitMemory lowers the bound on memory for one test.
func LimitMemory(t *testing.T, bytes uint64) {
	usual := maxMemory
	maxMemory = bytes
	t.Cleanup(func() { maxMemory = usual })
}
