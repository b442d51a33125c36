// Package funcs holds the built-in functions of Terraform and OpenTofu, except those that need an evaluator:
// try, can, convert, templatefile and templatestring.
package funcs

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/zclconf/go-cty/cty"

	"planwalk/loader/files"
	"planwalk/model"
)

// ErrNoSuchFunction says that the engine has no function of that name.
var ErrNoSuchFunction = errors.New("no such function")

// Table is the functions of one engine, reading the files of one tree. It is safe for concurrent use.
type Table struct {
	engine model.Engine
	own    func() catalog // the functions that depend on the tree or the engine
}

type catalog map[string]builtin

var static = sync.OnceValue(func() catalog {
	all := catalog{}
	for _, group := range []catalog{
		libraryFunctions(), cryptoFunctions(), encodingFunctions(),
		collectionFunctions(), valueFunctions(), stringFunctions(), networkFunctions(),
	} {
		maps.Copy(all, group)
	}
	return all
})

// New makes a table. With a nil tree, functions that depend on files return unknown values.
func New(engine model.Engine, tree *files.Tree) *Table {
	return &Table{engine: engine, own: sync.OnceValue(func() catalog {
		own := fileFunctions(engine, tree)
		own["issensitive"] = isSensitive(engine)
		return own
	})}
}

// Call converts the arguments and calls a function. A provider's function gives an unknown value.
//
// An error is ErrNoSuchFunction, a function.ArgError, a *model.LimitError, fs.ErrNotExist (each perhaps wrapped)
// or a plain message. It never quotes a sensitive argument.
func (t *Table) Call(name string, args []cty.Value) (cty.Value, error) {
	if strings.HasPrefix(name, "provider::") {
		return unknownFrom(args), nil
	}
	found, ok := t.find(strings.TrimPrefix(name, "core::"))
	if !ok {
		return cty.DynamicVal, fmt.Errorf("%w: %s", ErrNoSuchFunction, name)
	}
	if err := found.checkCount(len(args)); err != nil {
		return cty.DynamicVal, err
	}
	result, err := found.call(args)
	if err != nil {
		return cty.DynamicVal, withoutSecrets(err, args)
	}
	return result, nil
}

// Names lists the engine's functions in order.
func (t *Table) Names() []string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(static())), maps.Keys(t.own()))
	slices.Sort(names)
	return slices.DeleteFunc(names, func(name string) bool {
		_, ok := t.find(name)
		return !ok
	})
}

func (t *Table) find(name string) (builtin, bool) {
	found, ok := static()[name]
	if !ok {
		found, ok = t.own()[name]
	}
	return found, ok && (!found.tofuOnly || t.engine == model.Tofu)
}

// Impure reports whether a function differs on every run. Call gives an unknown string for it.
func Impure(name string) bool {
	switch strings.TrimPrefix(name, "core::") {
	case "timestamp", "plantimestamp", "uuid", "bcrypt":
		return true
	}
	return false
}

// ReadsFile reports whether a function's first argument is the path of a file.
func ReadsFile(name string) bool {
	switch strings.TrimPrefix(name, "core::") {
	case "file", "fileexists", "filebase64", "filebase64sha256", "filebase64sha512",
		"filemd5", "filesha1", "filesha256", "filesha512", "templatefile":
		return true
	}
	return false
}

// TakesPath reports whether a function's first argument is the path of a file or of a folder.
func TakesPath(name string) bool {
	return ReadsFile(name) || slices.Contains([]string{"fileset", "abspath"}, strings.TrimPrefix(name, "core::"))
}

// Lacking lists the functions that only the other engine has.
func Lacking(engine model.Engine) (names []string) {
	if engine == model.Tofu {
		return []string{"convert"}
	}
	for name, function := range static() {
		if function.tofuOnly {
			names = append(names, name)
		}
	}
	return names
}
