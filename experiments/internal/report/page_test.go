package report

import (
	"errors"
	"fmt"
	"math"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/plotter"

	"github.com/highorder/highorder/experiments/internal/config"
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
		{Dataset: "rot", Text: "Gating helps.", Verdict: result.Inconclusive, Difference: 0.001, P: 0.4},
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
	if len(v.Broken)+len(v.Outside)+len(v.LostAnchors)+v.Scripts+len(v.Shrunk) > 0 || v.PageWidth > width {
		t.Errorf("broken images %q, shrunk ones %q, loaded %q, lost anchors %q, %d scripts, %d px wide in %d",
			v.Broken, v.Shrunk, v.Outside, v.LostAnchors, v.Scripts, v.PageWidth, width)
	}
	for _, address := range v.Links {
		if u, err := url.Parse(address); err != nil || u.Scheme != "file" || !exists(u.Path) {
			t.Errorf("the link %s leads to no file", address)
		} else if u.Fragment != "" && !strings.Contains(readText(t, u.Path), `id="`+u.Fragment+`"`) {
			t.Errorf("the link %s leads to no place in its file", address)
		}
	}
}

func TestPagesInChromium(t *testing.T) {
	b, root := newBrowser(t), t.TempDir()
	dir := filepath.Join(root, "my #1 100%")
	f := claimed(sampleIn(t, dir))
	must(t, Write(dir, f))
	must(t, WriteOverview(root, root, toyCatalog()))
	for _, width := range []int{phone, 1280} {
		v := b.open(filepath.Join(dir, result.PageFile), width)
		checkSound(t, v, width)
		wantAll(t, strings.Join(v.Rows, "\n")+"\n",
			"Method ¦ basic ¦ paper ¦ verdict\nCosine ¦ 70.20 ± 0.10 ¦ 70.00 ± 0.40 ¦ ✓ reproduced −0.05 to +0.45\n",
			"MorphBM ¦ 85.20 ± 0.10 ¦ 91.00 ± 0.10 ¦ ▼ below −6.05 to −5.55\n", "ITML ¦ – ¦ 60.00 ¦ ✕ failed (1)\n")
		wantAll(t, v.Text, "All experiments", "Did it reproduce? In part;", "2 did not hold", "85.20 against the paper's 91.00, a difference of −6.05 to −5.55",
			"✕ fails “Depth helps” on basic: c against b (difference −6.00, p = 0.012)", "The scores are drawn from normal",
			"Download: summary.csv · runs.csv · table.tex", "SVG · PNG · PDF")
		if len(v.Images) != 8 || v.ScrolledTables > 0 {
			t.Errorf("at %d px, %d tables scroll, and the images are %q", width, v.ScrolledTables, v.Images)
		}

		v = b.open(filepath.Join(root, result.PageFile), width)
		checkSound(t, v, width)
		wantAll(t, v.Text, "Did it reproduce? Nobody (2015), Table 1 In part;", "3 held", "1 did not hold ▼ below MorphBM (Linear inputs) on basic",
			"Does it hold on RBF inputs?")
		if len(v.Images) != 1 {
			t.Errorf("the overview has the images %q", v.Images)
		}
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
	v := b.open(filepath.Join(dir, result.PageFile), phone)
	checkSound(t, v, phone)
	wantAll(t, v.Text, long+" Experiment sample, held against "+long, "“"+long+"” on "+long+": "+long, "was made: "+long, "paper "+long+" Provenance")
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

func TestTheReferenceInChromium(t *testing.T) {
	b := newBrowser(t)
	root, err := filepath.Abs(filepath.Join(repository, "results/reference"))
	must(t, err)
	pages, _ := filepath.Glob(filepath.Join(root, "*", result.PageFile))
	for _, page := range append(pages, filepath.Join(root, result.PageFile)) {
		for _, width := range []int{phone, 1280} {
			v := b.open(page, width)
			if checkSound(t, v, width); len(v.Images) == 0 || v.ScrolledTables > 0 {
				t.Errorf("%s at %d px has %d images, and %d tables scroll", page, width, len(v.Images), v.ScrolledTables)
			}
		}
	}
}

func TestScorecardCountsEachPrintedValueOnce(t *testing.T) {
	f := claimed(sample(t))
	f.Findings[0].Caveat, f.Findings[0].OtherData = "stand-in data", true
	f.Findings[1].Caveat, f.Findings[2].Family = "quick settings", config.Controls
	var got []string
	for _, p := range scorecard(f) {
		got = append(got, fmt.Sprint(p.Title, " ", p.Answer, p.Values.Counts(), p.Claims.Counts()))
		listed := 0
		for _, o := range p.All().Outcomes() {
			listed += len(o.Checks)
		}
		if listed != len(p.All()) {
			t.Errorf("%s lists %d of %d checks", p.Title, listed, len(p.All()))
		}
	}
	if want := []string{
		"Did it reproduce? In part; some jobs failed[{reproduced 3} {below 1} {inconclusive 1} {failed 1}] [{not-comparable 1} {not-run 1}]",
		"Does it hold on RBF inputs? Nothing is shown to fall short, but not all is confirmed; some jobs failed[{above 1} {not-run 1}] []",
		"Our own controls [] [{inconclusive 1}]",
		"On other data, which says nothing of the paper [] [{holds 1}]",
	}; !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
	if f.Config.Published.OwnStudy = true; scorecard(f)[0].Title != "Do its claims hold?" {
		t.Errorf("a study of its own is asked %q", scorecard(f)[0].Title)
	}
}

func TestAStrongerBaselineDoesNotHoldUpAReading(t *testing.T) {
	f := sample(t)
	f.Config.Datasets, f.Findings = f.Config.Datasets[:1], []result.Finding{{Family: "rbf", Verdict: result.ClaimFails}}
	if p := scorecard(f)[1]; len(p.Values.with(result.Above)) != 1 || !strings.HasPrefix(p.Answer, "No;") {
		t.Errorf("got %+v", p)
	}
}

func TestOwnDataIsRankedAndAsksNothingOfAPaper(t *testing.T) {
	dir := t.TempDir()
	f := sampleIn(t, dir)
	f.Config.Published = config.Published{Unit: config.Percent}
	for i, j := range f.Jobs {
		if j.Method == "g2" { // Without this, each run would give the same differences.
			f.Jobs[i].Metrics[0].Value += 1e-5 * float64(j.Run-2)
		}
	}
	must(t, writePage(dir, f, newTable(f), nil))
	html := readText(t, dir, result.PageFile)
	wantAll(t, html, "Which method is best?", "1. Gated CHBM-dis (RBF inputs)", "2. CHBM (RBF inputs)",
		"Gated CHBM-dis (RBF inputs) has the best mean, and beats the runner-up, CHBM (RBF inputs) (difference &#43;0.50, p &lt; 0.001)",
		"Gated CHBM-dis (Linear inputs) has the best mean, but these runs do not show that it beats the runner-up, Gated CHBM-gen")
	if strings.Contains(html, "reproduce?") {
		t.Error("the page asks whether it reproduced")
	}
}

func TestARunWithGapsIsNeverYes(t *testing.T) {
	for want, spoil := range map[string]func(*result.Row){
		"Yes": func(*result.Row) {},
		"Nothing is shown to fall short, but not all is confirmed; some jobs failed":      func(r *result.Row) { r.Verdict = result.Failed },
		"Nothing is shown to fall short, but not all is confirmed; some runs are missing": func(r *result.Row) { r.N-- },
	} {
		f := sample(t)
		f.Config.Published.Values, f.Findings = nil, []result.Finding{{Verdict: result.ClaimHolds}}
		for i := range f.Summary {
			f.Summary[i].Verdict, f.Summary[i].N = result.Extra, f.Config.Runs
			spoil(&f.Summary[i])
		}
		if got := scorecard(f)[0].Answer; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAnswerIsYesOnlyIfAllWasCheckedAndPassed(t *testing.T) {
	const unconfirmed = "Nothing is shown to fall short, but not all is confirmed"
	for verdicts, want := range map[string]string{
		"reproduced holds":          "Yes",
		"reproduced above":          "Yes, or better than published",
		"reproduced fails":          "In part",
		"reproduced inconclusive":   unconfirmed,
		"reproduced not-comparable": unconfirmed,
		"reproduced failed":         unconfirmed,
		"below":                     "No",
		"below not-run":             "No, as far as it could be checked",
		"not-comparable":            "These results cannot say",
		"":                          "No published value or claim to check",
	} {
		var all checks
		for v := range strings.FieldsSeq(verdicts) {
			all = append(all, check{Verdict: result.Verdict(v)})
		}
		if got := answer(all, true); got != want {
			t.Errorf("%s: got %q, want %q", verdicts, got, want)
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
	wantAll(t, html, "<code>good</code>", "<b>In part", "<code>damaged</code>", "cannot be read", "not a result manifest")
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
