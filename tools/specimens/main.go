// Specimens learns how providers plan edits of realistic objects. docs/development/catalog.md says how to run it.
//
//	specimens record [-only PATTERN] PLUGIN_DIR...   applies the specimens, edits them, and records each plan
//	specimens learn                                  writes what the recordings show to provider/learned.txt
//	specimens combine PLUGIN_DIR...                  writes which arguments go together to provider/combinations.txt
//	specimens older PLUGIN_DIR...                    writes where an older AWS provider disagrees to provider/older.txt
package main

import (
	"errors"
	"flag"
	"log"
	"os"
	"regexp"

	"planwalk/provider/recording"
)

const (
	specimenDir      = "tools/specimens/testdata"
	recordingDir     = "provider/recording/testdata"
	learnedFile      = "provider/learned.txt"
	combinationsFile = "provider/combinations.txt"
	olderFile        = "provider/older.txt"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(args []string) error {
	usage := errors.New("usage: specimens record [-only PATTERN] PLUGIN_DIR... | specimens combine|older PLUGIN_DIR... | specimens learn")
	switch {
	case len(args) == 1 && args[0] == "learn":
		objects, err := recording.Read(recordingDir)
		if err != nil {
			return err
		}
		return os.WriteFile(learnedFile, learnedText(objects), 0o644)
	case len(args) > 1 && args[0] == "combine":
		return writeCombinations(args[1:])
	case len(args) > 1 && args[0] == "older":
		return writeOlder(args[1:])
	case len(args) < 2 || args[0] != "record":
		return usage
	}
	flags := flag.NewFlagSet("record", flag.ExitOnError)
	only := flags.String("only", "", "record the files whose names, such as aws-network, match this `pattern`")
	if flags.Parse(args[1:]) != nil || flags.NArg() == 0 {
		return usage
	}
	pattern, err := regexp.Compile(*only)
	if err != nil {
		return err
	}
	return recordAll(pattern, flags.Args())
}
