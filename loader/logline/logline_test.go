package logline

import "testing"

func TestPlainDropsWhatOnlyAViewerShows(t *testing.T) {
	for _, line := range []string{"Plan: 1\r\n", "\x1b[1mPlan:\x1b[0m 1", "\x1b_bk;t=1700000000000\x07Plan: 1", "\x1b[8mha:////AbC+/=\x1b[0mPlan: 1"} {
		if got := Plain(line); got != "Plan: 1" {
			t.Errorf("%q gives %q", line, got)
		}
	}
}

func TestAddressAtEndKeepsAQuotedKeyWhole(t *testing.T) {
	for _, want := range []string{"a.b", `module.m["x y"].a.b[0]`, `a.b["say \"a: b\" | c"]`} {
		if prefix, address, ok := AddressAtEnd("[net] tofu: " + want); !ok || prefix != "[net] tofu: " || address.String() != want {
			t.Errorf("%s gives %q and %s", want, prefix, address)
		}
	}
	if _, address, ok := AddressAtEnd("Refreshing state"); ok {
		t.Errorf("words are taken for %s", address)
	}
}
