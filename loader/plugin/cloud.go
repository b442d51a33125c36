package plugin

import (
	"encoding/base64"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"strings"
	"sync/atomic"

	"planwalk/provider"
)

// cloud stands in for every cloud, as endpoint and as proxy. It hands Azure's providers the token that they cannot start without.
// All else is refused at once with an answer, since providers retry a dead network for minutes.
type cloud struct {
	server   *http.Server
	address  *net.TCPAddr
	mock     http.Handler
	requests atomic.Int64
}

func newCloud(mock http.Handler) (*cloud, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	c := &cloud{address: listener.Addr().(*net.TCPAddr), mock: mock}
	// A client that speaks something other than HTTP, such as TLS or a database's protocol, is a request too.
	c.server = &http.Server{Handler: c, ErrorLog: log.New(io.Discard, "", 0), ConnState: func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew && mock == nil {
			c.requests.Add(1)
		}
	}}
	go func() { _ = c.server.Serve(listener) }()
	return c, nil
}

func (c *cloud) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path == provider.TokenPath {
		claims := fmt.Appendf(nil, `{"oid":%[1]q,"tid":%[1]q,"appid":%[1]q}`, provider.MadeUpUUID)
		_, _ = fmt.Fprintf(w, `{"access_token":"e30.%s.e30","token_type":"Bearer","expires_in":"86400"}`, base64.RawURLEncoding.EncodeToString(claims))
		return
	}
	if c.requests.Add(1); c.mock == nil || r.Method == http.MethodConnect {
		w.WriteHeader(http.StatusForbidden)
		return
	}
	c.mock.ServeHTTP(w, r)
}

// environment is all that a provider gets, so that it never sees real credentials, a metadata service or a local daemon.
func (c *cloud) environment(name string) []string {
	address := c.address.String()
	url := "http://" + address
	return []string{
		"HTTP_PROXY=" + url, "HTTPS_PROXY=" + url, "ALL_PROXY=" + url, "AWS_ENDPOINT_URL=" + url, "DOCKER_HOST=tcp://" + address,
		"AWS_EC2_METADATA_DISABLED=true", "GCE_METADATA_HOST=" + address, "ARM_PROVIDER_ENHANCED_VALIDATION=false", "CHECKPOINT_DISABLE=1",
		"GOGC=400", "TF_LOG_SDK=off", "TF_LOG_SDK_PROTO=off", "TF_LOG_SDK_FRAMEWORK=off", "TF_LOG_SDK_MUX=off", "TF_LOG_SDK_HELPER_SCHEMA=off",
		"TF_LOG_PROVIDER_" + strings.ToUpper(strings.ReplaceAll(name, "-", "_")) + "=off",
	}
}
