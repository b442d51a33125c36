package config

// Absence is why the files of a module are not at hand. The zero Absence is for a module that is.
type Absence struct {
	Kind AbsenceKind
	// Installed is the source and version that are there instead, for InstalledOtherwise.
	Installed string
}

// AbsenceKind is a reason for a module's absence.
type AbsenceKind uint8

// The reasons.
const (
	AtHand AbsenceKind = iota
	NotInstalled
	NotFetched
	FetchFailed
	InstalledOtherwise
	Uninstalled
	SourceUnknown
	CallsItself
	PinnedElsewhere
	UnreadableFolder
	NotInPlan
)

// IsMissing reports whether the module is not at hand.
func (c *Call) IsMissing() bool { return c.Missing.Kind != AtHand }

// String follows "it is".
func (a Absence) String() string {
	return [...]string{
		NotInstalled:       "not installed",
		NotFetched:         "not fetched",
		FetchFailed:        "not installed, and could not be fetched",
		InstalledOtherwise: "installed as " + a.Installed + ", which is not what its block names",
		Uninstalled:        "no longer where it was installed",
		SourceUnknown:      "at a source that planwalk cannot work out",
		CallsItself:        "its own caller",
		PinnedElsewhere:    "pinned by git at a commit that is not at hand",
		UnreadableFolder:   "in a folder that cannot be read",
		NotInPlan:          "not described in the plan",
	}[a.Kind]
}
