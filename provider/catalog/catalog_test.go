package catalog

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
)

// field finds "type.block.attribute" among a catalog's managed types.
func field(t *testing.T, c *Catalog, path string) *Field {
	t.Helper()
	names := strings.Split(path, ".")
	f := &Field{Block: c.Schema(model.Managed, names[0])}
	for _, name := range names[1:] {
		if f.Block == nil || f.Block.Fields[name] == nil {
			t.Fatalf("no field %s", path)
		}
		f = f.Block.Fields[name]
	}
	return f
}

func TestForcing(t *testing.T) {
	for want, paths := range map[Forcing]string{
		Forces: `terraform_data.triggers_replace null_resource.triggers random_id.keepers random_pet.length
			random_password.length local_file.content local_file.filename time_static.triggers tls_private_key.algorithm
			tls_self_signed_cert.private_key_pem tls_cert_request.subject.common_name template_dir.vars
			aws_instance.ami aws_instance.root_block_device.encrypted aws_vpc.cidr_block aws_security_group.description
			google_compute_instance.zone google_compute_instance.boot_disk.initialize_params.image
			google_storage_bucket.location azurerm_resource_group.location`,
		InPlace: `terraform_data.input time_sleep.create_duration time_offset.offset_days aws_instance.tags
			aws_instance.root_block_device.volume_size aws_launch_template.user_data aws_security_group.ingress
			google_compute_instance.machine_type google_storage_bucket.labels azurerm_subnet.address_prefixes`,
		Depends: `aws_instance.user_data aws_instance.instance_type aws_vpc.instance_tenancy google_compute_disk.size
			google_compute_subnetwork.ip_cidr_range azurerm_storage_account.account_replication_type
			tls_self_signed_cert.early_renewal_hours`,
	} {
		for path := range strings.FieldsSeq(paths) {
			if got := field(t, Builtin(), path).Replace; got != want {
				t.Errorf("%s: %v, want %v", path, got, want)
			}
		}
	}
}

func TestDefaults(t *testing.T) {
	for path, want := range map[string]cty.Value{
		"random_pet.separator":           cty.StringVal("-"),
		"tls_private_key.rsa_bits":       cty.NumberIntVal(2048),
		"aws_vpc.enable_dns_support":     cty.True,
		"aws_security_group.description": cty.StringVal("Managed by Terraform"),
		"aws_vpc.region":                 cty.NilVal,
		"google_compute_network.project": cty.NilVal,
		"aws_instance.ami":               cty.NilVal,
	} {
		if got := field(t, Builtin(), path).Default; !got.RawEquals(want) {
			t.Errorf("%s: default %#v, want %#v", path, got, want)
		}
	}
}

func TestComputedFields(t *testing.T) {
	type facts struct{ preset, stable, derived bool }
	for path, want := range map[string]facts{
		"aws_vpc.region":                     {preset: true, stable: true},
		"aws_vpc.tags_all":                   {preset: true, stable: true, derived: true},
		"aws_vpc.arn":                        {stable: true},
		"aws_launch_template.latest_version": {},
		"google_compute_network.project":     {preset: true, stable: true},
		"terraform_data.id":                  {stable: true},
		"terraform_data.output":              {},
	} {
		f := field(t, Builtin(), path)
		if got := (facts{f.Preset, f.Stable, f.Derived}); got != want {
			t.Errorf("%s: %+v, want %+v", path, got, want)
		}
	}
	if !field(t, Builtin(), "aws_instance.root_block_device").Computed {
		t.Error("the provider supplies a root_block_device")
	}
}

func TestLegacy(t *testing.T) {
	for name, want := range map[string]bool{"aws_vpc": true, "aws_wafv2_web_acl": true, "template_dir": true, "random_id": false} {
		if got := Builtin().Schema(model.Managed, name).Legacy; got != want {
			t.Errorf("%s: Legacy is %v", name, got)
		}
	}
}

func TestEveryListedTypeHasASchema(t *testing.T) {
	c := Builtin()
	for _, p := range c.archive.providers {
		if p.Version == "" {
			t.Errorf("%s has no version", p.Name)
		}
		for _, mode := range []model.Mode{model.Managed, model.Data, model.Ephemeral} {
			for _, name := range c.Types(p.Name, mode) {
				if c.archive.schema(mode, name) == nil {
					t.Errorf("no schema for %v %s", mode, name)
				}
			}
		}
	}
	if !slices.Contains(c.Types("terraform", model.Data), "terraform_remote_state") {
		t.Error("terraform_remote_state is not listed")
	}
}

func TestUnknownNames(t *testing.T) {
	for _, c := range []*Catalog{Builtin(), {}} {
		for _, name := range []string{"", "aaa", "aws_instanc", "zzz", "aws_vpc {"} {
			_, known := c.Provider(name)
			if known || c.Types(name, model.Data) != nil || c.Schema(model.Managed, name) != nil || c.Schema(model.Data, name) != nil {
				t.Errorf("%q is known", name)
			}
		}
	}
}

func TestSize(t *testing.T) {
	if len(embedded) > 4<<20 {
		t.Errorf("the catalog takes %d bytes", len(embedded))
	}
}

func TestWriteIsRepeatableAndReadsBack(t *testing.T) {
	providers, err := Parse(strings.NewReader(userSchema))
	if err != nil {
		t.Fatal(err)
	}
	var first, second bytes.Buffer
	if Write(&first, providers) != nil || Write(&second, providers) != nil || !bytes.Equal(first.Bytes(), second.Bytes()) {
		t.Fatal("two writes differ")
	}
	got := openArchive(first.String()).schema(model.Managed, "acme_widget").ObjectType()
	if want := providers[0].Types[model.Managed]["acme_widget"].ObjectType(); !got.Equals(want) {
		t.Errorf("read back %#v, want %#v", got, want)
	}
}

func BenchmarkOpen(b *testing.B) {
	for b.Loop() {
		openArchive(embedded)
	}
}

func BenchmarkLookUp(b *testing.B) {
	a := openArchive(embedded)
	for b.Loop() {
		a.schema(model.Managed, "aws_instance")
	}
}
