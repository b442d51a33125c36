package tui

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"planwalk/assets"
	"planwalk/repo"
	"planwalk/repo/stackset"
	"planwalk/tui/shell"
)

func exploreStacks(t testing.TB, request repo.Request) *harness {
	return start(t, shell.Options{Stacks: func(ctx context.Context, progress stackset.Progress) (*stackset.Set, error) {
		return repo.Open(ctx, request, progress)
	}})
}

// demoOnDisk is the demo's earlier version in one folder, against a copy of it in another.
func demoOnDisk(t *testing.T) (request repo.Request, save func(name, old, text string)) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, assets.Demo("repository")); err != nil {
		t.Fatal(err)
	}
	request.Dir, request.Options.Before = filepath.Join(dir, "after"), filepath.Join(dir, "before")
	return request, func(name, old, text string) {
		file := filepath.Join(request.Dir, name)
		content, _ := os.ReadFile(file)
		if err := os.WriteFile(file, []byte(strings.Replace(string(content), old, text, 1)), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// awaits handles what comes in, such as a save, until a text is on screen.
func (h *harness) awaits(text string) *harness {
	h.t.Helper()
	for patience := time.After(20 * time.Second); !strings.Contains(h.text(), text); {
		select {
		case call := <-h.calls:
			h.send(call)
		case <-patience:
			h.t.Fatalf("never saw %q in\n%s", text, h.text())
		}
	}
	return h
}

func TestAStackIsEnteredAndLeft(t *testing.T) {
	h := exploreStacks(t, repo.Request{Example: assets.Demo("repository")})
	h.sees("6 stacks", "3 change", "╰▶ envs/prod/app", "data! -/+3", "3 unchanged stacks").seesNo("envs/dev/app")
	h.presses("j").sees("envs/prod/network/main.tf:12 was edited", "envs/prod/network › output.zone", "loses data", "Needed by    global/monitoring")
	h.presses("enter").sees("1 Changes", "aws_ebs_volume.orders", "esc stacks")
	h.presses("2", "g").sees("../network/main.tf:12 was edited", `zone   = "eu-west-1b"`)
	for _, key := range []string{"3", "4", "5", "6", "7"} {
		h.presses(key).seesNo("This view has failed").presses("esc")
	}
	h.presses("esc", "esc").sees("6 stacks", "3 to replace")
	h.presses("/", "dev/app", "enter", "enter").sees("envs/dev/app", "no resource changes")
	for _, size := range [][2]int{{80, 24}, {20, 5}, {1, 1}} {
		h.presses("esc").resize(size[0], size[1])
	}
}

func TestASaveIsPredictedAcrossStacks(t *testing.T) {
	request, save := demoOnDisk(t)
	h := exploreStacks(t, request).sees("3 change")
	save("envs/dev/network/main.tf", "eu-west-1a", "eu-west-1c")
	h.awaits("5 change")
	h.presses("/", "prod/app", "enter", "enter").sees("-/+3")
	save("envs/prod/network/main.tf", "eu-west-1b", "eu-west-1a")
	h.awaits("no resource changes")
	save("envs/prod/app/main.tf", `module "shop" {`, `module "shop" `)
	h.awaits("Showing the last good version")
	h.presses("esc").sees("✗ broken")
}

func TestStacksShowNoSecretOfAnother(t *testing.T) {
	request, save := demoOnDisk(t)
	save("envs/prod/network/main.tf", `zone   = "eu-west-1b"`+"\n}", "zone   = var.zone\n}\nvariable \"zone\" {\n  default   = \"hunter2-zone\"\n  sensitive = true\n}")
	h := exploreStacks(t, request).seesNo("hunter2").presses("j").sees("(sensitive)").seesNo("hunter2").presses("enter").seesNo("hunter2").presses("2", "g")
	for range 12 {
		h.seesNo("hunter2").presses("j")
	}
}

func TestFetchingAsksFirst(t *testing.T) {
	request, save := demoOnDisk(t)
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	request.Loader.Binary = filepath.Join(t.TempDir(), "no-engine")
	save("global/audit/main.tf", "resource", "module \"m\" { source = \"git::file:///nowhere\" }\nresource")
	h := exploreStacks(t, request).presses("/", "audit", "enter").sees("F fetch", "is not installed")
	h.presses("F").sees("Download modules with your engine? y/n").presses("n", "enter").seesNo("could not be fetched")
	h.presses("F", "y", "enter").sees("could not be fetched")
}
