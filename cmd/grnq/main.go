// Command grnq infers time-delayed gene regulation from expression time
// courses, keeps the results in one file, and answers queries about them.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/grnq/grnq/ingest"
	"github.com/grnq/grnq/internal/demo"
	"github.com/grnq/grnq/internal/ui/messages"
	"github.com/grnq/grnq/project"
	"github.com/grnq/grnq/result"
	"github.com/grnq/grnq/simulate"
	"github.com/grnq/grnq/store"
)

func main() {
	signal.Ignore(syscall.SIGPIPE) // so that a closed pipe is an error that we can clean up after
	a := &app{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}
	delayCollection()
	os.Exit(a.report(a.execute(os.Args[1:])))
}

// heapFloor is never touched, so it costs no memory. It spares a command the
// many garbage collections of a small heap.
var heapFloor atomic.Pointer[[24 << 20]byte]

// delayCollection puts off the first garbage collection until the heap reaches
// 48 MB, which most commands never do. Making the floor at once would start one.
func delayCollection() {
	usual := debug.SetGCPercent(1200)
	runtime.AddCleanup(new([32]byte), func(percent int) {
		heapFloor.Store(new([24 << 20]byte))
		debug.SetGCPercent(percent)
	}, usual)
}

// usage marks an error as the user's wrong command, which exits with status 2.
func usage(err error) error { return project.RequestError{Err: err} }

// report prints an error with its advice, and returns the exit status.
func (a *app) report(err error) int {
	if err == nil || errors.Is(err, syscall.EPIPE) {
		return 0
	}
	message := strings.Replace(messages.Spell(err), context.Canceled.Error(), "interrupted", 1)
	_ = messages.WriteLines(a.stderr, "grnq: "+message+advice(err)) // there is nowhere left to report a failure
	if errors.As(err, new(project.RequestError)) || errors.Is(err, result.ErrNotEdges) || errors.Is(err, simulate.ErrSetting) {
		return 2
	}
	return 1
}

// remedies holds the words that follow a failure, to say which command or flag may help.
var remedies = []struct {
	failure error
	words   string
}{
	{store.ErrNoStore, "\nMake one with 'grnq demo' or 'grnq ingest', or name another with --db."},
	{store.ErrNotStore, "\nIt was left as it is. Name a store, or a new file, with --db."},
	{store.ErrBusy, "\nTry again later, or allow longer with --wait."},
	{store.ErrInUse, "\nDrop those first, or add --with-runs."},
	{store.ErrSelfMerge, ": name the destination with --db, and the others as arguments"},
	{demo.ErrOwnData, ": try 'grnq demo --db demo.db'"},
	{ingest.ErrMeasurements, "; use grnq ingest for expression, or grnq import for another tool's scores"},
	{ingest.ErrManyEdges, ", or use grnq import for predictions"},
	{ingest.ErrMarkup, ", or use grnq reference for KGML"},
}

func advice(err error) string {
	for _, remedy := range remedies {
		if errors.Is(err, remedy.failure) {
			return remedy.words
		}
	}
	if e, ok := errors.AsType[project.NoNameTableError](err); ok {
		return fmt.Sprintf(" (dataset %s has names like %s; 'grnq names FILE' adds symbols and aliases)", e.Dataset, e.Example)
	}
	if e, ok := errors.AsType[*ingest.ColumnsError](err); ok {
		return columnChoices(e, os.Args[1:])
	}
	if errors.As(err, new(*store.DamageError)) {
		return "\n'grnq check' names all that is damaged; 'grnq check --salvage NEW.db' saves the rest."
	}
	return ""
}

// interruptGrace is how long a command has to stop by itself after Ctrl-C. The
// store is safe whenever the process ends.
const interruptGrace = 2 * time.Second

// interruptible returns a context that ends on Ctrl-C or a request to terminate.
func (a *app) interruptible(parent context.Context) context.Context {
	ctx, stop := signal.NotifyContext(parent, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-ctx.Done()
		stop() // a second Ctrl-C ends the process at once
		time.Sleep(interruptGrace)
		os.Exit(a.report(context.Canceled))
	}()
	return ctx
}
