package fetch

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// tarOf gives each regular file its own name as content.
func tarOf(t *testing.T, members ...tar.Header) []byte {
	var b bytes.Buffer
	w := tar.NewWriter(&b)
	for _, h := range members {
		var content []byte
		if h.Typeflag == 0 {
			content = []byte(h.Name)
		}
		h.Size = int64(len(content))
		must(t, w.WriteHeader(&h))
		_, err := w.Write(content)
		must(t, err)
	}
	must(t, w.Close())
	return b.Bytes()
}

func gzipped(t *testing.T, content []byte) []byte {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, err := w.Write(content)
	must(t, err)
	must(t, w.Close())
	return b.Bytes()
}

// unpack returns every file that appeared in or near the target, with its content.
func unpack(t *testing.T, a Archive, content []byte) (files []string, err error) {
	file, around := filepath.Join(t.TempDir(), "archive"), t.TempDir()
	must(t, os.WriteFile(file, content, 0o644))
	err = a.Unpack(t.Context(), file, filepath.Join(around, "deep", "out"))
	must(t, fs.WalkDir(os.DirFS(around), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			content, _ := os.ReadFile(filepath.Join(around, name))
			files = append(files, strings.TrimPrefix(name, "deep/out/")+"="+string(content))
		}
		return err
	}))
	return files, err
}

func TestOnlyTheWantedMembersAreUnpacked(t *testing.T) {
	plain := tarOf(t,
		tar.Header{Name: "top/", Typeflag: tar.TypeDir}, tar.Header{Name: "./top/a"}, tar.Header{Name: "top/sub/b"},
		tar.Header{Name: "topmost/c"}, tar.Header{Name: "link", Typeflag: tar.TypeSymlink, Linkname: "top"})
	for name, c := range map[string]struct {
		archive Archive
		want    []string
	}{
		"folder": {Archive{}, []string{"a=./top/a", "sub/b=top/sub/b"}},
		"sums":   {Archive{Sums: map[string]Checksum{"a": sumOf([]byte("./top/a"))}}, []string{"a=./top/a"}},
		"choice": {Archive{Choose: func(names []string) []string { return names[1:] }}, []string{"sub/b=top/sub/b"}},
	} {
		c.archive.Folder, c.archive.Limit = "top", 100
		for _, content := range [][]byte{plain, gzipped(t, plain)} {
			if got, err := unpack(t, c.archive, content); err != nil || !slices.Equal(got, c.want) {
				t.Errorf("%s: got %q, %v", name, got, err)
			}
		}
	}
}

func TestFolderIsFoundInAZipAtAnyDepth(t *testing.T) {
	for wrapping, folder := range map[string]string{"top/": "top", "top/top/": "top", "data/top/": "top", "renamed-1a/top/": "*-1a/top"} {
		var b bytes.Buffer
		w := zip.NewWriter(&b)
		_, err := w.Create(wrapping)
		must(t, err)
		file, err := w.Create(wrapping + "sub/a")
		must(t, err)
		_, err = file.Write([]byte("A"))
		must(t, err)
		must(t, w.Close())
		a := Archive{Folder: folder, Limit: 100, Sums: map[string]Checksum{"sub/a": sumOf([]byte("A"))[:20]}}
		if got, err := unpack(t, a, b.Bytes()); err != nil || !slices.Equal(got, []string{"sub/a=A"}) {
			t.Errorf("%s: got %q, %v", wrapping, got, err)
		}
		_, err = unpack(t, a, b.Bytes()[:b.Len()-9])
		wantError(t, err, "truncated")
	}
}

func TestBadArchivesLeaveNothing(t *testing.T) {
	after := func(h tar.Header) []byte { return tarOf(t, tar.Header{Name: "top/a"}, h) }
	sound := after(tar.Header{Name: "top/b"})
	for _, c := range []struct {
		content []byte
		sums    map[string]Checksum
		cause   string
	}{
		{content: after(tar.Header{Name: "../x"}), cause: "leave the folder"},
		{content: after(tar.Header{Name: "top/../../x"}), cause: "leave the folder"},
		{content: after(tar.Header{Name: filepath.Join(t.TempDir(), "x")}), cause: "leave the folder"},
		{content: after(tar.Header{Name: `top/..\..\x`}), cause: "leave the folder"},
		{content: after(tar.Header{Name: "top/l", Typeflag: tar.TypeSymlink, Linkname: ".."}), cause: "a link"},
		{content: after(tar.Header{Name: "top/l", Typeflag: tar.TypeLink, Linkname: "top/a"}), cause: "a link"},
		{content: after(tar.Header{Name: "top/p", Typeflag: tar.TypeFifo}), cause: "special file"},
		{content: after(tar.Header{Name: "top/a"}), cause: "twice"},
		{content: after(tar.Header{Name: strings.Repeat("x", 96)}), cause: "more than 100 B"},
		{content: tarOf(t, tar.Header{Name: "other/a"}), cause: "no files in top"},
		{content: sound[:514], cause: "truncated"},
		{content: gzipped(t, sound)[:40], cause: "truncated"},
		{content: sound, sums: map[string]Checksum{"b": sumOf(nil)}, cause: `"top/b": the SHA-256`},
		{content: sound, sums: map[string]Checksum{"a": "", "c": ""}, cause: "lacks top/c"},
	} {
		files, err := unpack(t, Archive{Folder: "top", Limit: 100, Sums: c.sums}, c.content)
		wantError(t, err, c.cause)
		if !isContent(err) || files != nil {
			t.Errorf("%s: a %T, and left %q", c.cause, err, files)
		}
	}
}
