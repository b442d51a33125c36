package stacksview_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"planwalk/repo"
	"planwalk/repo/stackset"
	"planwalk/tui"
	"planwalk/tui/shell"
	"planwalk/tui/tuitest"
)

func shop(t *testing.T) repo.Request {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(tuitest.Path("testdata", "shop"))); err != nil {
		t.Fatal(err)
	}
	return repo.Request{Dir: dir}
}

func TestEveryRowOfTheRootIsDrawnAtAnySize(t *testing.T) {
	h := tuitest.ExploreStacks(t, shop(t))
	for _, size := range [][2]int{{160, 48}, {80, 24}, {20, 8}, {1, 1}} {
		for _, keys := range []string{"1", "2", "3", "4", "5", "/ a enter"} {
			h.Resize(size[0], size[1]).Presses(strings.Fields(keys)...).Presses("g")
			for range 40 {
				h.Presses("l", "j").SeesNo("otter")
			}
			h.Resize(160, 48).SeesNo("This view has failed")
		}
	}
}

func TestWithNoChangeAgainstTheBaseTheInventoryComesFirst(t *testing.T) {
	request := shop(t)
	request.Options.Before = request.Dir
	h := tuitest.ExploreStacks(t, request).Sees("What is here", "11 resources", "no changes against")
	h.Presses("/", "10.40.7").Sees("aws_subnet.private", `cidr_block = "10.40.7.0/24"`).Presses("enter", "enter").Sees("1 Changes", "aws_subnet.private")
	h.Presses("esc").Sees("10.40.7: 1 block").Presses("esc").Sees("What is here")
	h.Presses(":", "shop.prod", "enter").Sees("app:prod", "aws_route53_record.shop").Presses("esc")
	h.Presses("5").Sees("What it builds", "Dangerous to edit")
}

func TestAnImportWithNoStateIsNoChangeToShow(t *testing.T) {
	request := shop(t)
	if err := os.WriteFile(filepath.Join(request.Dir, "network", "import.tf"), []byte("import {\n to = aws_vpc.main\n id = \"vpc-1\"\n}\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	tuitest.ExploreStacks(t, request).Sees("What is here", "11 resources")
}

// launch starts the explorer, and gives a way to handle what comes in until something holds.
func launch(t testing.TB, open func(context.Context, stackset.Progress) (*stackset.Set, error)) (*tuitest.Harness, func(func() bool)) {
	h, ctx := &tuitest.Harness{T: t, Calls: make(chan tea.Msg)}, t.Context()
	h.Shell = tui.NewShell(ctx, shell.Options{Stacks: open}, func(call tea.Msg) {
		select {
		case h.Calls <- call:
		case <-ctx.Done():
		}
	})
	h.Init()
	h.Update(tea.WindowSizeMsg{Width: 160, Height: 48})
	return h, func(holds func() bool) {
		for !holds() && h.Err == nil {
			h.Update(<-h.Calls)
		}
	}
}

func TestTheInventoryFillsInBeforeTheSetIsWhole(t *testing.T) {
	request, goOn := shop(t), make(chan struct{})
	h, until := launch(t, func(ctx context.Context, progress stackset.Progress) (*stackset.Set, error) {
		defer func() { <-goOn }()
		return repo.Open(ctx, request, progress)
	})
	until(func() bool { return strings.Contains(h.Text(), "reading, 3 so far") })
	h.Update(tea.KeyPressMsg{Code: tea.KeyEscape})
	h.Update(tea.KeyPressMsg{Code: 'j', Text: "j"})
	if h.Sees("at least 11 resources", "db.r6g.large"); h.IsLoaded() {
		t.Error("to quit now would pass --fail-on")
	}
	close(goOn)
	until(func() bool { return len(h.Jobs) == 0 })
	h.Sees("3 stacks · 11 resources", "db.r6g.large")
}

// BenchmarkRootOf500Stacks opens 500 stacks of 50 instances each, and then searches them.
func BenchmarkRootOf500Stacks(b *testing.B) {
	dir := b.TempDir()
	for n := range 500 {
		folder := filepath.Join(dir, fmt.Sprintf("teams/team%d/layer%d", n/5, n%5))
		text := fmt.Sprintf("locals { name = \"team%d-layer%d\" }\noutput \"name\" { value = local.name }\n", n/5, n%5)
		if n%5 > 0 {
			text += fmt.Sprintf("data \"terraform_remote_state\" \"below\" {\n backend = \"local\"\n config = { path = \"../layer%d/terraform.tfstate\" }\n}\n", n%5-1)
		}
		for block := range 10 {
			text += fmt.Sprintf("resource \"aws_sqs_queue\" \"queue%d\" {\n count = 5\n name = \"${local.name}-%[1]d-${count.index}\"\n}\n", block)
		}
		if err := os.MkdirAll(folder, 0o755); err != nil {
			b.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(folder, "main.tf"), []byte(text), 0o644); err != nil {
			b.Fatal(err)
		}
	}
	took := map[string]time.Duration{}
	for b.Loop() {
		began := time.Now()
		h, until := launch(b, func(ctx context.Context, progress stackset.Progress) (*stackset.Set, error) {
			return repo.Open(ctx, repo.Request{Dir: dir}, progress)
		})
		took["ms/first-frame"] += time.Since(began)
		until(func() bool { return strings.Contains(h.Text(), "What is here") })
		took["ms/first-stacks"] += time.Since(began)
		until(func() bool { return len(h.Jobs) == 0 })
		took["ms/all-stacks"] += time.Since(began)
		const typed, rounds = "/queue team73-layer2", 5
		best := slices.Repeat([]time.Duration{time.Hour}, len(typed)) // Each key at its best, since other work may take the core.
		for range rounds {
			h.Presses("esc")
			for i, letter := range typed {
				began = time.Now()
				h.Presses(string(letter))
				best[i] = min(best[i], time.Since(began))
			}
		}
		took["ms/slowest-key"] += slices.Max(best)
		h.Sees("25,000 resources", "10 blocks")
	}
	for unit, sum := range took {
		b.ReportMetric(sum.Seconds()*1000/float64(b.N), unit)
	}
}
