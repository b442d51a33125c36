package document

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"planwalk/model"
)

const (
	howToMake   = "Run `terraform plan -out=plan.tfplan`, then give planwalk that file, or the output of `terraform show -json plan.tfplan`"
	howToRemake = "Write it again with `terraform show -json plan.tfplan > plan.json`, or for a state with `terraform state pull`"
)

// ErrEmpty says that the input holds nothing at all.
var ErrEmpty = errors.New("is empty; the command that wrote it may have failed. " + howToMake)

// ErrEncrypted says that the input is a plan or a state that OpenTofu has encrypted.
var ErrEncrypted = errors.New("is encrypted. In its folder, with its key at hand, run `tofu show -json FILE` and give planwalk the output")

var errCutShort = errors.New("is cut short: the JSON is incomplete. " + howToRemake)

var kindMessages = map[kind]string{
	otherJSON:     "is JSON, but neither a plan nor a state. " + howToMake,
	event:         "is the stream of events that `plan -json` and `apply -json` print, which has no values in it. " + howToMake,
	sourceFile:    "is one file of a configuration. Give planwalk the folder that holds it",
	fragment:      "is incomplete: it holds only a part of a plan's JSON. " + howToRemake,
	schemas:       "holds provider schemas, not a plan. Pass it with --schema, beside a folder or a plan",
	backendRecord: "is where `init` notes the backend, not the state itself. Get that with `terraform state pull`",
	oldState:      "is a state in a format other than version 4, which Terraform has written since 0.12. Give the output of `terraform show -json` instead",
}

// explain words the fault that stopped the reading of a plan or a state. It never quotes a value, which may be a secret.
func (s *stream) explain(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errCutShort
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		if syntax.Err != nil && syntax.Err.Error() == "exceeded max depth" {
			return fmt.Errorf("line %d: %w", s.line(syntax.ByteOffset), model.ErrNesting)
		}
		return fmt.Errorf("line %d: the JSON is not valid (%w); it may be cut short, edited, or mixed with other text. %s", s.line(syntax.ByteOffset), syntax.Err, howToRemake)
	}
	if semantic, ok := errors.AsType[*json.SemanticError](err); ok {
		return fmt.Errorf("line %d: %.200q is not of the type that Terraform writes there. %s", s.line(0), semantic.JSONPointer, howToRemake)
	}
	if _, pastLimit := errors.AsType[*model.LimitError](err); pastLimit {
		return fmt.Errorf("line %d: %w", s.line(0), err)
	}
	return fmt.Errorf("line %d: %w. %s", s.line(0), err, howToRemake)
}

// leftovers sums up the objects that were neither a plan nor a state.
type leftovers struct {
	mostTelling kind
	anyWhole    bool
	cutShort    bool
}

func (l *leftovers) note(kind kind, err error) {
	l.mostTelling = max(l.mostTelling, kind)
	l.anyWhole = l.anyWhole || err == nil
	l.cutShort = errors.Is(err, io.ErrUnexpectedEOF)
}

// explain says what an input without a plan or a state is.
func (l *leftovers) explain(s *stream) error {
	// The start and the end are enough to tell, and regular expressions are slow.
	const sample = 256 << 10
	text := s.between
	if len(text) > 2*sample {
		text = append(text[:sample], text[len(text)-sample:]...)
	}
	matches := func(pattern string) bool { return regexp.MustCompile(pattern).Match(text) }
	switch {
	case l.mostTelling == encrypted:
		return ErrEncrypted
	case l.mostTelling != otherJSON:
		return errors.New(kindMessages[l.mostTelling])
	case s.gaveUp:
		return fmt.Errorf("has no plan or state near its start: %w. %s",
			&model.LimitError{Limit: fmt.Sprintf("%d MiB of other text, or 500,000 log records", maxOtherBytes>>20)}, howToMake)
	case s.objects == 0 && len(bytes.TrimSpace(s.between)) == 0:
		return ErrEmpty
	case matches(`will perform the following actions|No changes\.|Plan:.{1,12}\d+ to (add|import)|Changes to Outputs:|# \S+.* (will be|must be) `):
		return errors.New("has a plan's text in it, but quoted or with its lines joined. Give the log as the job printed it, or the saved plan")
	case s.text.SawError():
		return errors.New("holds an error and no plan. Fix what it says, and plan again")
	case matches(`"(format|terraform)_version\\?"`):
		return errors.New("has colour codes, quoting or a log's prefixes inside its JSON. " + howToRemake)
	case matches(`(?m)^\s*((resource|data|module|variable|output|provider)[ \t]+"|(terraform|locals)[ \t]*$)`):
		return errors.New(kindMessages[sourceFile])
	case bytes.HasPrefix(text, []byte("\x1f\x8b")):
		return errors.New("is compressed. Unpack it first: `gzip -dc FILE | planwalk -`")
	case bytes.HasPrefix(text, []byte("PK\x03\x04")):
		return errors.New("is a saved plan that was turned into text, which damages it. Give the file that `terraform plan -out` wrote")
	case l.cutShort:
		return errCutShort
	case l.anyWhole:
		return errors.New(kindMessages[otherJSON])
	}
	return errors.New("is not a plan, a state or a folder. " + howToMake)
}
