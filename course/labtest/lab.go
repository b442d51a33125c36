// Package labtest runs real Terraform for the tests that confirm lessons and exercises. Nothing in a lab can reach a cloud or a
// registry: AWS is moto, the module registry is a stand-in, and all else meets a proxy that refuses.
package labtest

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

var record = flag.Bool("record", false, "run real Terraform, and write down what it does")

//go:embed prelude.sh
var prelude string

// Lab is a working directory, with a home of its own.
type Lab struct {
	t         *testing.T
	Dir, home string
	Env       []string
	moto      atomic.Pointer[url.URL]
}

// SkipUnlessRecording skips a test that needs Terraform, its providers and minutes of time.
func SkipUnlessRecording(t *testing.T) {
	if !*record {
		t.Skip("pass -record to run real Terraform")
	}
}

// New takes its providers from the mirror that TF_CLI_CONFIG_FILE names.
func New(t *testing.T) *Lab {
	l := &Lab{t: t, Dir: t.TempDir(), home: t.TempDir()}
	proxy := httptest.NewServer(http.HandlerFunc(l.serveProxy))
	registry := httptest.NewServer(http.HandlerFunc(l.serveModules))
	t.Cleanup(func() { proxy.Close(); registry.Close() })
	settings, err := os.ReadFile(os.Getenv("TF_CLI_CONFIG_FILE"))
	if err != nil {
		t.Fatal("TF_CLI_CONFIG_FILE must name a configuration with a filesystem mirror of providers: ", err)
	}
	settings = fmt.Appendf(settings, "\nhost \"registry.terraform.io\" {\n  services = { \"modules.v1\" = %q }\n}\n", registry.URL+"/")
	l.check(os.WriteFile(filepath.Join(l.home, "terraformrc"), settings, 0o600))
	l.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + l.home, "LC_ALL=C", "TF_CLI_CONFIG_FILE=" + filepath.Join(l.home, "terraformrc"), "CHECKPOINT_DISABLE=1",
		"HTTPS_PROXY=" + proxy.URL, "HTTP_PROXY=" + proxy.URL, "NO_PROXY=127.0.0.1", "GOOGLE_OAUTH_ACCESS_TOKEN=test",
		"AWS_EC2_METADATA_DISABLED=true", "AWS_ACCESS_KEY_ID=test", "AWS_SECRET_ACCESS_KEY=test", "AWS_REGION=us-east-1",
	}
	return l
}

// serveProxy lets through only what is meant for moto: S3 puts an account's number in front of the host, and that name does not resolve.
func (l *Lab) serveProxy(w http.ResponseWriter, r *http.Request) {
	if moto := l.moto.Load(); moto != nil && strings.HasSuffix(r.Host, "."+moto.Host) {
		httputil.NewSingleHostReverseProxy(moto).ServeHTTP(w, r)
		return
	}
	w.WriteHeader(http.StatusForbidden)
}

// serveModules speaks the registry's protocol for the archives that publish_module has made.
func (l *Lab) serveModules(w http.ResponseWriter, r *http.Request) {
	root := filepath.Join(l.home, "registry")
	switch dir, last := path.Split(r.URL.Path); last {
	case "versions":
		entries, _ := os.ReadDir(filepath.Join(root, dir))
		var versions []map[string]string
		for _, entry := range entries {
			versions = append(versions, map[string]string{"version": entry.Name()})
		}
		_ = json.NewEncoder(w).Encode(map[string][]map[string][]map[string]string{"modules": {{"versions": versions}}})
	case "download":
		w.Header().Set("X-Terraform-Get", "./module.tar.gz")
		w.WriteHeader(http.StatusNoContent)
	default:
		http.FileServer(http.Dir(root)).ServeHTTP(w, r)
	}
}

// StartMoto gives the lab an AWS of its own.
func (l *Lab) StartMoto() {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	l.check(err)
	address := free.Addr().(*net.TCPAddr)
	l.check(free.Close())
	moto := exec.Command("moto_server", "-H", "127.0.0.1", "-p", strconv.Itoa(address.Port))
	l.check(moto.Start())
	l.t.Cleanup(func() { _, _ = moto.Process.Kill(), moto.Wait() })
	for range 600 {
		if connection, err := net.Dial("tcp", address.String()); err == nil {
			l.check(connection.Close())
			l.moto.Store(&url.URL{Scheme: "http", Host: address.String()})
			l.Env = append(l.Env, "AWS_ENDPOINT_URL=http://"+address.String())
			return
		}
		time.Sleep(200 * time.Millisecond)
	}
	l.t.Fatal("moto_server did not start")
}

func (l *Lab) check(err error) {
	l.t.Helper()
	if err != nil {
		l.t.Fatal(err)
	}
}

// Write puts a file in the working directory.
func (l *Lab) Write(name string, content []byte) {
	l.check(os.MkdirAll(filepath.Dir(filepath.Join(l.Dir, name)), 0o755))
	l.check(os.WriteFile(filepath.Join(l.Dir, name), content, 0o644))
}

// Install lays a folder's files over the working directory.
func (l *Lab) Install(folder fs.FS) {
	l.check(eachFile(folder, l.Write))
}

func eachFile(folder fs.FS, use func(name string, content []byte)) error {
	return fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(folder, name)
		use(name, content)
		return err
	})
}

// Digest sums up the files in a folder's subfolders, which are its configurations, and any further text.
func Digest(folder fs.FS, more ...string) string {
	sum := sha256.New()
	_ = eachFile(folder, func(name string, content []byte) {
		if strings.Contains(name, "/") {
			_, _ = fmt.Fprintf(sum, "%s\x00%s\x00", name, content)
		}
	})
	_, _ = fmt.Fprint(sum, strings.Join(more, "\x00"))
	return fmt.Sprintf("%.8x", sum.Sum(nil))
}

// Try runs terraform, and gives its standard output.
func (l *Lab) Try(args ...string) ([]byte, error) {
	command := exec.Command("terraform", args...)
	var stderr bytes.Buffer
	command.Dir, command.Env, command.Stderr = l.Dir, l.Env, &stderr
	out, err := command.Output()
	if err != nil {
		err = fmt.Errorf("terraform %v: %w\n%s%s", args, err, &stderr, out)
	}
	return out, err
}

// Terraform is Try for a command that must succeed.
func (l *Lab) Terraform(args ...string) []byte {
	l.t.Helper()
	out, err := l.Try(args...)
	l.check(err)
	return out
}

var checksums = regexp.MustCompile(`(?s)hashes = \[.*?\]`)

// DropChecksums takes them out of the lock file, if there is one. Each later command would hash every provider again.
func (l *Lab) DropChecksums() {
	const lockFile = ".terraform.lock.hcl"
	if text, err := os.ReadFile(filepath.Join(l.Dir, lockFile)); err == nil {
		l.Write(lockFile, checksums.ReplaceAll(text, nil))
	}
}

// Version is that of the Terraform on the PATH.
func (l *Lab) Version() string {
	var version struct {
		Terraform string `json:"terraform_version"`
	}
	out, _ := l.Try("version", "-json")
	l.check(json.Unmarshal(out, &version))
	return version.Terraform
}

// Shell runs a script in bash, with the functions of prelude.sh. It gives both output streams as one.
func (l *Lab) Shell(script string) (string, error) {
	command := exec.Command("bash", "-c", prelude+script)
	command.Dir, command.Env = l.Dir, l.Env
	out, err := command.CombinedOutput()
	return string(out), err
}
