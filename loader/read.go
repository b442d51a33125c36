package loader

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"planwalk/loader/document"
	"planwalk/loader/files"
	"planwalk/loader/savedplan"
	"planwalk/model"
)

// readInput reads an input that is no folder.
func (o *origin) readInput(ctx context.Context) error {
	o.report("Reading " + o.name)
	o.near = []string{"."}
	if o.Input != Stdin {
		o.near = nearFile(o.Input)
	}
	err := o.withStream(ctx, o.Input, func(stream *bufio.Reader) (err error) {
		if !isSavedPlan(stream) {
			o.document, err = document.Read(stream)
			return err
		}
		if o.Input != Stdin && isRegular(o.Input) {
			return o.readSavedPlan(ctx, o.Input)
		}
		return o.readPipedPlan(ctx, stream)
	})
	if errors.Is(err, document.ErrEncrypted) && o.Input != Stdin && isRegular(o.Input) {
		err = o.readEncrypted(ctx, o.Input)
	}
	if errors.Is(err, fs.ErrNotExist) && o.document == nil && o.archive == nil {
		err = fmt.Errorf("%w. Give a configuration's folder, a plan or a state", fs.ErrNotExist)
	}
	if found, ok := errors.AsType[*document.Several](err); ok {
		several := &Several{origin: *o}
		several.add(found.Plans...)
		err = several
	}
	if err != nil {
		return about(o.Input, err)
	}
	if o.document != nil {
		o.near = append(foldersOf(o.document.Folder, o.near), o.near...)
	}
	return nil
}

// isSavedPlan may drop an error, since a pipe gives it again at the next read.
func isSavedPlan(stream *bufio.Reader) bool {
	start, _ := stream.Peek(len(savedplan.Magic))
	return string(start) == savedplan.Magic
}

// nearFile lists a file's folder, then the current one.
func nearFile(name string) []string {
	if dir := filepath.Dir(name); dir != "." {
		return []string{dir, "."}
	}
	return []string{"."}
}

func isRegular(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular()
}

// withStream hands a file or standard input to read. Reading ends when ctx does, even from a pipe that stays silent.
func (r Request) withStream(ctx context.Context, name string, read func(*bufio.Reader) error) error {
	const bufferBytes = 256 << 10
	stream, feed := io.Pipe()
	defer func() { _ = stream.Close() }()
	defer context.AfterFunc(ctx, func() { feed.CloseWithError(ctx.Err()) })()
	go func() { feed.CloseWithError(r.copyInput(feed, name, make([]byte, bufferBytes))) }()
	return read(bufio.NewReaderSize(stream, bufferBytes))
}

func (r Request) copyInput(to io.Writer, name string, buffer []byte) error {
	source := r.Stdin
	if name != Stdin {
		file, err := os.Open(name)
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }()
		if info, err := file.Stat(); err == nil && info.Size() > model.MaxPlanBytes {
			return document.ErrSize
		}
		source = file
	} else if source == nil {
		source = strings.NewReader("")
	}
	_, err := io.CopyBuffer(to, io.LimitReader(source, 2*model.MaxPlanBytes), buffer)
	return err
}

// ReadText returns a file that a flag names, such as --schema, as UTF-8.
func ReadText(ctx context.Context, name string) ([]byte, error) {
	var text []byte
	err := Request{}.withStream(ctx, name, func(stream *bufio.Reader) (err error) {
		text, err = io.ReadAll(io.LimitReader(files.Text(stream), model.MaxUnzipBytes+1))
		if len(text) > model.MaxUnzipBytes {
			return &model.LimitError{Limit: fmt.Sprintf("%d MiB", model.MaxUnzipBytes>>20)}
		}
		return err
	})
	if err != nil {
		return nil, about(name, err)
	}
	return text, nil
}
