package document

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	tfjson "github.com/hashicorp/terraform-json"
	"golang.org/x/text/encoding/unicode"

	"planwalk/model"
)

func recorded(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile("../../testdata/cases/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func read(t testing.TB, text string) *Document {
	t.Helper()
	document, err := Read(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return document
}

func describe(plan *model.Plan) []string {
	lines := slices.Clone(plan.Secrets)
	for _, change := range plan.Changes {
		lines = append(lines, fmt.Sprintf("%s %s %v %#v %#v", change.Label(), change.Actions, change.ReplacePaths, change.Before.Get(), change.After.Get()))
	}
	return lines
}

// reformatted is the JSON with its members sorted and indented, as `jq -S` writes it.
func reformatted(t testing.TB, text string) string {
	var value any
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		t.Fatal(err)
	}
	sorted, _ := json.MarshalIndent(value, "", "  ")
	return string(sorted)
}

func TestPlansAsPeopleSaveThem(t *testing.T) {
	for _, name := range []string{"odd-keys", "sensitive"} {
		clean := recorded(t, name+"/plan.json")
		pretty := strings.ReplaceAll(reformatted(t, clean), "\n", "\r\n")
		utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(pretty)
		forms := map[string]string{
			"sorted, CRLF":    pretty,
			"UTF-16":          utf16,
			"BOM":             "\xef\xbb\xbf" + clean,
			"wrapper":         "[command]terraform-bin show -json plan\n" + clean + "::debug::exitcode: 0\n",
			"braces":          "env {a=1} ${HOME} {} {\n{\"open\n" + clean + "} done {\n",
			"log records":     `{"level":"info","version":2,"resources":["a"],"values":3}` + "\n" + clean + `{"@module":"x","resource_changes":3}`,
			"prefix, colours": "\x1b[90m12:00:01.5\x1b[0m STDOUT terraform: " + strings.TrimSpace(clean) + "\x1b[0m\n",
			"long log":        strings.Repeat(`{"msg":"waiting"} `+"\n", 9000) + clean,
		}
		want := describe(read(t, clean).Plan)
		for form, text := range forms {
			got, err := Read(iotest.HalfReader(strings.NewReader(text)))
			if err != nil || !slices.Equal(describe(got.Plan), want) {
				t.Errorf("%s, %s: differs from the clean plan; error: %v", name, form, err)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	plan, state := recorded(t, "sensitive/plan.json"), recorded(t, "sensitive/state.json")
	withAfter := func(value string) string {
		return `{"format_version":"1.2","resource_changes":[{"address":"a.b","change":{"actions":["create"],"after":` + value + `}}]}`
	}
	nested := func(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }
	for _, c := range []struct{ text, want string }{
		{"", "is empty"},
		{"\xff\xfe\r\x00\n\x00", "is empty"},
		{plan[:len(plan)/2], "cut short"},
		{plan[:5], "cut short"},
		{state[:len(state)/2], "cut short"},
		{plan[:len(plan)/2] + "\n::debug::exit\n", "line 1: the JSON is not valid"},
		{plan[100:], "only a part"},
		{"log\n" + strings.Replace(reformatted(t, plan), "\"complete\"", "oops", 1), "line 4:"},
		{plan + plan, "holds 2 plans"},
		{plan + state, "a state, and more"},
		{`{"meta":{},"encrypted_data":"AAAA","encryption_version":"v0"}`, "encrypted"},
		{`{"serial":1,"lineage":"x","meta":{},"encrypted_data":"AAAA"}`, "encrypted"},
		{`{"@level":"info","@module":"terraform.ui","type":"version"}` + "\n", "stream of events"},
		{"Terraform will perform the following actions:\n # a.b will be created\n + resource \"a\" \"b\" {\n + tags = {}\n", "plan as text, but cut short"},
		{`stdout="Terraform will perform the following actions:\n"`, "quoted or with its lines joined"},
		{"Initializing...\n│ Error: Unsupported argument\n", "an error and no plan"},
		{"resource \"a\" \"b\" {\n}\n", "one file of a configuration"},
		{"terraform {\n  required_version = \"1\"\n}\n", "one file of a configuration"},
		{`{"resource":{"a":{"b":{}}}}`, "one file of a configuration"},
		{`{"version":3,"serial":1,"lineage":"x","modules":[]}`, "other than version 4"},
		{`{"version":3,"serial":1,"backend":{"type":"s3"}}`, "state pull"},
		{`{"format_version":"1.0","provider_schemas":{}}`, "--schema"},
		{`{"format_version":"1.0","valid":true,"diagnostics":[]}`, "neither a plan nor a state"},
		{strings.ReplaceAll(reformatted(t, plan), "\n", "\n12:00:01 "), "prefixes inside its JSON"},
		{"hello", "not a plan"},
		{`{"resource_changes":[{"address":"a b"}]}`, `"a b" is not an address`},
		{`{"resource_changes":[{"address":7}]}`, "/resource_changes/0/address"},
		{withAfter(nested(300)), "a.b: past planwalk's limit of nesting"},
		{withAfter(nested(20_000)), "limit of nesting"},
		{withAfter(`"` + strings.Repeat("x", model.MaxValueBytes) + `"`), "16 MiB a value"},
	} {
		if _, err := Read(strings.NewReader(c.text)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.60q: got %v, want %q", c.text, err, c.want)
		}
	}
}

type endless string

func (e endless) Read(p []byte) (int, error) {
	return copy(p, bytes.Repeat([]byte(e), len(p)/len(e)+1)), nil
}

func TestEndlessInputIsRefused(t *testing.T) {
	for _, source := range []io.Reader{endless("y\n"), endless("{"), io.MultiReader(strings.NewReader(`{"a":"`), endless("x"))} {
		if _, err := Read(source); err == nil || !strings.Contains(err.Error(), "limit") {
			t.Errorf("got %v, want a limit", err)
		}
	}
}

func TestValuesAndSecrets(t *testing.T) {
	plan := read(t, `{"format_version":"1.2","errored":true,"variables":{"pin":{"value":4711},"open":{"value":"x"}},
	"resource_changes":[{"address":"terraform_data.a","previous_address":"terraform_data.z","action_reason":"new_reason","change":{
		"actions":["levitate"],"importing":{"id":"i"},"replace_paths":[["list",1],["set",{"a":1}]],
		"before":{"input":{"k":"old"},"output":{"k":"echo"}},"before_sensitive":{"input":{"k":true}},
		"after":{"big":12345678901234567890123,"huge":1e100000000,"list":["a",null,{"deep":["s1",true]}]},
		"after_unknown":{"id":true,"list":[false,true,{}]},"after_sensitive":{"id":true,"list":[false,false,true]}}}],
	"resource_drift":[{"address":"a.d","change":{"actions":["update"],"before":{"p":"drifted"},"before_sensitive":{"p":true}}}],
	"output_changes":{"o":{"actions":["create"],"after":"out","after_sensitive":true}},
	"prior_state":{"values":{"root_module":{"resources":[{"address":"data.a.b","values":{"p":"read"},"sensitive_values":{"p":true}}]}}},
	"configuration":{"root_module":{"variables":{"pin":{"sensitive":true}},"module_calls":{"m":{
		"expressions":{"v":{"constant_value":"passed"}},"module":{"variables":{"v":{"sensitive":true}}}}}}}}`).Plan

	if want := []string{"4711", "drifted", "echo", "old", "out", "passed", "read", "s1"}; !slices.Equal(plan.Secrets, want) {
		t.Errorf("secrets are %q, want %q", plan.Secrets, want)
	}
	change := plan.Changes[0]
	got := fmt.Sprint(plan.Errored, change.Actions, change.Reason, change.MovedFrom, change.Importing, change.ReplacePaths)
	if want := "true [levitate]new_reasonterraform_data.z true [list[1] set]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	after := change.After.Get()
	list := after.GetAttr("list").AsValueSlice()
	for what, holds := range map[string]bool{
		"a large number is exact":     after.GetAttr("big").AsBigFloat().Text('f', 0) == "12345678901234567890123",
		"a huge number stays text":    after.GetAttr("huge").AsString() == "1e100000000",
		"an absent unknown is added":  !after.GetAttr("id").IsKnown() && after.GetAttr("id").IsMarked(),
		"items are marked one by one": !list[0].IsMarked() && !list[1].IsKnown() && list[2].IsMarked(),
		"output inherits input's":     change.Before.Get().GetAttr("output").GetAttr("k").IsMarked(),
		"only secret variables":       plan.Variables["pin"].IsMarked() && !plan.Variables["open"].IsMarked(),
	} {
		if !holds {
			t.Error(what)
		}
	}
}

func TestStoredState(t *testing.T) {
	document := read(t, `{"version":4,"serial":1,"outputs":{"o":{"value":"out","type":"string","sensitive":true}},"resources":[
	{"module":"module.m[\"a.b\"]","mode":"managed","type":"t","name":"n","provider":"provider[\"registry.opentofu.org/x/t\"]","instances":[
		{"index_key":2,"status":"tainted","deposed":"abc","create_before_destroy":true,"dependencies":["module.m.data.d.e"],
		 "attributes":{"any":{"value":{"k":["s"]},"type":["object",{"k":["list","string"]}]},"block":[{"type":"string","value":"v"}]},
		 "sensitive_attributes":[[{"type":"get_attr","value":"any"},{"type":"index","value":{"value":"k","type":"string"}},{"type":"index","value":{"value":0,"type":"number"}}]]}]}]}`)
	object := document.State.Objects[0]
	got := fmt.Sprintf("%v %v %v %v %v %v %v %v", document.Engine, document.State.Raw, document.State.Secrets,
		object.Address, object.Tainted, object.Deposed, object.CreateBeforeDestroy, object.Dependencies)
	if want := `tofu true [out s] module.m["a.b"].t.n[2] true abc true [module.m.data.d.e]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	value := object.Value.Get()
	if !value.GetAttr("any").GetAttr("k").AsValueSlice()[0].IsMarked() {
		t.Errorf("the dynamic attribute is not unwrapped and marked: %#v", value)
	}
	if value.GetAttr("block").AsValueSlice()[0].GetAttr("value").AsString() != "v" {
		t.Errorf("a block was taken for a wrapper: %#v", value)
	}
	if empty := read(t, `{"format_version":"1.0"}`).State; empty == nil || len(empty.Objects) > 0 {
		t.Errorf("`show -json` of no state gives %v", empty)
	}
}

func FuzzRead(f *testing.F) {
	for _, name := range []string{"sensitive/plan.json", "sensitive/state.json", "deposed/state.json", "module-instances/plan.json", "outputs-only/plan.json"} {
		f.Add(recorded(f, name))
	}
	f.Add("log {a} {\"b\":1}\n{\"format_version\":\"1.0\"}")
	f.Fuzz(func(t *testing.T, text string) {
		document, err := Read(strings.NewReader(text))
		switch {
		case err != nil:
			if strings.ContainsAny(err.Error(), "\x1b\a") {
				t.Fatalf("the message has control characters: %q", err)
			}
		case (document.Plan == nil) == (document.State == nil):
			t.Fatal("it must be a plan or a state")
		case document.Plan != nil:
			describe(document.Plan)
			document.Outline.Sketch(document.Plan, model.Terraform)
		default:
			for _, object := range document.State.Objects {
				object.Value.Get()
			}
		}
	})
}

// largePlan has no-op changes, each of whose objects is there four times, as in Terraform's output.
func largePlan(changes int) []byte {
	var objects, entries []string
	for i := range changes {
		address := fmt.Sprintf(`"address":"module.stack[\"s%d\"].aws_instance.node[%d]"`, i/10, i%10)
		values := fmt.Sprintf(`{"id":"i-%017d","password":"p%d","policy":%q,"disks":[%s{}],"tags":{"env":"prod","team":"platform"}}`,
			i, i, strings.Repeat(`{"Effect":"Allow"},`, 15), strings.Repeat(`{"name":"/dev/xvda","size":50,"encrypted":true},`, 10))
		objects = append(objects, fmt.Sprintf(`{%s,"values":%s,"sensitive_values":{"password":true}}`, address, values))
		entries = append(entries, fmt.Sprintf(`{%s,"change":{"actions":["no-op"],"before":%s,"after":%[2]s,`+
			`"before_sensitive":{"password":true},"after_sensitive":{"password":true}}}`, address, values))
	}
	return fmt.Appendf(nil, `{"format_version":"1.2","planned_values":%s,"resource_changes":[%s],"prior_state":{"format_version":"1.0","values":%[1]s}}`,
		`{"root_module":{"resources":[`+strings.Join(objects, ",")+`]}}`, strings.Join(entries, ","))
}

func BenchmarkRead(b *testing.B) {
	text := largePlan(5000)
	for _, reader := range []struct {
		name string
		read func() error
	}{
		{"planwalk", func() error { _, err := Read(bytes.NewReader(text)); return err }},
		{"tfjson", func() error { return json.Unmarshal(text, &tfjson.Plan{}) }},
	} {
		b.Run(reader.name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			b.ReportAllocs()
			for b.Loop() {
				if err := reader.read(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestEverySecretOfALargePlanIsFound(t *testing.T) {
	var changes, want []string
	for n := range 1500 {
		want = append(want, fmt.Sprintf("pass-%04d", n))
		changes = append(changes, fmt.Sprintf(
			`{"address":"a.b[%d]","change":{"actions":["create"],"after":{"name":"open","key":%q},"after_sensitive":{"key":true}}}`, n, want[n]))
	}
	got := read(t, `{"format_version":"1.2","resource_changes":[`+strings.Join(changes, ",")+`]}`).Plan.Secrets
	if !slices.Equal(got, want) {
		t.Errorf("found %d secrets of %d", len(got), len(want))
	}
}
