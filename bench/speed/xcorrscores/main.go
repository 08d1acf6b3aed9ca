// Command xcorrscores times xcorr's scores alone, from a dataset in memory. For
// each target it prints the best score, the least one kept, and their sum.
package main

import (
	"bufio"
	"context"
	"fmt"
	"log"
	"os"
	"runtime"
	"time"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/infer"
	"github.com/grnq/grnq/infer/xcorr"
	"github.com/grnq/grnq/ingest"
)

func main() {
	if err := run(context.Background(), os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, files []string) error {
	// As in grnq itself, a small heap is spared its many garbage collections.
	defer runtime.KeepAlive(make([]byte, 24<<20))
	data, _, err := ingest.Dataset(files, ingest.Options{Name: "genome"})
	if err != nil {
		return err
	}
	start, method := time.Now(), xcorr.New()
	job, err := infer.Prepare(ctx, data, method, infer.Defaults(method))
	if err != nil {
		return err
	}
	model, err := method.Scores(ctx, job.Input)
	if err != nil {
		return err
	}
	type digest struct{ best, least, sum float64 }
	in := job.Input
	digests := make([]digest, len(in.Genes))
	err = infer.Each(ctx, model, in.Targets, in.Threads, func(found grnq.TargetRules) error {
		d := digest{least: 1}
		for i := range found.Rules {
			score := found.Rules[i].Score
			d = digest{max(d.best, score), min(d.least, score), d.sum + score}
		}
		digests[found.Target] = d
		model.(infer.Recycler).Recycle(found.Rules)
		return nil
	})
	if err != nil {
		return err
	}
	fmt.Fprintln(os.Stderr, "seconds", time.Since(start).Seconds())
	out := bufio.NewWriter(os.Stdout)
	for gene, d := range digests {
		fmt.Fprintf(out, "%s\t%g\t%g\t%g\n", in.Genes[gene], d.best, d.least, d.sum)
	}
	return out.Flush()
}
