package embedded

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"path"
	"runtime"
	"strings"

	"github.com/highorder/highorder"
)

// CodeVersion returns a hash of the module's Go and assembly sources, its
// dependencies and the Go release. Unlike a commit id it covers uncommitted
// edits, and it is the same for go run, go build and go install. Tests,
// configs and docs do not count.
func CodeVersion() (string, error) {
	return hashSources(highorder.Sources(), runtime.Version(), func(string) bool { return true })
}

// FeatureVersion is CodeVersion for just the code that turns photographs of
// faces into principal components. Stored features thus outlive a new method.
func FeatureVersion() (string, error) {
	return hashSources(highorder.Sources(), runtime.Version(), decidesFeatures)
}

func decidesFeatures(name string) bool {
	for _, folder := range []string{
		"experiments/internal/work", "experiments/internal/frontend",
		"experiments/internal/input", "internal/dense", "models/features", "models/internal/eigen",
	} {
		if strings.HasPrefix(name, folder+"/") {
			return true
		}
	}
	// These hand the front end its pixels and its cascades, without being imported by it.
	injected := name == "experiments/internal/dataset/album.go" || name == "experiments/internal/dataset/cascades.go"
	return injected || name == "go.mod" || path.Dir(name) == "models"
}

func hashSources(tree fs.FS, goVersion string, counts func(name string) bool) (string, error) {
	h := sha256.New()
	fmt.Fprintln(h, goVersion)
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && entry.Name() == "testdata":
			return fs.SkipDir
		case entry.IsDir() || !isSource(name) || !counts(name):
			return nil
		}
		text, err := fs.ReadFile(tree, name)
		fmt.Fprintf(h, "%s %x\n", name, sha256.Sum256(text))
		return err
	})
	if err != nil {
		return "", fmt.Errorf("hashing the sources: %w", err)
	}
	return hex.EncodeToString(h.Sum(nil)[:8]), nil
}

func isSource(name string) bool {
	switch path.Ext(name) {
	case ".go":
		return !strings.HasSuffix(name, "_test.go")
	case ".s", ".h":
		return true
	}
	return name == "go.mod" || name == "go.sum"
}
