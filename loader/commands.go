package loader

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"planwalk/loader/config"
	"planwalk/loader/files"
)

var errNamesCommand = errors.New("planwalk runs no command that a folder names. If you trust it, run `tofu show -json FILE` or `tofu state pull` yourself, and give planwalk the output")

// refuseCommands gives an error for a folder in which OpenTofu would run a command before it reads any plan or state.
// It looks at the files of both engines, since a program called terraform may be OpenTofu.
func refuseCommands(dir string) error {
	tree, err := files.Disk(dir)
	if err != nil {
		return err
	}
	entries, _ := tree.ReadDir(".")
	for _, entry := range entries {
		name := entry.Name()
		if extension := filepath.Ext(strings.TrimSuffix(name, ".json")); entry.IsDir() || strings.HasPrefix(name, ".") || extension != ".tf" && extension != ".tofu" {
			continue
		}
		text, err := tree.ReadFile(name)
		if err == nil && config.EncryptsByCommand(name, text) {
			err = fmt.Errorf("%s has OpenTofu run an external program for its encryption", name)
		}
		if err != nil {
			return fmt.Errorf("%w: %w", err, errNamesCommand)
		}
	}
	return nil
}
