package report

import (
	"slices"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/result"
)

// plotFigures draws those of the config's plots that have a point to show.
func plotFigures(f *result.Folder) []figure {
	var figures []figure
	for _, p := range f.Config.Plots {
		if t := trendOf(f, p); len(t.Panels) > 0 {
			figures = append(figures, t.figure())
		}
	}
	return figures
}

func trendOf(f *result.Folder, p config.Plot) Trend {
	t := Trend{Name: "plot-" + p.ID, Heading: plain(p.Title), Caption: measureLine(f)}
	for _, d := range f.Config.Datasets {
		if panel, ok := (subject{f, d}).plotPanel(p); ok {
			t.Panels = append(t.Panels, panel)
		}
	}
	return t
}

// plotPanel has the series whose methods all run on the data set.
func (s subject) plotPanel(p config.Plot) (panel TrendPanel, anyPoint bool) {
	panel = TrendPanel{Title: nameOf(s.dataset) + caveats(s.Folder, s.dataset), XLabel: plain(p.XLabel), YLabel: measureTitle(s.Config)}
	for _, series := range p.Series {
		if s.Config.Absent(s.dataset.ID, series.Methods()...) != "" {
			continue
		}
		line := TrendSeries{Label: series.Label}
		for _, point := range series.Points {
			if !slices.Contains(panel.Settings, point.X) {
				panel.Settings = append(panel.Settings, point.X)
			}
			line.Points = append(line.Points, make([]result.Sample, len(panel.Settings)-len(line.Points))...)
			sample := s.plotted(point.Method)
			line.Points[slices.Index(panel.Settings, point.X)], anyPoint = sample, anyPoint || sample.N > 0
		}
		panel.Series = append(panel.Series, line)
	}
	for _, m := range s.Config.Methods {
		if sample := s.plotted(m.ID); slices.Contains(p.References, m.ID) && sample.N > 0 {
			panel.Series = append(panel.Series, TrendSeries{Label: m.Label, Points: []result.Sample{sample}, Flat: true})
		}
	}
	return panel, anyPoint
}

// plotted leaves a gap for a cell with a failed run: the survivors are no fair sample.
func (s subject) plotted(method string) result.Sample {
	r, ok := s.Main(s.dataset.ID, method)
	if !ok || r.Verdict == result.Failed {
		return result.Sample{}
	}
	scale := unitScale(s.Config.Published.Unit)
	return result.Sample{N: r.N, Mean: scale * r.Mean, SD: scale * r.SD}
}
