package files

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// This file says which files a program that planwalk does not run may read.

var (
	forPeople = regexp.MustCompile(`(?i)(\.(md|mdx|markdown|rst|adoc)|(^|/)((licen[cs]e|copying|notice|authors|changelog|readme|codeowners)(\.txt)?|jenkinsfile|renovate\.json5?|` +
		`(atlantis|planwalk|azure-pipelines|bitbucket-pipelines|mkdocs)\.ya?ml))$`)
	forOtherTools = regexp.MustCompile(`(^|/)\.(git[^/]*|circleci|buildkite|devcontainer|vscode|idea|editorconfig|dockerignore|DS_Store|` +
		`(pre-commit|travis|tflint|terraform-docs|markdownlint|yamllint|prettier|renovate|releaserc|checkov|tfsec|trivy)[^/]*)(/|$)`)
	forTerraform = regexp.MustCompile(`\.((tf|tofu|tfvars|hcl)(\.json)?|tfbackend|tfstate(\.backup)?|tfplan)$`)

	// A runner finds its script by itself, and an interpreter is told of one.
	runner      = regexp.MustCompile(`^(g?make|just|task|rake|go|cargo|npm|npx|yarn|pnpm|poetry|uv|mvn|gradle|bazel)$`)
	interpreter = regexp.MustCompile(`^((ba|z|da|k)?sh|python[\d.]*|node|deno|bun|ruby|perl|php|pwsh|powershell|cmd|env)(\.exe)?$`)
)

// IsHousekeeping reports whether a file is there for people, for CI or for an editor.
func IsHousekeeping(name string) bool {
	return forPeople.MatchString(name) || forOtherTools.MatchString(name)
}

// IsInert reports whether a program is taken not to read a file unless it is told to.
func IsInert(name string) bool { return IsHousekeeping(name) || forTerraform.MatchString(name) }

// Words splits an argument that may be a command line, or JSON, into what may name files.
func Words(argument string) []string {
	return strings.FieldsFunc(argument, func(r rune) bool { return strings.ContainsRune(" \t\n\"';&=|()`", r) })
}

// RunsScript reports whether a command runs code of the repository, which may read any file. isFile looks a name up from where it runs.
//
//	./account.sh prod, python3 build.py, make version     do
//	git rev-parse HEAD, jq .id ids.json, sh -c "date"     do not
func RunsScript(command []string, isFile func(name string) bool) bool {
	if len(command) == 0 {
		return false
	}
	switch program := path.Base(command[0]); {
	case runner.MatchString(program):
		return true
	case interpreter.MatchString(program):
		return slices.ContainsFunc(command[1:], func(argument string) bool {
			return argument == "-m" || isFile(argument) || slices.ContainsFunc(Words(argument), func(word string) bool { return runner.MatchString(word) || isFile(word) })
		})
	}
	return isFile(command[0])
}
