package loader

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"planwalk/loader/config"
	"planwalk/loader/engine"
)

// fetchedAs names the one module block of a folder in the cache.
const fetchedAs = "fetched"

// Fetcher gives a function that has the user's engine download a module into planwalk's cache, once for each source and version.
// It is safe for concurrent use.
func (r Request) Fetcher(ctx context.Context) func(source, version string) (*config.Fetched, error) {
	var asked sync.Map
	return func(source, version string) (*config.Fetched, error) {
		fetch, _ := asked.LoadOrStore([2]string{source, version}, sync.OnceValues(func() (*config.Fetched, error) {
			fetched, err := r.fetch(ctx, source, version)
			if err != nil {
				return nil, errors.New(strings.Join(strings.Fields(err.Error()), " "))
			}
			return fetched, nil
		}))
		return fetch.(func() (*config.Fetched, error))()
	}
}

// isPinned reports whether a source always gives the same files, so that a copy from an earlier run will do.
func isPinned(source, version string) bool {
	return regexp.MustCompile(`^=? *v?\d+\.\d+\.\d+\S*$`).MatchString(version) ||
		regexp.MustCompile(`[?&]ref=([0-9a-f]{40}|v?\d+\.\d+\.\d+[^&]*)(&|$)`).MatchString(source)
}

func (r Request) fetch(ctx context.Context, source, version string) (*config.Fetched, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	cache = filepath.Join(cache, "planwalk", "modules")
	binary := r.plainBinary()
	dir := filepath.Join(cache, fmt.Sprintf("%.12x", sha256.Sum256([]byte(filepath.Base(binary)+"\x00"+source+"\x00"+version))))
	if fetched := fetchedIn(dir, source); fetched != nil && isPinned(source, version) {
		return fetched, nil
	}
	r.report("Running " + filepath.Base(binary) + " get")
	if err := os.MkdirAll(cache, 0o700); err != nil {
		return nil, err
	}
	work, err := os.MkdirTemp(cache, "getting-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(work) }()
	call := map[string]string{"source": source}
	if version != "" {
		call["version"] = version
	}
	if err := writeModule(work, map[string]any{"module": map[string]any{fetchedAs: call}}); err != nil {
		return nil, err
	}
	// The block passes no argument and no provider, which Terraform complains of once it has the files.
	err = engine.Program{Binary: binary, Dir: work, Environ: r.scratchEnviron()}.Get(ctx)
	if err != nil && !strings.Contains(err.Error(), "Error: Missing required") || fetchedIn(work, source) == nil {
		return nil, cmp.Or(err, errors.New("nothing was fetched"))
	}
	_ = os.RemoveAll(dir)
	if err := os.Rename(work, dir); fetchedIn(dir, source) == nil { // Another run may have got there first.
		return nil, errors.Join(err, errors.New("the cache cannot be written"))
	}
	return fetchedIn(dir, source), nil
}

// writeModule writes a root module in JSON syntax, in which no text can end its string.
func writeModule(dir string, blocks map[string]any) error {
	text, err := json.Marshal(blocks)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "main.tf.json"), text, 0o600)
}

// fetchedIn finds the module in a folder of the cache, or nil. After a complaint the engine leaves no list of modules,
// and the module is where its source says, after a double slash.
func fetchedIn(dir, source string) *config.Fetched {
	installed := path.Join(filepath.ToSlash(dir), ".terraform/modules")
	address, _, _ := strings.Cut(strings.Replace(source, "://", ":", 1), "?")
	_, below, _ := strings.Cut(address, "//")
	fetched := &config.Fetched{Package: path.Join(installed, fetchedAs), Dir: path.Join(installed, fetchedAs, below)}
	var manifest struct{ Modules []struct{ Key, Dir string } }
	_ = json.Unmarshal(readIfThere(path.Join(installed, "modules.json")), &manifest)
	for _, module := range manifest.Modules {
		if module.Key == fetchedAs {
			fetched.Dir = filepath.ToSlash(within(dir, module.Dir))
		}
	}
	if !isFolder(fetched.Dir) {
		return nil
	}
	return fetched
}

// plainBinary is the engine itself. Terragrunt would run the hooks and commands of a configuration.
func (r Request) plainBinary() string {
	if r.Binary != "" && !strings.HasPrefix(filepath.Base(r.Binary), "terragrunt") {
		return r.Binary
	}
	return installedBinary((&origin{Request: r}).engineFor(nil), r.Engine == "")
}

// scratchEnviron is the environment for a folder of planwalk's own, without what is meant for the user's.
func (r Request) scratchEnviron() []string {
	return append(slices.DeleteFunc(slices.Clone(r.Environ), func(entry string) bool {
		return strings.HasPrefix(entry, dataDirVariable+"=") || strings.HasPrefix(entry, "TF_CLI_ARGS") || strings.HasPrefix(entry, "TF_WORKSPACE=")
	}), "GIT_TERMINAL_PROMPT=0")
}
