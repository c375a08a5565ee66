package fetch

import (
	"archive/tar"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

func twoMembers(t *testing.T) string {
	return string(tarOf(t, tar.Header{Name: "top/a"}, tar.Header{Name: "top/b"}))
}

// fetchFrom is one run, with a source of twoMembers on each server.
func fetchFrom(t *testing.T, root string, servers ...*server) error {
	part := Part{Target: "set"}
	for i, s := range servers {
		part.Sources = append(part.Sources, Source{
			File:    File{Name: fmt.Sprint(i, ".tar"), URLs: []string{s.url}, Limit: 1 << 20},
			Archive: &Archive{Folder: "top", Limit: 100, Sums: map[string]Checksum{"a": sumOf([]byte("top/a")), "b": sumOf([]byte("top/b"))}},
		})
	}
	place := func(root string) string { return FindFile(root, []string{"set/b"}) }
	client, err := NewClient("")
	must(t, err)
	client.backoff = time.Millisecond
	s := Supply{Name: "set", Advice: "save it yourself", Parts: []Part{part}, Place: place}
	_, err = s.Fetch(t.Context(), Env{Root: root, Fetch: true, Downloader: client})
	if err != nil && Occupied(part.in(root)) {
		t.Error("a loader would meet half the data")
	}
	return err
}

func TestDeadSourcesAreNamedAndPassedOver(t *testing.T) {
	root, gone := t.TempDir(), serve(t, answers(http.StatusNotFound))
	silent := serve(t, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	wantError(t, fetchFrom(t, root, gone, silent), "0.tar failed", "HTTP 404", "1.tar failed", "try again", "save it yourself")
	must(t, fetchFrom(t, root, gone, silent, serve(t, sends(twoMembers(t)))))
}

func TestNextRunFinishesACutDownload(t *testing.T) {
	whole := twoMembers(t)
	cut := func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", fmt.Sprint(len(whole)))
		fmt.Fprint(w, whole[:1000])
	}
	resumes := func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, "", time.Time{}, strings.NewReader(whole))
	}
	for _, handler := range []http.HandlerFunc{resumes, sends(whole)} {
		root, mended := t.TempDir(), serve(t, handler)
		wantError(t, fetchFrom(t, root, serve(t, cut)), "the connection was cut", "try again")
		must(t, fetchFrom(t, root, mended))
		mended.wantRanges(t, "bytes=1000-")
	}
}

func TestChangedMemberIsNamedAndPassedOver(t *testing.T) {
	root, content := t.TempDir(), []byte(twoMembers(t))
	content[3*512]++
	changed := serve(t, sends(string(content)))
	wantError(t, fetchFrom(t, root, changed), `the member "top/b": the SHA-256 is`, "save it yourself")
	must(t, fetchFrom(t, root, changed, serve(t, sends(twoMembers(t)))))
}

func TestFullDiskStopsAtOnceAndTheNextRunGoesOn(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("this needs /dev/full")
	}
	root := t.TempDir()
	partial := filepath.Join(root, WorkFolder, "set", "0.tar.part")
	must(t, os.MkdirAll(filepath.Dir(partial), 0o777))
	must(t, os.Symlink("/dev/full", partial))
	first, second := serve(t, sends(twoMembers(t))), serve(t)
	wantError(t, fetchFrom(t, root, first, second), root, "no space left on device", "free some space")
	second.wantRanges(t)
	must(t, os.Remove(partial))
	must(t, fetchFrom(t, root, first))
}

func TestAFolderThatTheUserPreparedIsFilled(t *testing.T) {
	root, elsewhere := t.TempDir(), t.TempDir()
	if other, err := os.MkdirTemp("/dev/shm", "set"); err == nil { // another file system
		t.Cleanup(func() { must(t, os.RemoveAll(other)) })
		elsewhere = other
	}
	must(t, os.WriteFile(filepath.Join(elsewhere, ".DS_Store"), nil, 0o666))
	if err := os.Symlink(elsewhere, filepath.Join(root, "set")); err != nil {
		t.Skip(err)
	}
	must(t, fetchFrom(t, root, serve(t, sends(twoMembers(t)))))
	if entries, _ := os.ReadDir(elsewhere); len(entries) != 3 {
		t.Errorf("the linked folder holds %v, want the user's file and two members", entries)
	}
}
