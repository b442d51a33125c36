package display

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
)

func TestOnlyAMaskerMakesTextOfAString(t *testing.T) {
	for field := range reflect.TypeFor[Text]().Fields() {
		if field.IsExported() {
			t.Errorf("any package can set Text.%s", field.Name)
		}
	}
	if _, reads := reflect.TypeFor[*Text]().MethodByName("UnmarshalText"); reads {
		t.Error("any package can decode a Text")
	}
	raw, safe := regexp.MustCompile(`\b(string|byte|rune|any|error)\b`), regexp.MustCompile(`\b(Text|Verbatim)\b`)
	mentions := func(pattern *regexp.Regexp, fields *ast.FieldList) bool {
		return fields != nil && pattern.MatchString(types.ExprString(&ast.FuncType{Params: fields}))
	}
	names, _ := filepath.Glob("*.go")
	makers := 0
	for _, name := range names {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, declaration := range file.Decls {
			f, isFunc := declaration.(*ast.FuncDecl)
			if !isFunc || f.Recv != nil || !f.Name.IsExported() || strings.HasSuffix(name, "_test.go") || !mentions(safe, f.Type.Results) {
				continue
			}
			if makers++; mentions(raw, f.Type.Params) {
				t.Errorf("%s makes Text of what has not been masked", f.Name)
			}
		}
	}
	if makers == 0 {
		t.Error("no function was checked")
	}
}
