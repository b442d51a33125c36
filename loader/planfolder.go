package loader

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"planwalk/loader/config"
	"planwalk/loader/document"
	"planwalk/loader/files"
)

// HoldsPlans reports whether a folder holds the JSON of plans and no configuration, as Terragrunt's --json-out-dir does.
func HoldsPlans(dir string) bool { return len(planFiles(dir)) > 0 }

// planFiles lists the plans below a folder, relative to it. With any configuration there, it is a repository, and has none.
func planFiles(dir string) (names []string) {
	const mostEntries = 20_000
	seen := 0
	for queue := []string{"."}; len(queue) > 0; queue = queue[1:] {
		entries, _ := os.ReadDir(filepath.Join(dir, queue[0]))
		for _, entry := range entries {
			name := path.Join(queue[0], entry.Name())
			switch seen++; {
			case seen > mostEntries || config.IsSource(entry.Name()) || strings.HasPrefix(entry.Name(), "terragrunt."):
				return nil
			case strings.HasPrefix(entry.Name(), "."):
			case entry.IsDir():
				queue = append(queue, name)
			case path.Ext(name) == ".json":
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(names, func(name string) bool { return !mayBePlan(filepath.Join(dir, name)) })
}

// mayBePlan takes an empty file for a plan too, since that is what a failed `show -json > FILE` leaves.
func mayBePlan(name string) bool {
	if !isRegular(name) {
		return false
	}
	file, err := os.Open(name)
	if err != nil {
		return true
	}
	defer func() { _ = file.Close() }()
	start, _ := io.ReadAll(io.LimitReader(files.Text(file), 64<<10))
	return len(bytes.TrimSpace(start)) == 0 || filepath.Base(name) == "tfplan.json" ||
		slices.ContainsFunc([]string{`"format_version"`, `"applyable"`, `"provider_config"`}, func(member string) bool { return bytes.Contains(start, []byte(member)) })
}

// readPlanFolder gives a *Several. A plan is named by its folder, or by its file where that does not tell it from the others.
func (o *origin) readPlanFolder(ctx context.Context, names []string) error {
	o.near = []string{"."}
	several, perFolder := &Several{origin: *o}, map[string]int{}
	for _, name := range names {
		perFolder[path.Dir(name)]++
	}
	for _, name := range names {
		o.report("Reading " + name)
		var found *document.Document
		file := filepath.Join(o.Input, name)
		err := o.withStream(ctx, file, func(stream *bufio.Reader) (err error) { found, err = document.Read(stream); return err })
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil:
			found = document.Unreadable(about(file, err))
		case found.Plan == nil:
			continue
		}
		dir := path.Dir(name)
		if found.Name = dir; dir == "." || perFolder[dir] > 1 {
			found.Name = strings.TrimSuffix(name, ".json")
		}
		if dir != "." {
			found.Folder = dir
		}
		several.add(found)
	}
	switch len(several.plans) {
	case 0:
		return about(o.Input, errors.New("holds no configuration and no plan. Give a configuration's folder, a plan or a state"))
	case 1:
		o.document = several.plans[0]
		o.near = append(foldersOf(o.document.Folder, o.near), o.near...)
		return nil
	}
	return about(o.Input, several)
}
