package engine

import (
	"context"
	"io"
	"strings"
)

// Get downloads the modules that the folder calls.
func (p Program) Get(ctx context.Context) error {
	return p.run(ctx, []string{"get", "-no-color"}, discard)
}

// InitBackend sets up the folder's backend. The engine then goes on to look for the providers that the state names, which is of
// no use here, so it is sent to an empty folder for them and may well fail.
func (p Program) InitBackend(ctx context.Context, empty string) error {
	return p.run(ctx, []string{"init", "-input=false", "-no-color", "-plugin-dir=" + empty}, discard)
}

// Workspaces lists those that the backend has.
func (p Program) Workspaces(ctx context.Context) (names []string, err error) {
	err = p.run(ctx, []string{"workspace", "list", "-no-color"}, func(output io.Reader) error {
		text, err := io.ReadAll(output)
		names = strings.Fields(string(text))
		return err
	})
	return names, err
}

// PullState hands the state to read, as it is printed. It is empty if nothing was applied.
func (p Program) PullState(ctx context.Context, read func(io.Reader) error) error {
	return p.run(ctx, []string{"state", "pull"}, read)
}

func discard(output io.Reader) error {
	_, err := io.Copy(io.Discard, output)
	return err
}
