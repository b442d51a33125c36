// Package evaltest builds small configurations for the tests of the evaluator and of the packages over it.
package evaltest

import (
	"testing"
	"testing/fstest"

	"github.com/hashicorp/hcl/v2"

	"planwalk/display/secret"
	"planwalk/eval"
	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/model"
	"planwalk/provider/catalog"
)

// Tree is a folder with one main.tf.
func Tree(text string) *files.Tree {
	return files.New(fstest.MapFS{"main.tf": {Data: []byte(text)}}, ".", "/project")
}

// Inputs reads a folder.
func Inputs(t testing.TB, tree *files.Tree, engine model.Engine) eval.Inputs {
	t.Helper()
	c, err := config.Load(tree, engine, config.Surroundings{})
	if err != nil {
		t.Fatal(err)
	}
	return eval.Inputs{Config: c, Values: c.Values, Catalog: catalog.Builtin(), Secrets: secret.New()}
}

// Parsed reads an expression.
func Parsed(t testing.TB, text string) config.Expression {
	t.Helper()
	expression, diags := config.ParseExpression([]byte(text), "case", hcl.InitialPos)
	if diags.HasErrors() {
		t.Fatal(diags)
	}
	return expression
}

// PropertyConfig has a value of each kind for generated expressions to read.
const PropertyConfig = `
locals {
  list    = tolist(["a", "b"])
  map     = tomap({ a = 1, b = 2 })
  objects = [{ a = [{ a = 1 }, { a = 2 }] }, { a = [{ a = 3 }] }]
  secret  = sensitive("s")
}
resource "terraform_data" "each" { count = 3 }`
