package git

import (
	"bufio"
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"planwalk/loader/files"
	"planwalk/model"
)

var errFiltered = fmt.Errorf("%w; only a filter such as Git LFS can make them, and planwalk runs none", files.ErrNotAtHand)

// checkout gives a file as a checkout writes it, which is not always as git stores it:
//
//	*.ps1 eol=crlf    the blob has LF, and the file CRLF
//	*.zip filter=lfs  the blob is a pointer
func (c *commitFS) checkout(file place) (io.ReadCloser, error) {
	relative, _ := c.inRepo(file.name)
	stored, err := c.repo.objects.blob(file.entry.hash)
	if errors.Is(err, model.ErrFileSize) {
		return c.repo.stream(file.entry.hash, relative)
	} else if err != nil {
		return nil, err
	}
	if c.isOnDisk(file.name, stored) {
		return io.NopCloser(bytes.NewReader(stored)), nil
	}
	switch conversion := c.repo.work.conversionOf(relative); {
	case conversion.filtered && c.repo.isStaged(file.entry.hash, relative):
		return c.disk.Open(file.name)
	case conversion.filtered:
		return nil, errFiltered
	case conversion.converted:
		return c.repo.convert(file.entry.hash, relative)
	}
	return io.NopCloser(bytes.NewReader(stored)), nil
}

func (c *commitFS) isOnDisk(name string, content []byte) bool {
	if info, err := fs.Stat(c.disk, name); err != nil || !info.Mode().IsRegular() || info.Size() != int64(len(content)) {
		return false
	}
	onDisk, err := fs.ReadFile(c.disk, name)
	return err == nil && bytes.Equal(onDisk, content)
}

// isStaged reports whether the file on disk is known to have come from a blob: the index has that blob,
// and the size and time that the file has now. Asking git itself would run the file's filter.
func (r *Repo) isStaged(hash, name string) bool {
	stamp := r.work.stamps()[name]
	info, err := os.Stat(filepath.Join(r.top, filepath.FromSlash(name)))
	return err == nil && r.work.index()[name].hash == hash &&
		strings.Contains(stamp, fmt.Sprintf("mtime: %d:", info.ModTime().Unix())) && strings.Contains(stamp, fmt.Sprintf("size: %d\t", uint32(info.Size())))
}

// convert is stream for a file that has no filter and fits in memory. All such files share one process.
func (r *Repo) convert(hash, name string) (io.ReadCloser, error) {
	if strings.Contains(name, "\n") || strings.TrimSpace(name) != name { // A question is one line.
		return r.stream(hash, name)
	}
	// Git would state the size before the conversion, so the end is marked by a question about an object that cannot exist.
	absent := rand.Text()
	end := []byte("\n" + absent + " missing\n")
	var answer []byte
	err := r.converter.ask(hash+" "+name+"\n"+absent+" -\n", func(answers *bufio.Reader) error {
		for !bytes.HasSuffix(answer, end) {
			line, err := answers.ReadBytes('\n')
			if answer = append(answer, line...); err != nil {
				return files.ErrNotAtHand
			}
		}
		return nil
	})
	_, content, _ := bytes.Cut(bytes.TrimSuffix(answer, end), []byte("\n"))
	return io.NopCloser(bytes.NewReader(content)), err
}

// stream has git write a blob with its line endings and encoding converted. It refuses a file that has a filter, which git would run.
func (r *Repo) stream(hash, name string) (io.ReadCloser, error) {
	if r.work.conversionOf(name).filtered {
		return nil, errFiltered
	}
	reader, writer := io.Pipe()
	process := command(context.Background(), r.top, "cat-file", "--filters", "--path="+name, hash)
	process.Stdout = writer
	go func() { writer.CloseWithError(process.Run()) }()
	return reader, nil
}

// conversion is what a checkout does to a file.
type conversion struct{ converted, filtered bool }

var convertingAttributes = []string{"filter", "text", "eol", "crlf", "ident", "working-tree-encoding"}

func (w *workTree) conversionOf(name string) conversion {
	if known, isKnown := w.conversions.Load(name); isKnown {
		return known.(conversion)
	}
	answer, err := w.attributes.fields(name, 3*len(convertingAttributes))
	if err != nil { // It may have a filter.
		return conversion{filtered: true}
	}
	found := conversion{converted: strings.Contains(w.settings(), "core.autocrlf")}
	for entry := range slices.Chunk(answer, 3) { // The file, an attribute, and its value.
		found.converted = found.converted || entry[2] != "unspecified"
		// Git passes over a filter that is not configured.
		found.filtered = found.filtered || entry[1] == "filter" && strings.Contains(w.settings(), "filter."+entry[2]+".")
	}
	w.conversions.Store(name, found)
	return found
}
