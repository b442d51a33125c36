package discover

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestEffectsAreThoseThatASearchOfAllTheTextFinds(t *testing.T) {
	fragments := strings.Split("file|file|set|name|base64|sha|256|template|source_|dir|read_terragrunt|_config|plan|timestamp|uuid|bcrypt|(|(| |\n|-|_|é|x|=", "|")
	random, found := rand.New(rand.NewPCG(1, 2)), 0
	for range 20_000 {
		var text []byte
		for range 1 + random.IntN(6) {
			text = append(text, fragments[random.IntN(len(fragments))]...)
		}
		want := effects{fileReading.Match(text), impureCall.Match(text)}
		if got := new(finder).effectsOf(text); got != want {
			t.Fatalf("%q: got %v, want %v", text, got, want)
		} else if want != (effects{}) {
			found++
		}
	}
	if found == 0 {
		t.Error("no text had an effect")
	}
}
