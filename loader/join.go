package loader

import (
	"fmt"
	"strings"

	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/loader/plan"
	"planwalk/model"
)

// join finds the configuration behind a plan or a state.
func (o *origin) join(in *Input) (err error) {
	if in.Plan = o.document.Plan; in.Plan == nil {
		if o.StateFile != "" {
			return fmt.Errorf("%s: is a state already, so it takes no --state. To predict changes, give the configuration's folder instead", o.name)
		}
		in.Plan = plan.Unchanged(o.document.State)
		o.stored = storedState{state: o.document.State}
	}
	for _, notice := range o.document.Notices {
		in.Notices = append(in.Notices, o.name+": "+notice)
	}
	sketch := o.document.Outline.Sketch(in.Plan, o.engineFor(nil))
	if in.Config, in.Dir, err = o.findHCL(sketch, in.Plan); err != nil {
		return err
	}
	if in.Config == nil {
		in.Config = sketch
		in.Notices = append(in.Notices, o.name+": "+withoutHCL[in.Plan.Source])
		return nil
	}
	in.Notices = append(in.Notices, o.compare(in, sketch)...)
	if filled := plan.FillMissing(in.Config, sketch); len(filled) > 0 {
		in.Notices = append(in.Notices, fmt.Sprintf(
			"the files of %s are not at hand, so only what the plan records of them is known. `%s init -backend=false` installs modules",
			firstFew(filled), in.Config.Engine))
	}
	return nil
}

var withoutHCL = map[model.Source]string{
	model.FromPlan:  "its HCL was not found, so source lines, locals and lifecycle rules are missing. Pass the folder with --config DIR",
	model.FromState: "its HCL was not found, so only what exists is shown. Pass the folder with --config DIR",
}

// findHCL returns a nil configuration if there is none, and "" if it has no folder on disk.
func (o *origin) findHCL(sketch *config.Config, changes *model.Plan) (*config.Config, string, error) {
	if o.folder != nil {
		written, err := loadConfig(o.folder, o.name, o.engineFor(o.folder))
		return written, "", err
	}
	if o.ConfigDir != "" {
		written, err := o.loadFolder(o.ConfigDir)
		return written, o.ConfigDir, err
	}
	var written *config.Config
	dir := o.dir
	for _, candidate := range o.near {
		// A folder that cannot be read is no fault: nobody said that it has to do with the plan.
		if found, err := o.loadFolder(candidate); err == nil && plan.Declares(found, sketch, changes) {
			written, dir = found, candidate
			break
		}
	}
	if o.archive == nil {
		return written, dir, nil
	}
	tree, err := o.archive.Tree(dir)
	if err == nil {
		written, err = loadConfig(tree, o.name, o.engineFor(tree))
	}
	return written, dir, err
}

func (o *origin) loadFolder(dir string) (*config.Config, error) {
	if !isFolder(dir) {
		return nil, fmt.Errorf("%s: not a folder. --config takes the folder of the root module", dir)
	}
	tree, err := files.Disk(dir)
	if err != nil {
		return nil, about(dir, err)
	}
	return loadConfig(tree, dir, o.engineFor(tree))
}

// compare gives a notice if the HCL is not what the plan was made from.
func (o *origin) compare(in *Input, sketch *config.Config) []string {
	if o.archive != nil && o.ConfigDir == "" {
		return nil
	}
	where := in.Dir
	if where == "." {
		where = "the current folder"
	}
	if outline := o.document.Outline; outline == nil || outline.Root == nil {
		if len(in.Plan.Changes) > 0 && !plan.Declares(in.Config, sketch, in.Plan) {
			return []string{fmt.Sprintf("the HCL in %s does not declare most of what is in %s. Check --config", where, o.name)}
		}
		return nil
	}
	if mismatches := plan.Mismatches(in.Config, sketch); len(mismatches) > 0 {
		return []string{fmt.Sprintf("the HCL in %s does not match %s, so causes and source lines may be wrong: %s. Plan again, or pass the right folder with --config",
			where, o.name, firstFew(mismatches))}
	}
	return nil
}

func firstFew[T string | model.Module](items []T) string {
	const shown = 3
	var words []string
	for _, item := range items[:min(len(items), shown)] {
		words = append(words, fmt.Sprint(item))
	}
	if len(items) > shown {
		words = append(words, fmt.Sprintf("and %d more", len(items)-shown))
	}
	return strings.Join(words, ", ")
}
