package project

import (
	"context"
	"fmt"
	"slices"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/infer"
	"github.com/grnq/grnq/store"
)

// plan is the settings of a call, with every name resolved against the store.
type plan struct {
	settings InferSettings
	store    *store.Store
	snap     *store.Snapshot
	datasets []string
	data     *grnq.Dataset // all of them as one
	unread   int           // series that are left out of data, as no run needs them
	ids      []grnq.GeneID // by the dataset's row
	rows     [][]string    // the dataset's names, by identity

	options  infer.Options // in the dataset's own names
	groups   []seriesGroup // one for each run
	request  request
	replaces *grnq.RunInfo // in a rerun

	inputs     []grnq.Source
	priors     []string
	references []grnq.ReferenceRef
	notices    []string
}

func newPlan(ctx context.Context, s *store.Store, settings InferSettings, kept request) (p *plan, err error) {
	if err := settings.check(); err != nil {
		return nil, err
	}
	p = &plan{settings: settings, store: s, options: settings.Options, request: kept}
	if p.snap, err = s.Snapshot(ctx); err != nil {
		return nil, err
	}
	for _, step := range []func() error{p.readData, p.indexGenes, p.resolveGenes, p.resolveKnown, p.resolveSeries} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (p *plan) resolveGenes() (err error) {
	if p.options.Genes, err = p.geneList(infer.SettingGenes, p.settings.Genes); err != nil {
		return err
	}
	if p.options.Regulators, err = p.geneList(infer.SettingRegulators, p.settings.Regulators); err != nil {
		return err
	}
	if p.options.Targets, err = p.geneList(infer.SettingTargets, p.settings.Targets); err != nil || p.settings.RegulatorsFrom == "" {
		return err
	}
	return p.addRegulatorsOf(p.settings.RegulatorsFrom)
}

// addRegulatorsOf takes the measured regulators of a reference's directed edges.
func (p *plan) addRegulatorsOf(reference string) error {
	ref, err := p.readReference(reference)
	if err != nil {
		return err
	}
	var names []string
	for _, edge := range ref.Edges {
		if !edge.Undirected {
			names = append(names, edge.Regulator)
		}
	}
	if names == nil {
		return fmt.Errorf("reference %s has no directed edge, so it names no regulator", ref.Name)
	}
	slices.Sort(names)
	rows, err := p.measured(slices.Compact(names), "regulators of "+ref.Name, p.storedRows)
	p.options.Regulators, p.settings.RegulatorsFrom = append(p.options.Regulators, rows...), ref.Name
	return err
}

func (p *plan) resolveKnown() error {
	if p.settings.Labels != "" {
		if err := p.readLabels(p.settings.Labels); err != nil {
			return grnq.Advise("%s: %w", infer.SettingLabels, err)
		}
	}
	for _, name := range []string{p.settings.LabelsFrom, p.settings.Prior} {
		if name == "" {
			continue
		}
		ref, stated, err := p.reference(name)
		if err != nil {
			return err
		}
		p.options.Known = append(p.options.Known, stated...)
		p.addPrior(ref.Name, ref.Source)
	}
	if p.settings.FittedOn == "" {
		return nil
	}
	ref, stated, err := p.reference(p.settings.FittedOn)
	if err == nil {
		p.fittedOn(ref, stated)
	}
	return err
}

func (p *plan) fittedOn(ref *grnq.Reference, stated []infer.Statement) {
	for _, s := range stated {
		if s.Regulates {
			p.options.Fitted = append(p.options.Fitted, s.NamedPair)
		}
	}
	p.settings.FittedOn = ref.Name
	p.addPrior(ref.Name, ref.Source)
}

func (p *plan) readLabels(path string) error {
	if p.request.Labels == nil {
		if err := p.request.readLabels(path); err != nil {
			return err
		}
	}
	labels, source := p.request.Labels, p.request.LabelsSource
	var names []string
	for _, label := range labels {
		names = append(names, label.Regulator, label.Target)
	}
	if err := p.checkUnambiguous(names); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	absent := 0
	for _, label := range labels {
		ends := [2][]string{p.rowsOf(label.Regulator), p.rowsOf(label.Target)}
		if ends[0] == nil || ends[1] == nil {
			absent++
		}
		p.options.Known = appendStatements(p.options.Known, ends[0], ends[1], infer.Statement{Lag: label.Lag, Regulates: label.Regulates})
	}
	if absent == len(labels) {
		return p.withNamesHint(fmt.Errorf("no label in %s has both its genes in dataset %s", path, p.data.Name))
	}
	if absent > 0 {
		p.notices = append(p.notices, fmt.Sprintf("%d of the %d labels in %s skipped, as a gene is not in the dataset", absent, len(labels), source.File))
	}
	p.addPrior(source.File, source)
	return nil
}

// reference reads a stored reference, and puts what it states in the dataset's
// own names. An undirected edge counts both ways.
func (p *plan) reference(name string) (*grnq.Reference, []infer.Statement, error) {
	ref, err := p.readReference(name)
	if err != nil {
		return nil, nil, err
	}
	var stated []infer.Statement
	for _, edge := range ref.Edges {
		from, to := p.storedRows(edge.Regulator), p.storedRows(edge.Target)
		s := infer.Statement{Lag: grnq.UnknownLag, Sign: edge.Sign, Regulates: true}
		if stated = appendStatements(stated, from, to, s); edge.Undirected {
			stated = appendStatements(stated, to, from, s)
		}
	}
	if stated == nil {
		return nil, nil, p.withNamesHint(fmt.Errorf("no edge of reference %s has both its genes in dataset %s", ref.Name, p.data.Name))
	}
	for _, pair := range ref.NonEdges {
		stated = appendStatements(stated, p.storedRows(pair.Regulator), p.storedRows(pair.Target), infer.Statement{Lag: grnq.UnknownLag})
	}
	return ref, stated, nil
}

// readReference reads a stored reference, and notes that the runs rest on it.
func (p *plan) readReference(name string) (*grnq.Reference, error) {
	ref, err := p.snap.Reference(name)
	if err != nil {
		return nil, err
	}
	for _, listed := range p.snap.References() {
		if read := listed.Ref(); listed.Name == ref.Name && !slices.Contains(p.references, read) {
			p.references = append(p.references, read)
		}
	}
	return ref, nil
}

// storedRows returns the dataset's names for a gene as a reference spells it.
func (p *plan) storedRows(name string) []string {
	if id, ok := p.snap.Genes().Resolve(name); ok {
		return p.rows[id]
	}
	return nil
}

func appendStatements(list []infer.Statement, regulators, targets []string, s infer.Statement) []infer.Statement {
	for _, s.Regulator = range regulators {
		for _, s.Target = range targets {
			list = append(list, s)
		}
	}
	return list
}

func (p *plan) addInput(source grnq.Source) {
	if source != (grnq.Source{}) && !slices.Contains(p.inputs, source) {
		p.inputs = append(p.inputs, source)
	}
}

func (p *plan) addPrior(name string, source grnq.Source) {
	if !slices.Contains(p.priors, name) {
		p.priors = append(p.priors, name)
	}
	p.addInput(source)
}
