// Package durable writes to a file so that a power cut loses none of it.
package durable

import (
	"cmp"
	"os"
	"time"
)

// Write calls fill, which writes to the file, and returns once all of that is on
// the disk. The disk works meanwhile, so a large file has little left to wait for.
func Write(file *os.File, fill func() error) error {
	const pause = 20 * time.Millisecond
	filled, synced := make(chan struct{}), make(chan error, 1)
	go func() {
		for {
			select {
			case <-filled:
				synced <- nil
				return
			case <-time.After(pause):
				if err := file.Sync(); err != nil { // which a later one would not repeat
					synced <- err
					return
				}
			}
		}
	}()
	err := fill()
	close(filled)
	if err = cmp.Or(err, <-synced); err != nil {
		return err
	}
	return file.Sync()
}
