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
	"path/filepath"
	"time"
)

func main() {
	runs := flag.Int("runs", 5, "runs of each command; the median counts")
	keep := flag.String("inputs", "", "only write the inputs, into this `folder`")
	worst := flag.Int("growth", 0, "only run every command on each shape at two sizes, and print this `number` of the worst ratios")
	flag.Parse()
	if *keep != "" {
		if err := writeInputs(*keep); err != nil {
			log.Fatal(err)
		}
		return
	}
	dir, err := os.MkdirTemp("", "planwalk-bench")
	if err != nil {
		log.Fatal(err)
	}
	b := &bench{dir: dir, runs: *runs, err: writeInputs(dir)}
	b.run(command{"go", "build", "-o", b.path("planwalk"), "."})
	fmt.Println("| Work | planwalk | Beside | Ratio | Target | Met |\n| --- | --- | --- | --- | --- | --- |")
	if *worst > 0 {
		b.growth(*worst)
	} else {
		b.largePlan("flat-plan-22000", "a flat 100 MB plan")
		b.largePlan("modular-plan-25000", "a 100 MB plan with modules")
		b.configurations()
		b.repositories()
	}
	if err := errors.Join(b.err, os.RemoveAll(dir)); err != nil {
		log.Fatal(err)
	}
	if b.missed {
		os.Exit(1)
	}
}

func writeInputs(dir string) (err error) {
	for _, s := range shapes {
		for _, size := range []int{s.size, 10 * s.size} {
			err = errors.Join(err, s.write(filepath.Join(dir, s.folder(size)), size))
		}
	}
	return errors.Join(err,
		writeLayers(filepath.Join(dir, "small"), 5_000),
		writeLayers(filepath.Join(dir, "large"), 50_000),
	)
}

func (b *bench) largePlan(folder, words string) {
	plan := b.path(folder + "/plan.json")
	works := []struct {
		name   string
		args   []string
		ratio  float64
		memory int64
	}{
		{"list", []string{"list", plan}, 10, 200},
		{"list --format json", []string{"list", "--format", "json", plan}, 6, 200},
		{"why", []string{"why", plan}, 5, 200},
		{"review", []string{"review", plan}, 4, 200},
		{"simulate", []string{"simulate", plan}, 5, 200},
		{"diff", []string{"diff", plan, plan}, 1, 0},
	}
	commands := []command{{"jq", "length", plan}}
	for _, work := range works {
		commands = append(commands, b.planwalk(work.args...))
	}
	costs := b.inTurns(commands...)
	for i, work := range works {
		jq, own, target := costs[0], costs[i+1], fmt.Sprintf("%g× as fast", work.ratio)
		if work.memory > 0 {
			target += fmt.Sprintf(", in %d MiB", work.memory)
		}
		met := jq.over(own) >= work.ratio && (work.memory == 0 || own.memory <= work.memory*mebibyte)
		b.row("`"+work.name+"`, "+words, own, "`jq length`: "+jq.String(), jq.over(own), target, met)
	}
}

func (b *bench) configurations() {
	b.run(command{"terraform", "-chdir=" + b.path("small"), "init"})
	costs := b.inTurns(b.planwalk("simulate", b.path("small")), b.planwalk("simulate", b.path("large")), b.planwalk("list", b.path("splat-10000")), b.planwalk("version"))
	small, large, splat, version := costs[0], costs[1], costs[2], costs[3]
	real := b.run(command{"terraform", "-chdir=" + b.path("small"), "plan"})
	b.row("`simulate`, 5,000 instances", small, "`terraform plan`: "+real.String(), real.over(small), "150× as fast", real.over(small) >= 150)
	b.row("`simulate`, 50,000 instances", large, "The row above", large.over(small), "at most 11×, in 250 MiB", large.over(small) <= 11 && large.memory <= 250*mebibyte)
	b.row("10,000 of `element(a[*].id, count.index)`", splat, "", 0, "under 1 s", splat.time < time.Second)
	b.row("`version`", version, "", 0, "under 15 ms", version.time < 15*time.Millisecond)
}

func (b *bench) repositories() {
	costs := b.inTurns(b.planwalk("stacks", "--before", "HEAD", b.path("stacks-50")), b.planwalk("stacks", "--before", "HEAD", b.path("stacks-500")))
	few, many := costs[0], costs[1]
	met := many.over(few) <= 12 && many.time <= 3*time.Second && many.memory <= 500*mebibyte
	b.row("`stacks`, 500 stacks of 50 instances, all replaced", many, "50 such stacks: "+few.String(), many.over(few), "at most 12×, in 3 s and 500 MiB", met)
}
