package predict

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"planwalk/eval/evaltest"
	"planwalk/graph"
	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/model"
)

func TestComputedDataIsAsItsProviderReadIt(t *testing.T) {
	text, _ := os.ReadFile("../recorded/testdata/computed.tf")
	results, _ := os.ReadFile("../recorded/testdata/computed.json")
	var want map[string]map[string]ctyjson.SimpleJSONValue
	if err := json.Unmarshal(results, &want); err != nil {
		t.Fatal(err)
	}
	delete(want, "data.aws_service_principal.china") // Its suffix turns on the service.
	inputs := evaltest.Inputs(t, evaltest.Tree(string(text)), model.Terraform)
	stateless, _ := Predict(t.Context(), inputs, Prediction{Graph: graph.Build(inputs.Config)})
	compared, _ := predictEdit(t, string(text), string(text))
	for address, attributes := range want {
		if strings.Contains(address, "default_tags") {
			delete(attributes, "id")
		}
		for name, value := range attributes {
			read := evaltest.Parsed(t, address+"."+name)
			for _, got := range []cty.Value{stateless.RootModule.Scope.Value(read), compared.RootModule.Scope.Value(read)} {
				if !model.Same(got, value.Value) {
					t.Errorf("%s.%s:\n got %#v\nwant %#v", address, name, got, value.Value)
				}
			}
		}
	}
}

// versions makes two folders of one in which each edit is OLD|NEW between tildes.
func versions(texts map[string]string) (trees [2]*files.Tree) {
	for side := range trees {
		folder := fstest.MapFS{}
		for name, text := range texts {
			parts := strings.Split(text, "~")
			for i := 1; i < len(parts); i += 2 {
				parts[i] = strings.Split(parts[i], "|")[side]
			}
			folder[name] = &fstest.MapFile{Data: []byte(strings.Join(parts, ""))}
		}
		trees[side] = files.New(folder, ".", "/project")
	}
	return trees
}

// readerVerdict is the action for terraform_data.reader, with a ? if it is not certain.
func readerVerdict(plan *model.Plan) string {
	for _, change := range plan.Changes {
		if change.Address.Name == "reader" {
			return change.Actions.Verb() + map[bool]string{false: "?"}[change.Certain()]
		}
	}
	return "nothing"
}

func TestEditsOfComputedData(t *testing.T) {
	statement := func(arguments string) string {
		return "statement {\n" + strings.ReplaceAll(arguments, ";", "\n") + "\n}\n"
	}
	policy := func(body string) string {
		return "data \"aws_iam_policy_document\" \"a\" {\n" + body + "\n}\nlocals { read = data.aws_iam_policy_document.a.json }"
	}
	many := func(action string) string {
		return "dynamic \"statement\" {\nfor_each = var.list\ncontent { actions = [statement.value, \"" + action + "\"] }\n}\n"
	}
	archive := func(body string) string {
		return "data \"archive_file\" \"a\" {\ntype = \"zip\"\noutput_path = \"~a|b~.zip\"\n" + strings.ReplaceAll(body, ";", "\n") + "\n}\nlocals { read = data.archive_file.a.output_md5 }"
	}
	for _, test := range []struct{ name, text, want string }{
		{"action beside a token", policy(statement(`actions = ["s3:~Get|*~"]; resources = [var.text, "${var.text}/*"]`)), "update"},
		{"order of a set", policy(statement(`resources = [~var.text, "m"|"m", var.text~]`)), "no-op"},
		{"token that may be what takes its place", policy(statement(`resources = [~var.text|"b"~, "m"]`)), "no-op?"},
		{"token for a list", policy(statement(`actions = ["~a|b~"]; resources = var.list`)), "update"},
		{"token for a list that may be the one written", policy(statement(`resources = ~var.list|["a", "b"]~`)), "no-op?"},
		{"statement beside any number of others", policy(many("x") + statement(`actions = ["~a|b~"]`)), "update"},
		{"any number of statements as they were", policy(many("x")), "no-op"},
		{"statements that may be none", policy(many("~x|y~")), "no-op?"},
		{"source that is not known", policy("source_policy_documents = [var.text]\n" + statement(`sid = "A"; actions = ["~a|b~"]`)), "update"},
		{"override that is not known", policy("override_policy_documents = [var.text]\n" + statement(`sid = "A"; actions = ["~a|b~"]`)), "no-op?"},
		{"overridden statement", policy(`override_policy_documents = [jsonencode({ Statement = [{ Sid = "A", Action = var.text }] })]` + "\n" + statement(`sid = "A"; actions = ["~a|b~"]`)), "no-op"},
		{"placeholder", strings.Replace(policy(statement(`actions = ["~a|b~"]; resources = ["_ARN_/*", var.text]`)), "data.aws_iam_policy_document.a.json", `replace(data.aws_iam_policy_document.a.json, "_ARN_", var.text)`, 1), "update"},
		{"placeholder that a token may complete", `locals { read = replace("~a|b~_${var.text}", "a_x", "b_x") }`, "no-op?"},
		{"decoded statements that may be none", strings.Replace(policy(many("~x|y~")), "data.aws_iam_policy_document.a.json", `jsondecode(data.aws_iam_policy_document.a.json)`, 1), "no-op?"},
		{"role of members that are not known", "data \"google_iam_policy\" \"a\" {\nbinding {\nrole = \"~a|b~\"\nmembers = var.list\n}\n}\nlocals { read = data.google_iam_policy.a.policy_data }", "update"},
		{"region", "provider \"aws\" { region = \"us-~east|west~-1\" }\ndata \"aws_region\" \"a\" {}\nlocals { read = data.aws_region.a.name }", "update"},
		{"partition", "provider \"aws\" { region = \"us-~east|west~-1\" }\ndata \"aws_partition\" \"a\" {}\nlocals { read = data.aws_partition.a.id }", "no-op"},
		{"default written out", "data \"aws_ssm_parameter\" \"a\" {\nname = \"a\"\n~|with_decryption = true~\n}\nlocals { read = data.aws_ssm_parameter.a.arn }", "no-op"},
		{"packed file", archive(`source_dir = "src"; excludes = ["*.pyc"]`), "update"},
		{"excluded folder", archive(`source_dir = "src"; excludes = ["lib"]`), "no-op"},
		{"excluded pattern", archive(`source_dir = "src"; excludes = ["**/*.pyc"]`), "no-op"},
		{"excludes that are not known", archive(`source_dir = "src"; excludes = var.list`), "no-op?"},
		{"folder that is not known", archive(`source_dir = "src/${var.text}"`), "no-op?"},
		{"other file", archive(`source_file = "src/a.py"`), "no-op"},
		{"inline source", archive(`source {; filename = "a"; content = "~a|b~${var.text}"; }`), "update"},
	} {
		trees := versions(map[string]string{"src/a.py": "a", "src/lib/b.pyc": "~1|2~", "main.tf": test.text + `
			variable "text" { type = string }
			variable "list" { type = list(string) }
			resource "terraform_data" "reader" { input = local.read }`})
		earlier, now := evaltest.Inputs(t, trees[0], model.Terraform), evaltest.Inputs(t, trees[1], model.Terraform)
		imagined, state := Imagine(t.Context(), earlier, graph.Build(earlier.Config))
		_, plan := Predict(t.Context(), now, Prediction{Prior: state, Imagined: imagined, Graph: graph.Build(now.Config)})
		if got := readerVerdict(plan); got != test.want && (test.want != "no-op?" || got != "update?") {
			t.Errorf("%s: got %s, want %s", test.name, got, test.want)
		}
	}
}

func TestLookupsInAState(t *testing.T) {
	for _, test := range []struct {
		name, kind, body, stored string
		// alone is the verdict from the state alone, and withEarlier that with the earlier configuration too.
		alone, withEarlier string
	}{
		{"default", "aws_ssm_parameter", `name = "a"`, `"name": "a", "with_decryption": true`, "no-op", "no-op"},
		{"removed", "aws_ssm_parameter", "name = \"a\"\n~with_decryption = false|~", `"name": "a", "with_decryption": false`, "update?", "update?"},
		{"default that is not known", "aws_ami", `owners = ["a"]`, `"owners": ["a"], "most_recent": true`, "no-op?", "no-op"},
		{"removed, and filled in too", "aws_vpc", `~default = true|~`, `"default": true`, "", "no-op?"},
		{"packed file", "archive_file", `source_dir = "src"`, `"source_dir": "src"`, "no-op?", "update"},
		{"other file", "archive_file", `source_file = "src/a.py"`, `"source_file": "src/a.py"`, "no-op?", "no-op"},
		{"inline source", "archive_file", `source_content = "~a|b~"`, `"source_content": "a"`, "update", "update"},
	} {
		trees := versions(map[string]string{"src/a.py": "a", "src/b.py": "~1|2~", "main.tf": "data \"" + test.kind + "\" \"a\" {\n" + test.body + "\n}\n" +
			`resource "terraform_data" "reader" { input = data.` + test.kind + `.a.id }`})
		object := func(mode model.Mode, kind, name, attributes string) *model.Object {
			var value ctyjson.SimpleJSONValue
			if err := value.UnmarshalJSON([]byte(`{"id": "1", ` + attributes + "}")); err != nil {
				t.Fatal(err)
			}
			address := model.Resource{ResourceName: model.ResourceName{Mode: mode, Type: kind, Name: name}}.Instance(model.NoKey)
			return &model.Object{Address: address, Value: model.Ready(value.Value)}
		}
		state := &model.State{Objects: []*model.Object{object(model.Data, test.kind, "a", test.stored), object(model.Managed, "terraform_data", "reader", `"input": "1", "output": "1"`)}}
		for i, earlier := range []func() *config.Config{nil, func() *config.Config { return evaltest.Inputs(t, trees[0], model.Terraform).Config }} {
			now := evaltest.Inputs(t, trees[1], model.Terraform)
			_, plan := Predict(t.Context(), now, Prediction{Prior: state, Earlier: earlier, Graph: graph.Build(now.Config)})
			if got, want := readerVerdict(plan), []string{test.alone, test.withEarlier}[i]; want != "" && got != want {
				t.Errorf("%s, with %d earlier configurations: got %s, want %s", test.name, i, got, want)
			}
		}
	}
}

// A policy is edited at random, and compared with its variables open. No values for them may contradict a verdict that is certain.
func TestNoVerdictOnAPolicyIsContradicted(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	list := func() string {
		return pick(`["a"]`, `["b", "m"]`, `[var.text]`, `[var.text, "m"]`, `["${var.text}/*", "a"]`, `var.list`, `concat(var.list, ["a"])`, `[]`, `var.text == "a" ? ["a"] : []`)
	}
	parts := []func() string{
		func() string { return "source_policy_documents = " + pick(`[]`, `[]`, `[var.document]`) },
		func() string { return "override_policy_documents = " + pick(`[]`, `[]`, `[var.document]`) },
		func() string {
			return `dynamic "statement" {` + "\nfor_each = " + pick(`[1]`, `[1]`, `[]`, `var.list`, `var.text == "a" ? [1] : []`) + "\ncontent {"
		},
		func() string { return "actions = " + list() },
		func() string { return "}\n}\nstatement {\nsid = " + pick(`""`, `"A"`, `"B"`) },
		func() string { return "resources = " + list() },
		func() string { return "principals {\ntype = \"AWS\"\nidentifiers = " + list() + "\n}\n}" },
	}
	whole := func(lines []string, text, list, document string) string {
		return "data \"aws_iam_policy_document\" \"a\" {\n" + strings.Join(lines, "\n") + "\n}\nvariable \"text\" {\ntype = string\n" + text + "\n}\nvariable \"list\" {\ntype = list(string)\n" +
			list + "\n}\nvariable \"document\" {\ntype = string\n" + document + "\n}\n" + `resource "terraform_data" "reader" { input = data.aws_iam_policy_document.a.json }`
	}
	for range 400 {
		var before []string
		for _, part := range parts {
			before = append(before, part())
		}
		after, edited := slices.Clone(before), random.IntN(len(parts))
		after[edited] = parts[edited]()
		_, plan := predictEdit(t, whole(before, "", "", ""), whole(after, "", "", ""))
		verdict := readerVerdict(plan)
		for i := 0; i < 4 && !strings.HasSuffix(verdict, "?"); i++ {
			text, list := "default = "+pick(`"a"`, `"b"`, `"m"`, `"z"`), "default = "+pick(`[]`, `["a"]`, `["m", "b"]`)
			document := "default = " + strconv.Quote(pick(`{}`, `{"Statement": [{"Sid": "A", "Action": "x"}]}`))
			if _, plan := predictEdit(t, whole(before, text, list, document), whole(after, text, list, document)); readerVerdict(plan) != verdict {
				t.Fatalf("%s, but %s with\n%s\nand the edit to\n%s", verdict, readerVerdict(plan), whole(before, text, list, document), after[edited])
			}
		}
	}
}
