package durable

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"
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

func TestAFailedSyncOnTheWayIsReported(t *testing.T) {
	file, err := os.Open(os.DevNull)
	if err != nil {
		t.Fatal(err)
	}
	want := errors.Unwrap(file.Sync())
	if want == nil {
		t.Skip("this system can sync its null device")
	}
	synctest.Test(t, func(t *testing.T) {
		err := Write(file, func() error {
			time.Sleep(time.Second)
			return file.Close() // so that the last sync would fail in another way
		})
		if !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	})
}
