package method

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/highorder/highorder/experiments/internal/store"
)

// source is a file that may decide the program's answers. Its name is its path
// from the argument or the entry of files that brought it in.
type source struct{ path, name, sum string }

func sourcesFrom(root string, paths []string) []source {
	sources := make([]source, len(paths))
	for i, path := range paths {
		name, err := filepath.Rel(root, path)
		if err != nil {
			name = path
		}
		sources[i] = source{path: path, name: filepath.ToSlash(name)}
	}
	return sources
}

// Seal finds the program and reads its sources. It must come before Version,
// and does nothing once it has succeeded.
func (p *Program) Seal() error {
	if p.sources != nil {
		return nil
	}
	if info, err := os.Stat(string(p.Dir)); err != nil || !info.IsDir() {
		return fmt.Errorf("dir: %s is not a folder; leave the key out to run in the config's folder", p.Dir)
	}
	var err error
	p.sources, err = p.readSources()
	return err
}

func (p *Program) readSources() ([]source, error) {
	sources, err := p.findSources()
	if err != nil {
		return nil, err
	}
	for i, s := range sources {
		if sources[i].sum, err = store.DigestFile(s.path); err != nil {
			return nil, err
		}
	}
	return sources, nil
}

// Drift fails if a source has changed, come or gone since Seal.
func (p *Program) Drift() error {
	now, err := p.readSources()
	if err != nil || slices.Equal(now, p.sources) {
		return err
	}
	for _, s := range slices.Concat(now, p.sources) {
		if !slices.Contains(now, s) || !slices.Contains(p.sources, s) {
			return fmt.Errorf("%s changed during the run", s.path)
		}
	}
	return nil
}

// Version changes with the sources' names and content, but not with their place.
func (p *Program) Version() string {
	h := sha256.New()
	for _, s := range p.sources {
		fmt.Fprintf(h, "%q %s\n", s.name, s.sum)
	}
	return hex.EncodeToString(h.Sum(nil))
}

// checkUnchanged keeps the answers of an edited script from being cached as the
// old one's. Other files fail no job, since an argument may name a log; Drift
// keeps those jobs out of the cache.
func (p *Program) checkUnchanged() error {
	for i, s := range p.sources {
		if i > 0 && !isScript(s.path) {
			continue
		}
		if sum, err := store.DigestFile(s.path); err != nil || sum != s.sum {
			return fmt.Errorf("%s changed during the run; run the experiment again", filepath.Base(s.path))
		}
	}
	return nil
}

// findSources starts with the executable.
func (p *Program) findSources() ([]source, error) {
	executable, err := p.executable()
	if err != nil {
		return nil, err
	}
	paths := []string{executable}
	if isScript(executable) {
		paths = append(paths, scriptsIn(filepath.Dir(executable))...)
	}
	sources := sourcesFrom(filepath.Dir(executable), paths)
	for _, arg := range p.Command[1:] {
		if _, value, ok := strings.Cut(arg, "="); ok && strings.HasPrefix(arg, "-") {
			arg = value
		}
		sources = append(sources, sourcesFrom(p.resolve(arg), p.namedBy(arg))...)
	}
	for _, name := range p.Files {
		found, err := filesUnder(p.resolve(name))
		if err != nil {
			return nil, fmt.Errorf("files: %w; name files or folders that the program reads", err)
		}
		sources = append(sources, sourcesFrom(p.resolve(name), found)...)
	}
	return sources, nil
}

// namedBy returns the sources that an argument points to, if any. A script
// brings the scripts beside it, which it may import.
func (p *Program) namedBy(arg string) []string {
	if arg == "" {
		return nil
	}
	module := strings.ReplaceAll(arg, ".", "/") + ".py" // as in python3 -m
	for _, path := range []string{p.resolve(arg), filepath.Join(string(p.Dir), module)} {
		switch info, err := os.Stat(path); {
		case err != nil:
		case info.IsDir():
			found, _ := filesUnder(path) // What cannot be read here, the program cannot read either.
			return slices.DeleteFunc(found, func(f string) bool { return !isScript(f) })
		case isScript(path):
			return scriptsIn(filepath.Dir(path))
		case info.Mode().IsRegular():
			return []string{path}
		}
	}
	return nil
}

func isScript(path string) bool {
	endings := []string{".py", ".r", ".jl", ".m", ".go", ".js", ".mjs", ".ts", ".rb", ".pl", ".lua", ".sh", ".ps1", ".java"}
	return slices.Contains(endings, strings.ToLower(filepath.Ext(path)))
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func scriptsIn(dir string) []string {
	entries, _ := os.ReadDir(dir) // The program reports a folder that it cannot read.
	var paths []string
	for _, e := range entries {
		if path := filepath.Join(dir, e.Name()); isScript(path) && isFile(path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// filesUnder leaves out hidden entries, and what Python writes as it runs. It
// follows links, as the program would, but not back into the folders above.
func filesUnder(path string, above ...fs.FileInfo) ([]string, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil && len(above) == 0:
		return nil, err
	case err != nil: // a link to nothing
		return nil, nil //nolint:nilerr // The program cannot read it either.
	case info.Mode().IsRegular():
		return []string{path}, nil
	case !info.IsDir() || slices.ContainsFunc(above, func(a fs.FileInfo) bool { return os.SameFile(a, info) }):
		return nil, nil
	}
	entries, err := os.ReadDir(path)
	var paths []string
	for _, e := range entries {
		if strings.HasPrefix(e.Name(), ".") || e.Name() == "__pycache__" {
			continue
		}
		found, failed := filesUnder(filepath.Join(path, e.Name()), append(above, info)...)
		paths, err = append(paths, found...), cmp.Or(err, failed)
	}
	return paths, err
}
