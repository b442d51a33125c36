package cli

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"planwalk/analysis"
	"planwalk/cli/report"
)

func TestErrorsAndPanicsHideTheSecretsLearnedByThen(t *testing.T) {
	const password = "walrus-hunter2"
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "main.tf"), []byte("variable \"p\" {\n default = \""+password+"\"\n sensitive = true\n}\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for name, fail := range map[string]func() error{
		"error": func() error { return errors.New("bad " + password + "\x1b") },
		"panic": func() error { panic("bad " + password + "\x1b") },
	} {
		for flag, want := range map[string]string{"--show-sensitive=false": `bad (sensitive)\u001b`, "--show-sensitive": "bad " + password + `\u001b`} {
			var said strings.Builder
			cmd := &cobra.Command{Use: "fails", SilenceErrors: true, SilenceUsage: true}
			cmd.SetErr(&said)
			flags := addInputFlags(cmd)
			cmd.RunE = func(cmd *cobra.Command, args []string) error {
				return flags.report(cmd, flags.named(args), func(*report.Output, *analysis.Analysis) error { return fail() })
			}
			if code := run(cmd, []string{dir, "--before", "none", flag}); code != exitError || !strings.Contains(said.String(), want) {
				t.Errorf("%s with %s exits %d, and says\n%s", name, flag, code, &said)
			}
		}
	}
}
