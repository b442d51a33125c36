package lesson

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"planwalk/internal/must"
	"planwalk/loader"
	"planwalk/model"
)

func TestPagesShowWhatExists(t *testing.T) {
	for _, lesson := range builtin() {
		opened, tries := must.Get(lesson.Open(t.Context())), false
		for _, page := range lesson.Pages {
			target := page.Show.Target
			planned := slices.ContainsFunc(opened.Plan.Changes, func(change *model.Change) bool { return target.Covers(change.Address) })
			if target != (model.Target{}) && !planned && (target.Mode != model.Data || opened.Config.Resource(target.Resource) == nil) {
				t.Errorf("%s, %q: there is no %s", lesson.ID, page.Title, target)
			}
			for _, paragraph := range page.Paragraphs {
				if tries = tries || paragraph.Callout == Try; paragraph.Callout == Try && !strings.Contains(strings.ToLower(paragraph.Text), "press `") {
					t.Errorf("%s, %q: its Try names no key to press", lesson.ID, page.Title)
				}
			}
		}
		if !tries || len(lesson.QuestionIDs()) == 0 {
			t.Errorf("%s needs a thing to try, and a question", lesson.ID)
		}
	}
}

// TestEveryQuestionNamesThePageThatTeachesIt also holds that a right answer's options and settings are words of that page.
func TestEveryQuestionNamesThePageThatTeachesIt(t *testing.T) {
	code := regexp.MustCompile("`[^`]+`")
	term := regexp.MustCompile(`\B-[a-z][a-z-]+|\bTF_[A-Z]+(_[A-Z]+)*|\.terraform[a-z.]*|\b[a-z]+(_[a-z]+)+\b`)
	for _, lesson := range builtin() {
		for _, q := range must.Get(lesson.Questions(t.Context(), 1)) {
			if q.Page < 0 {
				t.Errorf("%s names no page of its lesson", q.ID)
				continue
			}
			page := lesson.Pages[q.Page]
			taught := fmt.Sprint(page.Paragraphs, page.Exhibit, q.Prompt, q.Code)
			for _, option := range q.Holding() {
				for _, word := range term.FindAllString(strings.Join(code.FindAllString(option.Text, -1), " "), -1) {
					if q.Docs != "" && !strings.Contains(taught, word) {
						t.Errorf("%s: %q does not mention %s", q.ID, page.Title, word)
					}
				}
			}
		}
	}
}

func TestReadingALesson(t *testing.T) {
	read := func(pages, questions string) ([]*Lesson, error) {
		return Read(fstest.MapFS{"07-mine/lesson.md": {Data: []byte(pages)}, "07-mine/questions.hcl": {Data: []byte(questions)}})
	}
	lesson := must.Get(read("# Mine\r\n\r\n## One\r\n<!-- show: apply a.b[0] -->\r\n\r\nSome\r\n`text`.\r\n\r\n> **Fact:** It\r\n> is.\r\n", ""))[0]
	want := []Page{{"One", Place{Apply, must.Get(model.ParseTarget("a.b[0]"))}, []Paragraph{{"", "Some `text`."}, {Fact, "It is."}}, nil}}
	if lesson.ID != "mine" || lesson.Title != "Mine" || !reflect.DeepEqual(lesson.Pages, want) {
		t.Errorf("got %+v", lesson)
	}
	for _, c := range [][3]string{
		{"# T\ntext", "", "lesson.md:2: text must follow"},
		{"# T\n## P\n<!-- show: nowhere -->", "", `lesson.md:3: there is no view "nowhere"`},
		{"# T\n## P\n> quoted", "", "lesson.md:3: a quote starts with"},
		{"# T\n## P\n\n***", "", "lesson.md:4: a ThematicBreak cannot be shown"},
		{"# T\n## P\n```riddle\n```", "", `lesson.md:3: there is no kind of fenced block "riddle"`},
		{"## P", "", "needs a # title"},
		{"# T\n## P", `question "riddle" {}`, `no kind of question "riddle"`},
		{"# T\n## P", "question \"waits\" {\nabuot = []\n}", "questions.hcl:2"},
	} {
		_, err := read(c[0], c[1])
		must.Fail(t, err, c[2])
	}
}

func TestFind(t *testing.T) {
	lessons := builtin()
	for _, name := range []string{"5", "05", "for-each", "for_each"} {
		if found := must.Get(Find(lessons, name)); found.ID != "for-each" {
			t.Errorf("%s gave %s", name, found.ID)
		}
	}
	_, err := Find(lessons, "cuont")
	must.Fail(t, err, "count")
	_, err = Find(lessons, "0")
	must.Fail(t, err, "there is no lesson")
}

func spell(questions []*Question) string {
	var text strings.Builder
	for _, q := range questions {
		fmt.Fprintln(&text, q.Premise, q.Prompt)
		for _, option := range q.Options {
			fmt.Fprintln(&text, " ", option.Right, option.Text, "·", q.Why(option))
		}
	}
	return text.String()
}

func TestExamsFollowTheirSeed(t *testing.T) {
	lessons, seen := builtin(), map[string]bool{}
	for seed := range uint32(8) {
		exam := must.Get(Exam(t.Context(), lessons, seed))
		if len(exam) != ExamLength || seen[spell(exam)] || spell(exam) != spell(must.Get(Exam(t.Context(), lessons, seed))) {
			t.Errorf("seed %d gave\n%s", seed, spell(exam))
		}
		seen[spell(exam)] = true
		for _, q := range exam {
			if len(q.Options) < 2 || len(q.Options) > mostOptions {
				t.Errorf("%s has %d options", q.Prompt, len(q.Options))
			}
		}
	}
}

func TestNarrowingKeepsBothKindsOfOption(t *testing.T) {
	for seed := range uint32(200) {
		q := &Question{Options: make([]Option, 12)}
		for i := range 1 + seed%11 {
			q.Options[i].Right = true
		}
		if q.narrow(newRandom(seed), mostOptions); len(q.Options) != mostOptions || len(q.Holding())%mostOptions == 0 {
			t.Fatalf("seed %d kept %v", seed, q.Options)
		}
	}
}

func askAbout(t *testing.T, code string, seed uint32) ([]*Question, error) {
	dir := t.TempDir()
	must.Succeed(t, os.WriteFile(filepath.Join(dir, "main.tf"), []byte(code), 0o600))
	return About(t.Context(), must.Get(loader.Load(t.Context(), loader.Request{Input: dir})), seed, ExamLength)
}

func TestOwnCodeGetsEveryKindOfQuestion(t *testing.T) {
	text := spell(must.Get(askAbout(t, `
		variable "names" { default = ["a", "b", "c"] }
		resource "terraform_data" "queue" {
		  count            = length(var.names)
		  triggers_replace = var.names[count.index]
		  provisioner "local-exec" { command = "start" }
		}
		resource "terraform_data" "last" { input = terraform_data.queue[*].id }`, 1)))
	for _, words := range []string{"addresses exist", "are replaced", "at the same time", "provisioners start", "`names` goes from"} {
		if !strings.Contains(text, words) {
			t.Errorf("nothing asks %q in\n%s", words, text)
		}
	}
}

func TestAQuestionOnAddressesIsAboutWhatItsPremiseChanges(t *testing.T) {
	asked := 0
	for seed := range uint32(4) {
		for _, q := range must.Get(askAbout(t, `
			variable "size" { default = 2 }
			variable "days" { default = 7 }
			resource "terraform_data" "sized" { count = var.size }
			resource "terraform_data" "fixed" { count = 2 }
			resource "terraform_data" "single" { input = var.days }`, seed)) {
			if text := spell([]*Question{q}); strings.Contains(q.Prompt, "addresses") {
				varies := strings.Contains(q.Premise, "goes from")
				if asked++; strings.Contains(text, "single") || varies && (strings.Contains(text, "fixed") || strings.Contains(text, "`days`")) {
					t.Errorf("seed %d asks\n%s", seed, text)
				}
			}
		}
	}
	if asked == 0 {
		t.Error("none was asked")
	}
}

func TestAQuestionOnAReplacementIsAboutWhatDependsOnIt(t *testing.T) {
	asked := 0
	for seed := range uint32(4) {
		for _, q := range must.Get(askAbout(t, `
			resource "terraform_data" "base" {}
			resource "terraform_data" "follows" { triggers_replace = terraform_data.base.id }
			resource "terraform_data" "reads" { input = terraform_data.base.id }
			resource "terraform_data" "apart" {}`, seed)) {
			if text := spell([]*Question{q}); strings.Contains(q.Prompt, "are replaced") {
				if asked++; !strings.Contains(q.Premise, "-replace=terraform_data.base") || strings.Contains(text, "apart") {
					t.Errorf("seed %d asks\n%s", seed, text)
				}
			}
		}
	}
	if asked == 0 {
		t.Error("none was asked")
	}
}

func TestCodeThatGivesNoQuestionSaysWhyInOneParagraph(t *testing.T) {
	_, err := askAbout(t, "module \"a\" { source = \"acme/a/aws\" }\nmodule \"b\" { source = \"acme/b/aws\" }", 1)
	if must.Fail(t, err, "acme/a/aws is not installed"); strings.Contains(err.Error(), "\n") || !strings.HasSuffix(err.Error(), "1 more reason") {
		t.Errorf("got %q", err)
	}
}

func TestNothingUncertainOrSecretIsAsked(t *testing.T) {
	const code = `
		variable "unset" {}
		variable "size" { default = 2 }
		variable "tokens" {
		  default   = ["hunter2-first", "hunter2-second"]
		  sensitive = true
		}
		resource "terraform_data" "plain" { count = var.size }
		resource "terraform_data" "named" { for_each = toset(nonsensitive(var.tokens)) }
		resource "terraform_data" "unsure" { count = var.unset }
		resource "other_thing" "sized" { size = var.size }`
	for seed := range uint32(6) {
		for _, q := range must.Get(askAbout(t, code, seed)) {
			text := spell([]*Question{q})
			resized := strings.Contains(q.Premise, "`size`") && strings.Contains(text, "other_thing")
			if resized || strings.Contains(text, "unsure") || strings.Contains(text, "hunter2") || strings.Contains(text, "same time") {
				t.Errorf("seed %d asks\n%s", seed, text)
			}
		}
	}
}

func TestOwnCodeThatGivesNoQuestions(t *testing.T) {
	_, err := askAbout(t, "\nresource \"terraform_data\" \"a\" { input = var.nope }", 1)
	must.Fail(t, err, "main.tf:2")
	_, err = askAbout(t, "variable \"n\" {}\nresource \"terraform_data\" \"a\" { count = var.n }", 1)
	must.Fail(t, err, "var.n: no value is given")
}
