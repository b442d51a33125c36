package loader

import "path/filepath"

// ProviderFolders lists where `init` may have put the input's providers. Those of an earlier version may be in its own folder.
func (in *Input) ProviderFolders(before string) []string {
	folders := []string{filepath.Join(in.origin.dataDir(in.Dir), "providers")}
	if cache := in.origin.getenv("TF_PLUGIN_CACHE_DIR"); cache != "" {
		folders = append(folders, cache)
	}
	if before != "" && isFolder(before) {
		folders = append(folders, filepath.Join(in.origin.dataDir(before), "providers"))
	}
	return folders
}
