// Package store keeps genes, datasets, references and runs in one bbolt file.
// FORMAT.md describes the bytes.
//
// A [Store] is a handle that holds no lock between calls. Each of its writing
// methods makes one change, which after a crash is there whole or not at all.
// Reading goes through a [Snapshot], the list of what the store held at one
// moment. Everything listed is immutable, so a snapshot stays right however
// long it is kept; if something is dropped before it is read, the read fails
// with [ErrChanged]. All returned data is copied out of the file.
//
// Every record carries a checksum. Damage to the file gives a [*DamageError],
// never a panic or a wrong answer.
//
// A long inference goes through a [RunWriter], which saves its progress. Rules
// that are all at hand go through a [RuleBuffer] and [Store.AddRun].
// [Run.Select] reads them back.
package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"time"

	"github.com/grnq/grnq/internal/symlink"
	"github.com/grnq/grnq/store/internal/boltpage"
	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// DefaultWait is how long a store waits for another process by default.
const DefaultWait = 5 * time.Minute

// Options adjusts a Store. The zero value is ready to use.
type Options struct {
	Wait    time.Duration // the longest wait for one lock; DefaultWait if 0
	Waiting func()        // called when a wait has lasted a second
}

// Store is a handle on a store's file. It is safe for concurrent use.
type Store struct {
	name      string // as the user gave it, for messages
	path      string // with links followed, so that all processes find the same locks
	options   Options
	lease     lease
	manifests manifestReader
	// draft marks a file that no one else can see yet, so that its transactions
	// need not wait for the disk.
	draft bool
}

// New returns a handle on the store at path. It does not touch the file: the
// first change creates it, and reading never does.
func New(path string, options Options) *Store {
	options.Wait = cmp.Or(options.Wait, DefaultWait)
	return &Store{name: path, path: symlink.Follow(path), options: options}
}

// Path returns the path that the store was opened with.
func (s *Store) Path() string { return s.name }

// Exists reports whether there is a file at the store's path.
func (s *Store) Exists() bool {
	_, err := os.Stat(s.path)
	return !errors.Is(err, fs.ErrNotExist)
}

// Close lets go of the file now, rather than a moment after the last read. The
// store can still be used.
func (s *Store) Close() error { return s.lease.release() }

// side returns the path of one of the hidden files that exist beside the store
// while it is being changed.
func (s *Store) side(suffix string) string {
	dir, file := filepath.Split(s.path)
	return filepath.Join(dir, "."+file+"."+suffix)
}

func (s *Store) damage(format string, args ...any) error {
	return &DamageError{Path: s.name, What: fmt.Sprintf(format, args...)}
}

func (s *Store) tooNew(format int) error {
	return fmt.Errorf("%s was %w (format %d; this one reads %d): upgrade grnq", s.name, ErrTooNew, format, FormatVersion)
}

// guard runs code that touches mapped pages, where damage shows as a panic or a
// memory fault.
func (s *Store) guard(do func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = s.damage("a page cannot be read (%v)", cause)
		}
	}()
	return do()
}

// recognise refuses what is plainly not a store, before bbolt can touch it.
func (s *Store) recognise() error {
	info, err := os.Stat(s.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%w at %s", ErrNoStore, s.name)
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is %w: it is not a file", s.name, ErrNotStore)
	case info.Size() == 0:
		return fmt.Errorf("%s is %w: it is empty", s.name, ErrNotStore)
	}
	file, err := os.Open(s.path)
	if err != nil {
		return err
	}
	found := boltpage.HasMagic(file)
	if err := file.Close(); err != nil || found {
		return err
	}
	return fmt.Errorf("%s is %w", s.name, ErrNotStore)
}

// Resembles reports whether a file begins as a store does, damaged or not.
func Resembles(path string) bool { return New(path, Options{}).recognise() == nil }

// open waits for bbolt's lock and maps the file. A reader first lets any
// waiting writer through; see gateLock.
func (s *Store) open(ctx context.Context, readOnly bool) (db *bolt.DB, file *os.File, err error) {
	options := &bolt.Options{
		ReadOnly: readOnly, PageSize: boltpage.Size, NoSync: s.draft, NoGrowSync: s.draft, NoStatistics: true,
		Timeout: time.Nanosecond, // one try: wait polls, so that it can be cancelled and announced
		OpenFile: func(path string, flag int, mode os.FileMode) (*os.File, error) {
			if !s.draft {
				flag &^= os.O_CREATE
			}
			file, err = os.OpenFile(path, flag, mode)
			return file, err
		},
	}
	if !readOnly {
		options.InitialMmapSize = boltpage.MapSize(s.path, 4*batchBytes)
	}
	err = s.wait(ctx, func() (bool, error) {
		if readOnly && s.gateClosed() {
			return false, nil
		}
		err := s.guard(func() (err error) {
			db, err = bolt.Open(s.path, 0o666, options)
			return err
		})
		if errors.Is(err, bolterrors.ErrTimeout) {
			return false, nil
		}
		return true, err
	})
	return db, file, err
}

// checkPages checks the pages that a write to some keys would rely on. No one
// may be writing to the file.
func (s *Store) checkPages(keys []boltpage.Span) error {
	file, err := os.Open(s.path)
	if err != nil {
		return err
	}
	pages, err := boltpage.ReadHeader(file)
	if err == nil {
		err = pages.Check(keys)
	}
	if err != nil {
		err = s.damage("%v", err)
	}
	return errors.Join(err, file.Close())
}
