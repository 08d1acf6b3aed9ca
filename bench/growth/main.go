// Command growth measures each method with ten times the regulators, and kinetic with
// more points; or grnq with -big at the largest sizes that it is meant for, or with
// -years in stores that hold few items and many. See docs/speed.md.
package main

import (
	"flag"
	"fmt"
	"os"

	"github.com/grnq/grnq/bench/internal/rig"
)

func main() {
	big := flag.Bool("big", false, "measure the big cases instead, which need 15 GB of disk")
	years := flag.Bool("years", false, "measure instead how costs follow the number of items in a store")
	rows := flag.String("rows", "", "the `list` of rows to measure: "+rig.Names(tenfoldJobs())+"; with -big, "+rig.Names(bigJobs())+
		"; with -years, "+rig.Names(yearsJobs()))
	keep := flag.String("keep", "", "leave the inputs and stores under this `folder`")
	flag.Parse()
	var err error
	switch {
	case *big:
		err = rig.Report(bigJobs(), *rows, *keep, nil, "Work", "Time", "Peak memory", "Against")
	case *years:
		err = rig.Report(yearsJobs(), *rows, *keep, nil, "Work", "CPU time", "Peak memory", "They grow")
	default:
		err = rig.Report(tenfoldJobs(), *rows, *keep, nil, "Work", "Time", "Peak memory", "Job grows", "Time grows", "Memory grows")
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "growth:", err)
		os.Exit(1)
	}
}
