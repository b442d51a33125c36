package plugin

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"strconv"
	"sync"
)

// program runs a provider for go-plugin, whose own runner would hand it the user's standard input and leave its children running.
type program struct {
	cmd            *exec.Cmd
	stdout, stderr io.ReadCloser
	killing        sync.Once
	// endGroup kills it with all that it has started. It is nil until it runs.
	endGroup func()
}

func (p *program) launch(dir string, environment []string) error {
	p.cmd.Dir = dir
	for _, name := range []string{"HOME", "TMPDIR", "PATH", "USERPROFILE", "TEMP", "TMP"} {
		environment = append(environment, name+"="+dir)
	}
	p.cmd.Env = environment
	var outErr, errErr error
	p.stdout, outErr = p.cmd.StdoutPipe()
	p.stderr, errErr = p.cmd.StderrPipe()
	err := errors.Join(outErr, errErr)
	if err == nil {
		p.endGroup, err = startInGroup(p.cmd)
	}
	return err
}

func (p *program) kill() {
	if p.endGroup != nil {
		p.killing.Do(func() {
			p.endGroup()
			_, _ = p.stdout.Close(), p.stderr.Close() // A child that has left the group may hold their other ends.
		})
	}
}

func (p *program) clean() { _ = os.RemoveAll(p.cmd.Dir) }

func (p *program) Start(context.Context) error     { return nil }
func (p *program) Wait(context.Context) error      { return p.cmd.Wait() }
func (p *program) Kill(context.Context) error      { p.kill(); return nil }
func (p *program) Diagnose(context.Context) string { return "" }
func (p *program) Stdout() io.ReadCloser           { return p.stdout }
func (p *program) Stderr() io.ReadCloser           { return p.stderr }
func (p *program) Name() string                    { return p.cmd.Path }
func (p *program) ID() string                      { return strconv.Itoa(p.cmd.Process.Pid) }

func (p *program) PluginToHost(network, address string) (string, string, error) {
	return network, address, nil
}

func (p *program) HostToPlugin(network, address string) (string, string, error) {
	return network, address, nil
}
