package stacksview_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"planwalk/assets"
	"planwalk/repo"
	"planwalk/tui/tuitest"
)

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

func TestAStackIsEnteredAndLeft(t *testing.T) {
	h := tuitest.ExploreStacks(t, repo.Request{Example: assets.Demo("repository")})
	h.Sees("6 stacks", "3 change", "╰▶ envs/prod/app", "loses data -/+3", "3 unchanged stacks").SeesNo("envs/dev/app")
	h.Presses("j").Sees("envs/prod/network/main.tf:12 was edited", "envs/prod/network › output.zone", "loses data", "Needed by    global/monitoring")
	h.Presses("enter").Sees("1 Changes", "aws_ebs_volume.orders", "esc stacks")
	h.Presses("2", "g").Sees("../network/main.tf:12 was edited", `zone   = "eu-west-1b"`)
	for _, key := range []string{"3", "4", "5", "6", "7"} {
		h.Presses(key).SeesNo("This view has failed").Presses("esc")
	}
	h.Presses("esc", "esc").Sees("6 stacks", "3 to replace")
	h.Presses("/", "dev/app", "enter", "enter").Sees("envs/dev/app", "no resource changes")
	for _, size := range [][2]int{{80, 24}, {20, 5}, {1, 1}} {
		h.Presses("esc").Resize(size[0], size[1])
	}
}

func TestASaveIsPredictedAcrossStacks(t *testing.T) {
	request, save := demoOnDisk(t)
	h := tuitest.ExploreStacks(t, request).Sees("3 change")
	save("envs/dev/network/main.tf", "eu-west-1a", "eu-west-1c")
	h.Awaits("5 change")
	h.Presses("/", "prod/app", "enter", "enter").Sees("-/+3")
	save("envs/prod/network/main.tf", "eu-west-1b", "eu-west-1a")
	h.Awaits("no resource changes")
	save("envs/prod/app/main.tf", `module "shop" {`, `module "shop" `)
	h.Awaits("Showing the last good version")
	h.Presses("esc").Sees("✗ broken")
}

func TestStacksShowNoSecretOfAnother(t *testing.T) {
	request, save := demoOnDisk(t)
	save("envs/prod/network/main.tf", `zone   = "eu-west-1b"`+"\n}", "zone   = var.zone\n}\nvariable \"zone\" {\n  default   = \"hunter2-zone\"\n  sensitive = true\n}")
	h := tuitest.ExploreStacks(t, request).SeesNo("hunter2").Presses("j").Sees("(sensitive)").SeesNo("hunter2").Presses("enter").SeesNo("hunter2").Presses("2", "g")
	for range 12 {
		h.SeesNo("hunter2").Presses("j")
	}
}

func TestFetchingAsksFirst(t *testing.T) {
	request, save := demoOnDisk(t)
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	request.Loader.Binary = filepath.Join(t.TempDir(), "no-engine")
	save("global/audit/main.tf", "resource", "module \"m\" { source = \"git::file:///nowhere\" }\nresource")
	h := tuitest.ExploreStacks(t, request).Presses("/", "audit", "enter").Sees("F fetch", "is not installed")
	h.Presses("F").Sees("Download modules with your engine? y/n").Presses("n", "enter").SeesNo("could not be fetched")
	h.Presses("F", "y", "enter").Sees("could not be fetched")
}
