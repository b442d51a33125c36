package terragrunt

import (
	"bytes"
	"cmp"
	"os"
	"path"
	"path/filepath"
	"strings"

	"planwalk/eval/funcs"
	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/model"
)

// loadForEngine reads a root module for the engine that Terragrunt would run, unless one is given. Where nothing names an engine,
// that depends on what is installed, so a module that only one of them can read is taken to be for that one.
func loadForEngine(f *file, tree *files.Tree, given model.Engine) (*config.Config, error) {
	site := f.r.site
	around := site.Around
	around.Wrapper = f.r.wrapper
	if engine := cmp.Or(given, namedEngine(f), lockedEngine(tree)); engine != "" {
		return config.Load(tree, engine, around)
	}
	engine, other := site.installedEngine(), model.Tofu
	if engine == model.Tofu {
		other = model.Terraform
	}
	c, err := config.Load(tree, engine, around)
	if err != nil || misfits(c) == 0 {
		return c, err
	}
	if second, err := config.Load(tree, other, around); err == nil && misfits(second) < misfits(c) {
		return second, nil
	}
	return c, nil
}

func namedEngine(f *file) model.Engine {
	current, _ := f.r.site.getenv("TG_TF_PATH")
	older, _ := f.r.site.getenv("TERRAGRUNT_TFPATH")
	written, _ := f.r.text(uppermost(f, "", "terraform_binary"))
	switch program := path.Base(filepath.ToSlash(cmp.Or(current, older, written))); {
	case strings.Contains(program, string(model.Tofu)):
		return model.Tofu
	case strings.Contains(program, string(model.Terraform)):
		return model.Terraform
	}
	return ""
}

// lockedEngine is the one that a folder's files show to have run there, or "".
func lockedEngine(tree *files.Tree) model.Engine {
	if config.EngineOf(tree) == model.Tofu {
		return model.Tofu
	}
	if lock, _ := tree.ReadText(".terraform.lock.hcl"); bytes.Contains(lock, []byte("registry.terraform.io")) {
		return model.Terraform
	}
	return ""
}

// installedEngine follows Terragrunt, which runs tofu if there is one. It only looks, and runs nothing.
func (s *Site) installedEngine() model.Engine {
	s.installed.once.Do(func() {
		folders, _ := s.getenv("PATH")
		s.installed.Engine = model.Terraform
		for _, folder := range filepath.SplitList(folders) {
			for _, name := range []string{"tofu", "tofu.exe"} {
				if info, err := os.Stat(filepath.Join(folder, name)); err == nil && info.Mode().IsRegular() && filepath.IsAbs(folder) {
					s.installed.Engine = model.Tofu
				}
			}
		}
	})
	return s.installed.Engine
}

// misfits counts what an engine would refuse in a configuration, as far as that shows without evaluating it.
func misfits(c *config.Config) int {
	count := len(c.Diagnostics.Errs())
	for _, name := range funcs.Lacking(c.Engine) {
		for _, text := range c.Sources {
			count += bytes.Count(text, []byte(name+"("))
		}
	}
	return count
}
