package config

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

func TestWindowsGiveTheTokensOfTheWholeFile(t *testing.T) {
	pieces := []string{
		"\n", "\r\n", ",", "[", "]", "(", ")", "{", "}", " ", "a", "1.5", "=", `"`, `"x,[\n"`, "${", "%{", "~}", "$${", `\`, "é", "\xff", "\ufeff",
		"/*", "*/", "/", "*", "# [,", "//", "<<E\n", "<<-E\r\n", "\nE\n", "<",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		text := []byte("a ")
		for range random.IntN(40) {
			text = append(text, pieces[random.IntN(len(pieces))]...)
		}
		want, _ := hclsyntax.LexConfig(text, "main.tf", hcl.InitialPos)
		window := 1 + random.IntN(24)
		if got := slices.Collect(tokensOf(text, "main.tf", window)); !reflect.DeepEqual(hclsyntax.Tokens(got), want) {
			t.Fatalf("%q in windows of %d:\n got %v\nwant %v", text, window, got, want)
		}
	}
}
