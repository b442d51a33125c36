package config

import (
	"errors"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"planwalk/loader/files"
)

var (
	nativeSyntax   = []string{".tf", ".tofu", ".tfvars", ".hcl", ".tfbackend"}
	localReference = regexp.MustCompile(`\blocal\s*(?:\.\s*|\[\s*\\?")([\pL\pN_-]+)`)
)

// SameMeaning reports whether two versions of a file are HCL that differs only in comments, layout, descriptions, and locals that nothing reads.
func SameMeaning(now, was *files.Tree, name string) bool {
	meaning, ok := meaningOf(now.Recording(nil), name)
	old, oldOK := meaningOf(was.Recording(nil), name)
	return ok && oldOK && slices.Equal(meaning, old)
}

func meaningOf(tree *files.Tree, name string) (words []string, ok bool) {
	if !slices.Contains(nativeSyntax, path.Ext(name)) {
		return nil, false
	}
	text, err := tree.ReadText(name)
	if err != nil || tree.StandsIn(name) {
		return nil, err == nil || errors.Is(err, fs.ErrNotExist)
	}
	if _, faults := (*Parsed)(nil).Body(path.Base(name), text); faults.HasErrors() { // This has the limits that keep the parser from a crash.
		return nil, false
	}
	file, faults := hclsyntax.ParseConfig(text, name, hcl.InitialPos)
	body, isNative := file.Body.(*hclsyntax.Body)
	if faults.HasErrors() || !isNative {
		return nil, false
	}
	var idle []hcl.Range
	if IsSource(path.Base(name)) {
		idle = idleParts(body, localsRead(tree, path.Dir(name)))
	}
	slices.SortFunc(idle, func(a, b hcl.Range) int { return a.Start.Byte - b.Start.Byte })
	tokens, _ := hclsyntax.LexConfig(text, name, hcl.InitialPos)
	for _, token := range tokens {
		for len(idle) > 0 && idle[0].End.Byte <= token.Range.Start.Byte {
			idle = idle[1:]
		}
		isLayout := token.Type == hclsyntax.TokenComment || token.Type == hclsyntax.TokenNewline || token.Type == hclsyntax.TokenEOF
		if !isLayout && (len(idle) == 0 || !idle[0].ContainsOffset(token.Range.Start.Byte)) {
			words = append(words, string(token.Bytes))
		}
	}
	return words, true
}

// idleParts are those that no plan depends on. They do not overlap.
func idleParts(body *hclsyntax.Body, isRead map[string]bool) (idle []hcl.Range) {
	for _, block := range body.Blocks {
		var parts []hcl.Range
		for name, attribute := range block.Body.Attributes {
			if block.Type == "locals" && !isRead[name] || name == "description" && (block.Type == "variable" || block.Type == "output") {
				parts = append(parts, attribute.SrcRange)
			}
		}
		if block.Type == "locals" && len(parts) == len(block.Body.Attributes) {
			parts = []hcl.Range{block.Range()}
		}
		idle = append(idle, parts...)
	}
	return idle
}

func localsRead(tree *files.Tree, dir string) map[string]bool {
	read := map[string]bool{}
	entries, _ := tree.ReadDir(dir)
	for _, entry := range entries {
		if IsSource(entry.Name()) || strings.HasSuffix(entry.Name(), ".hcl") {
			text, _ := tree.ReadText(path.Join(dir, entry.Name()))
			for _, match := range localReference.FindAllSubmatch(text, -1) {
				read[string(match[1])] = true
			}
		}
	}
	return read
}
