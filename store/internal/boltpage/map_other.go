//go:build !linux

package boltpage

// MapSize is left to bbolt, which on Windows makes the file as large as the map.
func MapSize(string, int) int { return 0 }
