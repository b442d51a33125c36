package provider

import "testing"

func policy(statement string) string { return `{"Version":"2012-10-17","Statement":` + statement + `}` }

func TestDocumentsAreTheSameOrDifferentOrInDoubt(t *testing.T) {
	const same, different, inDoubt = "the same", "different", "in doubt"
	for _, test := range []struct {
		kind       Spelling
		a, b, want string
	}{
		{Layout, `{"a":1,"b":[2]}`, "{ \"b\": [2],\n\"a\": 1 }", same},
		{Layout, `{"a":1}`, `{"a":2}`, different},
		{Layout, `{"a":9007199254740993}`, `{"a":9007199254740992}`, different},
		{Layout, `{"a":1}`, `{"a":"1"}`, inDoubt},
		{Layout, `{"a":1}`, `{"a":1,"mode":"NULLABLE"}`, inDoubt},
		{Layout, `{"a":[1,2]}`, `{"a":[2,1]}`, inDoubt},
		{Layout, `{"a":`, `{"b":`, inDoubt},
		{Policy, policy(`{"Sid":"","Action":"a"}`), policy(`[{"Action":["a"]}]`), same},
		{Policy, policy(`[{"Action":["a","b"]},{"Action":"c"}]`), policy(`[{"Action":"c"},{"Action":["b","a"]}]`), same},
		{Policy, policy(`[{"Action":["a","b"]}]`), policy(`[{"Action":"a"}]`), different},
		{Policy, policy(`[{"Action":"a"}]`), policy(`[{"NotAction":"a"}]`), different},
		{Policy, policy(`[{"Principal":{"AWS":"123456789012"}}]`), policy(`[{"Principal":{"AWS":"arn:aws:iam::123456789012:root"}}]`), inDoubt},
		{Policy, policy(`[{"Principal":"*"}]`), policy(`[{"Principal":{"AWS":"*"}}]`), inDoubt},
		{Policy, policy(`[{"Effect":"Allow","Action":"a"},{"Effect":"Deny","Action":"b"}]`), policy(`[{"Effect":"Allow","Action":"b"},{"Effect":"Deny","Action":"a"}]`), inDoubt},
		{Containers, `[{"image":"a"}]`, `[{"image":"a","essential":true,"cpu":0,"environment":[]}]`, same},
		{Containers, `[{"image":"a:1"}]`, `[{"image":"a:2"}]`, different},
		{Containers, `[{"image":"a"}]`, `[{"image":"a","essential":false}]`, different},
		{Containers, `[{"image":"a"}]`, `[{"image":"a","user":"app"}]`, different},
		{Containers, `[{"image":"a"}]`, `[{"image":"a","usr":"app"}]`, inDoubt},
		{Containers, `[{"image":"a","command":["x","y"]}]`, `[{"image":"a","command":["y","x"]}]`, inDoubt},
	} {
		got := inDoubt
		if test.kind.Equates(test.a, test.b) {
			got = same
		} else if test.kind.TellsApart(test.a, test.b, false) && test.kind.TellsApart(test.b, test.a, false) {
			got = different
		}
		if got != test.want {
			t.Errorf("as %s, %s and %s are %s, not %s", test.kind, test.a, test.b, got, test.want)
		}
	}
}

func TestAFolderLosesOnlyItsPrefix(t *testing.T) {
	for written, stored := range map[string]string{"folders/12": "12", "12": "12", "teams/web": "teams/web"} {
		if got := normalForms[Facts("google_project").Spelling["folder_id"]](written); got != stored {
			t.Errorf("%s is stored as %s, not %s", written, stored, got)
		}
	}
}
