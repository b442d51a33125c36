package terragrunt

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/eval"
	"planwalk/eval/funcs"
	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/model"
)

// function is one of Terragrunt's, bound to a file. It gets its arguments without their marks.
type function func(args []cty.Value) (cty.Value, error)

func (r *reader) call(name string, args []cty.Value) (cty.Value, error) {
	bound := r.functions[name]
	if bound == nil { // The call comes from another version of the unit.
		return cty.DynamicVal, funcs.ErrNoSuchFunction
	}
	plain, marks := cty.TupleVal(args).UnmarkDeep()
	result, err := bound(plain.AsValueSlice())
	if result == cty.NilVal {
		result = cty.DynamicVal
	}
	return result.WithMarks(marks), err
}

// calling is a call of a function that only this reader has.
func (r *reader) calling(name string, at hcl.Range, bound function, args ...config.Expression) *hclsyntax.FunctionCallExpr {
	r.functions[name] = bound
	return callOf(eval.WrapperPrefix+name, at, args...)
}

// failing is an expression that fails when it is evaluated, which try() can catch.
func (r *reader) failing(at hcl.Range, format string, args ...any) config.Expression {
	return r.calling("terragrunt", at, func(args []cty.Value) (cty.Value, error) { return cty.NilVal, errors.New(args[0].AsString()) },
		literal(cty.StringVal(fmt.Sprintf(format, args...)), at))
}

// unknowable is an expression that has no value here, for a reason.
func (r *reader) unknowable(at hcl.Range, reason string) config.Expression {
	return r.calling("unknown", at, func(args []cty.Value) (cty.Value, error) {
		return cty.NilVal, eval.Unknowable{Reason: args[0].AsString()}
	},
		literal(cty.StringVal(reason), at))
}

// onTexts makes a function of strings, whose result is unknown until they are all known.
func onTexts(least, most int, run func(args []string) (cty.Value, error)) function {
	return func(args []cty.Value) (cty.Value, error) {
		if len(args) < least || len(args) > most {
			return cty.NilVal, fmt.Errorf("it takes from %d to %d arguments", least, most)
		}
		texts := make([]string, len(args))
		for i, argument := range args {
			var isText bool
			if texts[i], isText = model.TextOf(eval.Converted(argument, cty.String)); !argument.IsKnown() {
				return cty.DynamicVal, nil
			} else if !isText {
				return cty.NilVal, errors.New("its arguments are strings")
			}
		}
		return run(texts)
	}
}

// rewriteCall binds a call, whose arguments are rewritten already, to the file.
func (f *file) rewriteCall(call *hclsyntax.FunctionCallExpr) config.Expression {
	r, at, name := f.r, call.Range(), call.Name
	switch hasPath := len(call.Args) > 0 && !call.ExpandFinal; {
	case hasPath && funcs.TakesPath(name):
		call.Args[0] = f.resolving("path", path.Dir(f.path), call.Args[0])
		return call
	case hasPath && name == "read_terragrunt_config":
		return readConfig(f, call)
	case hasPath && name == "read_tfvars_file":
		file := f.resolving("own path", f.dir(), call.Args[0])
		return r.calling(name, at, onTexts(2, 2, r.variableFile), file, callOf("file", at, file))
	}
	if name == "get_env" && len(call.Args) == 1 {
		if variable, known := model.TextOf(r.scope.Value(call.Args[0])); known {
			if _, set := r.site.getenv(variable); !set {
				r.leaveUnread(model.GapVariable, "get_env("+model.Quote(variable)+")", "that environment variable is not set", call).gap.Next = "Set it when you run planwalk."
			}
		}
	}
	bound := builtin(f, name)
	if why, isNotRun := notRun[name]; isNotRun {
		bound = func([]cty.Value) (cty.Value, error) {
			return cty.UnknownVal(cty.String), eval.Unknowable{Reason: "planwalk does not run " + name + "()"}
		}
		u := r.leaveUnread(model.GapCommand, name+"()", why, call)
		u.around, u.isCommand = f, name == "run_cmd"
	}
	if bound != nil {
		call.Name = r.calling(f.prefix+" "+name, at, bound).Name
	}
	return call
}

// resolving makes a path absolute. Terragrunt's own file functions start from the file that calls them, and not from the root module.
func (f *file) resolving(name, dir string, argument config.Expression) config.Expression {
	return f.r.calling(f.prefix+" "+name, argument.Range(), onTexts(1, 1, func(args []string) (cty.Value, error) {
		if strings.HasPrefix(args[0], "~") {
			return cty.StringVal(args[0]), nil
		}
		return cty.StringVal(f.r.from(dir, args[0])), nil
	}), argument)
}

const asksAWS = "it asks AWS, which planwalk does not"

var notRun = map[string]string{
	"run_cmd": "planwalk runs no command, so its result is not known", "sops_decrypt_file": "planwalk decrypts nothing, so its result is not known",
	"get_aws_account_id": asksAWS, "get_aws_account_alias": asksAWS, "get_aws_caller_identity_arn": asksAWS, "get_aws_caller_identity_user_id": asksAWS,
}

// commandLists are the results of the functions that list commands of the engine.
var commandLists = map[string]string{
	"get_terraform_commands_that_need_vars":        "apply console destroy import plan push refresh",
	"get_terraform_commands_that_need_input":       "apply import init plan refresh",
	"get_terraform_commands_that_need_locking":     "apply destroy import plan refresh taint untaint",
	"get_terraform_commands_that_need_parallelism": "apply plan destroy",
	"get_terraform_cli_args":                       "plan",
}

// builtin binds one of Terragrunt's own functions to a file. It gives nil for any other name.
func builtin(f *file, name string) function {
	r := f.r
	constants := map[string]string{
		"get_terragrunt_dir": f.dir(), "get_original_terragrunt_dir": f.owner.original, "get_platform": runtime.GOOS, "get_terraform_command": "plan",
		"get_repo_root": r.site.Top, "get_path_from_repo_root": files.Relative(r.site.Top, f.dir()), "get_path_to_repo_root": files.Relative(f.dir(), r.site.Top),
		"get_terragrunt_source_cli_flag": "",
	}
	if text, isConstant := constants[name]; isConstant {
		return onTexts(0, 0, func([]string) (cty.Value, error) { return cty.StringVal(text), nil })
	}
	if words, isList := commandLists[name]; isList {
		return onTexts(0, 0, func([]string) (cty.Value, error) { return listOf(strings.Fields(words)), nil })
	}
	switch name {
	case "find_in_parent_folders":
		return onTexts(0, 2, f.findInParents)
	case "path_relative_to_include":
		return f.ofInclude(func(dir string) string { return files.Relative(dir, f.dir()) })
	case "path_relative_from_include":
		return f.ofInclude(func(dir string) string { return files.Relative(f.dir(), dir) })
	case "get_parent_terragrunt_dir":
		return f.ofInclude(path.Clean)
	case "get_env":
		return onTexts(1, 2, r.site.environmentVariable)
	case "deep_merge":
		return mergeDeeply
	case "constraint_check":
		return onTexts(2, 2, checkConstraint)
	case "mark_as_read":
		return onTexts(1, 1, func(args []string) (cty.Value, error) {
			_, _ = r.tree.Stat(r.from(f.dir(), args[0])) // An edit to it then reaches the unit.
			return cty.StringVal(args[0]), nil
		})
	case "get_working_dir", "get_default_retryable_errors", "mark_glob_as_read":
		return func([]cty.Value) (cty.Value, error) {
			return cty.NilVal, eval.Unknowable{Reason: "only Terragrunt can tell " + name + "()"}
		}
	}
	return nil
}

func listOf(texts []string) cty.Value {
	values := make([]cty.Value, len(texts))
	for i, text := range texts {
		values[i] = cty.StringVal(text)
	}
	return cty.ListVal(values)
}

func (s *Site) environmentVariable(args []string) (cty.Value, error) {
	if value, set := s.getenv(args[0]); set {
		return cty.StringVal(value), nil
	} else if len(args) == 2 {
		return cty.StringVal(args[1]), nil
	}
	return cty.UnknownVal(cty.String), eval.Unknowable{Reason: "the environment variable " + args[0] + " is not set", Fails: true}
}

func (f *file) findInParents(args []string) (cty.Value, error) {
	names := []string{UnitFile, UnitFileJSON}
	if len(args) > 0 && args[0] != "" {
		names = args[:1]
	}
	for dir := f.dir(); path.Dir(dir) != dir && dir != "."; {
		dir = path.Dir(dir)
		for _, name := range names {
			if _, err := f.r.tree.Stat(path.Join(dir, name)); err == nil {
				return cty.StringVal(path.Join(dir, name)), nil
			}
		}
	}
	if len(args) == 2 {
		return cty.StringVal(args[1]), nil
	}
	return cty.NilVal, fmt.Errorf("no folder above the unit has %s", names[0])
}

// ofInclude makes a function of an include's folder: that of the file itself if it is included, or else of its one include, or the named one.
func (f *file) ofInclude(result func(dir string) string) function {
	return onTexts(0, 1, func(args []string) (cty.Value, error) {
		chosen := f
		if len(f.includes) == 1 {
			chosen = f.includes[0]
		} else if len(f.includes) > 1 {
			i := slices.IndexFunc(f.includes, func(included *file) bool { return slices.Contains(args, included.as) })
			if i < 0 {
				return cty.NilVal, errors.New("with several includes, it takes the label of one")
			}
			chosen = f.includes[i]
		}
		return cty.StringVal(result(path.Dir(chosen.path))), nil
	})
}

func checkConstraint(args []string) (cty.Value, error) {
	given, err := version.NewVersion(args[0])
	if err != nil {
		return cty.NilVal, err
	}
	constraints, err := version.NewConstraint(args[1])
	return cty.BoolVal(err == nil && constraints.Check(given)), err
}

// variableFile is read_tfvars_file, given the file's name and its text.
func (r *reader) variableFile(args []string) (cty.Value, error) {
	scratch, values := config.Empty(nil, model.Tofu, config.Surroundings{}), map[string]cty.Value{}
	for _, assignment := range scratch.ReadValues(r.tree.Origin(args[0]), []byte(args[1])) {
		values[assignment.Name] = scratch.Root.Outline(assignment.Value)
	}
	if scratch.Diagnostics.HasErrors() {
		return cty.NilVal, scratch.Diagnostics
	}
	text, err := funcs.New(model.Tofu, nil).Call("jsonencode", []cty.Value{cty.ObjectVal(values)})
	return text, err
}

// configAt is the file that read_terragrunt_config reads for a path, which may name a unit's folder.
func (f *file) configAt(name string) string {
	name = f.r.from(f.dir(), name)
	if info, err := f.r.site.placed[name].within(f.r.tree).Stat(name); err == nil && info.IsDir() {
		return path.Join(name, UnitFile)
	}
	return name
}

// readConfig rewrites read_terragrunt_config to a reference to the file, if its path is known by now.
func readConfig(f *file, call *hclsyntax.FunctionCallExpr) config.Expression {
	r, at := f.r, call.Range()
	inLoop := slices.ContainsFunc(config.References(call.Args[0]), func(ref config.Reference) bool { return ref.Kind != config.ToWrapper })
	if !inLoop {
		if name, known := model.TextOf(r.scope.Value(call.Args[0])); known {
			read, err := r.open(f.configAt(name), f.owner.original)
			switch {
			case err == nil:
				return r.refer(readAs(read), nil, at)
			case errors.Is(err, fs.ErrNotExist) && len(call.Args) > 1:
				return call.Args[1]
			case errors.Is(err, fs.ErrNotExist):
				return r.failing(at, "there is no %s to read", r.tree.Origin(f.configAt(name)))
			}
			return r.failing(at, "%s", err)
		}
	}
	// The file's text is an argument, so that tracing sees it being read.
	file := r.calling(f.prefix+" configuration", at, onTexts(1, 1, func(args []string) (cty.Value, error) { return cty.StringVal(f.configAt(args[0])), nil }), call.Args[0])
	read := r.calling(call.Name, at, onTexts(3, 3, r.readNested), file, callOf("file", at, file), literal(cty.StringVal(f.owner.original), at))
	if len(call.Args) > 1 {
		return callOf("try", at, read, call.Args[1])
	}
	return read
}

// readAs is what reading a file gives: of a values file its values, and of a stack file its blocks.
func readAs(f *file) *symbol {
	if strings.HasSuffix(f.path, valuesFile) {
		return f.attributes("values", f.body)
	} else if path.Base(f.path) == StackFile {
		return wholeStack(f)
	}
	return whole(f)
}

// readNested evaluates a file whose path is known only within a loop, given that path, its text and the folder that it is read for.
func (r *reader) readNested(args []string) (cty.Value, error) {
	type outcome struct {
		value cty.Value
		err   error
	}
	key := strings.Join(args, "\x00")
	if done, known := r.nested.Load(key); known {
		return done.(outcome).value, done.(outcome).err
	}
	if r.depth >= maxDepth {
		return cty.NilVal, errDepth
	}
	inner := r.site.newReader(r.ctx, r.tree.Holding(args[0], []byte(args[1])), r.dir)
	inner.count, inner.depth = r.count, r.depth+1
	var result eval.Result
	f, err := inner.open(args[0], args[2])
	if err == nil {
		result = inner.scope.Evaluate(inner.refer(readAs(f), nil, f.start))
	}
	if limit, isLimit := errors.AsType[*model.LimitError](inner.err()); isLimit {
		err = limit
	} else if faults := inner.scope.In.Diagnostics().Errs(); len(faults) > 0 {
		err = faults[0]
	} else if err == nil && result.Doubt.Reason != "" {
		err = eval.Unknowable{Reason: result.Doubt.Reason}
	}
	r.nested.Store(key, outcome{result.Value, err})
	return result.Value, err
}
