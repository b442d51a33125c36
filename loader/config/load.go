package config

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planwalk/internal/parallel"
	"planwalk/loader/files"
	"planwalk/model"
)

// ErrNoFiles says that a folder holds no configuration.
var ErrNoFiles = errors.New("no .tf, .tf.json or .tofu files")

var errConfigSize = &model.LimitError{Limit: fmt.Sprintf("%d MiB of HCL", model.MaxConfigBytes>>20)}

// Under gives the configuration as it is with these values, in order of rising precedence. It is read again only
// if something that is settled while reading, such as a module's source, takes one of them.
func (c *Config) Under(values []Assignment) (*Config, error) {
	if !slices.ContainsFunc(values, func(a Assignment) bool { return c.settling[a.Name] && !slices.Contains(c.Values, a) }) {
		return c, nil
	}
	settled, err := load(&Config{Engine: c.Engine, Files: c.Files, around: c.around, given: values, texts: c.texts})
	if err == nil && c.around.Parsed != nil { // One of many stacks also has the values of its environment or its wrapper.
		settled.Values = c.Values
		maps.Copy(settled.Sources, c.Sources)
	}
	return settled, err
}

// WithTexts reads the configuration again with other text for some of its Sources. Nothing is written.
func (c *Config) WithTexts(texts map[string][]byte) (*Config, error) {
	// The rest is taken from memory too, so that a file which has been saved since brings in no other change.
	all := maps.Clone(c.Sources)
	maps.Copy(all, texts)
	edited, err := load(&Config{Engine: c.Engine, Files: c.Files, around: c.around, given: c.given, texts: all})
	if err == nil {
		edited.Values = c.Values
		maps.Copy(edited.Sources, all)
	}
	return edited, err
}

func load(c *Config) (*Config, error) {
	c.Sources, c.settling, c.Dormant = map[string][]byte{}, map[string]bool{}, map[*Block]hcl.Diagnostics{}
	l := &loading{
		Config:   c,
		modules:  map[string]*Module{},
		perCall:  map[string]bool{},
		begun:    map[string]bool{},
		reserved: map[string]bool{},
		extents:  map[*Module]extent{},
	}
	l.readManifest()
	l.readValueFiles()
	root, err := l.module(".", "", nil, nil)
	if err != nil {
		return nil, err
	}
	l.Root = root
	if !l.Broken { // Otherwise every name in the unread text would be reported as undeclared.
		for _, module := range ByName(l.modules) {
			validator{Config: l.Config, module: module}.validate()
		}
	}
	return l.Config, l.refusal
}

// EngineOf tells from a folder's files whether it is written for OpenTofu.
func EngineOf(tree *files.Tree) model.Engine {
	entries, _ := tree.ReadDir(".")
	hasTofuFile := slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		_, extension := splitExtension(entry.Name())
		return strings.HasPrefix(extension, ".tofu")
	})
	lock, _ := tree.ReadText(lockFile)
	if hasTofuFile || strings.Contains(string(lock), "opentofu") {
		return model.Tofu
	}
	return model.Terraform
}

// loading is the state of one Load.
type loading struct {
	*Config
	installed map[string]installedModule
	modules   map[string]*Module
	begun     map[string]bool
	// perCall holds the folders that are read again for each call.
	perCall  map[string]bool
	extents  map[*Module]extent
	callers  []fs.FileInfo
	reserved map[string]bool
	bytes    int64
	// uncounted are the files whose tokens are not yet in tokens.
	uncounted []string
	tokens    int
	// refusal is the first limit that was passed. Nothing more is read after it.
	refusal error
}

// module reads one folder. key is the path of call names by which `init` lists it.
func (l *loading) module(dir, key string, caller *decoder, call *Call) (*Module, error) {
	if module, done := l.modules[dir]; done && !l.perCall[dir] {
		return module, nil
	} else if done {
		delete(l.modules, dir)
		delete(l.reserved, dir)
	}
	primary, overrides, err := l.fileNames(dir)
	if err != nil {
		return nil, err
	}
	l.begun[dir] = true
	l.reserve(dir)
	var blocks []*Block
	for _, name := range primary {
		blocks = append(blocks, l.readBlocks(name)...)
	}
	for _, name := range overrides {
		blocks = l.override(blocks, l.readBlocks(name))
	}
	decoder := &decoder{
		Config: l.Config, module: NewModule(dir), declared: map[string]hcl.Range{},
		caller: caller, calledBy: call, statics: map[string]cty.Value{},
	}
	decoder.decode(blocks)
	l.loadCalls(decoder, key)
	l.modules[dir], l.perCall[dir] = decoder.module, decoder.readsArguments
	return decoder.module, nil
}

// reserve counts a folder's files against the limit. Parsing is slow, so that is done as early as a folder is known of.
func (l *loading) reserve(dir string) {
	if l.reserved[dir] {
		return
	}
	l.reserved[dir] = true
	primary, overrides, _ := l.fileNames(dir)
	for _, name := range append(primary, overrides...) {
		if info, err := l.Files.Stat(name); err == nil && info.Size() <= model.MaxFileBytes {
			l.bytes, l.uncounted = l.bytes+info.Size(), append(l.uncounted, name)
		}
		if l.bytes > model.MaxConfigBytes && l.refusal == nil {
			l.refusal = fmt.Errorf("%s: %w", name, errConfigSize)
		}
	}
	// A token takes a byte at least, and each file has a limit of its own, so an ordinary configuration needs no count.
	for l.bytes > maxConfigTokens && l.tokens+len(l.uncounted)*maxFileTokens > maxConfigTokens && l.refusal == nil {
		batch := l.uncounted[:min(len(l.uncounted), runtime.GOMAXPROCS(0))]
		for i, count := range parallel.Map(batch, l.countTokens) {
			if l.tokens += count; l.tokens > maxConfigTokens && l.refusal == nil {
				l.refusal = fmt.Errorf("%s: %w", batch[i], errConfigTokens)
			}
		}
		l.uncounted = l.uncounted[len(batch):]
	}
}

// countTokens stops where a file is past its own limit. A file that cannot be read is reported when it is parsed.
func (l *loading) countTokens(name string) (count int) {
	text, _ := l.Files.ReadText(name)
	for range tokensOf(text, name, lexWindow) {
		if count++; count == maxFileTokens {
			break
		}
	}
	return count
}

func (l *loading) fileNames(dir string) (primary, overrides []string, err error) {
	entries, err := l.Files.ReadDir(dir)
	if err != nil {
		return nil, nil, err
	}
	present := map[string]bool{}
	for _, entry := range entries {
		present[entry.Name()] = true
	}
	for _, entry := range entries {
		stem, extension := splitExtension(entry.Name())
		forTofu := strings.HasPrefix(extension, ".tofu")
		hidden := !forTofu && present[stem+strings.Replace(extension, ".tf", ".tofu", 1)]
		switch {
		case extension == "" || entry.IsDir() || strings.HasPrefix(entry.Name(), "."):
		case l.Engine == model.Tofu && hidden, l.Engine != model.Tofu && forTofu:
		case IsOverride(stem):
			overrides = append(overrides, path.Join(dir, entry.Name()))
		default:
			primary = append(primary, path.Join(dir, entry.Name()))
		}
	}
	if len(primary)+len(overrides) == 0 && dir == "." {
		return nil, nil, ErrNoFiles
	}
	return primary, overrides, nil
}

// IsSource reports whether a file's name is that of a part of a module.
func IsSource(name string) bool {
	_, extension := splitExtension(name)
	return extension != ""
}

func splitExtension(name string) (stem, extension string) {
	for _, extension := range []string{".tf", ".tf.json", ".tofu", ".tofu.json"} {
		if stem, ok := strings.CutSuffix(name, extension); ok {
			return stem, extension
		}
	}
	return name, ""
}

// read returns a file's text, or reports why it cannot.
func (l *loading) read(name string) ([]byte, bool) {
	if l.refusal != nil {
		return nil, false
	}
	if l.texts != nil && l.texts[l.Files.Origin(name)] != nil {
		return l.texts[l.Files.Origin(name)], true
	}
	text, err := l.Files.ReadText(name)
	if _, isLimit := errors.AsType[*model.LimitError](err); isLimit {
		l.refusal = err
	} else if err != nil {
		l.Broken = true
		l.fail(startOf(l.Files.Origin(name)), "Cannot read file", "%s.", err)
	}
	return text, err == nil
}

func (l *loading) readBlocks(name string) []*Block {
	text, ok := l.read(name)
	if !ok {
		return nil
	}
	body := l.parse(l.Files.Origin(name), text, "")
	if wrapper := l.Wrapper(); wrapper != nil && wrapper.Generated[name].Splice != nil {
		body = body.copied(wrapper.Generated[name].Splice)
	}
	for _, attribute := range body.Attributes {
		l.fail(attribute.Range, "Unsupported argument", "%q is outside any block. Values belong in a locals block or a .tfvars file.", attribute.Name)
	}
	return body.Blocks
}

func startOf(name string) hcl.Range {
	return hcl.Range{Filename: name, Start: hcl.InitialPos, End: hcl.InitialPos}
}

func (c *Config) fail(at hcl.Range, summary, format string, args ...any) {
	c.Diagnostics = append(c.Diagnostics, model.Error(at, summary, format, args...))
}

func (c *Config) warn(at hcl.Range, summary, format string, args ...any) {
	c.Diagnostics = append(c.Diagnostics, model.Warning(at, summary, format, args...))
}
