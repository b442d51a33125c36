//go:build unix

package e2e

import (
	"fmt"
	"strings"
	"testing"
)

const queues = `
variable "queues" { type = list(string) }
resource "terraform_data" "q" {
  count            = length(var.queues)
  triggers_replace = var.queues[count.index]
}`

const remote = `
module "m" {
  source  = "acme/m/aws"
  version = "VERSION"
  size    = SIZE
}
resource "terraform_data" "other" { input = "NOTE" }`

func remoteModule(version, size, note string) string {
	return strings.NewReplacer("VERSION", version, "SIZE", size, "NOTE", note).Replace(remote)
}

// TestTheGateTripsOnlyOnGapsThatTheChangeReaches compares old/ with new/.
func TestTheGateTripsOnlyOnGapsThatTheChangeReaches(t *testing.T) {
	optional := strings.Replace(queues, "type = list(string)", "default = []", 1)
	for name, c := range map[string]struct {
		old, now, oldValues, values string
		code                        int
		says                        string
	}{
		"an unread file changed":                  {queues, queues, `queues = ["a", "b"]`, `queues = ["b"]`, 2, "with it there is 1 to replace, 1 to delete"},
		"an unread file only adds":                {queues, queues, `queues = ["a"]`, `queues = ["a", "b"]`, 0, "with it there is 1 to create"},
		"an unread file overrides a default":      {optional, optional, `queues = ["a"]`, `queues = []`, 2, "env/prod.tfvars"},
		"an edit shows only under an unread file": {optional, strings.Replace(optional, "= var.queues[count.index]", "= 1", 1), `queues = ["a"]`, `queues = ["a"]`, 2, "1 to replace"},
		"an unset variable is out of reach":       {queues, queues + "\nresource \"terraform_data\" \"new\" {}", "", "", 0, "It hides no action"},
		"an unknown count is edited":              {queues, strings.Replace(queues, "length(var.queues)", "length(var.queues) - 1", 1), "", "", 2, "var.queues"},
		"a missing module is bumped":              {remoteModule("1.0.0", "1", "a"), remoteModule("2.0.0", "1", "a"), "", "", 2, "module.m"},
		"a missing module gets another argument":  {remoteModule("1.0.0", "1", "a"), remoteModule("1.0.0", "2", "a"), "", "", 2, "module.m"},
		"a missing module is removed":             {remoteModule("1.0.0", "1", "a"), `resource "terraform_data" "other" { input = "a" }`, "", "", 2, "module.m"},
		"a missing module is left alone":          {remoteModule("1.0.0", "1", "a"), remoteModule("1.0.0", "1", "b"), "", "", 0, "It hides no action"},
		"the plan would fail":                     {"locals {}", `output "o" { value = [][0] }`, "", "", 2, "would fail"},
	} {
		t.Run(name, func(t *testing.T) {
			files := map[string]string{"old/main.tf": c.old, "new/main.tf": c.now, "old/env/prod.tfvars": c.oldValues, "new/env/prod.tfvars": c.values}
			for _, command := range []string{"list new", "why new --format markdown", "simulate new", "why new --format json"} {
				got := execute(t, inFolder(t, files, command+" --before old --fail-on replace,delete"))
				if got.stderr = ""; c.code != 0 {
					got.neverSays("no changes", "Nothing is replaced", "nothing to apply")
				}
				if got.stdout = strings.Join(strings.Fields(got.stdout), " "); strings.HasSuffix(command, "json") {
					got.says(c.code, `"gaps": [ {`)
				} else {
					got.says(c.code, c.says)
				}
			}
		})
	}
}

func TestAnotherVersionOfTheEngineIsAGapUnlessItPromisesTheSamePlan(t *testing.T) {
	for _, c := range []struct{ file, was, now, says string }{
		{".terraform-version", "1.5.7", "1.9.0\r\n", ""},
		{".terraform-version", "1.9.2", "1.9.1", ""},
		{".terraform-version", "1.9.0", "1.5.7", "it goes from 1.9.0 to 1.5.7"},
		{"app/.terraform-version", "0.14.11", "0.15.5", "it goes from 0.14.11 to 0.15.5"},
		{".terraform-version", "1.9.0", "latest", "it goes from 1.9.0 to latest"},
		{".terraform-version", "1.9.0", "1.10.0", `it picks 1.10.0, and required_version is "< 1.10"`},
		{"tools/.terraform-version", "1.9.0", "1.5.7", ""},
		{".tool-versions", "nodejs 20.1.0\nterraform 1.9.0", "nodejs 18.1.0\nterraform 1.9.0", ""},
		{".tool-versions", "opentofu 1.9.0", "opentofu 1.6.0", "it goes from 1.9.0 to 1.6.0"},
		{"mise.toml", "[tools]\nterraform = \"1.9\"", "[tools]\nterraform = \"1.5\"", "it goes from 1.9 to 1.5"},
	} {
		const code = "terraform { required_version = \"< 1.10\" }\nresource \"terraform_data\" \"a\" {}"
		files := map[string]string{"old/app/main.tf": code, "new/app/main.tf": code, "old/" + c.file: c.was, "new/" + c.file: c.now}
		for _, command := range []string{"list new/app --before old/app", "stacks new --before old"} {
			got := execute(t, inFolder(t, files, command+" --fail-on delete"))
			if got.stdout = strings.Join(strings.Fields(got.stdout), " "); c.says == "" {
				got.says(0, "no changes")
			} else {
				got.says(2, c.says).neverSays("no changes")
			}
		}
	}
}

func TestAnEditToAFileThatAProviderReadsIsAGap(t *testing.T) {
	const (
		user    = "\nresource \"terraform_data\" \"a\" { triggers_replace = "
		program = `data "external" "x" { program = ["sh", "-c", "../tools/build.sh --fast"] }`
		built   = program + user + "data.external.x.result.hash }"
		chart   = "resource \"helm_release\" \"a\" {\nname = \"a\"\nchart = \"${path.module}/src\"\n}"
	)
	kubernetes := func(settings string) string {
		return "provider \"kubernetes\" {\n" + settings + "\n}\nresource \"kubernetes_namespace_v1\" \"a\" {\nmetadata { name = \"a\" }\n}"
	}
	for name, c := range map[string]struct{ text, edited, named string }{
		"a program":                  {built, "tools/build.sh", "../tools/build.sh"},
		"what a program may read":    {built, "app/src/main.rs", "src/main.rs"},
		"a new file":                 {built, "app/src/new.rs", "src/new.rs"},
		"through a second source":    {program + "\ndata \"acme_hash\" \"h\" { of = data.external.x.result.path }" + user + "data.acme_hash.h.hash }", "app/src/main.rs", "src/main.rs"},
		"a pattern":                  {`data "acme_documents" "d" { pattern = "${abspath(path.module)}/src/*.rs" }` + user + "data.acme_documents.d.all }", "app/src/main.rs", "src/main.rs"},
		"a provider's file":          {kubernetes(`config_path = "${path.module}/src/main.rs"`), "app/src/main.rs", "src/main.rs"},
		"a provider's command":       {kubernetes("exec {\napi_version = \"v1\"\ncommand = \"sh\"\nargs = [\"../tools/build.sh\"]\n}"), "tools/build.sh", "../tools/build.sh"},
		"a provider's context":       {kubernetes(`config_context = "src"`), "app/src/main.rs", ""},
		"a chart":                    {chart, "app/src/main.rs", "src/main.rs"},
		"a file beside a chart":      {chart, "app/notes.txt", ""},
		"a page beside a program":    {built, "app/README.md", ""},
		"a file far from a program":  {built, "tools/other.sh", ""},
		"a program that nobody uses": {program + user + "1 }", "tools/build.sh", ""},
		"a path in a cloud":          {`data "aws_iam_roles" "r" { path_prefix = "src" }` + user + "data.aws_iam_roles.r.names }", "app/src/main.rs", ""},
	} {
		t.Run(name, func(t *testing.T) {
			files := map[string]string{}
			for _, side := range []string{"old/", "new/"} {
				files[side+"app/main.tf"], files[side+"app/src/main.rs"], files[side+"tools/build.sh"] = c.text, "one", "one"
			}
			files["new/"+c.edited] = "two"
			for _, command := range []string{"list new --stack app", "stacks new"} {
				got := execute(t, inFolder(t, files, command+" --before old --fail-on update,replace"))
				if got.stdout, got.stderr = strings.Join(strings.Fields(got.stdout), " "), ""; c.named == "" {
					got.says(0, "no changes")
				} else {
					got.says(2, "may read "+c.named+", which has changed").neverSays("no changes")
				}
			}
		})
	}
}

func TestAStateDoesNotVouchForAProgram(t *testing.T) {
	files := map[string]string{
		"main.tf": "data \"external\" \"x\" { program = [\"date\"] }\nresource \"null_resource\" \"a\" { triggers = data.external.x.result }",
		"terraform.tfstate": `{"version": 4, "terraform_version": "1.9.0", "serial": 1, "lineage": "a", "resources": [
			{"mode": "data", "type": "external", "name": "x", "instances": [{"attributes": {"id": "-", "program": ["date"], "result": {"day": "1"}}}]},
			{"mode": "managed", "type": "null_resource", "name": "a", "instances": [{"attributes": {"id": "1", "triggers": {"day": "1"}}}]}]}`,
	}
	execute(t, inFolder(t, files, "list --fail-on replace")).says(2, "data.external.x: it runs a program").neverSays("no changes")
}

func TestAProviderThatMovesIsAGapWhicheverModuleMovesIt(t *testing.T) {
	const lock = "provider \"example.com/hashicorp/time\" {\n  version = \"1.1.0\"\n}\n"
	for name, c := range map[string]struct {
		module, version, lock, action string
		code                          int
	}{
		"the root":                   {"main", "1.1.0", "", "update", 2},
		"a called module":            {"m/main", "1.1.0", "", "update", 2},
		"a minor step":               {"m/main", "1.1.0", "", "replace", 0},
		"a major step":               {"m/main", "2.0.0", "", "replace", 2},
		"a lock that stays the same": {"m/main", "1.1.0", lock, "update", 0},
	} {
		t.Run(name, func(t *testing.T) {
			files := map[string]string{}
			for side, version := range map[string]string{"old/": "1.0.0", "new/": c.version} {
				files[side+"main.tf"], files[side+"m/main.tf"], files[side+".terraform.lock.hcl"] = `module "m" { source = "./m" }`, `resource "time_static" "a" {}`, c.lock
				files[side+c.module+".tf"] += "\nterraform {\nrequired_providers {\ntime = { version = \">= " + version + "\" }\n}\n}"
			}
			if got := execute(t, inFolder(t, files, "list new --before old --fail-on "+c.action)); c.lock == "" {
				got.says(c.code, "provider time: it goes from >= 1.0.0 to >= "+c.version)
			} else {
				got.says(c.code, "no changes")
			}
		})
	}
}

func TestAStateThatIsNotAtHandIsAGap(t *testing.T) {
	files := map[string]string{"main.tf": "terraform {\nbackend \"s3\" {}\n}\nresource \"terraform_data\" \"a\" {}"}
	execute(t, inFolder(t, files, "list --fail-on delete")).says(2, "at least 1 to create", `"s3" backend`)
	execute(t, inFolder(t, files, "list --fail-on delete --before .")).says(0, "no changes").neverSays("gap")
}

func TestAssumptions(t *testing.T) {
	files := map[string]string{"main.tf": `
data "aws_availability_zones" "all" {}
module "net" { source = "acme/net/aws" }
resource "terraform_data" "a" { count = length(data.aws_availability_zones.all.names) }
resource "terraform_data" "b" { for_each = toset(module.net.zones) }`}
	execute(t, inFolder(t, files, "list")).says(0, "perhaps 2 to create", "data.aws_availability_zones.all.names=VALUE", "module.net.zones=VALUE")
	execute(t, inFolder(t, files, `list --assume data.aws_availability_zones.all.names=["a","b"] --assume module.net.zones=["x"]`)).
		says(0, "3 to create", "terraform_data.a[1]", `terraform_data.b["x"]`).neverSays("[*]")
	execute(t, inFolder(t, files, "list --assume data.aws_region.no.name=hunter2")).says(1, "has no data.aws_region.no").neverSays("hunter2")
	execute(t, inFolder(t, files, "list --assume hunter2")).says(1, "ADDRESS=VALUE").neverSays("hunter2")
}

func TestAStaleModuleIsNotUsed(t *testing.T) {
	for _, c := range []struct {
		written, recorded string
		stale             bool
	}{
		{`source = "github.com/acme/m?ref=v1"`, `"Source": "git::https://github.com/acme/m.git?ref=v1"`, false},
		{`source = "git@github.com:acme/m.git//sub"`, `"Source": "git::ssh://git@github.com/acme/m.git//sub"`, false},
		{`source = "github.com/acme/m?ref=v1.2.3"`, `"Source": "git::https://github.com/acme/m.git?ref=v1.3.2"`, true},
		{"source = \"acme/m/aws\"\nversion = \"~> 1.0\"", `"Source": "example.com/acme/m/aws", "Version": "1.4.0"`, false},
		{"source = \"acme/m/aws\"\nversion = \"~> 2.0\"", `"Source": "example.com/acme/m/aws", "Version": "1.4.0"`, true},
		{`source = "acme/other/aws"`, `"Source": "example.com/acme/m/aws", "Version": "1.4.0"`, true},
	} {
		l := inFolder(t, map[string]string{
			"main.tf": "module \"m\" {\n" + c.written + "\n}", "data/modules/m/main.tf": `resource "terraform_data" "a" {}`,
			"data/modules/modules.json": `{"Modules": [{"Key": "m", "Dir": "data/modules/m", ` + c.recorded + `}]}`,
		}, "list")
		l.env = []string{"TF_DATA_DIR=data"}
		if got := execute(t, l); strings.Contains(got.stdout, "module.m.terraform_data.a") == c.stale || strings.Contains(got.stdout, "init") != c.stale {
			t.Errorf("%s, installed as %s:\n%s", c.written, c.recorded, got.stdout)
		}
	}
}

func TestAllOfAPlanIsShown(t *testing.T) {
	plan := func(members string) map[string]string {
		return map[string]string{"plan.json": `{"format_version": "1.2", "planned_values": {}, ` + members + `}`}
	}
	change := func(name, action, before, after string) string {
		return fmt.Sprintf(`{"address": %q, "change": {"actions": [%q], "before": %s, "after": %s}}`, name, action, before, after)
	}
	for _, c := range []struct {
		members     string
		code        int
		says, never string
	}{
		{`"errored": true, "checks": [{"instances": [{"address": {"to_display": "a.b"}, "status": "fail", "problems": [{"message": "Too few."}]}]}]`, 2, "Too few.", "no changes"},
		{`"checks": [{"address": {"kind": "check"}, "instances": [{"address": {"to_display": "check.up"}, "status": "fail"}]}]`, 0, "check.up", "gap"},
		{`"complete": false`, 2, "partial", "no changes"},
		{`"deferred_changes": [{"reason": "provider_config_unknown", "resource_change": ` + change("a.b", "create", "null", "{}") + `}]`, 2, "provider config unknown", "no changes"},
		{`"action_invocations": [{"address": "action.a.b"}]`, 0, "1 to invoke", "no changes"},
		{`"resource_changes": [` + change("ephemeral.a.b", "open", "null", "null") + `]`, 0, "no changes", "to open"},
		{`"resource_changes": [` + change("a.b", "melt", "{}", "{}") + `]`, 2, "does not know what this action does", "no changes"},
		{`"newer_changes": [{"actions": ["delete"]}]`, 2, "newer_changes", "no changes"},
		{`"newer_facts": {"a": 1}`, 0, "newer_facts", "at least"},
		{`"output_changes": {"o": {"actions": ["update"], "before": 1, "after": 2}}`, 0, "only outputs change", "no changes"},
		{`"resource_changes": [` + change("a.c", "create", "null", "{}") + `], "relevant_attributes": [{"resource": "a.read", "attribute": ["x"]}, {"resource": "a.other", "attribute": ["y"]}],
		  "resource_drift": [` + change("a.read", "update", `{"x": 1}`, `{"x": 2}`) + "," + change("a.other", "update", `{"x": 1}`, `{"x": 2}`) + `]`, 0, "a.read", "a.other"},
	} {
		execute(t, inFolder(t, plan(c.members), "list plan.json --fail-on delete")).says(c.code, c.says).neverSays(c.never)
	}
}

func TestNoErrorQuotesASecret(t *testing.T) {
	const declared = "variable \"pw\" {\nsensitive = true\ntype = TYPE\n}\n"
	for _, c := range []struct{ kind, more, file, values string }{
		{"string", "", "a.tfvars", "pw = hunter2"},
		{"string", "", "a.tfvars", "pw = \"x\"\npw = \"hunter2\""},
		{"string", "", "a.tfvars", "pw = \"hunter2\nmore\""},
		{"string", "", "a.tfvars", `pw = "hunter2\q"`},
		{"string", "", "a.tfvars", "pw = \"x\"\npww = \"hunter2\""},
		{"string", "", "a.tfvars.json", `{"pw": hunter2}`},
		{"map(number)", "", "a.tfvars", `pw = { hunter2 = "x" }`},
		{"string", `locals { a = { for v in [1, 2] : nonsensitive(upper(var.pw)) => v } }`, "a.tfvars", `pw = "hunter2"`},
		{"string", `locals { a = templatestring(var.pw, {}) }`, "a.tfvars", `pw = "$${hunter2}"`},
		{"string", "variable \"b\" {\ndefault = \"hunter2\nsensitive = true\n}", "a.tfvars", ""},
	} {
		got := execute(t, inFolder(t, map[string]string{"main.tf": strings.Replace(declared, "TYPE", c.kind, 1) + c.more, c.file: c.values}, "check --var-file "+c.file))
		if all := strings.ToLower(got.stdout + got.stderr); strings.Contains(all, "hunter2") || strings.Contains(all, "0 errors, 0 warnings") {
			t.Errorf("%q %q:\n%s", c.more, c.values, all)
		}
	}
}

func TestUnknownRulesOfANewGroupAreAGapUnlessItsCodeHasNone(t *testing.T) {
	const plan = `{"format_version": "1.2", "resource_changes": [{"address": "aws_security_group.a", "mode": "managed", "type": "aws_security_group", "name": "a",
"change": {"actions": ["create"], "after": {"name": "a"}, "after_unknown": {"id": true, "ingress": true, "egress": true}}}]}`
	files := map[string]string{"plans/plan.json": plan, "code/main.tf": `resource "aws_security_group" "a" { name = "a" }`}
	dir := inFolder(t, files, "").dir
	runIn(t, dir, "list plans/plan.json --fail-on access").says(2, "--config")
	runIn(t, dir, "list plans/plan.json --config code --fail-on access").says(0)
}
