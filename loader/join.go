package loader

import (
	"fmt"

	"planwalk/display"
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
	in.Gaps = append(in.Gaps, o.document.Gaps...)
	sketch := o.document.Outline.Sketch(in.Plan, o.engineFor(nil))
	if in.Config, in.Dir, err = o.findHCL(sketch, in.Plan); err != nil {
		return err
	}
	if in.Config == nil {
		in.Config = sketch
		in.Gaps = append(in.Gaps, model.Gap{Kind: model.GapConfiguration, Subject: o.name, Detail: withoutHCL[in.Plan.Source], Next: "Pass the folder with --config DIR."})
		return nil
	}
	if mismatch := o.compare(in, sketch); mismatch != "" {
		in.Gaps = append(in.Gaps, model.Gap{Kind: model.GapConfiguration, Subject: o.name, Detail: mismatch, Next: "Plan again, or pass the right folder with --config."})
	}
	for _, module := range plan.FillMissing(in.Config, sketch) {
		in.Gaps = append(in.Gaps, model.Gap{
			Kind: model.GapModule, Subject: module.String(), Range: in.Config.Call(module).Range,
			Detail: "its files are not at hand, so only what the plan records of it is known",
			Next:   fmt.Sprintf("`%s init -backend=false` installs modules.", in.Config.Engine),
			Reach:  []model.Target{model.ModuleTarget(module)},
		})
	}
	return nil
}

var withoutHCL = map[model.Source]string{
	model.FromPlan:  "its HCL was not found, so source lines, locals and lifecycle rules are missing",
	model.FromState: "its HCL was not found, so only what exists is shown",
}

// findHCL returns a nil configuration if there is none, and "" if it has no folder on disk.
func (o *origin) findHCL(sketch *config.Config, changes *model.Plan) (*config.Config, string, error) {
	if o.Stack != nil && o.archive == nil {
		return ownCopy(o.Stack.Config), o.dir, nil
	}
	if o.folder != nil {
		written, err := o.loadConfig(o.folder, o.name, o.engineFor(o.folder))
		return written, "", err
	}
	if o.ConfigDir != "" {
		if unit := o.unitAt(o.ConfigDir); unit != nil {
			o.Stack, o.dir = unit, unit.Dir
			return o.findHCL(sketch, changes)
		}
		written, err := o.loadFolder(o.ConfigDir)
		return written, o.ConfigDir, err
	}
	var written *config.Config
	dir := o.dir
	for _, candidate := range o.near {
		if unit := o.unitAt(candidate); unit != nil && plan.Declares(unit.Config, sketch, changes) {
			o.Stack, o.dir = unit, unit.Dir
			return o.findHCL(sketch, changes)
		}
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
		written, err = (&origin{}).loadConfig(tree, o.name, o.engineFor(tree)) // The copy has its own list of modules.
	}
	return written, dir, err
}

// unitAt is nil for a saved plan, which has its own copy of the HCL.
func (o *origin) unitAt(dir string) *Stack {
	if o.UnitAt == nil || o.archive != nil {
		return nil
	}
	return o.UnitAt(dir)
}

func (o *origin) loadFolder(dir string) (*config.Config, error) {
	if !isFolder(dir) {
		return nil, fmt.Errorf("%s: not a folder. --config takes the folder of the root module", dir)
	}
	tree, err := files.Disk(dir)
	if err != nil {
		return nil, about(dir, err)
	}
	return o.loadConfig(tree, dir, o.engineFor(tree))
}

// compare says how the HCL is not what the plan was made from, or nothing if it is.
func (o *origin) compare(in *Input, sketch *config.Config) string {
	if o.archive != nil && o.ConfigDir == "" {
		return ""
	}
	where := in.Dir
	if where == "." {
		where = "the current folder"
	}
	if outline := o.document.Outline; outline == nil || outline.Root == nil {
		if len(in.Plan.Changes) > 0 && plan.LacksMost(in.Config, sketch, in.Plan) {
			return fmt.Sprintf("the HCL in %s does not declare most of what is in it", where)
		}
		return ""
	}
	if mismatches := plan.Mismatches(in.Config, sketch); len(mismatches) > 0 {
		return fmt.Sprintf("the HCL in %s does not match it, so causes and source lines may be wrong: %s", where, display.List(mismatches, 3))
	}
	return ""
}
