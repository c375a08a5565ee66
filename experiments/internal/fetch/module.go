package fetch

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/experiments/internal/store"
)

// GoOnline is the remedy for a module that is missing offline.
const GoOnline = "run once without REPRODUCE_OFFLINE, so that the go command can fetch the data"

// Module names data files that ship in a Go module. The go command finds them,
// so the user's proxy settings and module cache apply.
type Module struct {
	Path, Version string
	Files         []ModuleFile
}

// ModuleFile is one file of a Module.
type ModuleFile struct {
	Name   string // from the module's root, with slashes
	SHA256 Checksum
}

func (m Module) String() string { return m.Path + "@" + m.Version }

// CopyDir is where the cache keeps the files.
func (m Module) CopyDir(env Env) string {
	return filepath.Join(env.Cache, "modules", filepath.FromSlash(m.String()))
}

// In returns the file's path, given the module's folder.
func (f ModuleFile) In(dir string) string { return filepath.Join(dir, filepath.FromSlash(f.Name)) }

// Provide returns a folder that holds the files with the right checksums. It
// keeps a copy in the cache, if there is one, so that later runs need no go
// command, and it replaces a damaged copy.
func (m Module) Provide(ctx context.Context, env Env) (string, error) {
	copyDir := m.CopyDir(env)
	if env.Cache != "" && m.check(copyDir) == nil {
		return copyDir, nil
	}
	env.Logf("locating %s with the go command", m)
	dir, err := m.locate(ctx, env.Offline)
	if err != nil {
		return "", err
	}
	if err := m.check(dir); err != nil || env.Cache == "" {
		return dir, err
	}
	if err := m.copyInto(env.Cache, dir); err != nil {
		return "", fmt.Errorf("copying %s into the cache: %w", m.Path, err)
	}
	return copyDir, nil
}

func (m Module) copyInto(cacheDir, from string) error {
	var names []string
	for _, f := range m.Files {
		names = append(names, f.In(m.CopyDir(Env{})))
	}
	if err := store.NoteCopies(cacheDir, names); err != nil {
		return err
	}
	for i, f := range m.Files {
		content, err := f.Read(from)
		if err == nil {
			err = store.PutFile(cacheDir, names[i], content)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Local returns a folder on this machine that has the files, without reading them.
func (m Module) Local(env Env) (string, bool) {
	dir := m.CopyDir(env)
	absent := func(f ModuleFile) bool { return FindFile(dir, []string{f.Name}) == "" }
	if env.Cache != "" && !slices.ContainsFunc(m.Files, absent) {
		return dir, true
	}
	dir, err := m.locate(context.Background(), true)
	return dir, err == nil
}

func (m Module) check(dir string) error {
	for _, f := range m.Files {
		if _, err := f.Read(dir); err != nil {
			return err
		}
	}
	return nil
}

// Read returns the file in the module's folder dir, if it has the right checksum.
func (f ModuleFile) Read(dir string) ([]byte, error) {
	bad := &input.Error{File: f.In(dir), Remedy: "run `go clean -modcache` and try again"}
	content, err := os.ReadFile(bad.File)
	if err != nil {
		bad.Cause = input.Unreadable(bad.File, err).Cause
		return nil, bad
	}
	if err := f.SHA256.copy(io.Discard, bytes.NewReader(content)); err != nil {
		bad.Cause = err.Error()
		return nil, bad
	}
	return content, nil
}

// locate returns the module's folder in the module cache, which the go command
// fills first unless offline is set.
func (m Module) locate(ctx context.Context, offline bool) (string, error) {
	// A module of its own keeps the user's go.mod and go.sum out of the matter.
	work, err := os.MkdirTemp("", "reproduce-module-")
	if err == nil {
		defer os.RemoveAll(work) //nolint:errcheck // a leftover does no harm
		err = os.WriteFile(filepath.Join(work, "go.mod"), []byte("module locate\n"), 0o600)
	}
	if err != nil {
		return "", fmt.Errorf("locating %s: %w", m.Path, err)
	}
	dir, err := m.download(ctx, work, offline)
	missing := &MissingError{Name: m.String()}
	switch {
	case err == nil:
		return dir, nil
	case ctx.Err() != nil:
		return "", ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		missing.Remedy = "install Go, so that the go command can fetch " + m.Path
	case offline:
		missing.Remedy = GoOnline
	default:
		missing.Remedy = fmt.Sprintf("try again once `go mod download %s` works; it said: %v", m, err)
	}
	return "", missing
}

func (m Module) download(ctx context.Context, work string, offline bool) (string, error) {
	cmd := exec.CommandContext(ctx, "go", "mod", "download", "-json", m.String())
	cmd.Dir = work
	cmd.WaitDelay = time.Second // a version control child may hold the pipes
	cmd.Env = append(cmd.Environ(), "GO111MODULE=on", "GOWORK=off", "GOTOOLCHAIN=local")
	if offline {
		// GOPROXY=off alone still lets go reach private modules and the
		// checksum database. Our own checksums stand in for the latter.
		cmd.Env = append(cmd.Env, "GOPROXY=off", "GONOPROXY=none", "GOSUMDB=off")
	}
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	var answer struct{ Dir, Error string }
	if json.Unmarshal(stdout, &answer) == nil && err == nil && answer.Dir != "" {
		return answer.Dir, nil
	}
	if said := strings.Fields(cmp.Or(answer.Error, stderr.String())); len(said) > 0 {
		return "", errors.New(strings.Join(said, " "))
	}
	return "", cmp.Or(err, errors.New("nothing about the module's folder"))
}
