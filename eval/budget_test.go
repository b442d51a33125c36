package eval_test

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"planwalk/eval"
	"planwalk/eval/evaltest"
	"planwalk/eval/predict"
	"planwalk/eval/recorded"
	"planwalk/graph"
	"planwalk/model"
)

func evaluated(t *testing.T, text string, awaitTurn func() error) *eval.Snapshot {
	inputs := evaltest.Inputs(t, evaltest.Tree(text), model.Terraform)
	inputs.AwaitTurn = awaitTurn
	snapshot, _ := predict.Predict(t.Context(), inputs, predict.Prediction{Graph: graph.Build(inputs.Config)})
	return snapshot
}

func TestMemoryIsBounded(t *testing.T) {
	eval.LimitMemory(t, 8<<20)
	for count, want := range map[int]bool{20: false, 2000: true} {
		runtime.GC()
		err := evaluated(t, fmt.Sprintf("resource \"terraform_data\" \"a\" {\n count = %d\n input = range(count.index, count.index + 1000)\n}", count), nil).Err()
		if isRefused := err != nil && strings.Contains(err.Error(), "of memory"); isRefused != want || !want && err != nil {
			t.Errorf("%d instances: %v", count, err)
		}
	}
}

func TestOnlyALongEvaluationAwaitsItsTurn(t *testing.T) {
	stop := errors.New("stop")
	for size, want := range map[int]error{10: nil, 500: stop} {
		text := fmt.Sprintf("locals { a = [for a in range(%d) : [for b in range(%[1]d) : a + b]] }", size)
		if err := evaluated(t, text, func() error { return stop }).Err(); !errors.Is(err, want) {
			t.Errorf("%d by %[1]d: %v", size, err)
		}
	}
}

func TestSumsAreCtys(t *testing.T) {
	scope := recorded.Applied(t.Context(), evaltest.Inputs(t, evaltest.Tree(""), model.Terraform), nil, nil).RootModule.Scope
	operands := []string{"0", "-0", "1", "-1", "0.5", "2147483647", "-2147483648", "2147483648", "9223372036854775807", "1e30", "(1 / 3)"}
	for _, a := range operands {
		for _, b := range operands {
			for _, form := range []string{`"=${%s + %s}"`, `"=${%s - %s}"`, `"=${(%s + %s) / 7}"`} {
				text := fmt.Sprintf(form, a, b)
				want, _ := evaltest.Parsed(t, text).Value(nil)
				if got := scope.Value(evaltest.Parsed(t, text)); !got.RawEquals(want) {
					t.Errorf("%s gives %#v, want %#v", text, got, want)
				}
			}
		}
	}
}
