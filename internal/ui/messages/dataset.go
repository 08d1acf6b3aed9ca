package messages

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/ingest"
	"github.com/grnq/grnq/internal/text"
	"github.com/grnq/grnq/internal/ui/describe"
	"github.com/grnq/grnq/project"
	"github.com/grnq/grnq/store"
)

// Dataset writes what was understood to out, and says what was added.
func (p Printer) Dataset(r project.IngestReport, out io.Writer) error {
	err := p.Understood(r.Dataset, r.Report, out)
	p.Say("%s dataset %s: %s, %s", addedOrReplaced(r.Replacement), r.Dataset.Name, text.Count(len(r.Dataset.Genes), "gene"), text.Count(len(r.Dataset.Series), "series"))
	if r.Match.Held != 0 {
		p.match(r.Match)
	}
	if unknown := r.UnknownPerturbed; len(unknown) > 0 {
		p.Say("warning: perturbed, but no gene that the store knows: %s; correct the sheet and add --replace, or load 'grnq names'",
			text.Some(unknown, namesShown))
	}
	p.sameData(r.Same)
	p.replacement(r.Replacement)
	return err
}

func (p Printer) sameData(list []store.SameData) {
	for _, same := range list[:min(len(list), namesShown)] {
		p.Say("series %s holds the same data as %s, so it counts as the same experiment", same.Series, text.Some(same.Others, namesShown))
	}
	if more := len(list) - namesShown; more > 0 {
		p.Say("  and likewise %d more series", more)
	}
	if len(list) > 0 {
		p.Say("  if they are separate experiments, give each its own name: grnq tag series DATASET/SERIES experiment=NAME")
	}
}

// Understood writes how a dataset was read to out, and says the report's notes.
func (p Printer) Understood(d *grnq.Dataset, report ingest.Report, out io.Writer) error {
	var facts describe.Facts
	add := func(label, template string, args ...any) {
		facts = append(facts, describe.Fact{Label: label, Text: Spell(grnq.Advise(template, args...))})
	}
	var origins []string
	for _, t := range report.Tables {
		add("read", "%s: %s", t.Name, t.Format)
		if origin := Spell(t.Genes); !slices.Contains(origins, origin) {
			origins = append(origins, origin)
		}
	}
	add("genes", "%d, named by %s: %s", len(d.Genes), strings.Join(origins, " and "), text.Some(d.Genes, 3))
	add("scale", "%s", d.Scale)
	if len(d.Courses()) > 0 {
		add("times", "from %s", report.TimesFrom)
	}
	if len(d.Tags) > 0 {
		add("tags", "%s", d.Tags)
	}
	for i := range d.Series {
		s, perturbed := &d.Series[i], []grnq.Perturbation(nil)
		for j := range s.Samples {
			perturbed = append(perturbed, s.PerturbedIn(j)...)
		}
		add("series", "%s%s", describeSeries(s, d.Unit, report.Missing[i]), describe.Design(perturbed, s.Tags))
	}
	if err := facts.Write(out); err != nil {
		return err
	}
	for _, note := range report.Notes {
		p.Say("note: %s", note)
	}
	return nil
}

func describeSeries(s *grnq.Series, unit grnq.Unit, missing int) string {
	times := grnq.Times(s.Samples)
	line := fmt.Sprintf("%s: %s (%s)", s.Name, text.Count(len(times), "point"), strings.TrimSpace(listTimes(times, unit)+" "+unit.String()))
	if s.Steady {
		line = s.Name + ": " + text.Count(len(s.Samples), "steady-state sample")
	} else if len(s.Samples) > len(times) {
		line += " in " + text.Count(len(s.Samples), "sample")
	}
	if missing > 0 {
		line += ", " + text.Count(missing, "missing value")
	}
	return line
}

// listTimes writes times as --times reads them, with dots for an even stretch.
func listTimes(times []float64, unit grnq.Unit) string {
	const shortestStretch, mostItems = 7, 30
	number := func(t float64) string { return strings.TrimSuffix(unit.Format(t), " "+unit.String()) }
	var items []string
	for i := 0; i < len(times); i++ {
		items = append(items, number(times[i]))
		end := i
		for i > 0 && end+1 < len(times) && grnq.RoundTime(times[end+1]-times[end]) == grnq.RoundTime(times[i]-times[i-1]) {
			end++
		}
		if end-i+2 >= shortestStretch {
			items, i = append(items, "...", number(times[end])), end
		}
	}
	return text.Some(items, mostItems)
}
