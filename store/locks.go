package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"
	"github.com/grnq/grnq/internal/text"
	"github.com/grnq/grnq/store/internal/boltpage"
	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// Two locks on side files add to bbolt's own. The writer lock is held for a
// whole change, which may take many transactions, so changes never interleave.
// The gate is held while a writer waits for bbolt's lock; new readers wait
// outside, or overlapping readers would keep the writer out for ever. Readers
// create neither, so they work in a read-only folder. The system frees both
// when a process dies.
const (
	writerLock = "writer"
	gateLock   = "gate"

	pollInterval  = 2 * time.Millisecond
	announceAfter = time.Second
)

// wait calls try until it is done, the context ends, or the time is up.
func (s *Store) wait(ctx context.Context, try func() (done bool, err error)) error {
	start, announced := time.Now(), false
	for {
		if err := ctx.Err(); err != nil {
			return err
		}
		if done, err := try(); done || err != nil {
			return err
		}
		waited := time.Since(start)
		if waited > s.options.Wait {
			return fmt.Errorf("%w: another process has kept %s for over %s", ErrBusy, s.name, s.options.Wait)
		}
		if waited > announceAfter && !announced && s.options.Waiting != nil {
			announced = true
			s.options.Waiting()
		}
		time.Sleep(pollInterval)
	}
}

// holding runs do under one of the side locks, and removes its file afterwards.
func (s *Store) holding(ctx context.Context, kind string, do func() error) error {
	lock := flock.New(s.side(kind), flock.SetPermissions(0o666))
	err := s.wait(ctx, func() (bool, error) {
		locked, err := lock.TryLock()
		if err != nil {
			return false, fmt.Errorf("cannot change %s, for want of a lock file in folder %s: %w", s.name, filepath.Dir(s.path), text.WithoutPath(err))
		}
		if !locked || stillNamed(lock) {
			return locked, nil
		}
		return false, lock.Unlock()
	})
	if err != nil {
		return err
	}
	err = do()
	_ = os.Remove(lock.Path()) // Windows refuses while it is open; a leftover does no harm
	return errors.Join(err, lock.Unlock())
}

// gated runs do with the gate closed to readers. It lets go of the file first,
// because one of this handle's readers keeps the lease while it waits at the gate.
func (s *Store) gated(ctx context.Context, do func() error) error {
	if err := s.Close(); err != nil {
		return err
	}
	if s.draft {
		return do()
	}
	return s.holding(ctx, gateLock, do)
}

// stillNamed reports whether a locked file was not removed by its last holder
// between our opening and locking it.
func stillNamed(lock *flock.Flock) bool {
	held, heldErr := lock.Stat()
	named, err := os.Stat(lock.Path())
	return heldErr == nil && err == nil && os.SameFile(held, named)
}

// gateClosed reports whether a writer is waiting for readers to leave.
func (s *Store) gateClosed() bool {
	gate := flock.New(s.side(gateLock), flock.SetFlag(os.O_RDONLY))
	passed, err := gate.TryRLock()
	if passed {
		_ = gate.Unlock() // closing the file frees the lock in any case
	}
	return err == nil && !passed
}

const leaseTime = 100 * time.Millisecond

// lease is the file opened for reading. It is given up after leaseTime whatever
// the process is doing, so a reader that is stuck on a pipe blocks no writer,
// and it is taken again by the next read.
type lease struct {
	mu      sync.RWMutex
	db      *bolt.DB
	objects *boltpage.Bucket // nil if they cannot be found
	timer   *time.Timer
}

func (l *lease) release() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.db == nil {
		return nil
	}
	l.timer.Stop()
	db := l.db
	l.db = nil
	return db.Close()
}

// transaction runs do in a read-only transaction.
func (s *Store) transaction(ctx context.Context, do func(*bolt.Tx) error) error {
	return s.leased(ctx, func() error { return s.lease.db.View(do) })
}

// leased runs do while no one can change the file.
func (s *Store) leased(ctx context.Context, do func() error) error {
	l := &s.lease
	for {
		if err := ctx.Err(); err != nil {
			return err
		}
		l.mu.RLock()
		if l.db != nil {
			break
		}
		l.mu.RUnlock()
		if err := s.takeLease(ctx); err != nil {
			return err
		}
	}
	defer l.mu.RUnlock()
	return s.guard(do)
}

func (s *Store) takeLease(ctx context.Context) error {
	l := &s.lease
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.db != nil {
		return nil
	}
	if err := s.recognise(); err != nil {
		return err
	}
	db, file, err := s.open(ctx, true)
	if err != nil {
		return s.explainOpen(err)
	}
	pages, err := boltpage.ReadHeader(file)
	if err == nil {
		err = pages.Check(nil)
	}
	if err != nil {
		return errors.Join(s.damage("%v", err), db.Close())
	}
	l.db, l.objects = db, pages.Bucket(objectsBucket)
	l.timer = time.AfterFunc(leaseTime, func() { _ = l.release() }) // a read-only file has nothing to lose
	return nil
}

// explainOpen names the damage behind bbolt's refusal of a file.
func (s *Store) explainOpen(err error) error {
	if errors.Is(err, ErrBusy) || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	if damage := s.checkPages(boltpage.AllKeys()); damage != nil {
		return damage
	}
	if errors.Is(err, bolterrors.ErrInvalid) || errors.Is(err, bolterrors.ErrChecksum) {
		return s.damage("its header cannot be read")
	}
	return err
}
