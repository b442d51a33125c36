package funcs

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/zclconf/go-cty/cty"

	"planwalk/loader/files"
	"planwalk/model"
)

// fileFunctions are those whose results depend on the machine's files.
func fileFunctions(engine model.Engine, tree *files.Tree) catalog {
	onPath := func(returns cty.Type, run func(path string, rest []string) (cty.Value, error), rest ...string) builtin {
		return builtin{plain: fromStrings(returns, func(args []string) (cty.Value, error) {
			if tree == nil {
				return cty.UnknownVal(returns), nil
			}
			return run(args[0], args[1:])
		}, append([]string{"path"}, rest...)...)}
	}
	onContent := func(kept *decoded, encode func(string) (string, error)) builtin {
		return onPath(cty.String, onceForEachPath(func(path string) (cty.Value, error) { return readFile(tree, path, kept, encode) }))
	}
	functions := catalog{
		"abspath": onPath(cty.String, func(path string, _ []string) (cty.Value, error) {
			return cty.StringVal(tree.Abs(path)), nil
		}),
		"file":       onContent(&fileTexts, requireUTF8),
		"filebase64": onContent(&fileEncodings, infallible(encodeBase64)),
		"fileexists": onPath(cty.Bool, func(path string, _ []string) (cty.Value, error) { return fileExists(tree, path) }),
		"fileset": onPath(cty.Set(cty.String), func(path string, rest []string) (cty.Value, error) {
			return fileSet(tree, path, inDialect(engine, rest[0]))
		}, "pattern"),
	}
	for name, digest := range digests() {
		functions["file"+name] = onPath(cty.String, onceForEachPath(func(path string) (cty.Value, error) { return digestFile(tree, path, digest) }))
	}
	return functions
}

// onceForEachPath keeps what was read. A thousand instances may ask for one file, or for the digest of one large archive.
func onceForEachPath(read func(path string) (cty.Value, error)) func(string, []string) (cty.Value, error) {
	var done sync.Map
	return func(path string, _ []string) (cty.Value, error) {
		if value, ok := done.Load(path); ok {
			return value.(cty.Value), nil
		}
		value, err := read(path)
		if err == nil {
			done.Store(path, value)
		}
		return value, err
	}
}

// Stacks that read one file share one copy of it. Each still reads it, so that an edit is never missed.
var fileTexts, fileEncodings decoded

func readFile(tree *files.Tree, path string, kept *decoded, encode func(string) (string, error)) (cty.Value, error) {
	expanded, err := expandHome(path)
	if err != nil {
		return cty.NilVal, badArgument(0, err)
	}
	data, err := tree.ReadFile(expanded)
	if err != nil {
		return cty.NilVal, readFault(err)
	}
	if value, isKept := kept.find(func(text string) bool { return text == string(data) }); isKept {
		return value, nil
	}
	content := string(data)
	text, err := encode(content)
	if err != nil {
		return cty.NilVal, badArgument(0, fmt.Errorf("%s: %w; filebase64 reads any bytes", path, err))
	}
	value := cty.StringVal(text)
	if len(content) > shortDocument {
		kept.add(document{content, value})
	}
	return value, nil
}

// digestFile streams, so it takes a file of any size.
func digestFile(tree *files.Tree, path string, digest func(io.Reader) (string, error)) (cty.Value, error) {
	expanded, err := expandHome(path)
	if err != nil {
		return cty.NilVal, badArgument(0, err)
	}
	file, err := tree.Open(expanded)
	if err != nil {
		return cty.NilVal, readFault(err)
	}
	defer func() { _ = file.Close() }()
	sum, err := digest(file)
	if err != nil {
		return cty.NilVal, readFault(err)
	}
	return cty.StringVal(sum), nil
}

// IsOutOfReach reports whether planwalk could not read a file that Terraform can: a pipe, a very large file, or an earlier version.
func IsOutOfReach(err error) bool {
	return errors.Is(err, files.ErrSpecial) || errors.Is(err, model.ErrFileSize) || errors.Is(err, files.ErrNotAtHand)
}

func readFault(err error) error {
	if errors.Is(err, fs.ErrNotExist) || IsOutOfReach(err) {
		return err
	}
	return badArgument(0, err)
}

func fileExists(tree *files.Tree, path string) (cty.Value, error) {
	expanded, err := expandHome(path)
	if err != nil {
		return cty.NilVal, badArgument(0, err)
	}
	info, err := tree.Stat(expanded)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return cty.False, nil
	case err != nil:
		return cty.NilVal, badArgument(0, err)
	case !info.Mode().IsRegular():
		return cty.NilVal, badArgument(0, fmt.Errorf("%s: not a regular file", path))
	}
	return cty.True, nil
}

func expandHome(path string) (string, error) {
	rest, ok := strings.CutPrefix(path, "~")
	if !ok {
		return path, nil
	}
	if rest != "" && rest[0] != '/' && rest[0] != '\\' {
		return "", errors.New("cannot expand another user's home folder")
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, rest), err
}

func requireUTF8(text string) (string, error) {
	if !utf8.ValidString(text) {
		return "", errors.New("the content is not valid UTF-8")
	}
	return text, nil
}

func encodeBase64(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }
