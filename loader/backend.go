package loader

import (
	"cmp"
	"path/filepath"

	"github.com/go-json-experiment/json"

	"planwalk/loader/config"
	"planwalk/loader/files"
)

const localBackend = "local"

// backend says where a folder's state is kept. It has the form in which `init` notes it.
type backend struct {
	Type     string `json:"type"`
	Settings struct {
		Path         string `json:"path"`
		WorkspaceDir string `json:"workspace_dir"`
	} `json:"config"`
}

func (b backend) stateFile(workspace string) string {
	const name = "terraform.tfstate"
	if workspace == defaultWorkspace {
		return cmp.Or(b.Settings.Path, name)
	}
	return filepath.Join(cmp.Or(b.Settings.WorkspaceDir, name+".d"), workspace, name)
}

// backendOf prefers what `init` noted, which includes -backend-config, to what is written.
func backendOf(root *config.Config, dataDir string) backend {
	var noted struct {
		Backend backend `json:"backend"`
	}
	if json.Unmarshal(readIfThere(filepath.Join(dataDir, "terraform.tfstate")), &noted) == nil && noted.Backend.Type != "" {
		return noted.Backend
	}
	if root.Broken {
		return backend{Type: localBackend}
	}
	written := writtenBackend(root.Root)
	found := backend{Type: written.Type}
	found.Settings.Path, _ = written.Text("path")
	found.Settings.WorkspaceDir, _ = written.Text("workspace_dir")
	return found
}

func readIfThere(name string) []byte {
	folder, err := files.Disk(filepath.Dir(name))
	if err != nil {
		return nil
	}
	text, _ := folder.ReadText(filepath.Base(name))
	return text
}
