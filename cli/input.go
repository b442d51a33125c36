package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"planwalk/analysis"
	"planwalk/cli/report"
	"planwalk/cli/stream"
	"planwalk/display/secret"
	"planwalk/eval"
	"planwalk/loader"
	"planwalk/loader/config"
	"planwalk/model"
)

// source reads an input, and tells of each step as it starts.
type source func(ctx context.Context, progress func(string)) (*loader.Input, error)

// named is the source for a command's INPUT, which is its first argument if it has any.
func (f *inputFlags) named(args []string) source {
	return func(ctx context.Context, progress func(string)) (*loader.Input, error) {
		if read := f.preread; read != nil {
			f.preread = nil
			return read.input, read.err
		}
		request := f.requestFor(args, progress)
		if len(args) > 0 || request.StateFile == loader.Stdin || !stdinIsPiped() {
			return f.load(ctx, request)
		}
		if piped := f.pipedInput(ctx); piped != nil {
			request.Input, request.Stdin = loader.Stdin, piped
			return f.load(ctx, request)
		}
		// CI gives every command an empty pipe, but so does a `terraform show` that failed.
		input, err := f.load(ctx, request)
		if errors.Is(err, config.ErrNoFiles) {
			request.Input = loader.Stdin
			return loader.Load(ctx, request)
		}
		if err == nil {
			input.Notices = append(input.Notices, "Standard input is empty, so the current folder was read instead.")
		}
		return input, err
	}
}

func (f *inputFlags) requestFor(args []string, progress func(string)) loader.Request {
	request := f.request
	request.Stdin, request.Environ, request.Progress = os.Stdin, os.Environ(), progress
	request.Cwd = startedIn
	if len(args) > 0 {
		request.Input = args[0]
	}
	return request
}

// pipedInput is standard input, if anything is piped in.
func (f *inputFlags) pipedInput(ctx context.Context) *bufio.Reader {
	if !f.peeked && stdinIsPiped() {
		if piped := bufio.NewReader(os.Stdin); !isEmpty(ctx, piped) {
			f.piped = piped
		}
	}
	f.peeked = true
	return f.piped
}

func stdinIsPiped() bool {
	info, err := os.Stdin.Stat()
	return err == nil && (info.Mode()&os.ModeNamedPipe != 0 || info.Mode().IsRegular())
}

// isEmpty waits for the first byte of a pipe, for its end, or for an interrupt.
func isEmpty(ctx context.Context, piped *bufio.Reader) bool {
	peeked := make(chan error, 1)
	go func() { _, err := piped.Peek(1); peeked <- err }()
	select {
	case err := <-peeked:
		return errors.Is(err, io.EOF)
	case <-ctx.Done():
		return true
	}
}

func (f *inputFlags) analysisOptions() (analysis.Options, error) {
	if f.options.Posted == nil && !f.options.ShowSensitive && (f.isReview || f.format == report.Markdown) {
		f.options.Posted = secret.ForPosting(os.Environ())
	}
	options := f.options
	options.IsGated = f.gate.Watches(model.AnyVerb &^ model.Creates)
	for _, text := range f.assume { // The flag's own parser would quote the value in its error.
		assumption, err := eval.ParseAssumption(text)
		if err != nil {
			return options, fmt.Errorf("--assume: %w", err)
		}
		options.Assume = append(options.Assume, assumption)
	}
	return options, nil
}

func (f *inputFlags) open(ctx context.Context, read source, progress func(string)) (*analysis.Analysis, error) {
	options, err := f.analysisOptions()
	if err != nil {
		return nil, err
	}
	input, err := read(ctx, progress)
	if stack, ok := errors.AsType[inRepository](err); ok {
		return f.openOne(ctx, stack)
	} else if err != nil {
		return nil, err
	}
	if input.Plan == nil {
		f.findBase(ctx, input, &options)
	}
	if progress != nil {
		progress("Evaluating")
	}
	return analyse(ctx, input, options)
}

func analyse(ctx context.Context, input *loader.Input, options analysis.Options) (*analysis.Analysis, error) {
	options.Learning = learnedIn(ctx).add
	return untilInterrupted(ctx, func() (*analysis.Analysis, error) { return analysis.Open(ctx, input, options) })
}

// findBase gives a gate or a review the trunk to compare with, for a folder that has no state. Everything would be a create otherwise.
func (f *inputFlags) findBase(ctx context.Context, input *loader.Input, options *analysis.Options) {
	isWhatIf := len(options.Replace) > 0 || options.Destroy
	if !options.IsGated && !f.isReview && !f.wantsBase || input.State != nil || input.Dir == "" || options.Before != "" || isWhatIf {
		return
	}
	var lost error
	if options.Before, lost = loader.Trunk(ctx, input.Dir, os.Environ()); lost != nil || options.Before == "" && options.IsGated {
		input.Gaps = append(input.Gaps, loader.NoBase(lost))
	}
}

// report is the frame of every command that prints: it opens the input, tells of its faults, has write
// give the answer, and sets the exit status.
func (f *inputFlags) report(cmd *cobra.Command, read source, write func(*report.Output, *analysis.Analysis) error) error {
	a, err := f.open(cmd.Context(), read, nil)
	if err != nil {
		return err
	}
	defer a.Close()
	tellDiagnostics(cmd, a)
	out := report.New(stream.Stdout(cmd), f.format)
	out.Gaps = a.Gaps
	_, err = untilInterrupted(cmd.Context(), func() (*report.Output, error) { return out, errors.Join(withGaps(cmd, out, a, write), out.Flush()) })
	if err != nil {
		return err
	}
	if !a.Trusted() {
		return errors.New("this answer may have holes, because of the errors above. Fix them and run it again")
	}
	return f.verdict(cmd, a)
}

// untilInterrupted gives up on work when ctx ends, since a single sort or conversion may not look at it for seconds.
// The work must hold nothing that needs releasing. A panic in it is handed on to the caller.
func untilInterrupted[T any](ctx context.Context, work func() (T, error)) (none T, err error) {
	type outcome struct {
		result T
		err    error
		crash  string
	}
	done := make(chan outcome, 1)
	go func() {
		var o outcome
		defer func() {
			if fault := recover(); fault != nil {
				o.crash = fmt.Sprintf("%v\n\n%s", fault, debug.Stack())
			}
			done <- o
		}()
		o.result, o.err = work()
	}()
	select {
	case <-ctx.Done():
		return none, ctx.Err()
	case o := <-done:
		if o.crash != "" {
			panic(o.crash)
		}
		return o.result, o.err
	}
}

// withGaps has write give an answer, and then says what that lacks: in the answer itself, whatever its format.
func withGaps(cmd *cobra.Command, out *report.Output, a *analysis.Analysis, write func(*report.Output, *analysis.Analysis) error) error {
	err := write(out, a)
	if err != nil || out.Raw || out.Format != report.Text {
		passOn(cmd, a.Masker(), a.NoticesAndGaps(nil))
	} else {
		passOn(cmd, a.Masker(), a.NoticesAndGaps(out.Gaps))
	}
	if err == nil && !out.Raw && !out.HasGaps && len(out.Gaps) > 0 {
		report.Gaps(out, a)
	}
	return err
}
