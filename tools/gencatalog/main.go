// Gencatalog writes the provider catalog that planwalk embeds, by asking the real providers to plan changes.
// docs/development/catalog.md says how to run it.
package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"log"
	"os"
	"os/signal"
	"regexp"
	"runtime"

	"golang.org/x/sync/errgroup"

	"planwalk/model"
	"planwalk/provider/catalog"
	"planwalk/tools/plugin"
)

// A provider with more types than this is run twice over, so that it does not finish long after the others.
const typesPerProcess = 1500

func main() {
	out := flag.String("o", "provider/catalog/catalog.zip", "the `file` to write")
	only := flag.String("only", "", "probe the types that match this `pattern`, and keep the embedded facts of the others")
	flag.Parse()
	pattern, err := regexp.Compile(*only)
	if err == nil {
		err = generate(*out, pattern, flag.Args())
	}
	if err != nil {
		log.Fatal(err)
	}
}

func generate(out string, only *regexp.Regexp, pluginDirs []string) error {
	if len(pluginDirs) == 0 {
		return errors.New("usage: gencatalog [-o FILE] [-only PATTERN] PLUGIN_DIR")
	}
	dir, err := os.MkdirTemp("", "gencatalog")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	in, err := plugin.Install(dir, plugin.Names, pluginDirs)
	if err != nil {
		return err
	}
	providers, err := in.Providers()
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, p := range providers {
		group.Go(func() error { return probeProvider(ctx, in, p, only) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	var archive bytes.Buffer
	if err := catalog.Write(&archive, providers); err != nil {
		return err
	}
	printCoverage(providers)
	return os.WriteFile(out, archive.Bytes(), 0o644)
}

// probeProvider probes the chosen types, until interrupted. The others keep their embedded facts.
func probeProvider(ctx context.Context, in plugin.Installation, provider catalog.Contents, only *regexp.Regexp) error {
	types := provider.Types[model.Managed]
	queue := make(chan string, len(types))
	for _, name := range byPriority(types) {
		queue <- name
	}
	close(queue)
	var workers errgroup.Group
	for range 1 + len(types)/typesPerProcess {
		workers.Go(func() error {
			p := plugin.New(in, provider, nil)
			defer p.Close()
			for name := range queue {
				if ctx.Err() != nil || !only.MatchString(name) || provider.Name == plugin.Builtin {
					keepEmbedded(name, types[name])
				} else if err := p.Start(); err != nil {
					return err
				} else if err := probe(p, name, types[name]); err != nil {
					log.Printf("%s: %.200q", name, err)
				} else {
					log.Printf("%s: probed", name)
				}
			}
			return nil
		})
	}
	if err := workers.Wait(); err != nil {
		return err
	}
	return review(provider)
}

func keepEmbedded(name string, schema *catalog.Schema) {
	if kept := catalog.Builtin().Schema(model.Managed, name); kept != nil {
		*schema = *kept
	}
}
