//go:build unix

package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// shape is a kind of input that can be written at any size. All but the plans are repositories with an edit that is not committed.
type shape struct {
	name  string
	size  int
	write func(dir string, size int) error
}

var shapes = []shape{
	{"instances", 2_000, edited(writeLayers, "main.tf", `"live"`, `"test"`)},
	{"splat", 1_000, edited(writeSplat, "main.tf", `"a" { `, "\"a\" {\n  triggers_replace = 1\n  ", " }\nresource", "\n}\nresource")},
	{"blocks", 200, edited(writeBlocks, "main.tf", `"v1"`, `"v2"`)},
	{"dynamic-blocks", 200, edited(writeDynamicBlocks, "main.tf", `"tcp"`, `"udp"`)},
	{"moved-blocks", 200, writeMoves},
	{"renamed", 200, edited(writeBlocks, "main.tf", `"old`, `"new`)},
	{"edited-files", 200, writeSite},
	{"stacks", 50, writeRepository},
	{"units-that-share-yaml", 50, edited(writeUnits, "live/shared.yaml", "version: v1", "version: v2")},
	{"flat-plan", 2_200, flatPlan.write},
	{"modular-plan", 2_500, modularPlan.write},
}

// edited commits what write gives, and then replaces pairs of texts in one file.
func edited(write func(string, int) error, file string, pairs ...string) func(string, int) error {
	return func(dir string, size int) error {
		err := errors.Join(write(dir, size), commit(dir))
		text, unread := os.ReadFile(filepath.Join(dir, file))
		return errors.Join(err, unread, writeFile(dir, file, strings.NewReplacer(pairs...).Replace(string(text))))
	}
}

func commit(dir string) (err error) {
	for _, args := range [][]string{{"init", "-q"}, {"add", "."}, {"-c", "user.name=bench", "-c", "user.email=bench@example.com", "commit", "-q", "-m", "Before"}} {
		err = errors.Join(err, exec.Command("git", append([]string{"-C", dir}, args...)...).Run())
	}
	return err
}

func writeFile(dir, name, text string) error {
	name = filepath.Join(dir, name)
	return errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(text), 0o644))
}

// repeated formats each number up to count.
func repeated(count int, format string) string {
	var text strings.Builder
	for n := range count {
		fmt.Fprintf(&text, format, n)
	}
	return text.String()
}

func writeBlocks(dir string, count int) error {
	return writeModule(dir, "locals { version = \"v1\" }\n"+repeated(count, "resource \"terraform_data\" \"old%[1]d\" { triggers_replace = [%[1]d, local.version] }\n"))
}

func writeDynamicBlocks(dir string, count int) error {
	return writeModule(dir, fmt.Sprintf(`resource "aws_security_group" "wide" {
  dynamic "ingress" {
    for_each = { for a in range(%d) : a => a }
    content {
      protocol    = "tcp"
      from_port   = 1000 + ingress.value
      to_port     = 1000 + ingress.value
      cidr_blocks = ["10.0.0.0/8"]
    }
  }
}
`, count/2)+"resource \"aws_security_group\" \"many\" {\n"+repeated(count/2, `  dynamic "egress" {
    for_each = [%d]
    content {
      protocol    = "tcp"
      from_port   = egress.value
      to_port     = egress.value
      cidr_blocks = ["10.0.0.0/8"]
    }
  }
`)+"}\n")
}

func writeMoves(dir string, count int) error {
	return errors.Join(edited(writeBlocks, "main.tf", `"old`, `"new`)(dir, count),
		writeFile(dir, "moved.tf", repeated(count, "moved {\n  from = terraform_data.old%[1]d\n  to   = terraform_data.new%[1]d\n}\n")))
}

func writeSite(dir string, pages int) error {
	write := func(text string) (err error) {
		for n := range pages {
			err = errors.Join(err, writeFile(dir, fmt.Sprintf("site/%d.html", n), text))
		}
		return err
	}
	return errors.Join(writeModule(dir, `resource "terraform_data" "page" {
  for_each = fileset("site", "*")
  input    = filemd5("site/${each.key}")
}
`), write("old"), commit(dir), write("new"))
}

func writeUnits(dir string, units int) error {
	err := errors.Join(
		writeModule(filepath.Join(dir, "module"), "variable \"seed\" {}\nresource \"terraform_data\" \"a\" { triggers_replace = var.seed }\n"),
		writeFile(dir, "live/root.hcl", `locals { shared = yamldecode(file("${get_parent_terragrunt_dir()}/shared.yaml")) }`+"\ninputs = { seed = local.shared.version }\n"),
		writeFile(dir, "live/shared.yaml", "version: v1\naccounts:\n"+repeated(units, "  unit%[1]d: {id: %[1]d, name: account%[1]d}\n")))
	for n := range units {
		err = errors.Join(err, writeFile(dir, fmt.Sprintf("live/unit%d/terragrunt.hcl", n),
			"include \"root\" { path = find_in_parent_folders(\"root.hcl\") }\nterraform { source = \"../../module\" }\n"))
	}
	return err
}
