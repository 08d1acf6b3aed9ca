package project

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/ingest"
	"github.com/grnq/grnq/internal/tabular"
	"github.com/grnq/grnq/store"
)

const settingMethod, settingMinScore, settingTop, settingColumns grnq.Setting = "method", "min-score", "top", "columns"

// ImportRequest says how to read another tool's edges, and where they came from.
type ImportRequest struct {
	ingest.EdgeOptions

	Name    string
	Method  string   // the tool's name
	Dataset string   // that the tool was run on; may be empty
	Series  []string // of the dataset; by default all
	// Regulators lists those that the tool tried, each item as names or the path of a
	// file of them. By default they are those of the file.
	Regulators []string
	Prior      string   // a stored reference whose edges the tool was given
	Top        int64    // how many of the best edges are at least putative
	Weight     *float64 // in a consensus; nil leaves it to grnq
}

// ImportReport is an imported run, and how its file was understood.
type ImportReport struct {
	ingest.Reading
	Rows    int64
	Run     store.RunListing
	Extent  store.Extent
	Match   Match
	Skipped []string // listed regulators that neither the file nor the dataset has
}

// Import stores another tool's edges as a run. If the store holds an identical
// run, it only gives that the weight, and returns a [*store.DuplicateError].
func (p *Project) Import(ctx context.Context, file ingest.Input, request ImportRequest) (r ImportReport, err error) {
	switch request.Method = strings.TrimSpace(request.Method); {
	case request.Method == "" || strings.ContainsFunc(request.Method, unicode.IsControl):
		return r, wrongRequest("%s needs the name of the tool, such as genie3", settingMethod)
	case request.MinScore != nil && grnq.IsUnknown(*request.MinScore):
		return r, wrongRequest("%s needs a number", settingMinScore)
	case len(request.Series) > 0 && request.Dataset == "":
		return r, wrongRequest("%s needs %s", grnq.SettingSeries, grnq.SettingDataset)
	}
	if err := checkWeight(request.Weight); err != nil {
		return r, err
	}
	before, err := p.store.SnapshotOrEmpty(ctx)
	if err != nil {
		return r, err
	}
	// Under the name of an earlier import, only the whole file shows a repeat.
	if earlier, err := before.Run(request.Name); err != nil || !earlier.Imported {
		if err := before.CheckRunName(request.Name); err != nil {
			return r, err
		}
	}
	job := importer{ImportRequest: request, file: file, genes: before.Genes()}
	if err := cmp.Or(job.findData(before), job.readLists(before)); err != nil {
		return r, err
	}
	if r, err = job.addTo(ctx, p); errors.Is(err, ingest.ErrSigned) && canReread(file) {
		job.Signed = true
		return job.addTo(ctx, p)
	}
	return r, err
}

func canReread(file ingest.Input) bool {
	info, err := os.Stat(file.Name)
	return file.Reader == nil && file.Name != tabular.Stdin && err == nil && info.Mode().IsRegular()
}

// importer is a request, with what the store knows of it.
type importer struct {
	ImportRequest
	file     ingest.Input
	genes    *grnq.Catalog
	data     grnq.RunInfo  // the dataset, series, unit and common step that the tool was given, if any
	measured []string      // that dataset's genes
	rows     []grnq.GeneID // their identities
	listed   []string      // the names in Regulators
	prior    *grnq.Reference
	aided    []*store.Run // the stored runs that were given pairs
}

func (m *importer) findData(snap *store.Snapshot) error {
	if m.Dataset == "" {
		return nil
	}
	dataset, err := snap.DatasetListing(m.Dataset)
	if err != nil {
		return err
	}
	names, chosen := make([]string, len(dataset.Series)), map[int]bool{}
	for i, series := range dataset.Series {
		names[i] = series.Name
	}
	for _, name := range m.Series {
		i, err := grnq.Find("series", name, names)
		if err != nil {
			return err
		}
		chosen[i] = true
	}
	m.data = grnq.RunInfo{Dataset: dataset.Name, Unit: dataset.Unit}
	var steps []float64
	for i, series := range dataset.Series {
		if len(chosen) == 0 || chosen[i] {
			m.data.Series, steps = append(m.data.Series, series.SeriesRef), append(steps, series.Step)
		}
	}
	if steps = slices.Compact(steps); len(steps) == 1 {
		m.data.Step = steps[0]
	}
	if m.measured, err = snap.DatasetGenes(dataset.Name); err == nil {
		m.rows, err = m.genes.ResolveAll(m.measured)
	}
	return err
}

func (m *importer) addTo(ctx context.Context, p *Project) (r ImportReport, err error) {
	const checkEvery = 1 << 14
	rules, added := p.store.NewRules(), 0
	defer func() { err = errors.Join(err, rules.Close()) }()
	m.Same, m.Known = m.sameGene(), ownNames(m.genes, m.measured)
	regulating, sample := map[grnq.GeneIndex]bool{}, pairSample{}
	var regulated []bool // by gene
	edges, reading, err := ingest.Edges(m.file, m.EdgeOptions, func(target grnq.GeneIndex, rule *grnq.Rule) error {
		if added++; added%checkEvery == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if m.listed != nil {
			for _, condition := range rule.Conditions {
				regulating[condition.Regulator] = true
			}
		}
		for int(target) >= len(regulated) {
			regulated = append(regulated, false)
		}
		regulated[target] = true
		sample.add(target, rule)
		return rules.Add(target, rule)
	})
	if err != nil {
		return r, err
	}
	if !edges.Scored && (m.Top > 0 || m.MinScore != nil) {
		return r, grnq.Advise("%s has no scores for %s or %s to go by; leave those out, or name the column with %s score=N",
			m.file.Name, settingTop, settingMinScore, settingColumns)
	}
	r = ImportReport{Reading: reading, Rows: edges.Rows, Match: matchGenes(m.genes, 0, slices.Chunk(edges.Genes, 1))}
	tried := make([]bool, len(edges.Genes))
	for _, gene := range edges.Regulators {
		tried[gene] = true
	}
	r.Match.countEnds(edges.Genes, tried, regulated)
	origins, err := m.origins(sample, edges.Genes, edges.Rows)
	if err != nil {
		return r, err
	}
	imported := &grnq.Run{RunInfo: m.info(&edges, reading, origins)}
	if imported.Tested, r.Skipped, err = m.tested(&edges, regulating, origins); err != nil {
		return r, err
	}
	r.Run, err = p.store.AddRun(ctx, imported, rules)
	if held, ok := errors.AsType[*store.DuplicateError](err); ok && m.Weight != nil {
		err = cmp.Or(p.store.Remark(ctx, held.Name, func(said *grnq.Remarks) { said.Weight = m.Weight }), err)
	}
	snap, err := p.after(ctx, err)
	if err != nil {
		return r, err
	}
	run, err := snap.Run(r.Run.Name)
	if err == nil {
		r.Extent, err = run.Extent()
	}
	return r, err
}

// identify finds the gene that a name in the file will be: a row of the dataset,
// or else a gene that the store has from more than a reference.
func (m *importer) identify(name string) (grnq.GeneID, bool) {
	if row, found := slices.BinarySearch(m.measured, name); found {
		return m.rows[row], true
	}
	gene, ok := m.genes.Resolve(name)
	return gene, ok && m.genes.In(gene, knownPlaces)
}

// sameGene gives every spelling of a gene the name that the file first had for
// it, so that a pair spelled two ways is ranked and counted once.
func (m *importer) sameGene() func(name string) string {
	first := map[grnq.GeneID]string{}
	return func(name string) string {
		gene, ok := m.identify(name)
		if !ok {
			return name
		}
		first[gene] = cmp.Or(first[gene], name)
		return first[gene]
	}
}

func (m *importer) info(edges *ingest.Imported, reading ingest.Reading, origins []*store.Run) grnq.RunInfo {
	info := grnq.RunInfo{
		Name: m.Name, Method: m.Method, Dataset: m.data.Dataset, Series: m.data.Series,
		MinLag: edges.MinLag, MaxLag: edges.MaxLag, Unit: m.data.Unit, Step: m.data.Step,
		Version: grnq.Version, Inputs: []grnq.Source{reading.Source}, Imported: true,
		Grading: grnq.Grading{Top: m.Top}, Remarks: grnq.Remarks{Weight: m.Weight},
	}
	for _, note := range append([]*grnq.Advice{grnq.Advise("read as %s: %s", reading.Format, reading.Layout)}, reading.Notes...) {
		info.Notes = append(info.Notes, note.Recorded())
	}
	if step := cmp.Or(m.Step, edges.Step); step > 0 {
		info.Step, info.Unit = step, cmp.Or(info.Unit, grnq.Minute)
	} else if edges.MixedSteps || edges.MaxLag == grnq.UnknownLag {
		info.Step = 0
	}
	if len(edges.Given) > 0 {
		info.Priors = []string{reading.Source.File}
	}
	if m.prior != nil {
		info.Priors = append(info.Priors, m.prior.Name)
	}
	for _, run := range origins {
		info.Priors = append(info.Priors, "run "+run.Name)
	}
	m.record(&info, edges.Signed)
	return info
}

// record gives a run its settings, and the command that repeats it in whichever store.
func (m *importer) record(run *grnq.RunInfo, signed bool) {
	command := grnq.Command{"import", m.file.Name}.With(grnq.SettingName, m.Name).With(settingMethod, m.Method).With(grnq.SettingDataset, run.Dataset)
	for _, name := range m.Series {
		if strings.ContainsAny(name, `,"`) { // each value is a row of CSV
			name = `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
		}
		command = command.With(grnq.SettingSeries, name)
	}
	for _, item := range m.Regulators {
		command = command.With(settingRegulators, item)
	}
	command = command.With(grnq.SettingPrior, m.Prior)
	if m.Step > 0 {
		command = command.With("step", strconv.FormatFloat(m.Step, 'f', -1, 64)+grnq.Minute.String())
	}
	set := func(setting grnq.Setting, value string) {
		if value != "" {
			run.Params, command = append(run.Params, grnq.Param{Name: string(setting), Value: value}), command.With(setting, value)
		}
	}
	set(settingColumns, m.Columns.String())
	set("rows", m.Rows.String())
	set("sheet", m.Sheet)
	if m.MinScore != nil {
		set(settingMinScore, strconv.FormatFloat(*m.MinScore, 'g', -1, 64))
	}
	if m.Top > 0 {
		set(settingTop, strconv.FormatInt(m.Top, 10))
	}
	if signed {
		run.Params, command = append(run.Params, grnq.Param{Name: "signed", Value: "true"}), command.WithSwitch("signed")
	}
	run.Command = command
}
