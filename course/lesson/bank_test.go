package lesson

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"planwalk/display"
	"planwalk/internal/must"
)

func TestReadingWrittenQuestions(t *testing.T) {
	read := func(questions string) ([]*Lesson, error) {
		return Read(fstest.MapFS{
			"mine/lesson.md": {Data: []byte("# T\n## P\n```run shown\n% hidden\n$ terraform plan\nNo changes.\n```")}, "mine/questions.md": {Data: []byte(questions)},
			"mine/after/main.tf": {},
		})
	}
	const head = "## q\n<!-- docs: cli; run: shown -->\n\nIs `a` *so*?\n\n"
	q := must.Get(must.Get(read(head + "- [ ] True\n- [x] False — It is\n  not."))[0].Ask(t.Context(), "mine/q", 1))
	if got := spell([]*Question{q}); got != " Is `a` so?\n  false True · It is not.\n  true False · It is not.\n" || q.Form != TrueOrFalse ||
		q.Docs != "developer.hashicorp.com/terraform/cli" || q.Evidence.Text != "$ terraform plan\nNo changes." {
		t.Errorf("got %+v\n%s", q, got)
	}
	for text, want := range map[string]string{
		head + "- [x] A — a\n- [ ] B":                        `questions.md:1: "B" needs its reason`,
		head + "- [ ] A — a\n- [ ] B — b":                    "needs a right option",
		head + "- A — a":                                     "starts with [x] or [ ]",
		"\n## q\nWhat?":                                      "questions.md:2: a question needs one paragraph, and <!-- docs",
		"## q\n<!-- run: gone -->":                           `no run "gone"`,
		strings.Repeat(head+"- [x] A — a\n- [ ] B — b\n", 2): "two questions are called mine/q",
	} {
		_, err := read(text)
		must.Fail(t, err, want)
	}
}

var absolute = regexp.MustCompile(`(?i)\b(only|never|always|every|all|any|no|nothing)\b`)

// TestGuessingDoesNotPay plays the tricks of someone who knows no Terraform on the written questions with one answer.
// Where a trick cannot choose between options, it gets its share of the point.
func TestGuessingDoesNotPay(t *testing.T) {
	shared := func(q *bankQuestion, o bankOption) (count int) {
		for word := range strings.FieldsSeq(strings.ToLower(o.Text)) {
			if len(word) > 4 && strings.Contains(strings.ToLower(q.Prompt), word) {
				count++
			}
		}
		return count
	}
	for name, favours := range map[string]func(*bankQuestion, bankOption) int{
		"the longest":              func(_ *bankQuestion, o bankOption) int { return shownWidth(o.Text) },
		"the shortest":             func(_ *bankQuestion, o bankOption) int { return -shownWidth(o.Text) },
		"the second longest":       func(q *bankQuestion, o bankOption) int { return -abs(longerThan(q, o) - 1) },
		"the second shortest":      func(q *bankQuestion, o bankOption) int { return -abs(longerThan(q, o) - 2) },
		"the one with no absolute": func(_ *bankQuestion, o bankOption) int { return -len(absolute.FindAllString(o.Text, 1)) },
		"the echo of the prompt":   shared,
	} {
		points, asked := 0.0, 0
		for _, lesson := range builtin() {
			for _, q := range lesson.written {
				right := slices.DeleteFunc(slices.Clone(q.Options), func(o bankOption) bool { return !o.Right })
				if q.IsTrueOrFalse() || len(right) > 1 {
					continue
				}
				best := favours(q, slices.MaxFunc(q.Options, func(a, b bankOption) int { return cmp.Compare(favours(q, a), favours(q, b)) }))
				tied := slices.DeleteFunc(slices.Clone(q.Options), func(o bankOption) bool { return favours(q, o) < best })
				if asked++; favours(q, right[0]) == best {
					points += 1 / float64(len(tied))
				}
			}
		}
		nearChance(t, name, points, asked, 0.25)
	}
}

func TestQuestionsWithSeveralAnswersDifferInHowMany(t *testing.T) {
	asked := map[int]int{}
	for _, lesson := range builtin() {
		for _, q := range lesson.written {
			asked[len(slices.DeleteFunc(slices.Clone(q.Options), func(o bankOption) bool { return !o.Right }))]++
		}
	}
	if 4*min(asked[2], asked[3]) < asked[2]+asked[3] {
		t.Errorf("%d have two right answers, and %d have three", asked[2], asked[3])
	}
}

func abs(n int) int { return max(n, -n) }

func longerThan(q *bankQuestion, option bankOption) int {
	return len(slices.DeleteFunc(slices.Clone(q.Options), func(other bankOption) bool { return shownWidth(other.Text) <= shownWidth(option.Text) }))
}

func shownWidth(text string) int { return display.Width(strings.ReplaceAll(text, "`", "")) }

func nearChance(t *testing.T, trick string, points float64, asked int, chance float64) {
	t.Helper()
	const margin = 0.07
	share := points / float64(asked)
	if t.Logf("%s scores %.0f%% of %d, and chance is %.0f%%", trick, 100*share, asked, 100*chance); share > chance+margin || share < chance-margin {
		t.Errorf("%s tells too much", trick)
	}
}

func TestNeitherPositionNorTrueOrFalseTells(t *testing.T) {
	var positions [examOptions]float64
	singles, statements, trues := 0, 0, 0.0
	for _, lesson := range builtin() {
		for seed := range uint32(2) {
			for _, q := range must.Get(lesson.Questions(t.Context(), seed)) {
				right := slices.IndexFunc(q.Options, func(o Option) bool { return o.Right })
				switch {
				case q.Form == AnyOf || right < 0 || len(q.Holding()) == len(q.Options) || len(q.Options) > examOptions:
					t.Errorf("%s is in none of the exam's forms:\n%s", q.ID, spell([]*Question{q}))
				case q.Form == TrueOrFalse:
					statements, trues = statements+1, trues+float64(1-right)
				case q.Form == OneAnswer && len(q.Options) == examOptions:
					singles, positions[right] = singles+1, positions[right]+1
				}
				for _, option := range q.Options {
					if why := q.Why(option); !strings.HasSuffix(why, ".") {
						t.Errorf("%s: %q is no sentence", q.ID, why)
					}
				}
			}
		}
	}
	for i, points := range positions {
		nearChance(t, fmt.Sprint("option ", i+1), points, singles, 0.25)
	}
	nearChance(t, "always True", trues, statements, 0.5)
}
