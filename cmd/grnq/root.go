package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/ui/messages"
	"github.com/grnq/grnq/store"
	"github.com/spf13/cobra"
)

// ownInterrupts is the annotation of a command that handles Ctrl-C itself.
const ownInterrupts = "own-interrupts"

// subcommand is a command that is yet to be made.
type subcommand struct {
	name string
	make func(*app) *cobra.Command
}

// commandGroup is the commands under one heading of the help.
type commandGroup struct {
	title    string
	commands []subcommand
}

func commandGroups() []commandGroup {
	return []commandGroup{
		{"Start", []subcommand{{"demo", newDemoCommand}}},
		{"Add data and knowledge", []subcommand{
			{"ingest", remindToLearn(newIngestCommand)}, {"names", newNamesCommand}, {"reference", newReferenceCommand},
			{"annotate", newAnnotateCommand}, {"import", remindToLearn(newImportCommand)},
		}},
		{"Infer", []subcommand{
			{"infer", remindToLearn(newInferCommand)}, {"learn", newLearnCommand}, {"fit", newFitCommand},
			{"rerun", remindToLearn(newRerunCommand)}, {"simulate", newSimulateCommand},
		}},
		{"Ask", []subcommand{
			{"query", newQueryCommand}, {"shell", newShellCommand}, {"explain", newExplainCommand}, {"curate", newCurateCommand}, {"show", newShowCommand},
		}},
		{"See and share", []subcommand{{"plot", newPlotCommand}, {"report", newReportCommand}, {"serve", newServeCommand}}},
		{"Look after a store", []subcommand{
			{"tag", newTagCommand}, {"note", newNoteCommand}, {"weigh", remindToLearn(newWeighCommand)}, {"rename", newRenameCommand},
			{"merge", remindToLearn(newMergeCommand)}, {"drop", remindToLearn(newDropCommand)},
			{"check", newCheckCommand}, {"compact", newCompactCommand}, {"backup", newBackupCommand},
		}},
	}
}

// newRootCommand makes every command, or only the one that the arguments begin with,
// which saves a quick query a twentieth of its time.
func newRootCommand(a *app, args ...string) *cobra.Command {
	cobra.EnableCommandSorting, cobra.EnableCaseInsensitive = false, true
	root := &cobra.Command{
		Use:   "grnq",
		Short: "Find which gene drives which, after how long, and whether to believe it",
		Long: `grnq infers time-delayed gene regulation from expression time courses, keeps
every dataset and rule in one file, and answers queries about them.`,
		Example: `  grnq demo
  grnq ingest spellman-combined.txt --name spellman --unit min
  grnq infer --dataset spellman --series cdc28 --regulators tfs.txt
  grnq query 'rules where target=CLN2 and lag<=3'`,
		Version:       grnq.Version,
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.PersistentFlags().StringVar(&a.db, "db", "", "the store's `file` (default $"+storeVariable+", else ./"+defaultStore+")")
	root.PersistentFlags().DurationVar(&a.wait, "wait", store.DefaultWait, "how long to wait for another process to finish with the store")
	groups := commandGroups()
	for _, group := range groups {
		if at := slices.IndexFunc(group.commands, func(c subcommand) bool { return len(args) > 0 && c.name == args[0] }); at >= 0 {
			groups = []commandGroup{{group.title, group.commands[at : at+1]}}
		}
	}
	for _, group := range groups {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title + ":"})
		for _, sub := range group.commands {
			command := sub.make(a)
			command.GroupID = group.title
			root.AddCommand(command)
		}
	}
	return root
}

// execute runs one command line. Whatever cobra refuses before a command's own
// code starts is a wrong command.
func (a *app) execute(args []string) error {
	root := newRootCommand(a, args...)
	root.SetArgs(args)
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	started := false
	root.PersistentPreRun = func(command *cobra.Command, _ []string) {
		if started = true; command.Annotations[ownInterrupts] == "" {
			command.SetContext(a.interruptible(command.Context()))
		}
	}
	command, err := root.ExecuteContextC(context.Background())
	if err != nil && !started {
		// cobra indents its suggestions with tabs, which report would show as \t.
		message := strings.TrimSpace(strings.ReplaceAll(messages.Spell(err), "\n\t", "\n  "))
		return usage(fmt.Errorf("%s\nSee '%s --help'", message, command.CommandPath()))
	}
	return err
}
