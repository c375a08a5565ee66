package dataset

import (
	"archive/tar"
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/highorder/highorder/experiments/internal/fetch"
	"github.com/highorder/highorder/experiments/internal/input"
)

func (files tree) tarred(t testing.TB) []byte {
	t.Helper()
	var b bytes.Buffer
	w := tar.NewWriter(&b)
	for name, content := range files {
		must(t, w.WriteHeader(&tar.Header{Name: name, Size: int64(len(content))}))
		_, err := w.Write(content)
		must(t, err)
	}
	must(t, w.Close())
	return b.Bytes()
}

// publishedAs returns s with the checksums of these files in place of the real ones.
func publishedAs(s fetch.Supply, files tree) fetch.Supply {
	for _, p := range s.Parts {
		for i, source := range p.Sources {
			p.Sources[i].Sum = fetch.Checksum(fmt.Sprintf("%x", sha256.Sum256(files[source.Name])))
			if source.Archive != nil {
				source.Archive.Sums = nil
			}
		}
	}
	return s
}

// mirrored lets env fetch from a loopback server of files, and counts its requests.
func mirrored(t *testing.T, env Env, files tree) (Env, *atomic.Int32) {
	t.Helper()
	requests, serve := new(atomic.Int32), http.FileServer(http.Dir(files.write(t)))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		serve.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	client, err := fetch.NewClient(server.URL)
	must(t, err)
	env.Fetch, env.Downloader = true, client
	return env, requests
}

func wantFilesIn(t *testing.T, root string, want ...string) {
	t.Helper()
	var got []string
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			got = append(got, name)
		}
		return err
	})
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("%s holds %q (%v), want %q", root, got, err, want)
	}
}

const vocArchiveName = "VOCtrainval_11-May-2012.tar"

func publishedVOC(t *testing.T) (fetch.Supply, tree) {
	files := tree{vocArchiveName: tree{
		"JPEGImages/a.jpg": {1}, "JPEGImages/unmasked.jpg": {2}, "Annotations/a.xml": {3},
		"SegmentationObject/a.png": {4}, "SegmentationClass/a.png": {5},
	}.under("VOCdevkit/VOC2012").tarred(t)}
	return publishedAs(vocSupply(), files), files
}

func wantUnpackedVOC(t *testing.T, s fetch.Supply, env Env, root string) {
	t.Helper()
	dir, err := fetch.Obtain(t.Context(), env, s, NewVOC().find)
	if want := filepath.Join(root, "VOCdevkit", "VOC2012"); err != nil || dir != want {
		t.Errorf("got %q, %v; want %s", dir, err, want)
		return
	}
	wantFilesIn(t, dir, "JPEGImages/a.jpg", "SegmentationClass/a.png", "SegmentationObject/a.png")
}

func TestDataSetsShareOneDownloadIntoANewRoot(t *testing.T) {
	s, files := publishedVOC(t)
	var log []string
	env, requests := mirrored(t, Env{Root: filepath.Join(t.TempDir(), "new", "root")}, files)
	var logging sync.Mutex
	env.Log = func(line string) {
		logging.Lock()
		defer logging.Unlock()
		if requests.Load() == 0 {
			log = append(log, line)
		}
	}
	var loaders sync.WaitGroup
	for range 3 {
		loaders.Go(func() { wantUnpackedVOC(t, s, env, env.Root) })
	}
	loaders.Wait()
	if before := strings.Join(log, "\n"); !strings.Contains(before, "2.0 GB") || !strings.Contains(before, s.Terms) {
		t.Errorf("before the download came only %q", before)
	}
	if requests.Load() != 1 {
		t.Errorf("%d requests", requests.Load())
	}
	wantFilesIn(t, filepath.Join(env.Root, fetch.WorkFolder))
}

func TestNothingDownloadsUnlessAskedAndOnline(t *testing.T) {
	s, files := publishedVOC(t)
	env, requests := mirrored(t, Env{Root: t.TempDir()}, files)
	env.Fetch = false
	_, err := fetch.Obtain(t.Context(), env, s, NewVOC().find)
	wantError[*MissingError](t, err, "add -fetch")
	env.Fetch, env.Offline = true, true
	_, err = fetch.Obtain(t.Context(), env, s, NewVOC().find)
	wantError[*MissingError](t, err, vocArchiveName)
	_, err = s.Fetch(t.Context(), env)
	wantError[*MissingError](t, err, "REPRODUCE_OFFLINE")
	if entries, _ := os.ReadDir(env.Root); requests.Load() != 0 || len(entries) != 0 {
		t.Errorf("%d requests, and the root holds %v", requests.Load(), entries)
	}
}

func TestOwnArchiveIsUnpackedOffline(t *testing.T) {
	s, files := publishedVOC(t)
	env := Env{Root: files.write(t), Cache: t.TempDir(), Offline: true}
	if status := NewVOC().Status(env); !status.Present || !strings.Contains(status.Detail, "first use") {
		t.Errorf("status %+v", status)
	}
	wantUnpackedVOC(t, s, env, env.Root)
	if fetch.FindFile(env.Root, []string{vocArchiveName}) == "" {
		t.Error("the user's archive is gone")
	}
}

func TestUnwritableRootUnpacksIntoTheCache(t *testing.T) {
	s, files := publishedVOC(t)
	files[fetch.WorkFolder] = nil // Unlike permissions, this stops every user on every system.
	env := Env{Root: files.write(t), Cache: t.TempDir()}
	wantUnpackedVOC(t, s, env, filepath.Join(env.Cache, "data"))
	must(t, os.Remove(filepath.Join(env.Root, vocArchiveName)))
	wantUnpackedVOC(t, s, env, filepath.Join(env.Cache, "data"))
}

func TestOwnArchiveIsChecked(t *testing.T) {
	_, files := publishedVOC(t)
	for cause, content := range map[string][]byte{"SHA-256": files[vocArchiveName], "web page": []byte(webPage)} {
		env := Env{Root: tree{vocArchiveName: content}.write(t)}
		_, err := NewVOC().LoadScenes(t.Context(), env)
		wantError[*input.Error](t, err, vocArchiveName, cause, "unpack it yourself")
		wantFilesIn(t, env.Root, vocArchiveName)
	}
}

func TestUsersFolderIsNeverReplaced(t *testing.T) {
	s, files := publishedVOC(t)
	env, _ := mirrored(t, Env{Root: tree{"VOCdevkit/VOC2012/mine": nil}.write(t)}, files)
	_, err := fetch.Obtain(t.Context(), env, s, NewVOC().find)
	wantError[*MissingError](t, err, "move it away")
	wantFilesIn(t, env.Root, "VOCdevkit/VOC2012/mine")
	must(t, os.Remove(filepath.Join(env.Root, "VOCdevkit/VOC2012/mine")))
	wantUnpackedVOC(t, s, env, env.Root)
}

func TestFailedDownloadLeavesNoHalfSetAndKeepsItsParts(t *testing.T) {
	idx, _, _ := smallMNIST()
	files := idx.renamed(func(name string) string { return name + ".gz" })
	s, root := publishedAs(mnistSupply(), files), t.TempDir()
	last := s.Parts[3].Sources[0].Name
	onlyLast := tree{last: files[last]}
	delete(files, last)

	env, _ := mirrored(t, Env{Root: root}, files)
	_, err := s.Fetch(t.Context(), env)
	if err == nil || !strings.Contains(err.Error(), last) || !strings.Contains(err.Error(), "HTTP 404") {
		t.Errorf("got %v", err)
	}
	if found, err := findMNIST(root); found != nil || err != nil {
		t.Errorf("a loader finds %v, %v", found, err)
	}
	env, _ = mirrored(t, env, onlyLast)
	if dir, err := s.Fetch(t.Context(), env); err != nil || dir != filepath.Join(root, "mnist") {
		t.Errorf("got %q, %v", dir, err)
	}
}

func TestOwnCascadesAreChecked(t *testing.T) {
	env := Env{Root: tree{"pigo/cascade/facefinder": {1}}.write(t), Offline: true}
	_, err := Cascades(t.Context(), env)
	wantError[*input.Error](t, err, "facefinder", "SHA-256", "remove")
}

func TestLFWTakesWhatTheRootHasBeforeItDownloads(t *testing.T) {
	images := tree{"Ann/Ann_0001.jpg": {1}}
	site := tree{
		"pairs.txt":            []byte("pairs"),
		"lfw-deepfunneled.tgz": gzipped(t, images.under("lfw-deepfunneled").tarred(t)),
		"lfw-funneled.tgz":     gzipped(t, images.under("lfw_funneled").tarred(t)),
		"lfw.tgz":              gzipped(t, images.under("lfw").tarred(t)),
	}
	for name, c := range map[string]struct {
		own      tree
		variant  string
		requests int32
	}{
		"nothing":          {tree{}, "deepfunneled", 2},
		"images":           {images.under("lfw-deepfunneled"), "deepfunneled", 1},
		"archive":          {tree{"lfw/lfw.tgz": site["lfw.tgz"]}, "original", 1},
		"archives, a list": {site, "deepfunneled", 0},
	} {
		env, requests := mirrored(t, Env{Root: c.own.write(t)}, site)
		l := NewLFW()
		files, err := fetch.Obtain(t.Context(), env, publishedAs(l.supply(env.Root), site), l.find)
		if err != nil || files.variant != c.variant || requests.Load() != c.requests {
			t.Errorf("%s: %+v, %v after %d requests", name, files, err, requests.Load())
		}
	}
}

func TestDigestsListWholeDataSets(t *testing.T) {
	for supply, want := range map[string]int{
		"lfw": lfwImages, "horses": 2 * allHorses, "horses-original": 2 * allHorses, "tinyseg": 2 * tinySegPhotos, "london": 1020,
	} {
		sums := digests(supply)
		if len(sums) != want {
			t.Errorf("%s lists %d files, want %d", supply, len(sums), want)
		}
		for name, sum := range sums {
			if len(sum) != 20 || !fs.ValidPath(name) {
				t.Fatalf("%s lists %q as %q", supply, name, sum)
			}
		}
	}
}

func TestRealPeopleListGetsItsCountsBack(t *testing.T) {
	official, err := os.ReadFile(filepath.Join(os.Getenv("REPRODUCE_DATA"), "lfw", "people.txt"))
	if err != nil {
		t.Skip(err)
	}
	uncounted := regexp.MustCompile(`(?m)^\d+\n`).ReplaceAll(official, nil)
	for _, served := range [][]byte{official, uncounted} {
		env, _ := mirrored(t, Env{Root: t.TempDir()}, tree{"people.txt": served})
		file, err := lfwPeopleSupply().Fetch(t.Context(), env)
		if got, _ := os.ReadFile(file); err != nil || !bytes.Equal(got, official) {
			t.Errorf("%d bytes, %v", len(got), err)
		}
	}
}

func TestLFWLoadsWhenItsPeopleListCannotBeFetched(t *testing.T) {
	env, requests := mirrored(t, Env{Root: lfwTree(tree{"lfw/people.txt": nil}).write(t)}, tree{"people.txt": []byte(threeCrowds)})
	l := NewLFW()
	l.Protocol = "unrestricted"
	a, err := l.LoadFaces(t.Context(), env)
	if err != nil || !strings.Contains(a.Note, "without people.txt") || requests.Load() != 1 {
		t.Errorf("%+v, %v after %d requests", a, err, requests.Load())
	}
}

func TestLFWLoaderSeesAnOwnArchive(t *testing.T) {
	env := Env{Root: tree{"lfw-funneled.tgz": []byte(webPage), "pairs.txt": nil}.write(t), Offline: true}
	_, err := NewLFW().LoadFaces(t.Context(), env)
	wantError[*input.Error](t, err, "lfw-funneled.tgz", "web page")
}

func TestCascadesAreFetchedWithoutGo(t *testing.T) {
	pigo := pigoModule()
	dir, ok := pigo.Local(Env{})
	if !ok {
		t.Skip("pigo is not in the module cache; `go build ./...` puts it there")
	}
	release := tree{"README.md": nil}
	for _, f := range pigo.Files {
		content, err := f.Read(dir)
		must(t, err)
		release[f.Name] = content
	}
	t.Setenv("PATH", t.TempDir())
	site := tree{"pigo-1.4.6.tar.gz": release.under("pigo-1.4.6").tarred(t)}
	env, requests := mirrored(t, Env{Root: t.TempDir(), Cache: t.TempDir()}, site)
	for range 2 {
		read, err := Cascades(t.Context(), env)
		must(t, err)
		if got, err := read("lps/lp38"); err != nil || !bytes.Equal(got, release["cascade/lps/lp38"]) || requests.Load() != 1 {
			t.Errorf("%d bytes, %v after %d requests", len(got), err, requests.Load())
		}
	}
}
