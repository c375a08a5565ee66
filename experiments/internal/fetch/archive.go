package fetch

import (
	"archive/tar"
	"archive/zip"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const maxMembers = 100_000

// Archive says what to take from a zip file, or a tar file that may be gzipped.
// Members are named from Folder, with slashes.
type Archive struct {
	// Folder is the one folder of the archive that is wanted, at any depth:
	// those who repack an archive wrap it in folders of their own. A leading *
	// stands for any start of its name.
	Folder string
	// Limit bounds the bytes of all members, wanted or not.
	Limit int64
	// Sums, unless nil, names the only members to take. All must be there.
	Sums map[string]Checksum
	// Choose, unless nil, picks the members to take from the names of all.
	Choose func(names []string) []string
}

// Unpack makes dir from the archive in file, all at once or not at all. An
// archive that is damaged, unsafe or too big gives a ContentError. The caller
// must keep others from unpacking to the same dir.
func (a Archive) Unpack(ctx context.Context, file, dir string) error {
	wanted, err := a.wanted(ctx, file)
	if err != nil {
		return err
	}
	stage := dir + ".unpacking"
	if err := cmp.Or(os.RemoveAll(stage), os.MkdirAll(stage, 0o777)); err != nil {
		return err
	}
	defer os.RemoveAll(stage) //nolint:errcheck // the next call removes a leftover
	if err := a.extract(ctx, file, stage, wanted); err != nil {
		return err
	}
	return os.Rename(stage, dir)
}

// wanted returns nil for all members.
func (a Archive) wanted(ctx context.Context, file string) (map[string]Checksum, error) {
	if a.Choose == nil {
		return a.Sums, nil
	}
	var names []string
	err := a.walk(ctx, file, func(name string, _ member) error {
		names = append(names, name)
		return nil
	})
	wanted := map[string]Checksum{}
	for _, name := range a.Choose(names) {
		wanted[name] = ""
	}
	return wanted, err
}

func (a Archive) extract(ctx context.Context, file, dir string, wanted map[string]Checksum) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close() //nolint:errcheck // each file is closed itself
	taken := map[string]bool{}
	err = a.walk(ctx, file, func(name string, m member) error {
		sum, listed := wanted[name]
		switch {
		case wanted != nil && !listed:
			return nil
		case !m.regular:
			return badContent("the member %q is a link or a special file", m.name)
		case taken[name]:
			return badContent("the member %q occurs twice", m.name)
		}
		taken[name] = true
		err := writeMember(ctx, root, name, m, sum)
		if isContent(err) {
			return badContent("the member %q: %v", m.name, err)
		}
		return err
	})
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		if !taken[name] {
			return badContent("the archive lacks %s/%s", a.Folder, name)
		}
	}
	if len(taken) == 0 {
		return badContent("the archive has no files in %s", a.Folder)
	}
	return nil
}

func writeMember(ctx context.Context, root *os.Root, name string, m member, sum Checksum) error {
	content, err := m.open()
	if err != nil {
		return err
	}
	defer content.Close() //nolint:errcheck // only read
	if err := root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return err
	}
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	return cmp.Or(sum.copy(file, interruptible{ctx, content}), file.Close())
}

// walk visits what a.Folder holds, other than folders.
func (a Archive) walk(ctx context.Context, file string, visit func(name string, m member) error) error {
	count, room := 0, uint64(a.Limit)
	err := eachMember(file, func(m member) error {
		switch count++; {
		case ctx.Err() != nil:
			return ctx.Err()
		case count > maxMembers:
			return badContent("the archive has more than %d members", maxMembers)
		case !staysInside(m.name):
			return badContent("the member %q would leave the folder", m.name)
		case m.size > room:
			return badContent("the archive unpacks to more than %s", Bytes(a.Limit))
		}
		room -= m.size
		below := strings.Split("/"+path.Clean(m.name), strings.TrimPrefix("/"+a.Folder+"/", "/*"))
		if len(below) == 1 || m.folder {
			return nil
		}
		return visit(strings.TrimPrefix(below[len(below)-1], a.Folder+"/"), m)
	})
	if err == nil || isLocal(err) || isContent(err) || ctx.Err() != nil {
		return cmp.Or(ctx.Err(), err)
	}
	return badContent("the archive is truncated or damaged (%v)", err)
}

// member is one entry of an archive, whose content can be read during its visit.
type member struct {
	name            string
	size            uint64
	folder, regular bool
	open            func() (io.ReadCloser, error)
}

func eachMember(file string, visit func(member) error) error {
	f, err := os.Open(file)
	if err != nil {
		return err
	}
	defer f.Close() //nolint:errcheck // only read
	magic := make([]byte, 4)
	n, _ := f.ReadAt(magic, 0)
	switch head := string(magic[:n]); {
	case head == "PK\x03\x04":
		return eachZipped(f, visit)
	case strings.HasPrefix(head, "\x1f\x8b"):
		stream, err := gzip.NewReader(f)
		if err != nil {
			return err
		}
		return eachTarred(stream, visit)
	}
	return eachTarred(f, visit)
}

func eachZipped(f *os.File, visit func(member) error) error {
	r, err := zip.NewReader(f, sizeOf(f.Name()))
	if err != nil {
		return err
	}
	for _, z := range r.File {
		if err := visit(member{z.Name, z.UncompressedSize64, z.Mode().IsDir(), z.Mode().IsRegular(), z.Open}); err != nil {
			return err
		}
	}
	return nil
}

func eachTarred(stream io.Reader, visit func(member) error) error {
	r := tar.NewReader(stream)
	open := func() (io.ReadCloser, error) { return io.NopCloser(r), nil }
	for {
		h, err := r.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = visit(member{h.Name, uint64(max(h.Size, 0)), h.Typeflag == tar.TypeDir, h.Typeflag == tar.TypeReg, open})
		}
		if err != nil {
			return err
		}
	}
}

// staysInside also refuses what would only escape on Windows.
func staysInside(name string) bool {
	return filepath.IsLocal(name) && !strings.ContainsAny(name, `\:`) && !slices.Contains(strings.Split(name, "/"), "..")
}
