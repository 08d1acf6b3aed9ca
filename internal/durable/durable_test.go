package durable

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestWriteReportsTheFirstFailure(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "out"))
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(Write(file, func() error { return file.Truncate(1) }), file.Close()); err != nil {
		t.Fatal(err)
	}
	full := errors.New("full disk")
	if err := Write(file, func() error { return full }); !errors.Is(err, full) {
		t.Errorf("a failed write gave %v", err)
	}
	if err := Write(file, func() error { return nil }); !errors.Is(err, os.ErrClosed) {
		t.Errorf("a failed sync gave %v", err)
	}
}
