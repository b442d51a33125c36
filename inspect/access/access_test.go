package access_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"planwalk/analysis"
	"planwalk/analysis/analysistest"
	"planwalk/inspect/access"
	"planwalk/loader"
	"planwalk/model"
)

const common = `
variable "unset" { type = string }
resource "aws_iam_role" "worker" {
  name               = "worker"
  assume_role_policy = jsonencode({ Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "lambda.amazonaws.com" } }] })
}
resource "aws_dynamodb_table" "events" { name = "events" }
`

func document(statements ...string) string {
	return "jsonencode({ Statement = [" + strings.Join(statements, ", ") + "] })"
}

func statement(effect, action, resource string) string {
	return fmt.Sprintf(`{ Effect = %q, Action = %s, Resource = %s }`, effect, action, resource)
}

func resource(kind, name string, arguments ...string) string {
	return fmt.Sprintf("resource %q %q {\n%s\n}\n", kind, name, strings.Join(arguments, "\n"))
}

func inline(policy string) string {
	return resource("aws_iam_role_policy", "p", "role = aws_iam_role.worker.id", "policy = "+policy)
}

func attached(arn string) string {
	return resource("aws_iam_role_policy_attachment", "a", "role = aws_iam_role.worker.name", "policy_arn = "+arn)
}

func told(a *analysis.Analysis) []string {
	diff := access.Of(a)
	var got []string
	for _, line := range access.Lines(diff.Grants) {
		got = append(got, map[bool]string{true: "wide "}[line.Wide]+line.Words(a.Masker()).String())
	}
	for _, gap := range diff.Gaps {
		got = append(got, "gap "+gap.Subject)
	}
	return got
}

func TestWhatAnEditDoesToAccess(t *testing.T) {
	const table = "aws_dynamodb_table.events.arn"
	get := statement("Allow", `"dynamodb:GetItem"`, table)
	group := func(body ...string) string { return resource("aws_security_group", "app", body...) }
	ingress := func(from, to int, cidr string) string {
		return fmt.Sprintf("ingress {\nfrom_port = %d\nto_port = %d\nprotocol = \"tcp\"\ncidr_blocks = [%s]\n}", from, to, cidr)
	}
	member := func(role string) string {
		return resource("google_project_iam_member", "m", `project = "p"`, `member = "user:a@example.com"`, "role = "+role)
	}
	custom := func(permissions string) string {
		return resource("google_project_iam_custom_role", "r", `role_id = "r"`, `title = "r"`, "permissions = "+permissions) + member("google_project_iam_custom_role.r.id")
	}
	firewall := func(more string) string {
		return resource("google_compute_firewall", "f", `name = "f"`, `network = "default"`, "allow {\nprotocol = \"tcp\"\nports = [\"22\"]\n}", more)
	}
	assignment := func(role string) string {
		return resource("azurerm_role_assignment", "a", `scope = "/subscriptions/1"`, `principal_id = "someone"`, role)
	}
	unless := func(users string) string {
		return `{ Effect = "Deny", Action = "s3:GetObject", Resource = "*", Condition = { StringNotEquals = { "aws:username" = ` + users + ` } } }`
	}
	trusting := func(who string) string {
		return resource("aws_iam_role", "ci", `name = "ci"`, "assume_role_policy = "+document(`{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { AWS = `+who+` } }`))
	}
	function := func(role string, more ...string) string {
		return resource("aws_lambda_function", "api", append(more, `function_name = "api"`, `image_uri = "i"`, "role = "+role)...)
	}
	machine := func(body ...string) string {
		return resource("aws_instance", "web", append(body, `instance_type = "t3.micro"`)...)
	}
	admin, profile := resource("aws_iam_role", "admin", `name = "admin"`), resource("aws_iam_instance_profile", "ops", `name = "ops"`, "role = aws_iam_role.worker.name")
	vm := func(account string) string {
		return resource("google_service_account", "ci", `account_id = "ci"`) + resource("google_service_account", "cd", `account_id = "cd"`) +
			resource("google_compute_instance", "web", `name = "web"`, "service_account {\nscopes = []\n"+account+"\n}")
	}
	role := func(kind, groups, verbs string, more ...string) string {
		return resource("kubernetes_"+kind, "reader", append(more, `metadata { name = "reader" }`, "rule {\nresources = [\"pods\"]\napi_groups = "+groups+"\nverbs = "+verbs+"\n}")...)
	}
	binding := func(kind, roleKind, role string, more ...string) string {
		return resource("kubernetes_"+kind, "b", append(more, `metadata { name = "b" }`, "subject {\nkind = \"ServiceAccount\"\nname = \"ci\"\n}",
			fmt.Sprintf("role_ref {\napi_group = \"rbac.authorization.k8s.io\"\nkind = %q\nname = %s\n}", roleKind, role))...)
	}
	const core = `[""]`
	bound, everywhere := binding("role_binding_v1", "Role", "kubernetes_role_v1.reader.metadata[0].name"), binding("cluster_role_binding", "ClusterRole", `"reader"`)
	manifest := func(kind, more string) string {
		return resource("kubernetes_manifest", "m", fmt.Sprintf(`manifest = { kind = %q, metadata = { name = "reader" }, %s }`, kind, more))
	}
	pod := func(account string) string {
		return resource("kubernetes_pod_v1", "job", `metadata { name = "job" }`, "spec { service_account_name = "+account+" }")
	}
	const otherCluster = "provider \"kubernetes\" { alias = \"other\" }\n"
	for name, c := range map[string]struct {
		before, after string
		want          []string
	}{
		"a wildcard": {inline(document(get)), inline(document(statement("Allow", `"dynamodb:*"`, table))), []string{"wide worker gains `dynamodb:*` on the events table"}},
		"narrowing": {inline(document(statement("Allow", `"dynamodb:*"`, table))), inline(document(get)),
			[]string{"wide worker loses `dynamodb:*` on the events table, but keeps a part of that"}},
		"respelling":         {inline(document(get)), inline(document(statement("Allow", `["DynamoDB:getitem"]`, "["+table+"]"))), nil},
		"inline to attached": {inline(document(get)), resource("aws_iam_policy", "p", "policy = "+document(get)) + attached("aws_iam_policy.p.arn"), nil},
		"a removed deny": {inline(document(get, statement("Deny", `"s3:DeleteBucket"`, `"*"`))), inline(document(get)),
			[]string{"worker is no longer denied `s3:DeleteBucket` on everything"}},
		"a new object": {inline(document(get)), resource("aws_sqs_queue", "jobs") + inline(document(get, statement("Allow", `"sqs:SendMessage"`, "aws_sqs_queue.jobs.arn"))),
			[]string{"worker gains `sqs:SendMessage` on the jobs queue"}},
		"a new object in a document": {"", resource("aws_s3_bucket", "logs") + inline("data.aws_iam_policy_document.d.json") +
			"data \"aws_iam_policy_document\" \"d\" {\nstatement {\nactions = [\"s3:GetObject\"]\nresources = [\"${aws_s3_bucket.logs.arn}/*\"]\n}\n}\n",
			[]string{"worker gains `s3:GetObject` on /* in the logs bucket"}},
		"an owner's policy":            {"", attached(`"arn:aws:iam::aws:policy/AdministratorAccess"`), []string{"wide worker gains `AdministratorAccess`"}},
		"a policy from elsewhere":      {attached(`"arn:aws:iam::1:policy/x"`), "", []string{"worker loses `arn:aws:iam::1:policy/x`", "gap aws_iam_role_policy_attachment.a"}},
		"an unknown policy":            {inline(document(get)), inline("var.unset"), []string{"gap aws_iam_role_policy.p"}},
		"the same unknown policy":      {inline("var.unset"), strings.Replace(inline("var.unset"), "role =", "name = \"n\"\nrole =", 1), nil},
		"a secret":                     {inline(document(get)), inline(document(get, statement("Allow", `"s3:*"`, `sensitive("hunter2-hunter2")`))), []string{"gap aws_iam_role_policy.p"}},
		"an account respelled":         {trusting(`"111111111111"`), trusting(`"arn:aws:iam::111111111111:root"`), nil},
		"a value that may be the same": {trusting(`"111111111111"`), trusting("var.unset"), []string{"gap aws_iam_role.ci"}},
		"a rule that moves": {group(ingress(80, 81, `"10.0.0.0/8"`)), group() + resource("aws_vpc_security_group_ingress_rule", "r",
			"security_group_id = aws_security_group.app.id", `ip_protocol = "6"`, "from_port = 80", "to_port = 81", `cidr_ipv4 = "10.0.0.0/8"`), nil},
		"a range that is split":  {group(ingress(80, 80, `"10.0.0.0/8"`)), group(ingress(80, 80, `"10.0.0.0/9", "10.128.0.0/9"`)), nil},
		"more ports":             {group(ingress(80, 80, `"0.0.0.0/0"`)), group(ingress(80, 90, `"0.0.0.0/0"`)), []string{"wide 0.0.0.0/0 gains `tcp 81-90` to the app security group"}},
		"a Google role":          {member(`"roles/viewer"`), member(`"roles/owner"`), []string{"wide user:a@example.com gains `roles/owner` on project p", "user:a@example.com loses `roles/viewer` on project p"}},
		"a member to a binding":  {member(`"roles/viewer"`), resource("google_project_iam_binding", "b", `project = "p"`, `members = ["user:a@example.com"]`, `role = "roles/viewer"`), nil},
		"a custom role":          {custom(`["a.b.get"]`), custom(`["a.b.get", "a.b.delete"]`), []string{"user:a@example.com gains `a.b.delete` on project p"}},
		"a firewall switched on": {firewall("disabled = true\nsource_ranges = [\"0.0.0.0/0\"]"), firewall(`source_ranges = ["0.0.0.0/0"]`), []string{"wide 0.0.0.0/0 gains `tcp 22` to network default"}},
		"an Azure role":          {"", assignment(`role_definition_name = "Owner"`), []string{"wide someone gains `Owner` on /subscriptions/1"}},
		"an Azure role by its id": {assignment(`role_definition_name = "Reader"`),
			assignment(`role_definition_id = "/providers/Microsoft.Authorization/roleDefinitions/acdd72a7-3385-48ef-bd42-f606fba81ae7"`), nil},
		"a policy of the account": {resource("aws_ecr_registry_policy", "r", "policy = "+document(`{ Effect = "Deny", Action = "ecr:Get", Principal = "*" }`)), "",
			[]string{"wide anyone is no longer denied `ecr:Get` on the r policy"}},
		"one more exception to a deny": {inline(document(unless(`["ann"]`))), inline(document(unless(`["ann", "bob"]`))),
			[]string{"worker is no longer denied `s3:GetObject` on everything, if aws:username StringEquals bob"}},
		"another role for a function": {admin + function("aws_iam_role.worker.arn"), admin + function("aws_iam_role.admin.arn"),
			[]string{"the api function now acts as the admin role", "the api function no longer acts as the worker role"}},
		"a new function with an old role":  {"", function("aws_iam_role.worker.arn"), []string{"the api function now acts as the worker role"}},
		"a new function with its own role": {"", admin + function("aws_iam_role.admin.arn"), nil},
		"a role that is only renamed":      {admin, strings.Replace(admin, `"admin"`, `"boss"`, 1) + function("aws_iam_role.boss.arn"), []string{"the api function now acts as the boss role"}},
		"a function's memory":              {function("var.unset"), function("var.unset", "memory_size = 256"), nil},
		"a function that goes":             {function("aws_iam_role.worker.arn"), "", nil},
		"a profile for a machine": {profile + machine(`ami = "a"`), profile + machine(`ami = "a"`, "iam_instance_profile = aws_iam_instance_profile.ops.name"),
			[]string{"the web instance now acts as the ops instance profile"}},
		"a new profile":              {"", profile + machine(`ami = "a"`, "iam_instance_profile = aws_iam_instance_profile.ops.name"), []string{"the ops instance profile now acts as the worker role"}},
		"a machine that is replaced": {machine(`ami = "a"`), machine(`ami = "b"`), nil},
		"a machine in one more group": {group() + machine(`ami = "a"`, `vpc_security_group_ids = ["sg-1"]`), group() + machine(`ami = "a"`, `vpc_security_group_ids = ["sg-1", aws_security_group.app.id]`),
			[]string{"the web instance joins the app security group"}},
		"a new machine in a group": {group(), group() + machine(`ami = "a"`, "vpc_security_group_ids = [aws_security_group.app.id]"), nil},
		"a Google service account": {vm("email = google_service_account.cd.email"), vm("email = google_service_account.ci.email"),
			[]string{"the web instance now acts as the ci service account", "the web instance no longer acts as the cd service account"}},
		"a Kubernetes verb": {role("role_v1", core, `["get"]`) + bound, role("role_v1", core, `["get", "delete"]`) + bound,
			[]string{"service account default/ci gains `delete` on pods, if the namespace is default"}},
		"the core group beside another": {role("cluster_role", `["apps"]`, `["get"]`) + everywhere, role("cluster_role", `["apps", ""]`, `["get"]`) + everywhere,
			[]string{"service account default/ci gains `get` on pods"}},
		"fewer verbs and groups": {role("cluster_role", `["*"]`, `["*"]`) + everywhere, role("cluster_role", core, `["get"]`) + everywhere,
			[]string{"wide service account default/ci loses `*` on pods.*, but keeps a part of that"}},
		"a role that nothing binds":       {role("role", core, `["get"]`), role("role", core, `["get", "list"]`), []string{"whoever has the reader role gains `list` on pods"}},
		"cluster-admin":                   {"", binding("cluster_role_binding_v1", "ClusterRole", `"cluster-admin"`), []string{"wide service account default/ci gains `cluster-admin`"}},
		"from a namespace to the cluster": {binding("role_binding", "ClusterRole", `"reader"`), everywhere, []string{"service account default/ci gains `reader`"}},
		"from the cluster to a namespace": {everywhere, binding("role_binding", "ClusterRole", `"reader"`), []string{"service account default/ci loses `reader`, but keeps a part of that"}},
		"the same binding in another cluster": {otherCluster + everywhere, otherCluster + everywhere + binding("cluster_role_binding_v1", "ClusterRole", `"reader"`, "provider = kubernetes.other"),
			[]string{"service account default/ci gains `reader`"}},
		"a role as a manifest": {role("cluster_role", core, `["get"]`) + everywhere, manifest("ClusterRole", `rules = [{ apiGroups = [""], resources = ["pods"], verbs = ["get", "list"] }]`) + everywhere,
			[]string{"service account default/ci gains `list` on pods"}},
		"a binding as a manifest": {"", manifest("ClusterRoleBinding", `roleRef = { kind = "ClusterRole", name = "view" }, subjects = [{ kind = "Group", name = "system:authenticated" }]`),
			[]string{"wide group system:authenticated gains `view`"}},
		"another manifest":       {"", manifest("Widget", `rules = [{ verbs = ["get"], resources = ["pods"] }]`), nil},
		"a pod's account":        {"", pod(`"ci"`), []string{"the job pod now acts as service account default/ci"}},
		"a pod's own account":    {"", resource("kubernetes_service_account_v1", "ci", `metadata { name = "ci" }`) + pod("kubernetes_service_account_v1.ci.metadata[0].name"), nil},
		"the map of EKS's users": {"", resource("kubernetes_config_map_v1_data", "auth", `metadata { name = "aws-auth" }`, `data = { mapRoles = "x" }`), []string{"gap kubernetes_config_map_v1_data.auth"}},
		"another map":            {"", resource("kubernetes_config_map_v1", "c", `metadata { name = "c" }`, `data = { a = "x" }`), nil},
		"an EKS access entry":    {"", resource("aws_eks_access_entry", "e", `cluster_name = "c"`, "principal_arn = aws_iam_role.worker.arn"), []string{"worker gains `sign-in` on cluster c"}},
		"a collaborator":         {"", resource("github_repository_collaborator", "c", `repository = "r"`, `username = "ann"`), []string{"ann gains `push` on repository r"}},
		"a tag":                  {group(ingress(80, 80, "var.unset")), group(ingress(80, 80, "var.unset"), `tags = { a = "b" }`), nil},
		"a new bucket":           {"", resource("aws_s3_bucket", "logs") + resource("aws_sqs_queue", "jobs"), nil},
	} {
		t.Run(name, func(t *testing.T) {
			got := told(analysistest.Applying(t, common+c.before, common+c.after, analysis.Options{}))
			if !slices.Equal(got, c.want) {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestAModuleThatIsNotInstalledStopsTheGateOnlyIfItsCallChanges(t *testing.T) {
	call := func(size int) string {
		return fmt.Sprintf("module \"m\" {\nsource = \"a/b/aws\"\nsize = %d\n}\n", size)
	}
	for size, want := range map[int]int{1: 0, 2: 1} {
		a := analysistest.Applying(t, call(1), call(size)+resource("aws_sqs_queue", "jobs"), analysis.Options{})
		if _, hiding := access.Of(a).Objections(a.Gaps, func(model.Target) bool { return false }); len(hiding) != want {
			t.Errorf("size %d: got %v", size, hiding)
		}
	}
}

func TestWhatAPlansTextDoesToAccess(t *testing.T) {
	const policy = `
  # aws_iam_role_policy.p will be updated in-place
  ~ resource "aws_iam_role_policy" "p" {
        id     = "worker:p"
      ~ policy = %s
        # (2 unchanged attributes hidden)
    }

Plan: 0 to add, 1 to change, 0 to destroy.`
	const edit = `jsonencode(
          ~ {
              ~ Statement = [
                  ~ {
                      ~ Action   = "s3:GetObject" -> "s3:*"
                        # (2 unchanged attributes hidden)
                    },
                ]
            }
        )`
	const rule = `
  # aws_security_group_rule.r will be created
  + resource "aws_security_group_rule" "r" {
      + from_port                = 22
      + id                       = (known after apply)
      + protocol                 = "tcp"
      + security_group_id        = "sg-0123456789"
      + self                     = false
      + source_security_group_id = (known after apply)
      + to_port                  = 22
      + type                     = "ingress"
    }

Plan: 1 to add, 0 to change, 0 to destroy.`
	for name, c := range map[string]struct {
		text, code string
		want       []string
	}{
		"hidden keys, from the HCL": {fmt.Sprintf(policy, edit), resource("aws_iam_role_policy", "p", `role = "worker"`, "policy = "+document(statement("Allow", `"s3:*"`, `"*"`))),
			[]string{"wide role worker gains `s3:*` on everything"}},
		"hidden keys":     {fmt.Sprintf(policy, edit), "", []string{"wide (not shown) may gain `s3:*` on (not shown)", "gap aws_iam_role_policy.p"}},
		"a secret":        {fmt.Sprintf(policy, "(sensitive value)"), "", []string{"gap aws_iam_role_policy.p"}},
		"an unknown":      {fmt.Sprintf(policy, `jsonencode({}) -> (known after apply)`), "", []string{"gap aws_iam_role_policy.p"}},
		"an unknown peer": {rule, "", []string{"(known after apply) may gain `tcp 22` to security group sg-0123456789", "gap aws_security_group_rule.r"}},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			files := map[string]string{"plan.txt": "Terraform will perform the following actions:\n" + c.text + "\n", "main.tf": c.code}
			for name, text := range files {
				if text == "" {
					continue
				}
				if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			if got := told(analysistest.OpenRequest(t, loader.Request{Input: filepath.Join(dir, "plan.txt")}, analysis.Options{})); !slices.Equal(got, c.want) {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}
