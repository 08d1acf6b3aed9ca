package safefile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writeNew(w io.Writer) error {
	_, err := io.WriteString(w, "new")
	return err
}

func wantContent(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q, want %q (%v)", path, got, want, err)
	}
}

func TestAFailureLeavesTheOldFileAndNoOther(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "out")
	must(t, os.WriteFile(path, []byte("old"), 0o600))
	if err := Write(path, nil, func(io.Writer) error { return io.ErrClosedPipe }); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
	wantContent(t, path, "old")
	if files, _ := os.ReadDir(dir); len(files) != 1 {
		t.Errorf("left %v", files)
	}
}

func TestAKillWouldLeaveNothing(t *testing.T) {
	dir := t.TempDir()
	if runtime.GOOS != "linux" {
		t.Skip("only Linux has files without a name")
	}
	must(t, Write(filepath.Join(dir, "out"), nil, func(w io.Writer) error {
		if files, _ := os.ReadDir(dir); len(files) > 0 {
			t.Errorf("while writing, the folder holds %v", files)
		}
		return writeNew(w)
	}))
	wantContent(t, filepath.Join(dir, "out"), "new")
}

func TestALinkIsWrittenThrough(t *testing.T) {
	dir := t.TempDir()
	must(t, os.Symlink("real", filepath.Join(dir, "link")))
	must(t, Write(filepath.Join(dir, "link"), nil, writeNew))
	wantContent(t, filepath.Join(dir, "real"), "new")
}
