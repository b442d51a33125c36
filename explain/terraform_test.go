package explain_test

import (
	"bytes"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"planwalk/loader"
)

func needTerraform(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath("terraform"); err != nil && os.Getenv("PLANWALK_REQUIRE_ENGINES") == "1" {
		t.Fatal("terraform is not on PATH")
	} else if err != nil {
		t.Skip("terraform is not on PATH")
	}
}

// terraform is the real engine in one folder.
type terraform struct {
	t   *testing.T
	dir string
	env []string
}

func (e terraform) run(args ...string) ([]byte, error) {
	command := exec.CommandContext(e.t.Context(), "terraform", slices.Insert(args, 1, "-no-color")...)
	command.Dir, command.Env = e.dir, slices.Concat(os.Environ(), []string{"CHECKPOINT_DISABLE=1", "TF_INPUT=0"}, e.env)
	var stderr bytes.Buffer
	command.Stderr = &stderr
	out, err := command.Output()
	if err != nil {
		err = fmt.Errorf("terraform %s: %w\n%s", args[0], err, &stderr)
	}
	return out, err
}

func (e terraform) must(args ...string) []byte {
	e.t.Helper()
	out, err := e.run(args...)
	must(e.t, err)
	return out
}

// plan saves a plan as plan.tfplan, and gives the request that reads it.
func (e terraform) plan() loader.Request {
	e.must("plan", "-out=plan.tfplan")
	writeFiles(e.t, e.dir, map[string]string{"plan.json": string(e.must("show", "-json", "plan.tfplan"))})
	return loader.Request{Input: filepath.Join(e.dir, "plan.json")}
}

// startMoto runs a mock of AWS on this machine, and gives the environment that points the provider at it.
func startMoto(t *testing.T) []string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	address := listener.Addr().String()
	_, port, _ := net.SplitHostPort(address)
	must(t, listener.Close())
	server := exec.CommandContext(t.Context(), "moto_server", "-H", "127.0.0.1", "-p", port)
	must(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() })
	for range 600 {
		if connection, err := net.Dial("tcp", address); err == nil {
			must(t, connection.Close())
			return []string{"AWS_ENDPOINT_URL=http://" + address, "AWS_EC2_METADATA_DISABLED=true", "AWS_ACCESS_KEY_ID=test", "AWS_SECRET_ACCESS_KEY=test", "AWS_REGION=us-east-1"}
		}
		time.Sleep(100 * time.Millisecond)
	}
	t.Fatal("moto_server did not start")
	return nil
}
