package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os/exec"
	"strings"
	"time"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/msgpack"

	"planwalk/assets/catalog"
)

const (
	magicCookie  = "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2"
	startTimeout = 2 * time.Minute
	callTimeout  = 15 * time.Second
)

// errCrashed says that a provider died or hung. The next call starts another.
var errCrashed = errors.New("the provider crashed or hung")

// plugin speaks version 5 of the plugin protocol to one provider, one call at a time.
type plugin struct {
	provider catalog.Contents
	in       installation
	cloud    *mockCloud

	process *exec.Cmd
	client  *http.Client
}

func (p *plugin) ensureStarted() error {
	if p.process != nil {
		return nil
	}
	if err := p.start(); err != nil {
		p.stop()
		return fmt.Errorf("starting %s: %w", p.provider.Name, err)
	}
	return nil
}

func (p *plugin) start() error {
	executable, err := p.in.executable(p.provider.Provider)
	if err != nil {
		return err
	}
	cmd := exec.Command(executable)
	cmd.Dir = p.in.dir
	cmd.Env = append(p.cloud.environment(), "HOME="+p.in.dir, "TMPDIR="+p.in.dir,
		"TF_PLUGIN_MAGIC_COOKIE="+magicCookie, "PLUGIN_PROTOCOL_VERSIONS=5", "GOGC=400",
		"TF_LOG_SDK=off", "TF_LOG_SDK_PROTO=off", "TF_LOG_SDK_FRAMEWORK=off", "TF_LOG_SDK_MUX=off",
		"TF_LOG_SDK_HELPER_SCHEMA=off", "TF_LOG_PROVIDER_"+strings.ToUpper(p.provider.Name)+"=off")
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	p.process = cmd
	line, err := bufio.NewReader(stdout).ReadString('\n')
	handshake := strings.Split(line, "|")
	if err != nil || len(handshake) < 5 || handshake[1] != "5" {
		return fmt.Errorf("unexpected handshake %q", line)
	}
	transport := &http.Transport{
		Protocols: new(http.Protocols),
		DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, handshake[2], handshake[3])
		},
	}
	transport.Protocols.SetUnencryptedHTTP2(true)
	p.client = &http.Client{Transport: transport, Timeout: startTimeout}
	if err := p.configure(); err != nil {
		return err
	}
	p.client.Timeout = callTimeout
	return p.drain()
}

// drain discards the plugin's output, which would otherwise fill up and block it.
func (p *plugin) drain() error {
	request, err := grpcRequest("/plugin.GRPCStdio/StreamStdio", nil)
	if err != nil {
		return err
	}
	client := http.Client{Transport: p.client.Transport}
	go func() {
		if response, err := client.Do(request); err == nil {
			_, _ = io.Copy(io.Discard, response.Body)
			_ = response.Body.Close()
		}
	}()
	return nil
}

func (p *plugin) stop() {
	if p.process != nil {
		_ = p.process.Process.Kill()
		_ = p.process.Wait()
		p.process = nil
	}
}

func (p *plugin) configure() error {
	schema := p.provider.Settings
	settings := p.cloud.settings(p.provider.Name, schema)
	request, err := message{}.with(1, []byte("1.15.5")).withValues(2, schema.ObjectType(), settings)
	if err != nil {
		return err
	}
	response, err := p.call("Configure", request)
	if err != nil {
		return err
	}
	return response.failure(1)
}

// A gRPC frame starts with a compression flag and a length.
const frameHeader = 5

func grpcRequest(path string, m message) (*http.Request, error) {
	frame := append(binary.BigEndian.AppendUint32([]byte{0}, uint32(len(m))), m...)
	request, err := http.NewRequest(http.MethodPost, "http://localhost"+path, bytes.NewReader(frame))
	if err == nil {
		request.Header.Set("Content-Type", "application/grpc")
	}
	return request, err
}

func (p *plugin) call(method string, m message) (message, error) {
	if err := p.ensureStarted(); err != nil {
		return nil, fmt.Errorf("%w: %w", errCrashed, err)
	}
	request, err := grpcRequest("/tfplugin5.Provider/"+method, m)
	if err != nil {
		return nil, err
	}
	var frame []byte
	response, err := p.client.Do(request)
	if err == nil {
		frame, err = io.ReadAll(response.Body)
		_ = response.Body.Close()
	}
	if err != nil {
		p.stop()
		return nil, fmt.Errorf("%w: %w", errCrashed, err)
	}
	if len(frame) < frameHeader {
		return nil, fmt.Errorf("%s: %s", method, response.Header.Get("Grpc-Message"))
	}
	return frame[frameHeader:], nil
}

func (p *plugin) validate(typeName string, ty cty.Type, config cty.Value) ([]objection, error) {
	request, err := message{}.with(1, []byte(typeName)).withValues(2, ty, config)
	if err != nil {
		return nil, err
	}
	response, err := p.call("ValidateResourceTypeConfig", request)
	return response.objections(1), err
}

func (p *plugin) plan(typeName string, ty cty.Type, prior, proposed, config cty.Value) (answer, error) {
	request, err := message{}.with(1, []byte(typeName)).withValues(2, ty, prior, proposed, config)
	if err != nil {
		return answer{}, err
	}
	requests := p.cloud.refused.Load()
	response, err := p.call("PlanResourceChange", request)
	a := answer{legacy: response.integer(5) != 0, cloudRequests: p.cloud.refused.Load() - requests}
	if err = errors.Join(err, response.failure(4)); err != nil {
		return a, err
	}
	for _, path := range response.all(2) {
		a.forcing = append(a.forcing, path.attributePath())
	}
	a.planned, err = msgpack.Unmarshal(response.get(1).get(1), ty)
	return a, err
}
