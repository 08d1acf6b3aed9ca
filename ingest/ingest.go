// Package ingest turns the files that biologists have into grnq's types.
//
// [Dataset] reads expression data in any of the [Formats] and works out its
// series, times and scale. Other functions read gene names, reference networks,
// GO terms and the output of other tools. Each takes a [File], which may be
// gzipped, and whose content decides its format. An error names the file, the
// line and the cause. Errors and notes name options as [grnq.Advice] does.
//
// The package knows no store and no name table: genes keep the names that the
// file gives them.
package ingest

import (
	"github.com/grnq/grnq"
	"github.com/grnq/grnq/ingest/internal/design"
	"github.com/grnq/grnq/ingest/internal/edges"
	"github.com/grnq/grnq/ingest/internal/expr"
	"github.com/grnq/grnq/ingest/internal/input"
	"github.com/grnq/grnq/ingest/internal/names"
	"github.com/grnq/grnq/ingest/internal/ontology"
	"github.com/grnq/grnq/internal/tabular"
)

// File is a path, "-" for standard input, or an [Input].
type File interface{ string | Input }

// Input is an io.Reader with a Name for messages.
type Input = input.File

type (
	// Reading says how a file of names, edges or annotations was understood.
	Reading = input.Reading
	// Options holds what the files of a dataset do not say: its Name, and if need
	// be its Samples or Times, Unit, Layout and Scale. [expr.Options] has them all.
	Options = expr.Options
	// Combine is a rule for making one gene of several rows.
	Combine = expr.Combine
	// Report says what [Dataset] made of its files.
	Report = expr.Report
	// Draft is the sample sheet in a [Report].
	Draft = design.Draft
	// ReferenceOptions settles what a file of curated edges leaves open: its
	// [EdgeLayout], and the Kind of edges that state none.
	ReferenceOptions = edges.ReferenceOptions
	// EdgeOptions says how to read another tool's edges: their [EdgeLayout], and
	// Signed, MinScore, Step and Progress, as [edges.EdgeOptions] explains.
	EdgeOptions = edges.EdgeOptions
	// EdgeLayout gives the Sheet, Columns or Rows of a file of edges.
	EdgeLayout = edges.EdgeLayout
	// ColumnsError is the fault of a table of edges that can be read in several
	// ways. Each of its Choices settles it, once given to EdgeLayout.Columns.Set.
	ColumnsError = edges.ColumnsError
	// ColumnChoice is one of those ways.
	ColumnChoice = edges.Choice
	// Imported sums up what [Edges] read.
	Imported = edges.Imported
	// Label states that one gene does or does not regulate another.
	Label = edges.Label
)

// The values of [Combine] and of EdgeLayout.Rows, and the default of Options.Bins.
const (
	CombineMean   = expr.CombineMean
	CombineMedian = expr.CombineMedian
	CombineSum    = expr.CombineSum
	CombineMax    = expr.CombineMax
	TargetRows    = edges.TargetRows
	RegulatorRows = edges.RegulatorRows
	DefaultBins   = design.DefaultBins
)

// Faults that a caller can act on, found with [errors.Is].
var (
	ErrUnclear      = design.ErrUnclear     // the design is in doubt: settle the marked cells of Report.Samples, and give it as Options.Samples
	ErrNoTimes      = design.ErrNoTimes     // the ErrUnclear of samples that form no time course
	ErrMeasurements = edges.ErrMeasurements // a matrix is for [Dataset] or [Edges], not [Reference]
	ErrManyEdges    = edges.ErrManyEdges    // a list may be for [Edges], not [Reference]
	ErrMarkup       = edges.ErrMarkup       // a file may be for [Reference], not [Edges]
	ErrSigned       = edges.ErrSigned       // a negative weight came late: read again with EdgeOptions.Signed
)

// Dataset reads one dataset from files of distinct names. The report says what
// was understood. With an error it lists the samples, if any were read.
func Dataset[F File](files []F, options Options) (*grnq.Dataset, Report, error) {
	inputs := make([]Input, len(files))
	for i, file := range files {
		inputs[i] = asInput(file)
	}
	return expr.Read(inputs, options)
}

// Reference reads curated edges from KGML, an edge list, SIF or a matrix.
// Repeats of an edge become one, with all of their signs and sources. The caller
// gives the reference its name.
func Reference[F File](file F, options ReferenceOptions) (grnq.Reference, Reading, error) {
	reference, reading, err := input.Read(asInput(file), options.Read)
	reference.Source = reading.Source
	return reference, reading, err
}

// Edges streams the edges of a list, of SIF or of a matrix to visit, as rules.
// The calls come one at a time and in order, but perhaps not on the caller's goroutine.
// The rule is reused once visit returns. A scored edge is a candidate and one of
// a plain list is putative, unless the file gives tiers.
func Edges[F File](file F, options EdgeOptions, visit func(target grnq.GeneIndex, rule *grnq.Rule) error) (Imported, Reading, error) {
	return input.Read(asInput(file), func(opened *tabular.File, reading *Reading) (Imported, error) {
		return options.Read(opened, reading, visit)
	})
}

// Labels reads a table of regulator, target, lag and label, with or without a
// header. The label is +1 for regulation and -1 or 0 for none. A table of three
// columns has no lags.
func Labels[F File](file F) ([]Label, grnq.Source, error) {
	labels, reading, err := input.Read(asInput(file), edges.ReadLabels)
	return labels, reading.Source, err
}

// GeneList reads the distinct names of a list of genes, in the file's order.
// The list has a gene on each line, or all of them on one. Of several columns
// it takes the one that a header calls the gene, or else the first.
func GeneList[F File](file F) ([]string, grnq.Source, error) {
	genes, reading, err := input.Read(asInput(file), names.ReadList)
	return genes, reading.Source, err
}

// Names reads a name table: SGD_features.tab, NCBI's gene_info, or a plain table
// of id, symbol and aliases.
func Names[F File](file F) (grnq.NameTable, Reading, error) {
	return input.Read(asInput(file), names.ReadTable)
}

// Annotations reads Gene Ontology knowledge: an OBO ontology, a GAF file, SGD's
// GO slim mapping, or a plain table of genes and GO ids.
func Annotations[F File](file F) (grnq.Annotations, Reading, error) {
	return input.Read(asInput(file), ontology.Read)
}

// Formats returns the names that Options.Layout takes.
func Formats() []string { return expr.Formats() }

// ParseLayout finds a name among the [Formats], in any letter case.
func ParseLayout(name string) (string, error) { return expr.ParseLayout(name) }

// ParseCombine reads mean, median, sum or max.
func ParseCombine(name string) (Combine, error) { return expr.ParseCombine(name) }

func asInput[F File](file F) Input {
	if path, ok := any(file).(string); ok {
		return Input{Name: path}
	}
	return any(file).(Input)
}
