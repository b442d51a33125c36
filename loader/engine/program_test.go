//go:build unix

package engine

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// standIn is a program that runs a shell script in place of the engine.
func standIn(t *testing.T, script string) Program {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "engine"), []byte("#!/bin/sh\n"+script), 0o700); err != nil {
		t.Fatal(err)
	}
	return Program{Binary: filepath.Join(dir, "engine"), Dir: dir}
}

func TestShowCannotPromptOrCallHome(t *testing.T) {
	var got []byte
	err := standIn(t, `cat; echo "$TF_INPUT $CHECKPOINT_DISABLE $*"`).Show(t.Context(), "/a plan", func(r io.Reader) (err error) {
		got, err = io.ReadAll(r)
		return err
	})
	if err != nil || string(got) != "0 1 show -json -no-color /a plan\n" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestPlanPassesOnStepsWithoutIdsAndTakesExitTwoForChanges(t *testing.T) {
	program := standIn(t, `echo 'a.b: Refreshing state... [id=hunter2]'; echo '  + x = "a.b: Reading..."'; touch out; exit 2`)
	var steps []string
	err := program.Plan(t.Context(), filepath.Join(program.Dir, "out"), nil, func(step string) { steps = append(steps, step) })
	if err != nil || !slices.Equal(steps, []string{"a.b: Refreshing state"}) {
		t.Errorf("got %q, %v", steps, err)
	}
}

func TestAFailureQuotesTheProgramWithoutColourOrFrame(t *testing.T) {
	err := standIn(t, `printf '╷\n│ \033[31mError: no backend\033[0m\n╵\n' >&2; exit 1`).Plan(t.Context(), "absent", nil, nil)
	if err == nil || !strings.HasSuffix(err.Error(), "(exit status 1)\n   Error: no backend") {
		t.Errorf("got %q", err)
	}
}

func TestCancellingLetsTheProgramReleaseItsLock(t *testing.T) {
	program := standIn(t, `trap 'touch released; exit 1' INT; echo 'Acquiring state lock.'; while :; do sleep 0.05; done`)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := program.Plan(ctx, "absent", nil, func(string) { cancel() })
	if !errors.Is(err, context.Canceled) || !exists(filepath.Join(program.Dir, "released")) {
		t.Errorf("got %v, and the lock is not released", err)
	}
}

func TestAMissingProgramPointsToTheFlag(t *testing.T) {
	const absent = "planwalk-no-such-engine"
	if err := (Program{Binary: absent}).Plan(t.Context(), "out", nil, nil); Installed(absent) || err == nil || !strings.Contains(err.Error(), "--binary") {
		t.Errorf("got %v", err)
	}
}
