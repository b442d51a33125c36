// Package plugin starts providers and asks them questions, with no credentials and with their traffic sent to a loopback address
// that refuses it. Session is one running provider. Pool finds those that `init` has installed, and decides whether they may run.
package plugin

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"time"

	"github.com/hashicorp/go-hclog"
	goplugin "github.com/hashicorp/go-plugin"
	"github.com/hashicorp/go-plugin/runner"
	// The protocol's messages are internal to these packages, which register them by name.
	_ "github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"
	_ "github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	"planwalk/provider/protocol"
)

var handshake = goplugin.HandshakeConfig{
	MagicCookieKey: "TF_PLUGIN_MAGIC_COOKIE", MagicCookieValue: "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
}

// process is a provider's program, from its handshake until it is killed.
type process struct {
	client     *goplugin.Client
	program    *program
	connection *grpc.ClientConn
}

// connector hands over go-plugin's connection as it is.
type connector struct {
	goplugin.NetRPCUnsupportedPlugin
}

func (connector) GRPCServer(*goplugin.GRPCBroker, *grpc.Server) error { return errors.ErrUnsupported }

func (connector) GRPCClient(_ context.Context, _ *goplugin.GRPCBroker, connection *grpc.ClientConn) (any, error) {
	return connection, nil
}

// startProcess runs a provider with this environment and no other, in an empty folder that is also its home.
func startProcess(ctx context.Context, executable string, environment []string, limit time.Duration) (*process, error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	p, plugins := &process{program: &program{cmd: exec.Command(executable)}}, goplugin.PluginSet{"provider": connector{}}
	stopWatching := func() bool { return true }
	p.client = goplugin.NewClient(&goplugin.ClientConfig{
		HandshakeConfig: handshake, VersionedPlugins: map[int]goplugin.PluginSet{5: plugins, 6: plugins},
		AllowedProtocols: []goplugin.Protocol{goplugin.ProtocolGRPC}, AutoMTLS: true, SkipHostEnv: true, StartTimeout: 2 * limit,
		Logger: hclog.New(&hclog.LoggerOptions{Level: hclog.Off, Output: io.Discard}),
		RunnerFunc: func(_ hclog.Logger, greeting *exec.Cmd, dir string) (runner.Runner, error) {
			err := p.program.launch(dir, append(greeting.Env, environment...))
			stopWatching = context.AfterFunc(ctx, p.program.kill)
			return p.program, err
		},
	})
	connected, err := p.client.Client()
	var connection any
	if err == nil {
		connection, err = connected.Dispense("provider")
	}
	if !stopWatching() || err != nil {
		p.stop()
		if ctx.Err() != nil {
			return nil, protocol.ErrHung
		}
		return nil, fmt.Errorf("%w as it started", protocol.ErrCrashed)
	}
	p.connection = connection.(*grpc.ClientConn)
	return p, nil
}

func (p *process) stop() {
	p.program.kill()
	p.client.Kill()
	p.program.clean()
}

// olderNames holds the calls that have another name in version 5 of the protocol. Their fields are the same.
var olderNames = map[protoreflect.Name]protoreflect.Name{
	"GetProviderSchema": "GetSchema", "ConfigureProvider": "Configure",
	"ValidateResourceConfig": "ValidateResourceTypeConfig", "ValidateDataResourceConfig": "ValidateDataSourceConfig",
}

// invoke makes one call, and drops the answer if response is nil. Its messages pass through their JSON form, so that one Go type
// serves both versions of the protocol.
func (p *process) invoke(ctx context.Context, name protoreflect.Name, request Request, response *Response) error {
	service := "tfplugin" + strconv.Itoa(p.client.NegotiatedVersion()) + ".Provider"
	if p.client.NegotiatedVersion() == 5 {
		name = cmp.Or(olderNames[name], name)
	}
	found, err := protoregistry.GlobalFiles.FindDescriptorByName(protoreflect.FullName(service).Append(name))
	if err != nil {
		return err
	}
	method := found.(protoreflect.MethodDescriptor)
	in, out := newMessage(method.Input()), newMessage(method.Output())
	text, err := json.Marshal(request)
	if err = cmp.Or(err, protojson.Unmarshal(text, in)); err != nil {
		return err
	}
	switch err := p.connection.Invoke(ctx, "/"+service+"/"+string(name), in, out); status.Code(err) {
	case codes.OK:
	case codes.DeadlineExceeded, codes.Canceled:
		return protocol.ErrHung
	case codes.Unavailable:
		return protocol.ErrCrashed
	default:
		return errors.New(status.Convert(err).Message())
	}
	if response == nil {
		return nil
	}
	if text, err = protojson.Marshal(out); err != nil {
		return err
	}
	return json.Unmarshal(text, response)
}

func newMessage(descriptor protoreflect.MessageDescriptor) proto.Message {
	kind, _ := protoregistry.GlobalTypes.FindMessageByName(descriptor.FullName()) // It is registered with the method that takes it.
	return kind.New().Interface()
}
