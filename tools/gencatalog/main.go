// Gencatalog writes the provider catalog that planwalk embeds, from the real providers.
package main

import (
	"bytes"
	"flag"
	"log"
	"os"

	"planwalk/assets/catalog"
)

func main() {
	out := flag.String("o", "assets/catalog/catalog.zip", "the `file` to write")
	flag.Parse()
	if err := generate(*out, flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func generate(out string, pluginDirs []string) error {
	dir, err := os.MkdirTemp("", "gencatalog")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	in, err := install(dir, pluginDirs)
	if err != nil {
		return err
	}
	providers, err := in.providers()
	if err != nil {
		return err
	}
	var archive bytes.Buffer
	if err := catalog.Write(&archive, providers); err != nil {
		return err
	}
	return os.WriteFile(out, archive.Bytes(), 0o644)
}
