//go:build unix

package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestGraphJSONNamesEachEdgesLine(t *testing.T) {
	var got struct {
		Nodes []struct {
			Address, Action string
			Instances       int
		}
		Edges []struct {
			From, To, Kind, File string
			Line                 int
		}
		Cycles json.RawMessage
	}
	execute(t, inCase("google-dependencies", "graph after --format json --focus google_compute_instance.client --depth 1")).says(0).decode(&got)
	const want = "[{client create 1} {server create 3}] [{server client depends_on main.tf 4}] []"
	if text := strings.ReplaceAll(fmt.Sprintf("%v %v %s", got.Nodes, got.Edges, got.Cycles), "google_compute_instance.", ""); text != want {
		t.Errorf("got %s, want %s", text, want)
	}
}

func TestGraphShowsNoSecretOrControlCharacter(t *testing.T) {
	var spec struct{ Secrets []string }
	text, _ := os.ReadFile(filepath.Join(planOf("sensitive").dir, "case.json"))
	if err := json.Unmarshal(text, &spec); err != nil || len(spec.Secrets) == 0 {
		t.Fatalf("the case lists no secrets: %v", err)
	}
	for _, name := range []string{"sensitive", "odd-keys"} {
		for _, format := range []string{"text", "json", "dot", "mermaid", "markdown"} {
			execute(t, inCase(name, "graph plan.json --config after --full --format "+format)).
				says(0, "terraform_data").neverSays("\x1b", "\a").neverSays(spec.Secrets...)
		}
	}
}

func TestGraphSuggestsAFocus(t *testing.T) {
	execute(t, inCase("google-dependencies", "graph after --focus google_compute_network.man")).says(1, `Did you mean "google_compute_network.main"?`)
}

func TestWalksTheGraphAndPlaysTheApply(t *testing.T) {
	const right = "\x1b[C"
	l := planOf("google-dependencies")
	l.width, l.height = 100, 30
	start(t, l).sees("3 Graph").presses("3").
		sees("┃ + google_compute_instance.client ┃", "│ + google_compute_network.main │", "│ + google_storage_bucket.audit │", "main.tf:4").
		presses("up", "up").
		sees("┃ + google_compute_subnetwork.apps ┃", "main.tf:29  subnetwork = google_compute_subnetwork.apps.id", "needs 1 · needed by 2").
		presses(right).sees("┃ + google_compute_instance.edge ×3 ┃").
		presses("tab", "enter", "tab").sees("┃ + google_compute_network.main ┃").
		clicks("google_storage_bucket.audit").sees("It needs nothing here").
		presses("t").sees("provider.google.europe").
		presses("t", "n").sees("running: create", "│ waiting").
		presses("$").sees("10 done", "│ done").
		presses("1").sees("╭ google_storage_bucket.audit")
}

func TestFoldsAModuleInTheGraph(t *testing.T) {
	atBothSizes(t, planOf("module-instances"), func(u *user) {
		u.sees("3 Graph").presses("3", "/host", "enter").sees("┃ + terraform_data.host ×2").
			presses("h").sees("┃ ▸ module.site: 2 blocks (+4)").
			presses("l").sees("Overview › module.site", "┃ + terraform_data.host ×2")
	})
}

func TestSeesHowToBreakACycle(t *testing.T) {
	atBothSizes(t, inCase("invalid-cycle", "after --before none"), func(u *user) {
		u.sees("3 Graph").presses("3").sees("1 cycle", "terraform_data.b ↻", "Take terraform_data.a out of the depends_on",
			"peer reads terraform_data.b.id", "depends_on = [terraform_data.a]")
	})
}
