package project

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/infer"
	"github.com/grnq/grnq/infer/methods"
)

// record completes a prepared run with its name and its provenance.
func (p *plan) record(run *grnq.Run, group seriesGroup) error {
	run.Version, run.Inputs, run.Priors, run.References = grnq.Version, p.inputs, p.priors, p.references
	run.Preprocessing = slices.Concat(p.notices, group.notices, run.Preprocessing)
	run.Unmeasured = run.Unmeasured || len(run.Datasets()) < len(p.datasets) // it may have another's names for genes
	run.Note, run.Weight = p.settings.Note, p.settings.Weight
	series, settings, name := group.series, p.settings.recorded(p.data.Unit), p.settings.Name
	if p.replaces == nil && name != "" && (len(p.groups) > 1 || p.settings.By != "") {
		name += "-" + group.title(run)
	}
	run.Name = cmp.Or(name, p.defaultName(run, group, settings))
	run.Command = append(grnq.Command{"infer", run.Method}.
		With(grnq.SettingDataset, p.datasets...).
		With(grnq.SettingName, name).
		With(grnq.SettingSeries, strings.Join(slices.Sorted(slices.Values(series)), ",")), settings...)
	if p.settings.MaxRules > infer.DefaultMaxRules {
		run.Command = run.Command.With(infer.SettingMaxRules, strconv.FormatInt(p.settings.MaxRules, 10))
	}
	request := p.request
	request.Value = group.value
	return request.attachTo(run)
}

// defaultName joins the method, the dataset and, unless all are used, the series.
// If any setting is not the default, the start of the run's fingerprint follows.
// It does not look at the store, so that all shards of a run agree on it.
func (p *plan) defaultName(run *grnq.Run, group seriesGroup, settings []string) string {
	parts := []string{run.Method, plainWord(p.data.Name)}
	if p.settings.By != "" || len(group.series)+group.steady < len(p.data.Series)+p.unread {
		parts = append(parts, group.title(run))
	}
	if fresh, err := methods.New(run.Method); err == nil {
		defaults := NewInferSettings("", fresh)
		if slices.Equal(settings, defaults.recorded(p.data.Unit)) {
			return strings.Join(parts, "-")
		}
	}
	return strings.Join(append(parts, run.Fingerprint().String()[:6]), "-")
}

// title stands for a group in its run's name. Without a value to go by, it names
// a few series, or counts many and gives their step.
func (g seriesGroup) title(run *grnq.Run) string {
	const mostNamed = 3
	if g.label != "" {
		return g.label
	}
	series := g.series
	if len(series) > mostNamed {
		return plainWord(fmt.Sprintf("%dseries-%s", len(series), strings.ReplaceAll(run.Unit.Format(run.Step), " ", "")))
	}
	return plainWord(strings.Join(slices.Sorted(slices.Values(series)), "-"))
}

// plainWord shortens text to something that needs no quotes in a query or a shell.
func plainWord(text string) string {
	const longest = 40
	word := strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !isPlain(r) }), "_")
	if word == "" {
		return "x"
	}
	return word[:min(len(word), longest)]
}

func isPlain(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || strings.ContainsRune("._-", r)
}
