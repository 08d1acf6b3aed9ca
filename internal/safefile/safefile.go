// Package safefile writes output files whole or not at all, and never over
// something that the user cannot make again.
package safefile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/grnq/grnq/internal/durable"
	"github.com/grnq/grnq/internal/symlink"
)

// Write gives fill a temporary file and, if fill succeeds, moves it to path.
// It refuses a path that is read-only or one of the protected files, under any
// name. A device, a pipe, or the file that standard output or error goes to,
// is written directly.
func Write(path string, protected []string, fill func(io.Writer) error) error {
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if slices.ContainsFunc(protected, func(other string) bool { return samePlace(path, other) }) {
			return fmt.Errorf("will not write %s, where the store or an input belongs: choose another output file", path)
		}
		return replace(path, nil, fill)
	case err != nil:
		return err
	case old.IsDir():
		return fmt.Errorf("%s is a folder: name a file", path)
	}
	for _, other := range protected {
		if info, err := os.Stat(other); err == nil && os.SameFile(old, info) && old.Mode().IsRegular() {
			return fmt.Errorf("will not overwrite %s, which this command reads: choose another output file", path)
		}
	}
	// To replace the file behind /dev/stdout would lose what the shell appends to.
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil && os.SameFile(old, info) {
			return fillBuffered(stream, fill)
		}
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return cannotWrite(path, err)
	}
	if !old.Mode().IsRegular() {
		return errors.Join(fillBuffered(file, fill), file.Close())
	}
	if err := file.Close(); err != nil {
		return err
	}
	return replace(path, old, fill)
}

// samePlace reports whether two paths name one file, which need not exist.
func samePlace(a, b string) bool {
	a, errA := filepath.Abs(symlink.Follow(a))
	b, errB := filepath.Abs(symlink.Follow(b))
	return errA == nil && errB == nil && a == b
}

// replace writes beside path and renames, keeping the permissions of an old file.
func replace(path string, old fs.FileInfo, fill func(io.Writer) error) error {
	target := symlink.Follow(path)
	temporary := filepath.Join(filepath.Dir(target), ".grnq-"+rand.Text()+".tmp")
	file, name, err := createLate(temporary)
	if err != nil {
		return cannotWrite(path, err)
	}
	if old != nil {
		err = file.Chmod(old.Mode().Perm())
	}
	if err == nil {
		err = durable.Write(file, func() error { return fillBuffered(file, fill) })
	}
	if err == nil {
		err = name()
	}
	if err = errors.Join(err, file.Close()); err == nil {
		err = os.Rename(temporary, target)
	}
	if err != nil {
		_ = os.Remove(temporary) // it may never have had a name
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Path == temporary {
		return cannotWrite(path, failure)
	}
	return err
}

// createNow is createLate for a system whose files must have a name from the start.
func createNow(path string) (file *os.File, name func() error, err error) {
	file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	return file, func() error { return nil }, err
}

func cannotWrite(path string, failure error) error {
	return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(failure))
}

func fillBuffered(file *os.File, fill func(io.Writer) error) error {
	buffered := bufio.NewWriterSize(file, 1<<16)
	if err := fill(buffered); err != nil {
		return err
	}
	return buffered.Flush()
}
