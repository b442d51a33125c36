// Manpages writes the man pages and the shell completions for a release into a folder.
package main

import (
	"errors"
	"log"
	"os"
	"path/filepath"

	"github.com/spf13/cobra/doc"

	"planwalk/cli"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: manpages FOLDER")
	}
	man, completions := filepath.Join(os.Args[1], "man"), filepath.Join(os.Args[1], "completions")
	root := cli.Command()
	root.DisableAutoGenTag = true
	err := errors.Join(
		os.MkdirAll(man, 0o755),
		os.MkdirAll(completions, 0o755),
		doc.GenManTree(root, &doc.GenManHeader{Section: "1", Source: "planwalk"}, man),
		root.GenBashCompletionFileV2(filepath.Join(completions, "planwalk.bash"), true),
		root.GenZshCompletionFile(filepath.Join(completions, "_planwalk")),
		root.GenFishCompletionFile(filepath.Join(completions, "planwalk.fish"), true),
		root.GenPowerShellCompletionFileWithDesc(filepath.Join(completions, "planwalk.ps1")),
	)
	if err != nil {
		log.Fatal(err)
	}
}
