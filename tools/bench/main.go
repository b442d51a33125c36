//go:build unix

// Bench measures planwalk beside jq and terraform in one run, and prints a Markdown table.
// It exits 1 if a target is missed. Run it from the top of the repository, on an idle machine.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"time"
)

const mebibyte = 1 << 20

func main() {
	runs := flag.Int("runs", 5, "runs of each planwalk command; the median counts")
	flag.Parse()
	dir, err := os.MkdirTemp("", "planwalk-bench")
	if err != nil {
		log.Fatal(err)
	}
	b := &bench{dir: dir, runs: *runs}
	b.prepare()
	b.compare()
	if err := errors.Join(b.err, os.RemoveAll(dir)); err != nil {
		log.Fatal(err)
	}
	if b.missed {
		os.Exit(1)
	}
}

// bench keeps the first error, after which it does nothing more.
type bench struct {
	dir    string
	runs   int
	err    error
	missed bool
}

type cost struct {
	time   time.Duration
	memory int64
}

func (c cost) String() string {
	return fmt.Sprintf("%s, %d MiB", c.time.Round(time.Millisecond), c.memory/mebibyte)
}

func (c cost) over(other cost) float64 { return c.time.Seconds() / other.time.Seconds() }

func (b *bench) path(name string) string { return filepath.Join(b.dir, name) }

func (b *bench) prepare() {
	b.err = errors.Join(
		writePlan(b.path("plan.json"), 22_000),
		writeLayers(b.path("small"), 5_000),
		writeLayers(b.path("large"), 50_000),
		writeSplat(b.path("splat"), 10_000),
	)
	b.measure(1, "go", "build", "-o", b.path("planwalk"), ".")
}

func (b *bench) compare() {
	planwalk := func(args ...string) cost { return b.measure(b.runs, b.path("planwalk"), args...) }
	fmt.Println("| Work | planwalk | Beside | Ratio | Target | Met |\n| --- | --- | --- | --- | --- | --- |")

	// The two take turns, so that a machine whose speed drifts slows both alike.
	var lists, jqs []cost
	for range b.runs {
		lists = append(lists, b.measure(1, b.path("planwalk"), "list", b.path("plan.json")))
		jqs = append(jqs, b.measure(1, "jq", "length", b.path("plan.json")))
	}
	list, jq := median(lists), median(jqs)
	b.row("`list`, a 100 MB plan", list, "`jq length`: "+jq.String(), jq.over(list), "6× as fast, in 200 MiB", jq.over(list) >= 6 && list.memory <= 200*mebibyte)

	b.measure(1, "terraform", "-chdir="+b.path("small"), "init")
	small, real := planwalk("simulate", b.path("small")), b.measure(1, "terraform", "-chdir="+b.path("small"), "plan")
	b.row("`simulate`, 5,000 instances", small, "`terraform plan`: "+real.String(), real.over(small), "50× as fast", real.over(small) >= 50)

	large := planwalk("simulate", b.path("large"))
	b.row("`simulate`, 50,000 instances", large, "the row above", large.over(small), "at most 13×, in 1 GiB", large.over(small) <= 13 && large.memory <= 1024*mebibyte)

	splat := planwalk("list", b.path("splat"))
	b.row("10,000 of `element(a[*].id, count.index)`", splat, "", 0, "under 1 s", splat.time < time.Second)

	version := planwalk("version")
	b.row("`version`", version, "", 0, "under 15 ms", version.time < 15*time.Millisecond)
}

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

// measure gives the median wall time of a command, and the peak memory of that run.
func (b *bench) measure(runs int, program string, args ...string) cost {
	costs := make([]cost, runs)
	for i := range costs {
		if b.err != nil {
			return cost{}
		}
		command := exec.Command(program, args...)
		command.Env = append(os.Environ(), "CHECKPOINT_DISABLE=1")
		start := time.Now()
		if err := command.Run(); err != nil {
			b.err = fmt.Errorf("%s: %w", command, err)
			return cost{}
		}
		costs[i] = cost{time.Since(start), command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss}
		if runtime.GOOS != "darwin" { // Elsewhere it is in KiB.
			costs[i].memory *= 1024
		}
	}
	return median(costs)
}

func median(costs []cost) cost {
	slices.SortFunc(costs, func(a, b cost) int { return int(a.time - b.time) })
	return costs[len(costs)/2]
}
