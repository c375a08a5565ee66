// Package fetch brings public data onto this machine: it downloads, checks and
// unpacks files, or finds them in Go modules.
package fetch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/experiments/internal/store"
)

// Policy says when a supply is downloaded.
type Policy string

// The policies.
const (
	ByDefault Policy = "yes"
	WhenNamed Policy = "when named"
	ByHand    Policy = "by hand"
)

// Supply is one body of published data, and the way to get it.
type Supply struct {
	Name, Title string
	// Aliases are further names that select it.
	Aliases []string
	// Terms sum up the makers' conditions.
	Terms  string
	Policy Policy
	// Optional data fails a command that fetches it only if Name was given.
	Optional bool

	// Advice says where to get the data by hand, and where to put it.
	Advice string
	// Parts are what the program can put into the data root.
	Parts []Part
	// Module, unless nil, ships the same files.
	Module *Module
	// Place returns where a data root has the data, or "".
	Place func(root string) string
}

// Part is one file or folder of a data root.
type Part struct {
	// Target is relative to the data root, with slashes.
	Target string
	// Sources all give the same Target, and are tried in order.
	Sources []Source
}

// Source is a published file, and the way in which it becomes a Part.
type Source struct {
	File
	// Archive is nil for a plain file.
	Archive *Archive
	// Mend, unless nil, repairs a downloaded plain file before Sum is checked.
	Mend func([]byte) []byte
}

func (p Part) in(root string) string { return filepath.Join(root, filepath.FromSlash(p.Target)) }

// InModule tells that the go command can provide s too.
func (s Supply) InModule() bool { return s.Module != nil }

// Size is roughly how many bytes the published files have; 0 if unknown.
func (s Supply) Size() (total int64) {
	for _, p := range s.Parts {
		total += p.Sources[0].Size
	}
	return total
}

// Env says where data may be found.
type Env struct {
	// Root is the user's data root. It need not exist, and is written to only
	// to download or unpack data.
	Root string
	// Cache receives copies of files that come from Go modules, and the data
	// that a read-only Root cannot take.
	Cache string
	// Offline forbids all use of the network.
	Offline bool
	// Fetch allows downloads into Root, unless Offline is set.
	Fetch bool
	// Downloader must be set with Fetch.
	Downloader *Client
	// Log receives lines of progress. It may be nil.
	Log func(string)
}

// Logf gives Log a line, if it is set.
func (e Env) Logf(format string, args ...any) {
	if e.Log != nil {
		e.Log(fmt.Sprintf(format, args...))
	}
}

// roots returns the data root, then the folder that stands in for it when it
// is read-only.
func (e Env) roots() []string {
	if e.Cache == "" {
		return []string{e.Root}
	}
	return []string{e.Root, filepath.Join(e.Cache, "data")}
}

func (e Env) mayDownload() bool { return e.Fetch && !e.Offline }

// MissingError reports that a data set is not on this machine.
type MissingError struct {
	// Name is what is missing, and Remedy how to get it.
	Name, Remedy string
}

func (e *MissingError) Error() string { return e.Name + " is not here: " + e.Remedy }

// IsMissing tells whether err is a *MissingError.
func IsMissing(err error) bool {
	_, missing := errors.AsType[*MissingError](err)
	return missing
}

// Status tells whether a data set is on this machine. One that is not may
// still load, if the go command can fetch it.
type Status struct {
	Present bool
	// Detail says where the data is, or how to get it.
	Detail string
}

// StatusOf words the outcome of a search that found dir, or failed.
func StatusOf(dir string, err error) Status {
	if missing, ok := errors.AsType[*MissingError](err); ok {
		return Status{Detail: missing.Remedy}
	}
	if err != nil {
		return Status{Detail: err.Error()}
	}
	return Status{Present: true, Detail: "in " + dir}
}

// search calls find on each root, until one gives other than a *MissingError.
func search[T any](env Env, find func(root string) (T, error)) (T, error) {
	found, err := find(env.Root)
	for _, root := range env.roots()[1:] {
		if !IsMissing(err) {
			break
		}
		if other, otherErr := find(root); !IsMissing(otherErr) {
			return other, otherErr
		}
	}
	return found, err
}

// Obtain is how a loader looks for its files: find searches one data root, and
// gives a *MissingError if they are not there. Obtain then unpacks the user's
// own archive of s, or downloads s if env allows, and searches again. A failed
// download is a *MissingError too, so that the other data sets go on.
func Obtain[T any](ctx context.Context, env Env, s Supply, find func(root string) (T, error)) (T, error) {
	found, err := search(env, find)
	missing, ok := errors.AsType[*MissingError](err)
	if !ok || env.Root == "" {
		return found, err
	}
	if !s.within(env) {
		return found, s.hint(env, missing)
	}
	root, err := s.install(ctx, env, env.roots())
	if _, bad := errors.AsType[*input.Error](err); bad || ctx.Err() != nil {
		return found, errors.Join(err, ctx.Err())
	}
	if err != nil {
		return found, &MissingError{Name: missing.Name, Remedy: s.explain(env, err).Error()}
	}
	switch found, err = find(root); {
	case !IsMissing(err):
		return found, err
	case root != env.Root:
		return found, missing
	}
	last := s.Parts[len(s.Parts)-1].in(root)
	return found, &MissingError{Name: missing.Name, Remedy: last + " is incomplete; move it away, and try again"}
}

// explain adds the remedy to an error of install.
func (s Supply) explain(env Env, err error) error {
	if _, bad := errors.AsType[*input.Error](err); bad {
		return err
	}
	if isLocal(err) {
		return fmt.Errorf("%w, and the next run goes on from here", store.Explain(env.Root, err))
	}
	return fmt.Errorf("%w; try again, which keeps what has arrived, or %s (paths are from %s)", err, s.Advice, env.Root)
}

// hint adds the easiest remedy, if s can be downloaded.
func (s Supply) hint(env Env, missing *MissingError) error {
	if env.Fetch = true; env.Offline || !s.within(env) {
		return missing
	}
	return &MissingError{Name: missing.Name, Remedy: "add -fetch, or " + missing.Remedy}
}

// within tells that every part is on this machine or may be downloaded.
func (s Supply) within(env Env) bool {
	return len(s.Parts) > 0 && !slices.ContainsFunc(s.Parts, func(p Part) bool {
		return !Occupied(p.in(env.Root)) && !p.ByHand(env.Root) && !env.mayDownload()
	})
}

// packed returns an archive of the user's that makes s complete, or "".
func (s Supply) packed(root string) string {
	if !s.within(Env{Root: root}) {
		return ""
	}
	for _, p := range s.Parts {
		if file, source := p.own(root); source.Archive != nil && !Occupied(p.in(root)) {
			return file
		}
	}
	return ""
}

// StatusBy is the Status of a format that loads through Obtain.
func (s Supply) StatusBy(env Env, find func(root string) (string, error)) Status {
	dir, err := search(env, find)
	missing, ok := errors.AsType[*MissingError](err)
	if !ok {
		return StatusOf(dir, err)
	}
	if archive := s.packed(env.Root); archive != "" {
		return Status{Present: true, Detail: archive + ", to be checked and unpacked on first use"}
	}
	return StatusOf("", s.hint(env, missing))
}

// Status reads no big file and downloads nothing.
func (s Supply) Status(env Env) Status {
	status := s.StatusBy(env, func(root string) (string, error) {
		if dir := s.Place(root); dir != "" {
			return dir, nil
		}
		return "", &MissingError{}
	})
	if status.Present {
		return status
	}
	if s.Module != nil {
		if dir, ok := s.Module.Local(env); ok {
			return StatusOf(dir, nil)
		}
	}
	return Status{Detail: s.Advice}
}

// Fetch puts s into the data root, unless it is there, and returns its place.
// It fails with a *MissingError if that takes the user, or a network that env forbids.
func (s Supply) Fetch(ctx context.Context, env Env) (string, error) {
	if dir := s.Place(env.Root); dir != "" {
		return dir, nil
	}
	if !s.within(env) {
		remedy := s.Advice + " (paths are from " + env.Root + ")"
		if s.Policy != ByHand {
			remedy = "REPRODUCE_OFFLINE forbids the download; unset it, or " + remedy
		}
		return "", &MissingError{Name: s.Name, Remedy: remedy}
	}
	if _, err := s.install(ctx, env, []string{env.Root}); err != nil {
		return "", fmt.Errorf("%s: %w", s.Name, s.explain(env, err))
	}
	if dir := s.Place(env.Root); dir != "" {
		return dir, nil
	}
	return "", &input.Error{
		File:  s.Parts[len(s.Parts)-1].in(env.Root),
		Cause: "what is here does not make a usable " + s.Name, Remedy: "move it away, and try again",
	}
}

// Folders returns the named places under the data root, or none without one.
func Folders(root string, names ...string) []string {
	if root == "" {
		return nil
	}
	dirs := make([]string, len(names))
	for i, name := range names {
		dirs[i] = filepath.Join(root, filepath.FromSlash(name))
	}
	return dirs
}

// FindFile returns the path of the first name that is a file in dir, or "".
// A path that may not be examined counts, so that reading it gives the reason.
func FindFile(dir string, names []string) string {
	for _, name := range names {
		path := filepath.Join(dir, name)
		info, err := os.Stat(path)
		if errors.Is(err, fs.ErrPermission) || err == nil && info.Mode().IsRegular() {
			return path
		}
	}
	return ""
}

// Occupied tells a file, or a folder with something in it that is not hidden.
func Occupied(name string) bool {
	f, err := os.Open(name)
	if err != nil {
		return errors.Is(err, os.ErrPermission)
	}
	defer f.Close() //nolint:errcheck // only read
	for {
		if names, err := f.Readdirnames(1); err != nil || !strings.HasPrefix(names[0], ".") {
			return !errors.Is(err, io.EOF)
		}
	}
}
