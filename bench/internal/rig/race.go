package rig

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"time"
)

// Entrant is a command to time, and where its result goes.
type Entrant struct {
	Command Command
	// Changes says that the command adds to [Store]. Each of its runs then starts
	// from the store as it was before the race, and the last change stays.
	Changes bool
	Result  *Result
}

// Measure repeats a command that changes nothing, and returns its median times.
func (r *Rig) Measure(c Command) (result Result, err error) {
	err = r.Race(Entrant{Command: c, Result: &result})
	return result, err
}

// MeasureChange is Measure for a command that adds to [Store].
func (r *Rig) MeasureChange(c Command) (result Result, err error) {
	err = r.Race(Entrant{Command: c, Changes: true, Result: &result})
	return result, err
}

// Race runs each command once for its memory and output, which also warms the
// caches, and then many times for its median times. One long run serves for both.
// The commands take turns, so that a slow spell of the machine falls on all alike.
func (r *Rig) Race(entrants ...Entrant) error {
	const long, budget, turn, fewestRounds = 8 * time.Second, 3 * time.Second, 200 * time.Millisecond, 3
	restore := func() error { return nil }
	if slices.ContainsFunc(entrants, func(e Entrant) bool { return e.Changes }) {
		restore = r.keepStore()
	}
	run := func(e Entrant, how func(Command) (Result, error)) (Result, error) {
		if e.Changes {
			if err := restore(); err != nil {
				return Result{}, err
			}
		}
		return how(e.Command)
	}
	var quick []Entrant
	for _, e := range entrants {
		start := time.Now()
		var err error
		if *e.Result, err = run(e, r.Watch); err != nil {
			return err
		}
		if time.Since(start) <= long {
			quick = append(quick, e)
		}
	}
	times, cpu := make([][]time.Duration, len(quick)), make([][]time.Duration, len(quick))
	end := time.Now().Add(budget * time.Duration(len(quick)))
	for round := 0; round < fewestRounds || time.Now().Before(end); round++ {
		for i, e := range quick {
			for start := time.Now(); time.Since(start) < turn; {
				again, err := run(e, r.once)
				if err != nil {
					return err
				}
				times[i], cpu[i] = append(times[i], again.Time), append(cpu[i], again.CPU)
			}
		}
	}
	for i, e := range quick {
		e.Result.Time, e.Result.CPU = median(times[i]), median(cpu[i])
	}
	return nil
}

// keepStore returns a function that makes [Store] what it is now, on the disk too.
func (r *Rig) keepStore() (restore func() error) {
	before, readErr := os.ReadFile(r.Path(Store))
	return func() error {
		if errors.Is(readErr, fs.ErrNotExist) {
			return os.RemoveAll(r.Path(Store))
		} else if readErr != nil {
			return readErr
		}
		file, err := os.Create(r.Path(Store))
		if err != nil {
			return err
		}
		_, err = file.Write(before)
		return errors.Join(err, file.Sync(), file.Close())
	}
}

func median(times []time.Duration) time.Duration {
	slices.Sort(times)
	return (times[(len(times)-1)/2] + times[len(times)/2]) / 2
}
