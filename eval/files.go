package eval

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval/funcs"
	"planwalk/loader/files"
	"planwalk/model"
)

// FileUse is a file that an expression has asked for.
type FileUse struct {
	Name string
	// Range is the first call that did, and Module the module that it is in.
	Range  hcl.Range
	Module model.Module
	// Err says why the file could not be read.
	Err error
}

// FilesUsed lists the files that all evaluation so far has asked for, by name.
func (s *Snapshot) FilesUsed() []FileUse {
	return slices.SortedFunc(maps.Values(s.reads), func(a, b FileUse) int { return cmp.Compare(a.Name, b.Name) })
}

// readFile calls a function whose first argument names a file. What Terraform could read and planwalk cannot is unknown, and no fault.
func (r *run) readFile(node *hclsyntax.FunctionCallExpr, function string, args []cty.Value) (cty.Value, error) {
	value, err := r.filesFor(node, args[0]).Call(function, args)
	if err == nil {
		r.followFile(args[0], value)
	}
	if name, known := FileName(args[0]); known && !args[0].IsMarked() && (r.probe == nil || r.probe.Earlier == nil) && r.In.reads[name].Err == nil {
		use := FileUse{Name: name, Range: node.Range(), Module: r.In.Address.Static()}
		if funcs.IsOutOfReach(err) || errors.Is(err, fs.ErrNotExist) && r.guarded == 0 {
			use.Err = err
		}
		if use.Err != nil || r.In.reads[name].Name == "" {
			r.In.reads[name] = use
		}
	}
	if name, known := FileName(args[0]); known {
		r.files = append(r.files, name)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist) && r.guarded == 0 && r.In.Compares(): // It is a fault, and may be the same one in both versions.
		r.report(r.noteMissing(r.callFault(node, err), err, args)...)
		return r.unreadFile(function, args), nil
	case funcs.IsOutOfReach(err) && r.In.Compares():
		return r.unreadFile(function, args), nil
	case funcs.IsOutOfReach(err):
		r.doubt = r.doubt.Or(Doubt{Reason: "a file that it reads is not at hand"})
		return cty.UnknownVal(cty.String).WithSameMarks(args[0]), nil
	}
	return value, err
}

// noteMissing says in a call's fault which file was not there.
func (r *run) noteMissing(diags hcl.Diagnostics, err error, args []cty.Value) hcl.Diagnostics {
	if errors.Is(err, fs.ErrNotExist) && len(diags) == 1 && diags[0].Extra == nil && len(args) > 0 && !args[0].IsMarked() {
		name, _ := FileName(args[0])
		diags[0].Extra = files.Missing{Path: r.In.Config.Files.Place(name)}
	}
	return diags
}
