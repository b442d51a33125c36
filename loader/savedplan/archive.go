// Package savedplan reads the copies of the configuration and the state that a saved plan holds.
// The plan itself is in a private format, which only its engine reads.
package savedplan

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json"

	"planwalk/model"
)

// Magic is how a saved plan, being a zip file, starts.
const Magic = "PK\x03\x04"

// ErrSize says that a saved plan is too large.
var ErrSize = &model.LimitError{Limit: fmt.Sprintf("%d MiB unzipped", model.MaxUnzipBytes>>20)}

// Archive is the readable part of a saved plan.
type Archive struct {
	// Engine is the one that wrote it, or "".
	Engine model.Engine
	// State is the state file as it was stored before the plan refreshed it.
	State []byte

	modules []module
	sources map[string]map[string][]byte // by module key, then by file name
}

// module is an entry of modules.json.
type module struct{ Key, Source, Version, Dir string }

// Open reads a saved plan. An error is worded to follow the name of the file.
func Open(name string) (*Archive, error) {
	reader, err := zip.OpenReader(name)
	if err != nil {
		return nil, damaged(err)
	}
	defer func() { _ = reader.Close() }()
	if err := check(reader.File); err != nil {
		return nil, err
	}
	archive := &Archive{sources: map[string]map[string][]byte{}}
	for _, file := range reader.File {
		if err := archive.add(file); err != nil {
			return nil, damaged(err)
		}
	}
	return archive, nil
}

func damaged(err error) error {
	return fmt.Errorf("is a saved plan that is cut short or damaged (%w). Make it again with `terraform plan -out=FILE`", err)
}

// check can trust the stated sizes, since archive/zip refuses to read past them.
func check(files []*zip.File) error {
	isPlan, room := false, uint64(model.MaxUnzipBytes)
	for _, file := range files {
		if file.UncompressedSize64 > room {
			return ErrSize
		}
		room -= file.UncompressedSize64
		isPlan = isPlan || file.Name == "tfplan"
	}
	if !isPlan {
		return errors.New("is a zip file, but no saved plan. If it holds one, as a download from CI may, unzip it first")
	}
	return nil
}

func (a *Archive) add(file *zip.File) (err error) {
	var data []byte
	switch source, isSource := strings.CutPrefix(file.Name, "tfconfig/m-"); {
	case file.Name == "tfstate-prev", file.Name == "tfstate" && a.State == nil:
		a.State, err = read(file)
	case file.Name == ".terraform.lock.hcl":
		data, err = read(file)
		a.Engine = lockWriter(data)
	case file.Name == "tfconfig/modules.json":
		if data, err = read(file); err == nil {
			err = json.Unmarshal(data, &a.modules)
		}
	case isSource && !file.FileInfo().IsDir():
		key, name, _ := strings.Cut(source, "/")
		if a.sources[key] == nil {
			a.sources[key] = map[string][]byte{}
		}
		a.sources[key][name], err = read(file)
	}
	return err
}

func read(file *zip.File) ([]byte, error) {
	reader, err := file.Open()
	if err != nil {
		return nil, err
	}
	defer func() { _ = reader.Close() }()
	return io.ReadAll(reader)
}

// lockWriter reads the lock file's opening comment, which names the program.
func lockWriter(lock []byte) model.Engine {
	for _, engine := range []model.Engine{model.Tofu, model.Terraform} {
		if bytes.Contains(lock, []byte(`"`+engine+` init"`)) {
			return engine
		}
	}
	return ""
}
