//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// inShop runs in a copy of a small repository, out of the reach of our own git history.
func inShop(t *testing.T, line string) launch {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join("..", "testdata", "shop"))); err != nil {
		t.Fatal(err)
	}
	return launch{dir: dir, args: strings.Fields(line)}
}

// Each is asked from the first screen, in at most six keys besides a typed word.
func TestANewcomersFiveQuestionsAtARoot(t *testing.T) {
	for question, ask := range map[string]func(*user){
		"what does it build": func(u *user) {
			u.sees("AWS, in 1 region", "Databases", "Servers", "1 open to the internet").seesNo("gap")
		},
		"where is the database": func(u *user) {
			u.presses("j").sees("aws_db_instance.orders", "app:dev +1")
			u.presses("enter", "enter").sees("In which stack?").presses("prod", "enter").sees("1 Changes", "app:prod", "db.r6g.large")
			u.presses("esc").sees("What is here")
		},
		"where is its size set": func(u *user) {
			u.presses("/", "database", "enter").sees("instance_class", `"db.t4g.small"`, "app/dev.tfvars:6", `"db.r6g.large"`, "app/prod.tfvars:6")
		},
		"how does prod differ from dev": func(u *user) {
			u.presses("4").sees("var.database.size", `"db.t4g.small"`, `"db.r6g.large"`, "aws_instance.worker", "3 instances")
		},
		"what reads this stack's outputs": func(u *user) {
			u.presses("/", "network", "enter", "3").sees("Between stacks", "Needed by", "app:dev  subnet_id", "app:prod  subnet_id")
		},
	} {
		t.Run(question, func(t *testing.T) {
			atBothSizes(t, inShop(t, ""), func(u *user) {
				ask(u.sees("What is here", "3 stacks · 11 resources"))
				u.wasNeverSent("otter")
			})
		})
	}
}

func TestFindAndInputsAtARoot(t *testing.T) {
	t.Parallel()
	var document struct {
		Matches []struct {
			Stacks              []string
			Address, Kind, File string
			Line                int
		}
	}
	execute(t, inShop(t, "find shop.prod.example.com --format json")).decode(&document)
	if m := document.Matches; len(m) != 1 || strings.Join(m[0].Stacks, " ") != "app:prod" || m[0].Address != "aws_route53_record.shop" || m[0].Kind != "resource" || m[0].File != "app/main.tf" || m[0].Line != 31 {
		t.Errorf("found %+v", m)
	}
	execute(t, inShop(t, "find 10.40.7.0/24 network")).says(0, "aws_subnet.private", "main.tf:13")
	execute(t, inShop(t, "find otter")).says(0, "Nothing matches")
	execute(t, inShop(t, "find otter --show-sensitive")).says(0, "plum-otter-dev")
	execute(t, inShop(t, "find x nowhere")).says(1, "nowhere")
	execute(t, inShop(t, "inputs")).says(0, "app: dev, prod", "var.database.size", "app/prod.tfvars:6", "3 instances").neverSays("otter")
	execute(t, inShop(t, "inputs --format markdown")).says(0, "| | dev | prod |")
	execute(t, inShop(t, "learn --from .")).says(0, "AWS: Databases", "0.0.0.0/0: tcp 443")
}
