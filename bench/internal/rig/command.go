package rig

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Store is the file that grnq uses unless a command names another.
const Store = "grnq.db"

// Command is a program and its arguments.
type Command []string

// Grnq returns a grnq command: the words of line, then more arguments as they are.
func Grnq(line string, more ...string) Command {
	return slices.Concat(Command{filepath.FromSlash("../grnq")}, strings.Fields(line), more)
}

// On confines the command and all its threads to a list of processors, such as "0,1".
func (c Command) On(processors string) Command {
	return slices.Concat(Command{"taskset", "-c", processors}, c)
}

// Result is what a command cost, and what it printed.
type Result struct {
	// Time is the whole process's wall time, unless the program timed a part of
	// its work and wrote "seconds N" as a line of standard error.
	Time   time.Duration
	CPU    time.Duration // of the whole process, user and system
	Memory int64         // its peak resident bytes
	Output string
}

// Do runs commands for their effect.
func (r *Rig) Do(commands ...Command) error {
	for _, c := range commands {
		if _, err := r.once(c); err != nil {
			return err
		}
	}
	return nil
}

// Output runs a command and returns its standard output.
func (r *Rig) Output(c Command) (string, error) {
	result, err := r.once(c)
	return result.Output, err
}

// Watch runs a command once, under GNU time. Started from here, it would be
// credited with at least this process's own peak memory.
func (r *Rig) Watch(c Command) (Result, error) {
	result, err := r.once(slices.Concat(Command{"time", "--format=%M", "--output=peak.txt"}, c))
	if err != nil {
		return result, err
	}
	peak, err := os.ReadFile(r.Path("peak.txt"))
	if err != nil {
		return result, err
	}
	kibibytes, err := strconv.ParseInt(string(bytes.TrimSpace(peak)), 10, 64)
	result.Memory = kibibytes << 10
	return result, err
}

func (r *Rig) process(c Command) *exec.Cmd {
	process := exec.CommandContext(r.ctx, c[0], c[1:]...)
	process.Dir = r.dir
	// Either OpenBLAS setting would keep NumPy from this processor's best kernels.
	process.Env = append(slices.DeleteFunc(os.Environ(), func(setting string) bool {
		return strings.HasPrefix(setting, "OPENBLAS_CORETYPE=") || strings.HasPrefix(setting, "OPENBLAS_L2_SIZE=")
	}), "GRNQ_DB="+Store)
	return process
}

func (r *Rig) once(c Command) (Result, error) {
	var stdout, stderr strings.Builder
	process := r.process(c)
	process.Stdout, process.Stderr = &stdout, &stderr
	start := time.Now()
	if err := process.Run(); err != nil {
		return Result{}, fmt.Errorf("%s: %w\n%s", strings.Join(c, " "), cmp.Or(r.ctx.Err(), err), stderr.String())
	}
	state := process.ProcessState
	result := Result{Time: time.Since(start), CPU: state.UserTime() + state.SystemTime(), Output: stdout.String()}
	for line := range strings.Lines(stderr.String()) {
		var seconds float64
		if _, err := fmt.Sscanf(line, "seconds %g", &seconds); err == nil {
			result.Time = time.Duration(seconds * float64(time.Second))
		}
	}
	return result, nil
}
