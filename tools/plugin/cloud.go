package plugin

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"planwalk/provider/catalog"
)

const (
	dummyUUID    = "00000000-0000-0000-0000-000000000001"
	dummyProject = "probe-project"
	awsRegion    = "us-east-2"
	googleRegion = "us-west4"
	tokenPath    = "/token"
)

// FromSettings reports whether a value holds something from the provider block, which differs from user to user.
func FromSettings(value cty.Value) bool {
	return slices.ContainsFunc([]string{awsRegion, googleRegion, dummyProject, dummyUUID}, func(own string) bool {
		return strings.Contains(value.GoString(), own)
	})
}

// mockCloud stands in for every cloud, as endpoint and as proxy. It hands Azure's providers the token that they cannot start
// without. All else goes to the upstream mock, or is refused at once, since providers retry a dead network for minutes.
type mockCloud struct {
	*httptest.Server
	upstream *url.URL
	requests atomic.Int64
}

func newMockCloud(upstream *url.URL) *mockCloud {
	cloud := &mockCloud{upstream: upstream}
	cloud.Server = httptest.NewServer(cloud)
	return cloud
}

func (c *mockCloud) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path == tokenPath {
		claims := fmt.Appendf(nil, `{"oid":%[1]q,"tid":%[1]q,"appid":%[1]q}`, dummyUUID)
		_, _ = fmt.Fprintf(w, `{"access_token":"e30.%s.e30","token_type":"Bearer","expires_in":"86400"}`,
			base64.RawURLEncoding.EncodeToString(claims))
		return
	}
	c.requests.Add(1)
	// moto lacks this call, without which no state machine can be planned.
	if strings.HasSuffix(r.Header.Get("X-Amz-Target"), ".ValidateStateMachineDefinition") {
		_, _ = fmt.Fprint(w, `{"result":"OK"}`)
		return
	}
	if c.upstream == nil || r.Method == http.MethodConnect {
		w.WriteHeader(http.StatusForbidden)
		return
	}
	httputil.NewSingleHostReverseProxy(c.upstream).ServeHTTP(w, r)
}

// environment is all that a provider gets, so that it never sees real credentials, a metadata service or a local daemon.
func (c *mockCloud) environment() []string {
	address := c.Listener.Addr().String()
	return []string{
		"HTTP_PROXY=" + c.URL, "HTTPS_PROXY=" + c.URL, "AWS_ENDPOINT_URL=" + c.URL, "DOCKER_HOST=tcp://" + address,
		"AWS_EC2_METADATA_DISABLED=true", "GCE_METADATA_HOST=" + address, "ARM_PROVIDER_ENHANCED_VALIDATION=false",
	}
}

type arguments = map[string]cty.Value

// settings is the value of a provider's block.
func (c *mockCloud) settings(provider string, schema *catalog.Schema) cty.Value {
	text, address := cty.StringVal, c.Listener.Addr().(*net.TCPAddr)
	host, port := text(address.IP.String()), cty.NumberIntVal(int64(address.Port))
	var given arguments
	switch provider {
	case "aws":
		given = arguments{
			"region": text(awsRegion), "access_key": text("test"), "secret_key": text("test"), "max_retries": cty.NumberIntVal(1),
			"skip_credentials_validation": cty.True, "skip_requesting_account_id": cty.BoolVal(c.upstream == nil),
			"skip_metadata_api_check": text("true"), "s3_use_path_style": cty.True,
		}
	case "google":
		given = arguments{"access_token": text("test"), "project": text(dummyProject), "region": text(googleRegion), "zone": text(googleRegion + "-a")}
	case "azurerm", "azuread":
		given = arguments{
			"subscription_id": text(dummyUUID), "tenant_id": text(dummyUUID), "resource_provider_registrations": text("none"),
			"use_cli": cty.False, "use_msi": cty.True, "msi_endpoint": text(c.URL + tokenPath), "features": cty.EmptyObjectVal,
		}
	case "dns":
		given = arguments{"update": cty.ObjectVal(arguments{"server": host, "port": port, "transport": text("tcp")})}
	case "docker":
		given = arguments{"host": text("tcp://" + address.String()), "disable_docker_daemon_check": cty.True}
	case "github":
		given = arguments{"base_url": text(c.URL + "/"), "owner": text(dummyProject)}
	case "gitlab":
		given = arguments{"base_url": text(c.URL + "/api/v4/"), "token": text("test"), "early_auth_check": cty.False}
	case "helm":
		given = arguments{"kubernetes": cty.ObjectVal(arguments{"host": text(c.URL)})}
	case "kubernetes":
		given = arguments{"host": text(c.URL)}
	case "oci":
		given = arguments{
			"auth": text("ApiKey"), "tenancy_ocid": text("ocid1.tenancy.oc1..probe"), "user_ocid": text("ocid1.user.oc1..probe"),
			"fingerprint": text("00:00"), "private_key": text(throwawayKey()), "region": text("us-ashburn-1"), "disable_auto_retries": cty.True,
		}
	case "postgresql":
		given = arguments{"host": host, "port": port, "sslmode": text("disable"), "expected_version": text("16.0.0")}
	case "vault":
		given = arguments{
			"address": text(c.URL), "token": text("test"), "skip_child_token": cty.True, "max_retries": cty.Zero,
			"skip_get_vault_version": cty.True, "vault_version_override": text("1.20.0"),
		}
	}
	return block(schema, given)
}

// block is a block with the given arguments, of those that it has. An object stands for one nested block.
func block(schema *catalog.Schema, given arguments) cty.Value {
	members := arguments{}
	for name, field := range schema.Fields {
		value, ok := given[name]
		switch {
		case ok && field.Block != nil:
			value = cty.TupleVal([]cty.Value{block(field.Block, value.AsValueMap())})
		case field.Block != nil && field.Nesting != catalog.Single:
			value = cty.EmptyTupleVal
		case !ok:
			value = cty.NullVal(field.ValueType())
		}
		wanted := field.Type
		if field.Block != nil {
			wanted = field.ValueType()
		}
		var err error
		if members[name], err = convert.Convert(value, wanted); err != nil {
			panic(fmt.Sprintf("the provider setting %s: %v", name, err))
		}
	}
	return cty.ObjectVal(members)
}

func throwawayKey() string {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		panic(err)
	}
	return string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)}))
}
