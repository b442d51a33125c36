package fix_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"planwalk/analysis"
)

// block is a generated resource. It has an object for each of its items, which may read the first object of an earlier block.
type block struct {
	name, module, repeat, keyPrefix string
	items                           []string
	// reads is the index of the block that it reads, or -1, and item the item that it reads there.
	reads int
	item  string
}

func generate(random *rand.Rand) (blocks []block) {
	for i := range 2 + random.IntN(4) {
		b := block{name: fmt.Sprint("r", i), repeat: []string{"", "count", "count", "for_each"}[random.IntN(4)], reads: random.IntN(i+1) - 1}
		for n := range 2 + random.IntN(3) {
			if n == 0 || b.repeat != "" {
				b.items = append(b.items, fmt.Sprintf("item-%d-%d", i, n))
			}
		}
		if random.IntN(4) == 0 {
			b.module = fmt.Sprint("m", i)
		}
		if b.reads >= 0 {
			b.item = blocks[b.reads].items[0]
		}
		blocks = append(blocks, b)
	}
	return blocks
}

// refactor changes addresses, and takes no item away.
func refactor(random *rand.Rand, blocks []block) []block {
	blocks = slices.Clone(blocks)
	for i := range blocks {
		switch b := &blocks[i]; random.IntN(7) {
		case 0:
			b.name += "_renamed"
		case 1:
			b.module = map[bool]string{true: fmt.Sprint("new", i)}[b.module == ""]
		case 2:
			b.module = fmt.Sprint("other", i)
		case 3:
			b.repeat, b.keyPrefix = "for_each", "key-"
		case 4, 5:
			if b.repeat != "" {
				b.items = slices.Insert(slices.Clone(b.items), random.IntN(len(b.items)), fmt.Sprint("added-", i))
			}
		}
	}
	return blocks
}

func render(blocks []block) map[string]string {
	files := map[string]string{}
	reference := func(b block, item string) string {
		switch b.repeat {
		case "count":
			return fmt.Sprintf("terraform_data.%s[%d].id", b.name, slices.Index(b.items, item))
		case "for_each":
			return fmt.Sprintf("terraform_data.%s[%q].id", b.name, b.keyPrefix+item)
		}
		return "terraform_data." + b.name + ".id"
	}
	for i, b := range blocks {
		upstream, list := `""`, fmt.Sprint("local.items", i)
		if b.reads >= 0 {
			if upstream = reference(blocks[b.reads], b.item); blocks[b.reads].module != "" {
				upstream = "module." + blocks[b.reads].module + ".id"
			}
		}
		file, repeat, item := "main.tf", "", list+"[0]"
		if b.module != "" {
			files[file] += fmt.Sprintf("module %q {\n  source = \"./%[1]s\"\n  upstream = %s\n}\n", b.module, upstream)
			file, upstream = b.module+"/main.tf", "var.upstream"
			files[file] = fmt.Sprintf("variable \"upstream\" {}\noutput \"id\" { value = %s }\n", reference(b, fmt.Sprintf("item-%d-0", i)))
		}
		switch b.repeat {
		case "count":
			repeat, item = "count = length("+list+")", list+"[count.index]"
		case "for_each":
			repeat, item = fmt.Sprintf(`for_each = { for item in %s : "%s${item}" => item }`, list, b.keyPrefix), "each.value"
		}
		files[file] += fmt.Sprintf("locals { items%d = [\"%s\"] }\nresource \"terraform_data\" %q {\n  %s\n  triggers_replace = { item = %s, upstream = %s }\n}\n",
			i, strings.Join(b.items, `", "`), b.name, repeat, item, upstream)
	}
	return files
}

func eachRefactoring(t *testing.T, seeds int, test func(t *testing.T, before, after map[string]string)) {
	for seed := range seeds {
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(uint64(seed), 0))
			blocks := generate(random)
			test(t, render(blocks), render(refactor(random, blocks)))
		})
	}
}

func checkNothingIsDestroyed(t *testing.T, plan func() *analysis.Analysis) {
	found := fixOf(t, plan(), "")
	apply(t, found)
	after := plan()
	if got, destroyed := actions(after); destroyed > 0 || found.Outcome.Destroyed[1] > 0 || after.Failed() {
		t.Errorf("%s, and the plan is %s:\n%s\n%s", found.Outcome, got, after.Config.Sources["main.tf"], found.Patch)
	}
}

func TestARefactoringIsPredictedToDestroyNothingOnceFixed(t *testing.T) {
	eachRefactoring(t, 100, func(t *testing.T, before, after map[string]string) {
		was, dir := write(t, t.TempDir(), before), write(t, t.TempDir(), after)
		checkNothingIsDestroyed(t, func() *analysis.Analysis { return open(t, dir, was) })
	})
}

func TestTerraformDestroysNothingOnceARefactoringIsFixed(t *testing.T) {
	need(t, "terraform")
	eachRefactoring(t, 8, func(t *testing.T, before, after map[string]string) {
		dir := write(t, applied(t, write(t, t.TempDir(), before)), after)
		checkNothingIsDestroyed(t, func() *analysis.Analysis { return planned(t, dir) })
	})
}
