package loader

import (
	"bufio"
	"context"
	"errors"
	"io"
	"io/fs"

	"planwalk/loader/document"
	"planwalk/loader/files"
)

// LoadExample reads a built-in example, and nothing from disk. Its configuration is in after/. It may also have
// plan.json, state.json, and in before/ the configuration that was last applied.
func LoadExample(ctx context.Context, example fs.FS, name string) (*Input, error) {
	o := origin{name: name, folder: files.New(example, "after", "/")}
	if _, err := fs.Stat(example, "before"); err == nil {
		o.before = files.New(example, "before", "/")
	}
	err := errors.Join(
		readOptional(example, "state.json", func(r io.Reader) (err error) { o.stored, err = readState(r); return err }),
		readOptional(example, "plan.json", func(r io.Reader) (err error) { o.document, err = document.Read(bufio.NewReader(r)); return err }),
	)
	if err != nil {
		return nil, about(name, err)
	}
	return o.assemble(ctx)
}

func readOptional(fsys fs.FS, name string, read func(io.Reader) error) error {
	file, err := fsys.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	return errors.Join(read(file), file.Close())
}
