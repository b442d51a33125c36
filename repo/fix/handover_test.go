package fix_test

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"planwalk/analysis"
	"planwalk/repo/fix"
)

const (
	stays  = "resource \"aws_sns_topic\" \"alerts\" { name = \"alerts\" }\n"
	leaves = `resource "aws_dynamodb_table" "t" {
  for_each     = toset(["carts", "orders"])
  name         = each.key
  billing_mode = "PAY_PER_REQUEST"
  hash_key     = "id"
  attribute {
    name = "id"
    type = "S"
  }
}
resource "aws_vpc" "main" { cidr_block = "10.7.0.0/16" }
`
)

func split(t *testing.T, app, data *analysis.Analysis) *fix.Fix {
	found, err := fix.Of([]fix.Stack{{Name: "app", Analysis: app}, {Name: "data", Analysis: data}}, nil)
	must(t, err)
	return found
}

func TestWithNoStateOnlyAnIDThatFollowsFromArgumentsIsImported(t *testing.T) {
	before := write(t, t.TempDir(), map[string]string{"app/main.tf": stays + leaves, "data/main.tf": ""})
	dir := write(t, t.TempDir(), map[string]string{".git/HEAD": "", "app/main.tf": stays, "data/main.tf": leaves})
	found := split(t, open(t, dir+"/app", before+"/app"), open(t, dir+"/data", before+"/data"))
	for _, text := range []string{"+++ b/app/removed.tf", "from = aws_dynamodb_table.t\n", "+++ b/data/imports.tf", `id = "orders"`} {
		if !strings.Contains(found.Patch, text) {
			t.Errorf("no %q in:\n%s", text, found.Patch)
		}
	}
	if found.Outcome.Destroyed != [2]int{3, 1} || len(found.Order) != 1 || len(found.Others) != 1 || !strings.Contains(found.Others[0].Action, "aws_vpc.main") {
		t.Errorf("%s, in the order %q, leaving %v", found.Outcome, found.Order, found.Others)
	}
}

func TestStacksThatShareAFolderAreNotHarmed(t *testing.T) {
	const source = `variable "names" {}
resource "terraform_data" "q" {
  count            = length(var.names)
  triggers_replace = var.names[count.index]
}
`
	version := func(names string) string {
		return write(t, t.TempDir(), map[string]string{"main.tf": source, "terraform.tfvars": "names = " + names})
	}
	dir := version(`["b"]`)
	if found := split(t, open(t, dir, version(`["a", "b"]`)), open(t, dir, version(`["b"]`))); found.Patch != "" || len(found.Others) != 1 {
		t.Errorf("the second stack would lose its object to:\n%s", found.Patch)
	}
}

// TestAStackIsSplitInTwo runs with PLANWALK_MOTO=1, and needs moto_server and the provider.
func TestAStackIsSplitInTwo(t *testing.T) {
	if os.Getenv("PLANWALK_MOTO") != "1" {
		t.Skip("there is no mock of AWS")
	}
	startMoto(t)
	dir := write(t, t.TempDir(), map[string]string{"app/main.tf": stays + leaves})
	run(t, dir, "", "git", "init")
	app, data := applied(t, filepath.Join(dir, "app")), filepath.Join(dir, "data")
	write(t, dir, map[string]string{"app/main.tf": stays, "data/main.tf": leaves})
	found := split(t, planned(t, app), planned(t, data))
	apply(t, found)
	for _, stack := range []struct{ dir, want string }{{data, ""}, {app, `. aws_dynamodb_table.t["carts"], . aws_dynamodb_table.t["orders"], . aws_vpc.main`}} {
		if got, _ := actions(planned(t, stack.dir)); got != stack.want || found.Outcome.Destroyed != [2]int{3, 0} {
			t.Errorf("%s, and Terraform plans %q:\n%s", found.Outcome, got, found.Patch)
		}
		run(t, stack.dir, "", "terraform", "apply", "tfplan")
	}
}

// startMoto runs a mock of AWS on this machine, and points the provider at it.
func startMoto(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	address := listener.Addr().String()
	_, port, _ := net.SplitHostPort(address)
	must(t, listener.Close())
	server := exec.CommandContext(t.Context(), "moto_server", "-H", "127.0.0.1", "-p", port)
	must(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() })
	for name, value := range map[string]string{
		"AWS_ENDPOINT_URL": "http://" + address, "AWS_EC2_METADATA_DISABLED": "true", "AWS_ACCESS_KEY_ID": "test", "AWS_SECRET_ACCESS_KEY": "test", "AWS_REGION": "us-east-1",
	} {
		t.Setenv(name, value)
	}
	for range 600 {
		if connection, err := net.Dial("tcp", address); err == nil {
			must(t, connection.Close())
			return
		}
		time.Sleep(100 * time.Millisecond)
	}
	t.Fatal("moto_server did not start")
}
