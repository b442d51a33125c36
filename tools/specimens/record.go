package main

import (
	"errors"
	"fmt"
	"log"
	"maps"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/zclconf/go-cty/cty"

	"planwalk/model"
	"planwalk/provider/catalog"
	"planwalk/provider/recording"
	"planwalk/tools/plugin"
)

// mocked is the provider that has a mock to apply against. The others are only asked to plan.
const mocked = "aws"

// parallelism bounds the creates in flight, most of which only wait.
const parallelism = 16

func recordAll(only *regexp.Regexp, pluginDirs []string) error {
	files, _ := filepath.Glob(filepath.Join(specimenDir, "*.hcl"))
	byProvider, wanted := map[string][]string{}, map[string]bool{}
	for _, file := range files {
		name, _, _ := strings.Cut(stem(file), "-")
		if byProvider[name] = append(byProvider[name], file); only.MatchString(stem(file)) {
			wanted[name] = true
		}
	}
	if len(wanted) == 0 {
		return errors.New("no file of specimens matches; run this from the top of the repository")
	}
	return withProviders(slices.Sorted(maps.Keys(wanted)), pluginDirs, func(in plugin.Installation, providers []catalog.Contents) (err error) {
		for _, contents := range providers {
			if err == nil && wanted[contents.Name] {
				err = recordProvider(in, contents, byProvider[contents.Name], only)
			}
		}
		return err
	})
}

// withProviders installs providers in a folder that lasts as long as use does.
func withProviders(names, pluginDirs []string, use func(plugin.Installation, []catalog.Contents) error) error {
	dir, err := os.MkdirTemp("", "specimens")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	// A provider runs in dir, and finds there the files that specimens name.
	if err := os.CopyFS(dir, os.DirFS(filepath.Join(specimenDir, "files"))); err != nil {
		return err
	}
	in, err := plugin.Install(dir, names, pluginDirs)
	if err != nil {
		return err
	}
	providers, err := in.Providers()
	if err != nil {
		return err
	}
	return use(in, providers)
}

func recordProvider(in plugin.Installation, contents catalog.Contents, files []string, only *regexp.Regexp) error {
	all, err := readShelf(files, contents.Types[model.Managed])
	if err != nil {
		return err
	}
	var upstream *url.URL
	if contents.Name == mocked {
		var stop func()
		if upstream, stop, err = startMoto(); err != nil {
			return err
		}
		defer stop()
	}
	provider := plugin.New(in, contents, upstream)
	defer provider.Close()
	if err := provider.Start(); err != nil {
		return err
	}
	chosen := slices.DeleteFunc(slices.Clone(all.specimens), func(s *specimen) bool { return !only.MatchString(s.file) })
	makeAll(all, chosen, provider, upstream != nil)
	for _, file := range files {
		if only.MatchString(stem(file)) {
			err = errors.Join(err, recording.Write(filepath.Join(recordingDir, stem(file)+recording.Suffix), editAll(chosen, stem(file), provider)))
		}
	}
	return err
}

func startMoto() (address *url.URL, stop func(), err error) {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, nil, err
	}
	address = &url.URL{Scheme: "http", Host: free.Addr().String()}
	_ = free.Close()
	moto := exec.Command("moto_server", "-H", address.Hostname(), "-p", address.Port())
	moto.Env = append(os.Environ(), "MOTO_IAM_LOAD_MANAGED_POLICIES=true")
	if err := moto.Start(); err != nil {
		return nil, nil, err
	}
	stop = func() { _, _ = moto.Process.Kill(), moto.Wait() }
	for range 300 {
		if connection, err := net.Dial("tcp", address.Host); err == nil {
			return address, stop, connection.Close()
		}
		time.Sleep(200 * time.Millisecond)
	}
	stop()
	return nil, nil, errors.New("moto_server did not start")
}

// makeAll gives the chosen specimens a state, along with all that they read.
func makeAll(all *shelf, chosen []*specimen, provider *plugin.Plugin, hasMock bool) {
	var running sync.WaitGroup
	started, slots := map[*specimen]bool{}, make(chan struct{}, parallelism)
	var start func(*specimen)
	start = func(s *specimen) {
		if started[s] {
			return
		}
		started[s] = true
		for _, other := range all.needs(s) {
			start(other)
		}
		running.Go(func() {
			defer close(s.made)
			values, err := all.evaluate(s)
			if err == nil {
				slots <- struct{}{}
				err = s.create(values, provider, hasMock)
				<-slots
			}
			if err != nil {
				log.Printf("%s: left out: %.300q", s.address(), err)
			}
		})
	}
	for _, s := range chosen {
		start(s)
	}
	running.Wait()
}

func (s *specimen) create(values recording.Block, provider *plugin.Plugin, hasMock bool) error {
	s.edits, _ = values["edits"].([]recording.Block)
	s.Config = values.With(recording.Block{"edits": nil, "plan_only": nil, "exists": nil, "stored": nil})
	t := newResourceType(provider, s.Type, s.schema)
	if objections := t.objections(s.Config); objections != nil {
		return objections[0]
	}
	if s.exists = values["exists"] == true; s.exists {
		s.State = s.Config.With(recording.Block{"id": "made-up-id"})
		return nil
	}
	created, _, err := t.plan(s.Config, nil)
	if err != nil {
		return err
	}
	s.Planned = recording.Block{}
	standIns := recording.Block{}
	for name, value := range blockOf(created.Planned) {
		switch field := s.schema.Fields[name]; {
		case value == recording.Unknown && field.Type == cty.String && !isArgument(name, field):
			if standIns[name] = "made-up-" + name; name == "arn" {
				standIns[name] = "arn:aws:made-up:us-east-2:123456789012:" + s.Name
			}
		case value != recording.Unknown && field.Computed && s.Config[name] == nil:
			s.Planned[name] = value
		}
	}
	s.State = t.applied(created.Planned, standIns).With(recording.First(values["stored"]))
	if !hasMock || values["plan_only"] == true {
		return nil
	}
	config, _ := typed(s.schema, s.Config)
	if state, err := provider.Create(s.Type, t.kind, created, config); err != nil {
		log.Printf("%s: planned only, since the mock failed: %.200q", s.address(), err)
	} else {
		s.State, s.Applied = blockOf(state), true
	}
	return nil
}

// editAll tries edits on the specimens of one file. It goes one plan at a time, to tell which of them consults the cloud.
func editAll(specimens []*specimen, file string, provider planner) (objects []*recording.Object) {
	for _, s := range specimens {
		if s.file != file || s.State == nil {
			continue
		}
		started := time.Now()
		siblings := slices.DeleteFunc(slices.Clone(specimens), func(other *specimen) bool { return other.Type != s.Type || other.State == nil })
		if err := newEditor(provider, s, siblings).run(); err != nil {
			log.Printf("%s: left out: %.300q", s.address(), err)
			continue
		}
		note := ""
		if s.Drifted != nil {
			note = fmt.Sprint(", drifted in ", s.Drifted)
		}
		log.Printf("%s: %d trials in %.0fs%s", s.address(), len(slices.Collect(s.Cases())), time.Since(started).Seconds(), note)
		objects = append(objects, &s.Object)
	}
	return objects
}
