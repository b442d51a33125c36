// Package plugin runs a real provider, with a mock in place of its cloud, and speaks the plugin protocol to it.
package plugin

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/url"
	"os/exec"
	"strings"
	"sync"
	"time"

	"planwalk/provider/catalog"
)

const (
	magicCookie  = "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2"
	startTimeout = 2 * time.Minute
	callTimeout  = 30 * time.Second
	applyTimeout = 6 * time.Minute
)

// ErrCrashed says that a provider died or hung. The next call starts another.
var ErrCrashed = errors.New("the provider crashed or hung")

// Plugin is one provider. Its calls may overlap, but a crash fails them all.
type Plugin struct {
	provider catalog.Contents
	in       Installation
	cloud    *mockCloud

	starting sync.Mutex
	process  *exec.Cmd
	client   *http.Client
	protocol string
}

// New readies a provider. Its requests are passed on to the mock at upstream, or refused if that is nil.
func New(in Installation, provider catalog.Contents, upstream *url.URL) *Plugin {
	return &Plugin{provider: provider, in: in, cloud: newMockCloud(upstream)}
}

// Close ends the provider and its cloud.
func (p *Plugin) Close() {
	p.stop()
	p.cloud.CloseClientConnections()
	p.cloud.Close()
}

// Start starts the provider, unless it is running.
func (p *Plugin) Start() error {
	p.starting.Lock()
	defer p.starting.Unlock()
	if p.process != nil {
		return nil
	}
	if err := p.start(); err != nil {
		p.stop()
		return fmt.Errorf("starting %s: %w", p.provider.Name, err)
	}
	return nil
}

func (p *Plugin) start() error {
	executable, err := p.in.executable(p.provider.Provider)
	if err != nil {
		return err
	}
	cmd := exec.Command(executable)
	cmd.Dir = p.in.dir
	cmd.Env = append(p.cloud.environment(), "HOME="+p.in.dir, "TMPDIR="+p.in.dir,
		"TF_PLUGIN_MAGIC_COOKIE="+magicCookie, "PLUGIN_PROTOCOL_VERSIONS=5,6", "GOGC=400",
		"TF_LOG_SDK=off", "TF_LOG_SDK_PROTO=off", "TF_LOG_SDK_FRAMEWORK=off", "TF_LOG_SDK_MUX=off",
		"TF_LOG_SDK_HELPER_SCHEMA=off", "TF_LOG_PROVIDER_"+strings.ToUpper(p.provider.Name)+"=off")
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	stderr, err := cmd.StderrPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	go logPanics(stderr)
	p.process = cmd
	line, err := bufio.NewReader(stdout).ReadString('\n')
	handshake := strings.Split(line, "|")
	if err != nil || len(handshake) < 5 {
		return fmt.Errorf("unexpected handshake %q", line)
	}
	transport := &http.Transport{
		Protocols: new(http.Protocols),
		DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, handshake[2], handshake[3])
		},
	}
	transport.Protocols.SetUnencryptedHTTP2(true)
	p.client, p.protocol = &http.Client{Transport: transport}, handshake[1]
	if err := p.drain(); err != nil {
		return err
	}
	return p.configure()
}

// logPanics says where in a provider it crashed, and discards the rest of its log.
func logPanics(stderr io.Reader) {
	panicked := false
	for lines := bufio.NewScanner(stderr); lines.Scan(); {
		if line := lines.Text(); strings.HasPrefix(line, "panic: ") {
			panicked = true
		} else if panicked && strings.Contains(line, "terraform-provider-") {
			log.Printf("a provider panicked in %.160s", line)
			break
		}
	}
	_, _ = io.Copy(io.Discard, stderr)
}

// drain discards the plugin's output, which would otherwise fill up and block it.
func (p *Plugin) drain() error {
	request, err := grpcRequest(context.Background(), "/plugin.GRPCStdio/StreamStdio", nil)
	if err != nil {
		return err
	}
	client := p.client
	go func() {
		if response, err := client.Do(request); err == nil {
			_, _ = io.Copy(io.Discard, response.Body)
			_ = response.Body.Close()
		}
	}()
	return nil
}

func (p *Plugin) stop() {
	if p.process != nil {
		_ = p.process.Process.Kill()
		_ = p.process.Wait()
		p.process = nil
	}
}

func (p *Plugin) configure() error {
	schema := p.provider.Settings
	settings := p.cloud.settings(p.provider.Name, schema)
	request, err := message{}.with(1, []byte("1.15.5")).withValues(2, schema.ObjectType(), settings)
	if err != nil {
		return err
	}
	// Some providers set themselves up only when they are asked for their schema.
	if _, err := p.send("GetSchema", nil, startTimeout); err != nil {
		return err
	}
	response, err := p.send("Configure", request, startTimeout)
	if err != nil {
		return err
	}
	return response.failure(1)
}

// A gRPC frame starts with a compression flag and a length.
const frameHeader = 5

func grpcRequest(ctx context.Context, path string, m message) (*http.Request, error) {
	frame := append(binary.BigEndian.AppendUint32([]byte{0}, uint32(len(m))), m...)
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://localhost"+path, bytes.NewReader(frame))
	if err == nil {
		request.Header.Set("Content-Type", "application/grpc")
	}
	return request, err
}

// renamed holds the calls that have another name in version 6 of the protocol. Their fields are the same.
var renamed = map[string]string{
	"GetSchema": "GetProviderSchema", "Configure": "ConfigureProvider", "ValidateResourceTypeConfig": "ValidateResourceConfig",
}

func (p *Plugin) call(method string, m message) (message, error) {
	if err := p.Start(); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrCrashed, err)
	}
	response, err := p.send(method, m, callTimeout)
	if errors.Is(err, ErrCrashed) {
		p.stop()
	}
	return response, err
}

func (p *Plugin) send(method string, m message, timeout time.Duration) (message, error) {
	if p.protocol == "6" {
		method = cmp.Or(renamed[method], method)
	}
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	request, err := grpcRequest(ctx, "/tfplugin"+p.protocol+".Provider/"+method, m)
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
		return nil, fmt.Errorf("%w: %w", ErrCrashed, err)
	}
	if len(frame) < frameHeader {
		return nil, fmt.Errorf("%s: %s", method, response.Header.Get("Grpc-Message"))
	}
	return frame[frameHeader:], nil
}
