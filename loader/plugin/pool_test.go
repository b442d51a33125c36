package plugin

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/zclconf/go-cty/cty"

	"planwalk/loader/config"
	"planwalk/loader/plugin/plugintest"
	"planwalk/model"
	"planwalk/provider/protocol"
)

func TestMain(m *testing.M) {
	plugintest.Main()
	os.Exit(m.Run())
}

func install(t *testing.T) (dir string, lock config.Lock) {
	dir = t.TempDir()
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Setenv("HOME", t.TempDir())
	hash := regexp.MustCompile(`h1:[^"]+`).FindString(plugintest.Install(t, dir, "1.0.0"))
	return dir, config.Lock{Source: plugintest.Source, Version: "1.0.0", Hashes: []string{hash}}
}

func find(t *testing.T, dir string, lock config.Lock) Provider {
	pool := &Pool{Limits: Limits{Start: time.Minute, Call: 2 * time.Second}}
	pool.Allow()
	t.Cleanup(pool.Close)
	found, err := pool.Find(t.Context(), lock, []string{filepath.Join(dir, ".terraform", "providers")})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestAProviderThatFailsIsReplacedForTheNextQuestion(t *testing.T) {
	dir, lock := install(t)
	toy := find(t, dir, lock)
	schema, err := toy.Schema(model.Managed, "toy_box")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		mood string
		want error
	}{{"crash", protocol.ErrCrashed}, {"calm", nil}, {"call", protocol.ErrNeedsCloud}, {"hang", protocol.ErrHung}, {"calm", nil}} {
		box, _ := protocol.Shape(schema, map[string]cty.Value{"mood": cty.StringVal(c.mood)})
		if _, err := toy.Plan("toy_box", nil, cty.NullVal(box.Type()), box); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", c.mood, err, c.want)
		}
	}
}

func TestSchemasAndDefaultsComeFromTheCacheTheSecondTime(t *testing.T) {
	dir, lock := install(t)
	for _, wantsStart := range []bool{true, false} {
		toy := find(t, dir, lock)
		schema, hasDefaults := toy.OwnSchema(model.Managed, "toy_box", true)
		if !hasDefaults || schema.Fields["colour"].Default != cty.StringVal("red") || (toy.session != nil) != wantsStart {
			t.Fatalf("schema %v, defaults %v, started %v", schema, hasDefaults, toy.session != nil)
		}
	}
}

func TestOnlyALockedAndUntrackedProgramIsStarted(t *testing.T) {
	dir, lock := install(t)
	refuses := func(dir string, lock config.Lock, reason string) {
		t.Helper()
		if _, err := find(t, dir, lock).Types(); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("got %v, want %q", err, reason)
		}
	}
	if _, err := new(Pool).Find(t.Context(), lock, nil); !errors.Is(err, errNotAllowed) {
		t.Errorf("with no leave: %v", err)
	}
	other := lock
	other.Hashes = []string{"h1:other"}
	refuses(dir, other, "does not have the hash")

	for _, args := range [][]string{{"init", "-q"}, {"add", "--intent-to-add", "--force", "."}} {
		if err := exec.Command("git", append([]string{"-C", dir}, args...)...).Run(); errors.Is(err, exec.ErrNotFound) {
			t.Skip("the rest needs git")
		} else if err != nil {
			t.Fatal(err)
		}
	}
	refuses(dir, lock, "git tracks")
	if linked := t.TempDir(); os.Symlink(filepath.Join(dir, ".terraform"), filepath.Join(linked, ".terraform")) == nil {
		refuses(linked, lock, "git tracks")
	}
}
