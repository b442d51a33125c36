package terragrunt

import (
	"crypto/sha256"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planwalk/display"
	"planwalk/eval"
	"planwalk/loader/config"
	"planwalk/loader/files"
	"planwalk/model"
)

// Unread is a part of a unit whose effect is not known, such as a command. It hides nothing of a change that leaves its Digest as it was.
type Unread struct {
	model.Gap
	// Digest covers how it is written, all that it refers to, and the files that it may read.
	Digest [sha256.Size]byte
	// OnlyIfEdited says that it is no gap at all until the change touches it.
	OnlyIfEdited bool
	// RunsScript says that it runs code of the repository, which may read files that the Digest does not cover.
	RunsScript bool
}

type unread struct {
	gap        model.Gap
	expression config.Expression
	// around is set for a call or a hook, whose arguments may name files. It is the file that has it.
	around                  *file
	onlyIfEdited, isCommand bool
}

func (r *reader) leaveUnread(kind model.GapKind, subject, detail string, expression config.Expression) *unread {
	at := expression.Range()
	if i := slices.IndexFunc(r.unread, func(u *unread) bool { return u.gap.Range == at && u.gap.Subject == subject }); i >= 0 {
		return r.unread[i]
	}
	next := "A real plan has it: `planwalk plan` in the unit's folder."
	r.unread = append(r.unread, &unread{gap: model.Gap{Kind: kind, Subject: subject, Detail: detail, Range: at, Next: next}, expression: expression})
	return r.unread[len(r.unread)-1]
}

// noteHooks leaves unread the hooks that run before a plan, since they may write files that it reads.
func noteHooks(f *file) {
	for _, hook := range namedBlocks(f, "before_hook", "after_hook") {
		commands, _ := f.r.texts(hook.in.argument(hook.Body, "commands"))
		early := slices.ContainsFunc(commands, func(command string) bool {
			return strings.HasPrefix(command, "init") || command == "terragrunt-read-config" || hook.Type == "before_hook" && (command == "plan" || command == "apply")
		})
		if execute := hook.in.argument(hook.Body, "execute"); early && execute != nil && !f.r.is(hook.in.argument(hook.Body, "if"), cty.False) {
			u := f.r.leaveUnread(model.GapCommand, hook.Type+" "+model.Quote(label(hook.Block)), "planwalk runs no hook, so what it does to the files is not known", execute)
			u.around, u.isCommand = hook.in, true
		}
	}
}

// namedBlocks lists some kinds of block within terraform. One takes the place of an included one of the same name.
func namedBlocks(f *file, kinds ...string) (merged []setting) {
	places := map[[2]string]int{}
	for _, layer := range f.layers() {
		terraform := layer.blocks["terraform"][""]
		if terraform == nil {
			continue
		}
		for _, block := range terraform.Body.Blocks {
			key := [2]string{block.Type, label(block)}
			if i, seen := places[key]; seen {
				merged[i] = setting{block, layer}
			} else if slices.Contains(kinds, block.Type) {
				places[key], merged = len(merged), append(merged, setting{block, layer})
			}
		}
	}
	return merged
}

func (r *reader) unreadParts() (parts []Unread) {
	for len(parts) < len(r.unread) { // Evaluating one may meet another.
		u, digest := r.unread[len(parts)], sha256.New()
		r.digestExpression(digest, u.expression, map[string]bool{})
		runsScript := u.around != nil && r.digestFiles(digest, u)
		parts = append(parts, Unread{u.gap, [sha256.Size]byte(digest.Sum(nil)), u.onlyIfEdited, runsScript})
	}
	return parts
}

func (r *reader) digestExpression(to io.Writer, expression config.Expression, seen map[string]bool) {
	if value := r.scope.Value(expression); value.IsWhollyKnown() {
		value, _ = value.UnmarkDeep()
		_, _ = fmt.Fprintln(to, display.Value(value))
		return
	}
	_, _ = fmt.Fprintln(to, strings.Fields(r.stub.Text(expression.Range())))
	for _, file := range r.scope.Effects(expression).Files {
		r.digestFile(to, file.Name)
	}
	for _, ref := range config.References(expression) {
		if inner := r.define(ref.Name); ref.Kind == config.ToWrapper && inner != nil && !seen[ref.Name] {
			seen[ref.Name] = true
			r.digestExpression(to, inner, seen)
		}
	}
}

// digestFiles covers the files that the arguments name, and reports whether they run a script. One that is not known may.
func (r *reader) digestFiles(to io.Writer, u *unread) (runsScript bool) {
	arguments := r.scope.Value(u.expression)
	if call, isCall := u.expression.(*hclsyntax.FunctionCallExpr); isCall {
		arguments = r.scope.Value(&hclsyntax.TupleConsExpr{Exprs: call.Args, SrcRange: hcl.Range{}})
	}
	var command []string
	arguments, _ = arguments.UnmarkDeep()
	for _, argument := range model.Elements(arguments) {
		text, known := model.TextOf(eval.Converted(argument, cty.String))
		if runsScript = runsScript || !known && command == nil; known && !strings.HasPrefix(text, "--terragrunt-") {
			command = append(command, text)
			for _, name := range append(files.Words(text), text) {
				r.digestFile(to, r.from(u.around.dir(), name))
			}
		}
	}
	return u.isCommand && (runsScript || !arguments.IsKnown() || files.RunsScript(command, func(name string) bool {
		return slices.ContainsFunc([]string{u.around.dir(), path.Dir(u.around.path)}, func(dir string) bool {
			info, err := r.tree.Stat(r.from(dir, name))
			return err == nil && !info.IsDir() && !strings.HasPrefix(name, "/usr/") && !strings.HasPrefix(name, "/bin/")
		})
	}))
}

func (r *reader) digestFile(to io.Writer, name string) {
	if content, err := r.tree.ReadFile(name); err == nil {
		_, _ = to.Write(content)
	}
}
