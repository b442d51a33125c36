// Package plugintest is a provider for tests. A test's own binary stands in for its program, so that no test needs more than Go.
//
// It has one type, toy_box. A new name or a smaller size replaces a box, and the case of a label is no change.
// Its mood makes it "hang", "crash", "call" its cloud, or "tell" its environment. It notes its process and a child's in the file at log.
package plugintest

import (
	"context"
	"fmt"
	"math/big"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"golang.org/x/mod/sumdb/dirhash"
)

// Source is the provider's address.
const Source = "registry.terraform.io/example/toy"

// Main must come first in TestMain. It does not return if the binary was started as the provider.
func Main() {
	_, version, isProvider := strings.Cut(strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe"), "terraform-provider-toy_v")
	switch {
	case !isProvider:
		return
	case len(os.Args) > 1:
		time.Sleep(time.Hour)
	case tf6server.Serve(Source, func() tfprotov6.ProviderServer { return &toy{isNew: version >= "2"} }) != nil:
		os.Exit(1)
	}
	os.Exit(0)
}

// Install puts a version of the provider in a folder, as `init` would, and gives the text of its lock file.
// Version 2 drops the label, and has another default colour.
func Install(t testing.TB, dir, version string) string {
	t.Helper()
	self, err := os.Executable()
	folder := filepath.Join(dir, ".terraform", "providers", Source, version, runtime.GOOS+"_"+runtime.GOARCH)
	var program []byte
	var hash string
	if err == nil {
		program, err = os.ReadFile(self)
	}
	if err == nil {
		err = os.MkdirAll(folder, 0o700)
	}
	if err == nil {
		err = os.WriteFile(filepath.Join(folder, "terraform-provider-toy_v"+version+".exe"), program, 0o700)
	}
	if err == nil {
		hash, err = dirhash.HashDir(folder, "", dirhash.Hash1)
	}
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprintf("provider %q {\n  version = %q\n  hashes = [%q]\n}\n", Source, version, hash)
}

type toy struct {
	tfprotov6.ProviderServer
	isNew    bool
	settings map[string]tftypes.Value
}

var settings = &tfprotov6.Schema{Block: &tfprotov6.SchemaBlock{Attributes: []*tfprotov6.SchemaAttribute{
	{Name: "url", Type: tftypes.String, Required: true}, {Name: "token", Type: tftypes.String, Optional: true},
}}}

func (p *toy) box() *tfprotov6.Schema {
	attributes := []*tfprotov6.SchemaAttribute{{Name: "id", Type: tftypes.String, Computed: true}, {Name: "size", Type: tftypes.Number, Optional: true}}
	for _, name := range []string{"name", "colour", "shelf", "mood", "log", "label"} {
		if name != "label" || !p.isNew {
			attributes = append(attributes, &tfprotov6.SchemaAttribute{Name: name, Type: tftypes.String, Optional: true, Computed: name == "colour" || name == "shelf"})
		}
	}
	return &tfprotov6.Schema{Block: &tfprotov6.SchemaBlock{Attributes: attributes}}
}

func members(value *tfprotov6.DynamicValue, schema *tfprotov6.Schema) (all map[string]tftypes.Value) {
	object, _ := value.Unmarshal(schema.ValueType())
	_ = object.As(&all)
	return all
}

func text(value tftypes.Value) (text string) {
	_ = value.As(&text)
	return text
}

func size(box map[string]tftypes.Value) int64 {
	var number big.Float
	_ = box["size"].As(&number)
	whole, _ := number.Int64()
	return whole
}

func (p *toy) GetProviderSchema(context.Context, *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	return &tfprotov6.GetProviderSchemaResponse{Provider: settings, ResourceSchemas: map[string]*tfprotov6.Schema{"toy_box": p.box()}}, nil
}

func (p *toy) ConfigureProvider(_ context.Context, r *tfprotov6.ConfigureProviderRequest) (*tfprotov6.ConfigureProviderResponse, error) {
	p.settings = members(r.Config, settings)
	return &tfprotov6.ConfigureProviderResponse{}, nil
}

func (p *toy) ValidateResourceConfig(_ context.Context, r *tfprotov6.ValidateResourceConfigRequest) (*tfprotov6.ValidateResourceConfigResponse, error) {
	response := &tfprotov6.ValidateResourceConfigResponse{}
	if size(members(r.Config, p.box())) < 0 {
		response.Diagnostics = []*tfprotov6.Diagnostic{{
			Severity: tfprotov6.DiagnosticSeverityError, Summary: "Invalid size", Detail: "No box is that small.", Attribute: tftypes.NewAttributePath().WithAttributeName("size"),
		}}
	}
	return response, nil
}

func (p *toy) UpgradeResourceState(_ context.Context, r *tfprotov6.UpgradeResourceStateRequest) (*tfprotov6.UpgradeResourceStateResponse, error) {
	return &tfprotov6.UpgradeResourceStateResponse{UpgradedState: &tfprotov6.DynamicValue{JSON: r.RawState.JSON}}, nil
}

func (p *toy) PlanResourceChange(_ context.Context, r *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	schema, response := p.box(), &tfprotov6.PlanResourceChangeResponse{}
	prior, planned, config := members(r.PriorState, schema), members(r.ProposedNewState, schema), members(r.Config, schema)
	if err := p.act(text(config["mood"]), text(config["log"])); err != nil {
		return nil, err
	}
	if config["colour"].IsNull() {
		planned["colour"] = tftypes.NewValue(tftypes.String, map[bool]string{false: "red", true: "blue"}[p.isNew])
	}
	for _, name := range []string{"id", "shelf"} {
		if len(prior) == 0 && config[name].IsNull() {
			planned[name] = tftypes.NewValue(tftypes.String, tftypes.UnknownValue)
		}
	}
	if len(prior) > 0 {
		if !p.isNew && planned["label"].IsKnown() && strings.EqualFold(text(prior["label"]), text(planned["label"])) {
			planned["label"] = prior["label"]
		}
		response.RequiresReplace = append(response.RequiresReplace, tftypes.NewAttributePath().WithAttributeName("name"))
		if size(planned) < size(prior) {
			response.RequiresReplace = append(response.RequiresReplace, tftypes.NewAttributePath().WithAttributeName("size"))
		}
	}
	value, err := tfprotov6.NewDynamicValue(schema.ValueType(), tftypes.NewValue(schema.ValueType(), planned))
	response.PlannedState = &value
	return response, err
}

func (p *toy) act(mood, log string) error {
	if log != "" {
		child := exec.Command(os.Args[0], "sleep")
		if err := child.Start(); err != nil {
			return err
		}
		note := fmt.Sprintln(os.Getpid(), child.Process.Pid)
		if mood == "tell" {
			note += fmt.Sprintln(os.Environ(), p.settings)
		}
		if err := os.WriteFile(log, []byte(note), 0o600); err != nil {
			return err
		}
	}
	switch mood {
	case "hang":
		time.Sleep(time.Hour)
	case "crash":
		os.Exit(2)
	case "call":
		if response, err := http.Get(text(p.settings["url"])); err == nil {
			return response.Body.Close()
		}
	}
	return nil
}
