package main

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"

	"github.com/zclconf/go-cty/cty"

	"planwalk/assets/catalog"
)

const (
	dummyUUID    = "00000000-0000-0000-0000-000000000001"
	dummyProject = "probe-project"
	awsRegion    = "us-east-2"
	googleRegion = "us-west4"
	tokenPath    = "/token"
)

// mockCloud stands in for every cloud, as endpoint and as proxy. It hands azurerm the token that it cannot start
// without and refuses all else at once, since providers retry a dead network for minutes.
type mockCloud struct {
	*httptest.Server
	refused atomic.Int64
}

func newMockCloud() *mockCloud {
	cloud := &mockCloud{}
	cloud.Server = httptest.NewServer(cloud)
	return cloud
}

func (c *mockCloud) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path != tokenPath {
		c.refused.Add(1)
		w.WriteHeader(http.StatusForbidden)
		return
	}
	claims := fmt.Appendf(nil, `{"oid":%[1]q,"tid":%[1]q,"appid":%[1]q}`, dummyUUID)
	_, _ = fmt.Fprintf(w, `{"access_token":"e30.%s.e30","token_type":"Bearer","expires_in":"86400"}`,
		base64.RawURLEncoding.EncodeToString(claims))
}

// environment is all that a provider gets, so that it never sees real credentials.
func (c *mockCloud) environment() []string {
	return []string{
		"HTTP_PROXY=" + c.URL, "HTTPS_PROXY=" + c.URL, "AWS_ENDPOINT_URL=" + c.URL,
		"AWS_EC2_METADATA_DISABLED=true", "ARM_PROVIDER_ENHANCED_VALIDATION=false",
	}
}

// settings is the value of a provider's block.
func (c *mockCloud) settings(provider string, schema *catalog.Schema) cty.Value {
	text := cty.StringVal
	given := map[string]map[string]cty.Value{
		"aws": {
			"region": text(awsRegion), "access_key": text("test"), "secret_key": text("test"), "max_retries": cty.NumberIntVal(1),
			"skip_credentials_validation": cty.True, "skip_requesting_account_id": cty.True, "skip_metadata_api_check": text("true"),
		},
		"google": {
			"access_token": text("test"), "project": text(dummyProject), "region": text(googleRegion), "zone": text(googleRegion + "-a"),
		},
		"azurerm": {
			"subscription_id": text(dummyUUID), "tenant_id": text(dummyUUID), "resource_provider_registrations": text("none"),
			"use_cli": cty.False, "use_msi": cty.True, "msi_endpoint": text(c.URL + tokenPath), "features": present,
		},
	}[provider]
	root := newTree(schema)
	config := setting{}
	for _, n := range root.children {
		if value, ok := given[n.name]; ok {
			config[n] = value
		}
	}
	return config.object(root)
}
