package provider

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"maps"
	"net"
	"regexp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model/term"
	"planwalk/provider/catalog"
	"planwalk/provider/protocol"
)

// This file makes up the provider block of a provider that is asked with no credentials.

const (
	// MadeUpUUID is the tenant, the subscription and the user.
	MadeUpUUID = "00000000-0000-0000-0000-000000000001"
	// TokenPath is where Azure's providers are told to get their token.
	TokenPath     = "/token"
	madeUpProject = "probe-project"
	awsRegion     = "us-east-2"
	googleRegion  = "us-west4"
)

// IsMadeUp reports whether a value holds something from the made-up provider block, which differs from user to user.
func IsMadeUp(value cty.Value) bool {
	text := value.GoString()
	return slices.ContainsFunc([]string{awsRegion, googleRegion, madeUpProject, MadeUpUUID, "127.0.0.1:"}, func(own string) bool { return strings.Contains(text, own) })
}

// bearingOnPlans are the settings that shape plans, and that name no credential, file, command or host.
var bearingOnPlans = []string{
	"region", "zone", "project", "datacenter", "namespace", DefaultTags, "ignore_tags", "default_labels",
	"add_terraform_attribution_label", "terraform_attribution_label_addition_strategy", "ignore_annotations", "ignore_labels",
}

// Harmless picks those of a user's settings that a provider may be given. One that is not known, or is secret, is left out.
func Harmless(settings map[string]cty.Value) map[string]cty.Value {
	picked := map[string]cty.Value{}
	for _, name := range bearingOnPlans {
		if value, ok := settings[name]; ok && !value.IsNull() && value.IsWhollyKnown() && !value.ContainsMarked() && !term.In(value) {
			picked[name] = value
		}
	}
	return picked
}

// Withheld lists the settings that shape plans, and that Harmless has to leave out.
func Withheld(settings map[string]cty.Value) []string {
	passed := Harmless(settings)
	return slices.DeleteFunc(slices.Clone(bearingOnPlans), func(name string) bool {
		return settings[name] == cty.NilVal || settings[name].IsNull() || passed[name] != cty.NilVal
	})
}

// StandIn is the loopback server that takes the place of a provider's cloud.
type StandIn struct{ Address *net.TCPAddr }

type arguments = map[string]cty.Value

// Go sends nothing for localhost through a proxy, and that is where many providers look by default. So each is told where to look.
var (
	namesServer = regexp.MustCompile(`^((api|base|server)_?)?(url|uri|endpoint|address|addr|server|host|hostname)$`)
	namesSecret = regexp.MustCompile(`^(api_?)?(token|key|token_key)$`)
)

// Settings are the arguments of a provider's block: made-up ones, under the user's Harmless ones.
func (s StandIn) Settings(name string, schema *catalog.Schema, users arguments) arguments {
	given := s.known(name)
	if _, inCatalog := catalog.Builtin().Provider(strings.TrimSuffix(name, "-beta")); !inCatalog {
		guessed := s.guessed(schema)
		maps.Copy(guessed, given)
		given = guessed
	}
	if schema.Fields["resource_provider_registrations"] != nil { // It took the place of the other in azurerm 4, which refuses the two together.
		delete(given, "skip_provider_registration")
	}
	maps.Copy(given, users)
	maps.DeleteFunc(given, func(name string, value cty.Value) bool { // Another version may lack a setting, or type it otherwise.
		if schema.Fields[name] == nil {
			return true
		}
		_, err := protocol.ShapeField(schema.Fields[name], value)
		return err != nil
	})
	return given
}

func (s StandIn) guessed(schema *catalog.Schema) arguments {
	given, hasPort := arguments{}, schema.Fields["port"] != nil
	for name, field := range schema.Fields {
		switch {
		case field.Block != nil:
		case name == "port":
			given[name] = cty.NumberIntVal(int64(s.Address.Port))
		case namesServer.MatchString(name) && hasPort:
			given[name] = cty.StringVal(s.Address.IP.String())
		case namesServer.MatchString(name):
			given[name] = cty.StringVal("http://" + s.Address.String())
		case field.Required, namesSecret.MatchString(name):
			given[name] = protocol.MadeUp(field.ValueType(), madeUpProject)
		}
	}
	return given
}

func (s StandIn) known(name string) arguments {
	text, url := cty.StringVal, "http://"+s.Address.String()
	host, port := text(s.Address.IP.String()), cty.NumberIntVal(int64(s.Address.Port))
	switch name {
	case "aws":
		return arguments{
			"region": text(awsRegion), "access_key": text("test"), "secret_key": text("test"), "max_retries": cty.NumberIntVal(1),
			"skip_credentials_validation": cty.True, "skip_requesting_account_id": cty.True,
			"skip_metadata_api_check": text("true"), "s3_use_path_style": cty.True,
		}
	case "google", "google-beta":
		return arguments{"access_token": text("test"), "project": text(madeUpProject), "region": text(googleRegion), "zone": text(googleRegion + "-a")}
	case "azurerm", "azuread":
		return arguments{
			"subscription_id": text(MadeUpUUID), "tenant_id": text(MadeUpUUID), "resource_provider_registrations": text("none"), "skip_provider_registration": cty.True,
			"use_cli": cty.False, "use_msi": cty.True, "msi_endpoint": text(url + TokenPath), "features": cty.EmptyObjectVal,
		}
	case "datadog":
		return arguments{"validate": text("false")}
	case "consul":
		return arguments{"address": text(s.Address.String())}
	case "dns":
		return arguments{"update": cty.ObjectVal(arguments{"server": host, "port": port, "transport": text("tcp")})}
	case "docker":
		return arguments{"host": text("tcp://" + s.Address.String()), "disable_docker_daemon_check": cty.True}
	case "github":
		return arguments{"base_url": text(url + "/"), "owner": text(madeUpProject)}
	case "gitlab":
		return arguments{"base_url": text(url + "/api/v4/"), "token": text("test"), "early_auth_check": cty.False}
	case "helm":
		return arguments{"kubernetes": cty.ObjectVal(arguments{"host": text(url)})}
	case "keycloak":
		return arguments{"initial_login": cty.False, "client_id": text("test"), "client_secret": text("test")}
	case "kubernetes":
		return arguments{"host": text(url)}
	case "oci":
		return arguments{
			"auth": text("ApiKey"), "tenancy_ocid": text("ocid1.tenancy.oc1..probe"), "user_ocid": text("ocid1.user.oc1..probe"),
			"fingerprint": text("00:00"), "private_key": text(throwawayKey()), "region": text("us-ashburn-1"), "disable_auto_retries": cty.True,
		}
	case "postgresql":
		return arguments{"host": host, "port": port, "sslmode": text("disable"), "expected_version": text("16.0.0")}
	case "vault":
		return arguments{
			"address": text(url), "token": text("test"), "skip_child_token": cty.True, "max_retries": cty.Zero,
			"skip_get_vault_version": cty.True, "vault_version_override": text("1.20.0"),
		}
	}
	return arguments{}
}

func throwawayKey() string {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		panic(err)
	}
	return string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)}))
}
