package catalog

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"sort"
	"strings"

	"planwalk/model"
)

// The archive is a zip of these files:
//
//	providers             the providers, as JSON
//	types/PROVIDER/MODE   its type names, one a line
//	schemas/MODE/TYPE     lines of "MODE/TYPE json", sorted, from the one that names the file
//
// Neighbouring types are alike, so they compress well together, and a look-up inflates one small chunk.
const (
	providersFile = "providers"
	chunkPrefix   = "schemas/"
	chunkBytes    = 32 << 10
)

func typesFile(provider string, mode model.Mode) string {
	return "types/" + provider + "/" + mode.String()
}

func schemaKey(mode model.Mode, typeName string) string { return mode.String() + "/" + typeName }

type archive struct {
	files     []*zip.File // sorted by name
	providers []Provider
}

// intact stops on a damaged archive, which is a fault of the build and not of any input.
func intact(err error) {
	if err != nil {
		panic("the embedded provider catalog is damaged: " + err.Error())
	}
}

func openArchive(data string) *archive {
	r, err := zip.NewReader(strings.NewReader(data), int64(len(data)))
	intact(err)
	a := &archive{files: r.File}
	intact(json.Unmarshal(inflate(a.atOrBefore(providersFile)), &a.providers))
	return a
}

// atOrBefore finds the last file whose name is not past the given one, which must not precede providersFile.
func (a *archive) atOrBefore(name string) *zip.File {
	return a.files[sort.Search(len(a.files), func(i int) bool { return a.files[i].Name > name })-1]
}

func inflate(file *zip.File) []byte {
	r, err := file.Open()
	intact(err)
	data := make([]byte, file.UncompressedSize64)
	_, err = io.ReadFull(r, data)
	intact(err)
	intact(r.Close())
	return data
}

func (a *archive) provider(name string) (Provider, bool) {
	if i := slices.IndexFunc(a.providers, func(p Provider) bool { return p.Name == name }); i >= 0 {
		return a.providers[i], true
	}
	return Provider{}, false
}

func (a *archive) types(provider string, mode model.Mode) []string {
	name := typesFile(provider, mode)
	if file := a.atOrBefore(name); file.Name == name {
		return strings.Fields(string(inflate(file)))
	}
	return nil
}

func (a *archive) schema(mode model.Mode, typeName string) *Schema {
	key := schemaKey(mode, typeName)
	for line := range bytes.Lines(inflate(a.atOrBefore(chunkPrefix + key))) {
		if name, record, _ := bytes.Cut(line, []byte(" ")); string(name) == key {
			schema, err := decodeSchema(record)
			intact(err)
			return schema
		}
	}
	return nil
}

// Write writes the archive that Builtin reads. The same providers give the same bytes.
func Write(w io.Writer, providers []Contents) error {
	files, err := archiveFiles(providers)
	if err != nil {
		return err
	}
	z := zip.NewWriter(w)
	z.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
		return flate.NewWriter(w, flate.BestCompression)
	})
	for _, name := range sortedKeys(files) {
		file, err := z.Create(name)
		if err != nil {
			return err
		}
		if _, err := file.Write(files[name]); err != nil {
			return err
		}
	}
	return z.Close()
}

func archiveFiles(providers []Contents) (map[string][]byte, error) {
	files, schemas := map[string][]byte{}, map[string]*Schema{}
	var list []Provider
	for _, p := range providers {
		list = append(list, p.Provider)
		for mode, types := range p.Types {
			files[typesFile(p.Name, mode)] = []byte(strings.Join(sortedKeys(types), "\n"))
			for name, schema := range types {
				schemas[schemaKey(mode, name)] = schema
			}
		}
	}
	var chunk string
	for _, key := range sortedKeys(schemas) {
		record, err := encodeSchema(schemas[key])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", key, err)
		}
		if chunk == "" || len(files[chunk])+len(record) > chunkBytes {
			chunk = chunkPrefix + key
		}
		files[chunk] = fmt.Appendf(files[chunk], "%s %s\n", key, record)
	}
	var err error
	files[providersFile], err = json.Marshal(list)
	return files, err
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
