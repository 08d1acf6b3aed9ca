package main

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

var update = flag.Bool("update", false, "rewrite docs/commands.md from the commands' help")

const commandsPage = "../../docs/commands.md"

// writeFlags lists the flags that the command's parent does not also have.
func writeFlags(page *strings.Builder, command *cobra.Command) {
	heading := "\n| Flag | Default | Meaning |\n|---|---|---|\n"
	command.LocalFlags().VisitAll(func(f *pflag.Flag) {
		if command.HasParent() {
			if shared := command.Parent().LocalFlags().Lookup(f.Name); shared != nil && shared.Usage == f.Usage && shared.DefValue == f.DefValue {
				return
			}
		}
		if f.Hidden {
			return
		}
		value, meaning := pflag.UnquoteUsage(f)
		name, initial := strings.TrimSpace("--"+f.Name+" "+strings.ToUpper(value)), f.DefValue
		if f.Shorthand != "" {
			name = "-" + f.Shorthand + ", " + name
		}
		if initial == "false" || initial == "[]" || initial == "0" {
			initial = ""
		}
		fmt.Fprintf(page, "%s| `%s` | %s | %s |\n", heading, name, initial, strings.NewReplacer("|", `\|`, "\n", " ").Replace(meaning))
		heading = ""
	})
}

func writeCommand(page *strings.Builder, command *cobra.Command, level string) {
	fmt.Fprintf(page, "\n%s `%s`\n\n%s.\n", level, strings.TrimSuffix(command.UseLine(), " [flags]"), strings.TrimSuffix(command.Short, "."))
	writeFlags(page, command)
	for _, sub := range command.Commands() {
		if command.Name() != "fit" { // whose methods take the flags that infer's do
			writeCommand(page, sub, level+"#")
		}
	}
}

func TestCommandsPageIsCurrent(t *testing.T) {
	var page strings.Builder
	page.WriteString(`# Commands

` + "`grnq COMMAND --help`" + ` says more, with examples. This page is written from that help by
` + "`go test ./cmd/grnq -run CommandsPage -update`" + `.

Results go to standard output, and messages to standard error. The exit status is 0 on success
(no rows is success), 2 for a wrong command or query, and 1 otherwise. Every command takes:
`)
	root := newRootCommand(new(app))
	writeFlags(&page, root)
	for _, command := range root.Commands() {
		if command.Example == "" && command.Name() != "query" { // whose help is the guide to the language
			t.Errorf("%s has no example in its help", command.Name())
		}
		writeCommand(&page, command, "##")
	}
	if *update {
		if err := os.WriteFile(commandsPage, []byte(page.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if current, err := os.ReadFile(commandsPage); err != nil || string(current) != page.String() {
		t.Errorf("docs/commands.md is out of date (%v): run this test with -update", err)
	}
}

func TestEachCommandIsMadeAloneUnderItsOwnName(t *testing.T) {
	for _, command := range newRootCommand(new(app)).Commands() {
		if alone := newRootCommand(new(app), command.Name()).Commands(); len(alone) != 1 || alone[0].Name() != command.Name() {
			t.Errorf("%s: %d commands were made, the first %s", command.Name(), len(alone), alone[0].Name())
		}
	}
}
