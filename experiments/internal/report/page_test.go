package report

import (
	"errors"
	"math"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/plotter"

	"github.com/highorder/highorder/experiments/internal/result"
)

const (
	phone   = 375
	awkward = `<i>&amp;|_%41 "it's" #1`
)

// claimed is the sample with a finding of each kind.
func claimed(f *result.Folder) *result.Folder {
	nan := math.NaN()
	f.Findings = []result.Finding{
		{Dataset: "basic", Text: "Gating helps.", Verdict: result.ClaimHolds, Difference: 0.07, P: 1e-5, Note: "g against e"},
		{Dataset: "basic", Text: "Depth helps.", Verdict: result.ClaimFails, Difference: -0.06, P: 0.012, Note: "c against b"},
		{Dataset: "rot", Text: "Gating helps.", Verdict: result.ClaimInconclusive, Difference: 0.001, P: 0.4},
		{Dataset: "rot", Text: "Depth helps.", Verdict: result.NotRun, Difference: nan, P: nan, Note: "b failed"},
	}
	return f
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in\n%.6000s", part, text)
		}
	}
}

// checkSound holds a page to all that every page must meet.
func checkSound(t *testing.T, v view, width int) {
	t.Helper()
	if len(v.Broken)+len(v.Outside)+len(v.LostAnchors)+v.Scripts > 0 || v.PageWidth > width {
		t.Errorf("broken images %q, loaded %q, lost anchors %q, %d scripts, %d px wide in %d",
			v.Broken, v.Outside, v.LostAnchors, v.Scripts, v.PageWidth, width)
	}
	for _, address := range v.Links {
		if u, err := url.Parse(address); err != nil || u.Scheme != "file" || !exists(u.Path) {
			t.Errorf("the link %s leads to no file", address)
		}
	}
}

func TestPagesInChromium(t *testing.T) {
	b, root := newBrowser(t), t.TempDir()
	dir := filepath.Join(root, "my #1 100%")
	f := claimed(sampleIn(t, dir))
	must(t, Write(dir, f))
	for _, width := range []int{phone, 1280} {
		v := b.open(filepath.Join(dir, result.PageFile), width)
		checkSound(t, v, width)
		wantAll(t, strings.Join(v.Rows, "\n")+"\n",
			"Method ¦ basic ¦ paper ¦ verdict\nCosine ¦ 70.20 ± 0.10 ¦ 70.00 ± 0.40 ¦ ✓ reproduced\n",
			"MorphBM ¦ 85.20 ± 0.10 ¦ 91.00 ± 0.10 ¦ ▼ below\n", "ITML ¦ – ¦ 60.00 ¦ ✕ failed (1)\n")
		wantAll(t, v.Text, "Did it reproduce? In part.", "85.20 against the paper's 91.00 (−5.80)",
			"✕ fails “Depth helps” on basic: c against b (difference −6.00, p = 0.012)", "The scores are drawn from normal")
		if len(v.Images) != 8 || v.ScrolledTables > 0 {
			t.Errorf("at %d px, %d tables scroll, and the images are %q", width, v.ScrolledTables, v.Images)
		}
	}

	must(t, WriteOverview(root, root, toyCatalog()))
	v := b.open(filepath.Join(root, result.PageFile), phone)
	checkSound(t, v, phone)
	wantAll(t, strings.Join(v.Rows, "\n"), "my #1 100% ¦ In part ¦ ✓ 3 reproduced ▲ 1 above ▼ 2 below ✕ 1 failed ○ 1 not-run")
	if len(v.Links) != 1 {
		t.Errorf("the overview links to %q", v.Links)
	}

	// Markup stays text, a long word widens nothing, and a PNG decodes as an SVG does.
	e, long := f.Config, awkward+strings.Repeat("w", 120)
	for _, s := range []*string{
		&e.Title, &e.Datasets[0].Title, &e.Methods[3].Label, &e.Methods[0].Group, &e.Published.Source, &e.Deviations[0],
		&f.Data[0].Note, &f.Summary[0].Note, &f.Findings[1].Text, &f.Findings[1].Note, &f.Provenance.Command,
	} {
		*s = long
	}
	must(t, Write(dir, f))
	must(t, os.WriteFile(filepath.Join(dir, "roc-rot.svg"), make([]byte, 1<<20), 0o666))
	must(t, writePage(dir, f, newTable(f), []section{{"published", "Published", publishedFigures(f)}, {"figures", "Figures", rocFigures(f)}}))
	v = b.open(filepath.Join(dir, result.PageFile), phone)
	checkSound(t, v, phone)
	wantAll(t, v.Text, long+" Experiment sample, held against "+long, "“"+long+"” on "+long+": "+long, "results: "+long, "paper "+long+" Provenance")
	wantAll(t, strings.Join(v.Rows, "\n"), "\n"+long+" ¦ 85.20", "Method ¦ "+long)
	wantAll(t, strings.Join(v.Images, "\n"), "ROC curves on "+long)
	if html := readText(t, dir, result.PageFile); strings.Count(html, "src='data:image/png") != 1 || strings.Contains(html, "<i>&") {
		t.Error("want one PNG, and no markup from the config")
	}

	bad := filepath.Join(root, "bad.html")
	must(t, os.WriteFile(bad, []byte(`<meta name="viewport" content="width=device-width"><a href="#x">x</a><img alt="a" src="a.png" width="900">`), 0o666))
	if v := b.open(bad, phone); len(v.Broken) != 1 || len(v.Outside) == 0 || len(v.LostAnchors) != 1 || v.PageWidth <= phone {
		t.Errorf("the checks miss the faults of a bad page: %+v", v)
	}
}

func TestScorecardCountsEveryPublishedCell(t *testing.T) {
	f := claimed(sample(t))
	f.Findings[0].Caveat = "stand-in data"
	s := newScorecard(f)
	if s.Claims.Total != 3 || s.Claims.Counts[0].N > 0 || s.OtherClaims.Counts[0] != (count{"holds", 1}) {
		t.Errorf("a claim on stand-in data counts for the paper: %v and %v", s.Claims, s.OtherClaims)
	}
	if len(s.Groups) != 2 || s.Groups[0].Values.Total != 6 || s.Groups[1].Values.Total != 2 {
		t.Errorf("the groups are %v", s.Groups)
	}
	if want := []count{{"reproduced", 3}, {"above", 1}, {"below", 2}, {"failed", 1}, {"not-run", 1}}; !slices.Equal(s.Values.Counts, want) {
		t.Errorf("got %v, want %v", s.Values.Counts, want)
	}
	var got []string
	for _, back := range s.Setbacks {
		got = append(got, back.Verdict+" "+back.Subject)
	}
	if want := []string{
		"below MorphBM (Linear inputs) on basic", "below Gated RBM (Linear inputs) on rot", "fails “Depth helps” on basic",
		"failed ITML (Linear inputs) on rot", "not-run Cosine (RBF inputs) on rot",
	}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestARunWithGapsIsNeverYes(t *testing.T) {
	for want, spoil := range map[string]func(*result.Row){
		"Yes": func(*result.Row) {},
		"Nothing falls short, but not all is confirmed; some jobs failed":      func(r *result.Row) { r.Verdict = result.Failed },
		"Nothing falls short, but not all is confirmed; some runs are missing": func(r *result.Row) { r.N-- },
	} {
		f := sample(t)
		f.Config.Published.Values, f.Findings = nil, []result.Finding{{Verdict: result.ClaimHolds}}
		for i := range f.Summary {
			f.Summary[i].Verdict, f.Summary[i].N = result.Extra, f.Config.Runs
			spoil(&f.Summary[i])
		}
		if got := newScorecard(f).Answer; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAnswerIsYesOnlyIfAllWasCheckedAndPassed(t *testing.T) {
	type values = []result.Verdict
	type claims = []result.Verdict
	const unconfirmed = "Nothing falls short, but not all is confirmed"
	for _, c := range []struct {
		values values
		judged claims
		claims int
		want   string
	}{
		{values{result.Reproduced}, claims{result.ClaimHolds}, 1, "Yes"},
		{values{result.Reproduced, result.Above}, nil, 0, "Yes, or better than published"},
		{values{result.Reproduced}, claims{result.ClaimFails}, 1, "In part"},
		{values{result.Reproduced}, claims{result.ClaimInconclusive}, 1, unconfirmed},
		{values{result.Reproduced}, nil, 1, unconfirmed},
		{values{result.Reproduced, result.Failed}, nil, 0, unconfirmed},
		{values{result.Below}, nil, 0, "No"},
		{values{result.Below, result.NotRun}, nil, 0, "No, as far as it could be checked"},
		{values{result.NotComparable}, nil, 2, "These results cannot say"},
		{nil, nil, 0, "No published value or claim to check"},
	} {
		if got := answer(c.values, c.judged, c.claims, true); got != c.want {
			t.Errorf("%v and %v of %d: got %q, want %q", c.values, c.judged, c.claims, got, c.want)
		}
	}
}

func TestClaimsAreInTheTerminalAndMarkdown(t *testing.T) {
	f := claimed(sample(t))
	f.Findings[3].Note = "q<&|_%"
	terminal, markdown, _ := formats(t, f)
	wantAll(t, terminal, `
Claims
Gating helps.
  holds         basic: g against e (difference +7.00, p < 0.001)
  inconclusive  rot: difference +0.10, p = 0.400
Depth helps.
  fails         basic: c against b (difference −6.00, p = 0.012)
  not-run       rot: q<&|_%
`)
	wantAll(t, plain(markdown), "| Depth helps. | basic | fails | −6.00 | 0.012 | c against b |", `| not-run | – | – | q\<\&\|\_% |`)
}

func TestPhotographsAreLinkedAndNeverEmbedded(t *testing.T) {
	f, dir := sample(t), t.TempDir()
	drawn := []section{{"figures", "Figures", segmentationFigures(f)}}
	for name, words := range map[string]string{"examples-rot": "masks-alone", "examples-rot-photos": "a-photograph"} {
		must(t, stack(narrowWidth, words, "").write(dir, name))
	}
	must(t, writePage(dir, f, newTable(f), drawn))
	html := readText(t, dir, result.PageFile)
	wantAll(t, html, "masks-alone", `href="./examples-rot-photos.png"`)
	if strings.Count(html, "<img") != 1 || strings.Contains(html, "a-photograph") || strings.Contains(html, "examples-basic-photos") {
		t.Errorf("the page holds a photograph, or links to one that is absent:\n%s", html)
	}
}

func TestOverviewListsADamagedFolderAndSparesAForeignPage(t *testing.T) {
	root := t.TempDir()
	sampleIn(t, filepath.Join(root, "good"))
	sampleIn(t, filepath.Join(root, "damaged"))
	must(t, os.WriteFile(filepath.Join(root, "damaged", "manifest.json"), []byte("{"), 0o666))
	must(t, os.Mkdir(filepath.Join(root, "website"), 0o777))
	must(t, os.WriteFile(filepath.Join(root, "website", "manifest.json"), []byte("{}"), 0o666))
	for range 2 {
		must(t, WriteOverview(root, root, toyCatalog()))
	}
	html := readText(t, root, result.PageFile)
	wantAll(t, html, ">good</a></th><td>In part", ">damaged</a></th><td>Cannot be read", "not a result manifest")
	if strings.Contains(html, root) || strings.Contains(html, "website") || strings.Contains(html, "good/index.html") {
		t.Errorf("a path of this machine, a stranger's folder or a dead link is in\n%s", html)
	}
	for page, foreign := range map[string]bool{html: false, "mine": true, html + "mine": true, "mine" + html: true} {
		must(t, os.WriteFile(filepath.Join(root, result.PageFile), []byte(page), 0o666))
		if _, err := OwnedOverview(root); errors.Is(err, ErrForeignPage) != foreign {
			t.Errorf("got %v for %.20q", err, page)
		}
	}
}

func TestLearningCurvesAverageTheFiniteValues(t *testing.T) {
	nan := math.NaN()
	jobs := []result.Job{
		{Learning: []result.Epoch{{Loss: 1}, {Loss: nan}, {Loss: math.Inf(1)}, {Loss: 7}}},
		{Learning: []result.Epoch{{Loss: 3}, {Loss: nan}, {Loss: 5}}},
	}
	got := meanByEpoch(pen{}, jobs, func(e result.Epoch) float64 { return e.Loss }).points
	if want := (plotter.XYs{{X: 1, Y: 2}, {X: 3, Y: 5}, {X: 4, Y: 7}}); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFlatAndExtremeCurvesAreDrawn(t *testing.T) {
	for _, points := range []plotter.XYs{{{X: 1}}, {{X: 1, Y: 1e30}, {X: 2, Y: 1e30}}, {{X: 1, Y: -3e38}, {X: 5000, Y: 3e38}}} {
		svg, err := stack(narrowWidth, "", "", traces{{newPen(0, ""), points, []int{0}}, {}}.panel("loss")...).svg()
		if err != nil || strings.Contains(svg, "NaN") {
			t.Errorf("%v gives %v and\n%s", points, err, svg)
		}
	}
}

func TestTicksAreRound(t *testing.T) {
	for want, c := range map[string][3]float64{"0 0.1 0.2 0.3": {-0.01, 0.35}, "70 80 90": {63, 97}, "0 1 2": {0, 2, 1}} {
		var labels []string
		for _, tick := range roundTicks(c[0], c[1], c[2]) {
			labels = append(labels, tick.Label)
		}
		if got := strings.Join(labels, " "); got != want {
			t.Errorf("%v: got %q, want %q", c, got, want)
		}
	}
}

func BenchmarkPublishedAndLearning(b *testing.B) {
	f, dir := sample(b), b.TempDir()
	for b.Loop() {
		_, err := writeFigures(dir, slices.Concat(publishedFigures(f), learningFigures(f)))
		must(b, err)
	}
}
