package plugin

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
)

// The cache holds what is the same for every user of one build of a provider: its schemas and its defaults. It only saves time,
// so one that cannot be read or written is passed over.

// cachePath is "" if there is no cache.
func (p *installed) cachePath(hash, name string) string {
	cache, err := os.UserCacheDir()
	if err != nil || !filepath.IsLocal(name) {
		return ""
	}
	return filepath.Join(cache, "planwalk", "providers", fmt.Sprintf("%s-%s-%.8x", path.Base(p.lock.Source), p.lock.Version, sha256.Sum256([]byte(hash))), name+".json")
}

func cached[T any](p *installed, name string) *T {
	for _, hash := range p.lock.Hashes {
		var value *T
		if text, err := os.ReadFile(p.cachePath(hash, name)); err == nil && json.Unmarshal(text, &value) == nil {
			return value
		}
	}
	return nil
}

// keep writes in one piece. A reader that meets half a file finds no JSON, and asks the provider.
func keep[T any](p *installed, name string, value *T) {
	file := p.cachePath(p.hash, name)
	if text, err := json.Marshal(value); err == nil && file != "" && os.MkdirAll(filepath.Dir(file), 0o700) == nil {
		_ = os.WriteFile(file, text, 0o600)
	}
}
