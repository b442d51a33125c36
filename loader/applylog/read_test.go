package applylog

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"
)

const plain = `data.x_r.early: Reading...
data.x_r.early: Read complete after 9s [id=1]
Plan: 2 to add, 1 to change, 1 to destroy.
x_r.a["p: q"]: Creating...
module.m[0].x_r.b: Modifying... [id=2]
x_r.a["p: q"]: Still creating... [00m10s elapsed]
module.m[0].x_r.b: Still modifying... [id=2, 10s elapsed]
module.m[0].x_r.b: Modifications complete after 12s [id=2]
x_r.a["p: q"]: Provisioning with 'local-exec'...
x_r.a["p: q"] (local-exec): x_r.inner: Creating...
x_r.a["p: q"]: Creation complete after 1m5s [id=3]
x_r.c (deposed object 5fa860e4): Destroying... [id=4]
x_r.c: Destruction complete after 3s

Apply complete! Resources: 1 added, 1 changed, 1 destroyed.
`

func summary(t *testing.T, text string) string {
	t.Helper()
	log, err := Read("apply.log", strings.NewReader(text))
	if err != nil {
		return err.Error()
	}
	out := fmt.Sprintf("timestamped %t, cut short %t", log.Timestamped, log.CutShort)
	for _, entry := range log.Entries {
		out += fmt.Sprintf("\n%s %s%s %s", entry.Action, entry.Address, entry.Deposed, spell(entry.Span))
		for _, p := range entry.Provisioners {
			out += fmt.Sprintf(", %s %s", p.Type, spell(p.Span))
		}
	}
	return out
}

func spell(s Span) string {
	return fmt.Sprintf("%s-%s %s", s.Start.Round(time.Millisecond), s.End.Round(time.Millisecond), [...]string{"unfinished", "done", "failed"}[s.Outcome])
}

func expect(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestPlainText(t *testing.T) {
	expect(t, summary(t, plain), `timestamped false, cut short false
create x_r.a["p: q"] 0s-1m5s done, local-exec 12s-1m5s done
update module.m[0].x_r.b 0s-12s done
delete x_r.c5fa860e4 1m5s-1m8s done`)
}

func recorded(t testing.TB) string {
	data, err := os.ReadFile("../../testdata/cases/provisioner-failure/apply.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestJSON(t *testing.T) {
	expect(t, summary(t, recorded(t)), `timestamped true, cut short false
create terraform_data.database 0s-1ms done
create terraform_data.migrate 6ms-12ms failed, local-exec 6ms-12ms failed
create time_sleep.certificate 22ms-2.027s done
create terraform_data.cdn 2.029s-2.03s done`)
}

func TestSavedFormsReadAlike(t *testing.T) {
	for _, clean := range []string{plain, recorded(t)} {
		wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, "\n", "\r\n"))
		if err != nil {
			t.Fatal(err)
		}
		eachLine := func(before, after string) string { return before + strings.ReplaceAll(clean, "\n", after+"\n"+before) }
		for _, text := range []string{
			wide, "\ufeff" + clean, eachLine("\x1b[0m\x1b[1m", "\x1b[0m"), eachLine("[network] terraform: ", ""), eachLine("job-1  | ", ""),
			strings.Repeat("x", 2*maxLineBytes) + "\n" + clean,
		} {
			expect(t, summary(t, text), summary(t, clean))
		}
	}
}

func TestEdges(t *testing.T) {
	for text, want := range map[string]string{
		"2026-01-02T10:00:00.1000000Z x_r.a: Creating...\n2026-01-02T10:00:02.6000000Z x_r.a: Creation complete after 2s\nApply complete!": "timestamped true, cut short false\ncreate x_r.a 0s-2.5s done",
		"23:59:59.500 STDOUT tofu: x_r.a: Creating...\n00:00:00.750 STDOUT tofu: x_r.a: Creation complete after 1s":                        "timestamped true, cut short true\ncreate x_r.a 0s-1.25s done",
		// Buffered output gives every line the same timestamp.
		"10:00:00 x_r.a: Creating...\n10:00:00 x_r.a: Creation complete after 40s":      "timestamped false, cut short true\ncreate x_r.a 0s-40s done",
		"x_r.a: Creating...\nx_r.a: Still creating... [20s elapsed]":                    "timestamped false, cut short true\ncreate x_r.a 0s-20s unfinished",
		"x_r.a: Creating...\nx_r.a: Still creating... [20s elapsed]\n│ Error: no quota": "timestamped false, cut short false\ncreate x_r.a 0s-20s failed",
		"x_r.a: Destruction complete after 30s":                                         "timestamped false, cut short true\ndelete x_r.a 0s-30s done",
		"No changes.":                                                                   "apply.log: no operation starts or ends in it; record one with `terraform apply -json > apply.jsonl`",
	} {
		expect(t, summary(t, text), want)
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(plain))
	f.Add([]byte(recorded(f)))
	f.Add([]byte("10:00:09 x_r.a: Creating...\n10:00:00 x_r.a: Provisioning with 'file'...\nx_r.a: Creation complete after 999999h"))
	f.Fuzz(func(t *testing.T, data []byte) {
		log, err := Read("fuzz", bytes.NewReader(data))
		if err != nil {
			return
		}
		for _, entry := range log.Entries {
			clock := entry.Start
			for _, p := range entry.Provisioners {
				if p.Start < clock || p.End < p.Start {
					t.Fatalf("provisioners out of order: %+v", entry)
				}
				clock = p.End
			}
			if entry.Start < 0 || entry.End < clock {
				t.Fatalf("runs backwards: %+v", entry)
			}
		}
	})
}
