//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// bench keeps the first error, after which it does nothing more.
type bench struct {
	dir    string
	runs   int
	err    error
	missed bool
}

type cost struct {
	// time is by the clock, and busy is that of all cores together.
	time, busy time.Duration
	memory     int64
}

func (c cost) String() string {
	return fmt.Sprintf("%s, %d MiB", c.time.Round(time.Millisecond), c.memory/mebibyte)
}

func (c cost) over(other cost) float64 { return c.time.Seconds() / other.time.Seconds() }

func (b *bench) path(name string) string { return filepath.Join(b.dir, name) }

func (b *bench) row(work string, own cost, beside string, ratio float64, target string, met bool) {
	if b.err != nil {
		return
	}
	times := ""
	if ratio > 0 {
		times = fmt.Sprintf("%.1f×", ratio)
	}
	b.missed = b.missed || !met
	fmt.Printf("| %s | %s | %s | %s | %s | %s |\n", work, own, beside, times, target, map[bool]string{true: "yes", false: "no"}[met])
}

func median(costs []cost) cost {
	slices.SortFunc(costs, func(a, b cost) int { return int(a.time - b.time) })
	return costs[len(costs)/2]
}

const mebibyte = 1 << 20

// command is a program and its arguments.
type command []string

func (b *bench) planwalk(args ...string) command { return append(command{b.path("planwalk")}, args...) }

// inTurns gives the median cost of each command. They take turns, so that a machine whose speed drifts slows all alike.
func (b *bench) inTurns(commands ...command) []cost {
	runs := make([][]cost, len(commands))
	for range b.runs {
		for i, each := range commands {
			runs[i] = append(runs[i], b.run(each))
		}
	}
	medians := make([]cost, len(commands))
	for i := range runs {
		medians[i] = median(runs[i])
	}
	return medians
}

// run gives a command's wall time and peak memory.
func (b *bench) run(words command) cost {
	if b.err != nil {
		return cost{}
	}
	process := exec.Command(words[0], words[1:]...)
	process.Env = append(os.Environ(), "CHECKPOINT_DISABLE=1")
	start := time.Now()
	if err := process.Run(); err != nil {
		b.err = fmt.Errorf("%s: %w", process, err)
		return cost{}
	}
	took := cost{time.Since(start), process.ProcessState.UserTime() + process.ProcessState.SystemTime(), process.ProcessState.SysUsage().(*syscall.Rusage).Maxrss}
	if runtime.GOOS != "darwin" { // Elsewhere it is in KiB.
		took.memory *= 1024
	}
	return took
}
