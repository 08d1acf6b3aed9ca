package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"

	"github.com/grnq/grnq/internal/durable"
	bolt "go.etcd.io/bbolt"
)

// Backup writes a compact copy of the store as it is at one moment, verifying
// every record. It holds up no other command. The path must not exist.
func (s *Store) Backup(ctx context.Context, path string) error {
	return untilSettled(func() error {
		held, err := s.contents(ctx)
		if err != nil {
			return err
		}
		return s.createAnother(ctx, path, func(c *change) error { return c.copyAll(held) })
	})
}

// createAnother makes a new store with the permissions of this one.
func (s *Store) createAnother(ctx context.Context, path string, do func(*change) error) error {
	info, err := os.Stat(s.path)
	if err != nil {
		return err
	}
	other := New(path, s.options)
	return other.holding(ctx, writerLock, func() error {
		if other.Exists() {
			return fmt.Errorf("will not overwrite %s: name a new file", path)
		}
		return other.create(ctx, info, do)
	})
}

// Compact gives back the space of what was dropped, and returns the file's size
// before and after. It writes a new file and then swaps it in, so it needs room
// for both, and an interruption loses nothing.
func (s *Store) Compact(ctx context.Context) (before, after int64, err error) {
	if _, err := s.contents(ctx); err != nil {
		return 0, 0, err
	}
	if err := s.checkWritable(); err != nil {
		return 0, 0, err
	}
	err = s.holding(ctx, writerLock, func() error {
		held, err := s.latest(ctx)
		old, statErr := os.Stat(s.path)
		if err := errors.Join(err, statErr); err != nil {
			return err
		}
		if err := s.create(ctx, old, func(c *change) error { return c.copyAll(held) }); err != nil {
			return err
		}
		fresh, err := os.Stat(s.path)
		if err == nil {
			before, after = old.Size(), fresh.Size()
		}
		return err
	})
	return before, after, err
}

// copyAll fills an empty store with another's contents. Objects keep their ids,
// so a snapshot taken before a compaction reads on after it.
func (c *change) copyAll(from contents) (err error) {
	if c.manifest, err = from.manifest.clone(); err != nil {
		return err
	}
	for _, o := range c.manifest.objects() {
		copied := object{ID: o.ID, Tag: o.Tag}
		if err := from.eachPart(o, func(part []byte) error { return c.appendPart(&copied, part) }); err != nil {
			return err
		}
	}
	c.manifest.Format = FormatVersion
	return nil
}

// copyItem copies an item's objects from another store under new ids, and
// points the item at the copies.
func (c *change) copyItem(from contents, it item) error {
	for _, o := range it.objects {
		copied := c.newObject(o.Tag)
		copied.Layout = o.Layout
		if err := from.eachPart(*o, func(part []byte) error { return c.appendPart(&copied, part) }); err != nil {
			return err
		}
		*o = copied
	}
	return nil
}

const draftFile = "new"

func (s *Store) removeDraft() error {
	if err := os.Remove(s.side(draftFile)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// create builds a whole store beside the path and then moves it there. It
// takes the owner and permissions of like, if given. The caller holds the writer lock.
func (s *Store) create(ctx context.Context, like fs.FileInfo, do func(*change) error) error {
	if err := s.removeDraft(); err != nil {
		return err
	}
	draft := &Store{name: s.name, path: s.side(draftFile), options: s.options, draft: true}
	file, err := os.OpenFile(draft.path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if like != nil {
		copyOwner(file, like)
		err = file.Chmod(like.Mode().Perm() | 0o600)
	}
	if err == nil {
		err = durable.Write(file, func() error { return draft.apply(ctx, new(manifest), do) })
	}
	if err = errors.Join(err, file.Close(), draft.Close()); err == nil {
		err = s.replaceWith(ctx, draft.path)
	}
	return errors.Join(err, s.removeDraft())
}

// replaceWith moves a finished file to the store's path, at a moment when no
// reader has the old one open.
func (s *Store) replaceWith(ctx context.Context, path string) error {
	err := s.gated(ctx, func() error {
		if s.Exists() {
			if err := s.exclusively(ctx, func(*bolt.DB) error { return nil }); err != nil {
				return err
			}
		}
		return s.wait(ctx, func() (bool, error) {
			err := os.Rename(path, s.path)
			if openElsewhere(err) {
				return false, nil
			}
			return true, err
		})
	})
	if err != nil || runtime.GOOS == "windows" { // where a folder cannot be synced
		return err
	}
	dir, err := os.Open(filepath.Dir(s.path))
	if err != nil {
		return err
	}
	_ = dir.Sync() // some file systems refuse, and the change is made either way
	return dir.Close()
}

// openElsewhere reports Windows' refusal to replace a file that is open, as it is
// for a moment in a reader on its way to the gate, or in a virus scanner.
func openElsewhere(err error) bool {
	const accessDenied, sharingViolation = syscall.Errno(5), syscall.Errno(32)
	return runtime.GOOS == "windows" && (errors.Is(err, accessDenied) || errors.Is(err, sharingViolation))
}
