package boltpage

import "os"

// MapSize leaves room for a transaction to grow the file, since mapping it
// again makes bbolt copy all that it has not yet written.
func MapSize(path string, room int) int {
	if info, err := os.Stat(path); err == nil {
		room += int(info.Size())
	}
	return room
}
